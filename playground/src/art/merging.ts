// Pieces that grow: numbered tiles, cats and a town.

import * as s from "./svg";

const LADDER = [
  "#fff3d6",
  "#ffd98a",
  "#ffab4a",
  "#ff7a59",
  "#f2487a",
  "#c445d1",
  "#8257f0",
  "#3f7cf5",
  "#13a8d4",
  "#10b588",
  "#f5b800",
  "#c21f3a",
];

/** The tile whose value is 2 to this power. */
export function numberTile(power: number): string {
  const text = power > 19 ? `2^${power}` : String(2 ** power);
  const colour = s.cycled(LADDER, power - 1);
  const isPale = LADDER.indexOf(colour) < 3 || colour === "#f5b800";
  return (
    s.box([5, 7, 90, 89, 14], colour) +
    s.box([5, 7, 90, 89, 14], "#0004") +
    s.box([5, 4, 90, 86, 14], colour) +
    s.label(text, 50, 47, Math.min(46, 122 / text.length), isPale ? "#4d2f14" : "#fff")
  );
}

const FURS = ["#fffaf0", "#ffb04d", "#8fc7ff", "#ff9ec7", "#8fe08a", "#c7a3ff", "#ffe14d", "#5fe0d6", "#ff8070"];

const TRIMMINGS = [
  "",
  s.line("M40 24V33M50 22V34M60 24V33", "#b35c00", 5),
  s.path("M14 8L38 24Q44 50 10 52Z", "#3f7cc9"),
  s.path("M50 20L32 8V32ZM50 20L68 8V32Z", "#e0245e", s.INK),
  s.path("M50 24Q28 20 36 3Q52 6 50 24Q54 4 68 8Q68 24 50 24Z", "#1f8f3d", s.INK),
  s.path("M32 27L50 2L68 27Z", "#5c2fc2", s.INK),
  s.path("M32 28L29 6L41 15L50 3L59 15L71 6L68 28Z", "#ff9d00", s.INK),
];

export function cat(level: number): string {
  const head = "M12 7L37 23Q50 19 63 23L88 7L91 48C102 102 -2 102 9 48Z";
  return (
    s.path(head, s.cycled(FURS, level - 1), s.INK, 4) +
    s.paired(s.path("M18 18L30 26L18 36Z", "#ff8fa8")) +
    s.cycled(TRIMMINGS, level - 1) +
    s.paired(s.oval(32, 48, 6.5, 8, s.INK) + s.disc(30, 45, 2.4, "#fff") + s.line("M3 58L19 61M5 71L20 68", s.INK, 3)) +
    s.path("M45 57H55L50 63Z", "#e0245e") +
    s.paired(s.line("M50 62Q47 72 39 67", s.INK, 3)) +
    s.scaled(1.15, s.badge(level), 44, 44)
  );
}

const EDGE = "#33304a";
const wall = (x: number, y: number, w: number, h: number, fill: string) => s.box([x, y, w, h, 2], fill, EDGE);
const door = s.path("M42 84V70A8 8 0 0 1 58 70V84Z", "#7a4220", EDGE);

const BUILDINGS = [
  s.path("M28 82Q28 62 16 50Q36 54 41 68Q38 46 50 30Q60 48 58 68Q66 52 84 48Q72 62 72 82Z", "#6fd143", "#256b22"),
  s.path("M24 82C2 78 10 50 27 52C26 22 72 20 73 50C92 48 98 78 76 82Z", "#2fa34f", "#17592b") +
    s.disc(36, 62, 4.5, "#ff6b81") +
    s.disc(54, 46, 4.5, "#ff6b81") +
    s.disc(66, 68, 4.5, "#ff6b81"),
  wall(43, 56, 14, 28, "#8f5529") +
    s.path("M28 64C2 60 10 30 26 31C26 -2 74 -2 74 31C90 30 98 60 72 64Z", "#168a5c", "#0b4a33") +
    s.line("M36 28Q40 17 52 17", "#7fe0a8", 5),
  wall(25, 52, 50, 32, "#d9a066") + s.path("M13 56L50 22L87 56Z", "#f2d05e", EDGE) + door,
  wall(64, 16, 11, 22, "#b0a8c2") +
    wall(17, 46, 66, 38, "#fff6e3") +
    s.path("M8 48L26 22H74L92 48Z", "#e8484f", EDGE) +
    door +
    s.paired(wall(23, 57, 12, 12, "#8fd4ff")),
  wall(12, 34, 76, 50, "#ffe3b3") +
    s.path("M6 36L20 16H38L50 5L62 16H80L94 36Z", "#3f7cf5", EDGE) +
    door +
    s.paired(wall(20, 43, 12, 12, "#8fd4ff") + wall(20, 63, 12, 12, "#8fd4ff")) +
    wall(44, 42, 12, 12, "#8fd4ff"),
  wall(28, 42, 44, 42, "#d5d8eb") +
    s.paired(wall(10, 34, 22, 50, "#eceefa") + s.path("M6 34L21 6L36 34Z", "#9147e6", EDGE)) +
    door +
    s.line("M50 42V14", EDGE, 3) +
    s.path("M50 14L65 20L50 27Z", "#ffc414", EDGE),
];

export function building(level: number): string {
  const body = BUILDINGS[Math.min(level, BUILDINGS.length) - 1] ?? "";
  return s.oval(50, 84, 38, 8, "#0002") + body + s.scaled(0.66, s.badge(level), 63, 63);
}

export const crystal = () =>
  s.oval(50, 88, 24, 6, "#0002") +
  s.path("M50 6L76 36L50 88L24 36Z", "#8ff0ff", "#2a5fb0", 4) +
  s.path("M50 8L60 36L50 84L40 36Z", "#fff") +
  s.line("M25 36H75", "#2a5fb0", 2) +
  s.sparkle(82, 18, 11);
