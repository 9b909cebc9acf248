// The tiles of link: a picture for each kind, no two with one outline.

import { DROP, HEART } from "./gems";
import { around, badge, box, cycled, disc, INK, label, line, oval, paired, path, scaled, star, turned } from "./svg";

const [RED, ORANGE, YELLOW, GREEN, TEAL] = ["#ee3352", "#ff8419", "#ffc61f", "#33ad4b", "#12b3b0"];
const [BLUE, SKY, PURPLE, PINK, BROWN] = ["#2673e8", "#6cc4ff", "#9147e6", "#ff74b8", "#9c5d2e"];

const shape = (d: string, fill: string) => path(d, fill, INK, 4);
const ball = (x: number, y: number, r: number, fill: string) => disc(x, y, r, fill, INK, 4);
const rod = (d: string, colour: string, width = 8) => line(d, INK, width + 7) + line(d, colour, width);

const GRAPES = [
  [50, 80],
  [38, 60],
  [62, 60],
  [26, 39],
  [74, 39],
  [50, 39],
] as const;

const PICTURES = [
  // apple
  line("M50 30Q50 14 60 6", INK, 5) +
    shape("M50 30C20 12 2 44 16 72C26 94 42 92 50 88C58 92 74 94 84 72C98 44 80 12 50 30Z", RED) +
    line("M26 44Q22 52 25 60", "#fff", 5),
  // fish
  shape("M66 50L94 26V74Z", SKY) +
    shape("M5 50Q40 4 76 50Q40 96 5 50Z", BLUE) +
    disc(27, 45, 6, "#fff") +
    line("M44 36Q52 50 44 64", "#fff", 4),
  shape(star(5, 47, 22, 50, 54), YELLOW),
  // fir tree
  box([43, 76, 14, 19, 2], BROWN, INK, 4) + shape("M50 5L74 36H62L82 58H68L90 80H10L32 58H18L38 36H26Z", GREEN),
  // grapes
  line("M50 28V8H64", GREEN, 7) + GRAPES.map(([x, y]) => ball(x, y, 14, PURPLE)).join(""),
  // carrot
  rod("M66 32L70 8M68 34L92 30M67 33L86 14", GREEN, 6) +
    shape("M8 92Q22 48 48 28C66 18 82 36 72 52Q52 78 8 92Z", ORANGE) +
    line("M38 50L46 58M28 68L33 73", INK, 4),
  shape(HEART, PINK),
  // umbrella
  line("M50 50V82Q50 93 40 93T30 83", INK, 6) +
    shape("M5 54C8 -4 92 -4 95 54Q80 42 65 54Q50 42 35 54Q20 42 5 54Z", TEAL),
  // mushroom
  box([35, 50, 30, 42, 12], "#fff", INK, 4) +
    shape("M6 58C6 -6 94 -6 94 58Z", BROWN) +
    disc(32, 38, 8, "#fff") +
    disc(60, 27, 6, "#fff") +
    disc(72, 45, 6, "#fff"),
  // moon
  shape("M56 7A44 44 0 1 0 93 64A35 35 0 0 1 56 7Z", "#5b54d6"),
  // cherries
  line("M27 60Q38 26 62 8Q60 36 72 58", GREEN, 6) + ball(26, 73, 20, RED) + ball(73, 71, 20, RED),
  // cloud
  shape("M26 78A20 20 0 0 1 24 38A26 26 0 0 1 73 38A20 20 0 0 1 75 78Z", SKY),
  // crown
  shape("M14 82L6 26L32 48L50 14L68 48L94 26L86 82Z", YELLOW) + disc(50, 64, 8, RED),
  // leaf
  shape("M18 80C2 30 44 10 90 10C92 56 70 94 18 80Z", "#86cc2e") + line("M8 92L66 34M40 60V40M40 60H62", INK, 4),
  // key
  rod("M44 44L86 86M72 72L60 84M84 84L76 92", ORANGE, 7) + ball(31, 31, 23, ORANGE) + ball(28, 28, 8, "#fff"),
  // note
  line("M36 76V20L84 10V66", INK, 7) +
    shape("M36 20L84 10V28L36 38Z", PURPLE) +
    ball(23, 78, 14, PURPLE) +
    ball(71, 68, 14, PURPLE),
  // anchor
  rod("M50 28V88M33 42H67M14 62Q20 88 50 88T86 62", BLUE, 6) + ball(50, 17, 11, "#fff"),
  // watermelon
  shape("M4 32H96A46 50 0 0 1 4 32Z", GREEN) +
    path("M15 34H85A35 37 0 0 1 15 34Z", RED) +
    paired(disc(35, 46, 4, INK)) +
    disc(50, 57, 4, INK),
  // sun
  around(8, line("M50 5V17", ORANGE, 8)) + ball(50, 50, 24, YELLOW),
  // house
  box([20, 46, 60, 44, 2], "#fff", INK, 4) + shape("M5 50L50 8L95 50Z", RED) + box([41, 62, 18, 28, 2], BLUE, INK, 4),
  // lightning
  shape("M62 4L16 58H44L36 96L84 38H54Z", YELLOW),
  // cactus
  rod("M50 90V16M50 66H32Q20 66 20 54V38M50 54H68Q80 54 80 42V28", GREEN, 15),
  // ice cream
  shape("M28 50H72L50 96Z", "#e8b06b") + shape("M26 52C10 48 18 32 25 32C24 -3 76 -3 75 32C82 32 90 48 74 52Z", PINK),
  // snowflake
  around(6, line("M50 50V5M37 14L50 27L63 14", "#2b9be8", 7)),
  // bell
  ball(50, 83, 10, BROWN) + shape("M10 78Q24 66 24 44C24 0 76 0 76 44Q76 66 90 78Z", ORANGE),
  // boat
  shape("M54 6L88 60H54Z", "#fff") + shape("M44 20V60H16Z", YELLOW) + shape("M6 68H94L78 92H22Z", TEAL),
  // flame
  shape("M46 4C76 22 88 48 84 66C78 102 20 102 16 66Q14 48 28 32Q30 44 38 46Q50 28 46 4Z", RED) +
    path("M52 52C76 74 62 88 50 88S28 74 52 52Z", YELLOW),
  // diamond
  shape("M26 16H74L95 42L50 92L5 42Z", "#5fe3dc") + line("M6 42H94M38 17L32 42L50 90L68 42L62 17", INK, 3),
  // cup
  rod("M70 44C100 38 98 74 68 70", "#fff", 5) +
    shape("M10 34H74V66Q74 90 42 90T10 66Z", BROWN) +
    line("M30 8V22M54 8V22", INK, 5),
  // balloon
  line("M50 72Q40 84 54 96", INK, 4) +
    shape("M50 68C4 50 20 5 50 5S96 50 50 68L57 76H43Z", PURPLE) +
    line("M34 30Q36 20 46 17", "#fff", 5),
  // flag
  line("M18 8V94", INK, 7) + shape("M20 12H90L72 35L90 58H20Z", GREEN),
  shape(DROP, BLUE) + line("M32 62Q33 74 44 77", "#fff", 5),
  // paw
  paired(oval(16, 44, 10, 13, "#5c4a7d") + oval(37, 22, 11, 15, "#5c4a7d")) +
    path("M50 44C66 44 70 60 80 70C90 96 58 88 50 88S10 96 20 70C30 60 34 44 50 44Z", "#5c4a7d"),
  // gift
  paired(shape("M50 32C20 34 20 -6 50 32Z", YELLOW) + line("M50 32C10 30 30 -8 50 32", INK, 4)) +
    box([12, 32, 76, 60, 5], PINK, INK, 4) +
    line("M50 37V87M17 58H83", "#fff", 9),
  // tulip
  rod("M50 56V92M50 88L26 70M50 88L74 70", GREEN, 5) + shape("M22 10L38 24L50 6L62 24L78 10C86 76 14 76 22 10Z", RED),
  // daisy
  around(8, oval(50, 22, 10, 18, "#fff", INK, 4)) + ball(50, 50, 14, YELLOW),
  // clover
  around(4, scaled(0.54, path(HEART, GREEN, INK, 7), 50, 28)),
  // lotus
  paired(shape("M50 84Q6 84 4 42Q40 44 50 84Z", "#c79bff")) + shape("M50 12Q88 52 50 84Q12 52 50 12Z", PURPLE),
  // butterfly
  paired(shape("M50 50C30 -10 -16 20 20 52C-4 84 40 108 50 50Z", ORANGE)) + line("M50 30V76", INK, 9),
  // ladybird
  paired(line("M24 42L8 34M20 62H5M28 80L14 92", INK, 5)) +
    disc(50, 24, 16, INK) +
    ball(50, 60, 32, RED) +
    line("M50 30V90", INK, 4) +
    paired(disc(35, 52, 6, INK) + disc(37, 73, 5, INK)),
  // snail
  rod("M8 84H72Q86 84 86 66V50", YELLOW, 11) +
    ball(42, 50, 30, TEAL) +
    line("M42 50Q52 56 42 63C20 62 28 32 46 35Q66 42 60 64", INK, 4) +
    line("M84 42L80 28M90 42L95 28", INK, 4),
  // dragonfly
  paired(turned(14, oval(25, 38, 22, 8, SKY, INK, 4)) + turned(-18, oval(28, 46, 20, 8, SKY, INK, 4))) +
    rod("M50 24V92", BLUE, 5) +
    ball(50, 18, 10, BLUE),
];

const CLASS_FACES = ["#ffd9ea", "#cfeeff", "#dcf7c8", "#ffe6b3"];

/** `family` is the place of the kind's class in the level, or -1. The tiles of a class share a colour and a letter. */
export function tile(kind: number, family: number): string {
  const face = family < 0 ? "#fffaf0" : cycled(CLASS_FACES, family);
  const letter = String.fromCharCode(65 + (family % 26));
  return (
    box([3, 8, 94, 90, 14], "#c9a877") +
    box([3, 2, 94, 89, 14], face) +
    scaled(0.73, cycled(PICTURES, kind - 1), 50, 47) +
    (family < 0 ? "" : disc(19, 18, 14, INK) + label(letter, 19, 18, 20, "#fff")) +
    (kind > PICTURES.length ? badge(kind) : "")
  );
}
