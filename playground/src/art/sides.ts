// The pieces of two-player games. The sides differ in lightness or in outline, and not by hue alone.

import * as s from "./svg";

export function stone(side: number): string {
  const [light, dark] = side === 1 ? ["#77738a", "#0d0b17"] : ["#ffffff", "#d1cfdb"];
  const shade = `<radialGradient id="stone" cx=".35" cy=".3" r=".7"><stop stop-color="${light}"/><stop offset="1" stop-color="${dark}"/></radialGradient>`;
  return shade + s.disc(52, 54, 44, "#0004") + s.disc(50, 50, 44, "url(#stone)");
}

const CHESSMEN: Record<string, [body: string, detail: string]> = {
  pawn: ["M33 78Q44 66 43 53H36V46H42A13 13 0 1 1 58 46H64V53H57Q56 66 67 78Z", ""],
  rook: ["M31 78L36 42L28 36V17H38V25H45V17H55V25H62V17H72V36L64 42L69 78Z", "M38 42H62"],
  knight: [
    "M31 78Q32 62 48 49Q42 46 36 51L27 56Q17 54 17 45L34 24L36 11L46 19C72 20 76 50 72 78Z",
    "M37 33H38M55 28Q66 42 64 66",
  ],
  bishop: [
    "M34 78Q43 70 42 61C22 50 36 31 46 22A6.5 6.5 0 1 1 54 22C64 31 78 50 58 61Q57 70 66 78Z",
    "M56 35L48 46M43 62H57",
  ],
  queen: ["M31 78L28 62L15 29L34 47L33 19L45 44L50 13L55 44L67 19L66 47L85 29L72 62L69 78Z", "M33 65Q50 59 67 65"],
  king: [
    "M32 78L30 66C4 44 30 26 46 40V28H38V20H46V10H54V20H62V28H54V40C70 26 96 44 70 66L68 78Z",
    "M50 45V60M34 66Q50 60 66 66",
  ],
};

export function chessman(name: string, side: number): string {
  const [body = "", detail = ""] = CHESSMEN[name] ?? [];
  const [top, bottom, trace] = side === 1 ? ["#ffffff", "#efe3cc", "#241c33"] : ["#5a5273", "#2b243d", "#d9d2ed"];
  const pearls = [
    [15, 28],
    [33, 18],
    [50, 12],
    [67, 18],
    [85, 28],
  ] as const;
  return (
    s.gradient("wood", top, bottom) +
    s.oval(50, 89, 31, 5, "#0003") +
    s.path(body, "url(#wood)", "#1c1529", 3.2) +
    (name === "queen" ? pearls.map(([x, y]) => s.disc(x, y, 4.5, top, "#1c1529")).join("") : "") +
    s.box([24, 77, 52, 12, 5], bottom, "#1c1529", 3.2) +
    s.line(detail, trace, 3.2)
  );
}

/** Red's character, Black's, and the letter of the WXF notation. */
const XIANGQI: Record<string, string> = {
  general: "帅将K",
  advisor: "仕士A",
  elephant: "相象E",
  horse: "马马H",
  chariot: "车车R",
  cannon: "炮砲C",
  soldier: "兵卒P",
};

export function xiangqiPiece(name: string, side: number, withLetter: boolean): string {
  const signs = XIANGQI[name] ?? "???";
  const [face, rim, ink] = side === 1 ? ["#fff3dc", "#c99a5b", "#c91f2e"] : ["#332e42", "#14111f", "#fff3dc"];
  return (
    s.disc(51, 55, 45, "#0003") +
    s.disc(50, 53, 45, rim) +
    s.disc(50, 48, 44, face) +
    s.disc(50, 48, 37, "none", ink, 2) +
    s.label(signs.charAt(side - 1), 50, 47, 48, ink, "", s.BRUSH_FONT) +
    (withLetter ? s.disc(81, 82, 14, ink, face, 2) + s.label(signs.charAt(2), 81, 82, 19, face) : "")
  );
}

const fur = (d: string, fill: string) => s.path(d, fill, s.INK);
const head = (fill: string) => s.oval(50, 55, 33, 30, fill, s.INK);
const eyes = s.paired(s.disc(37, 50, 4.2, s.INK));
const muzzle =
  s.oval(50, 68, 14, 11, "#fff") +
  s.path("M44 61H56L50 68Z", s.INK, s.INK, 2) +
  s.paired(s.line("M50 68Q48 75 42 72", s.INK, 2.5));
const whiskers = s.paired(s.line("M8 62L28 65M10 75L28 71", s.INK, 2.5));
const roundEars = (fill: string) => s.paired(s.disc(25, 29, 11, fill, s.INK));

const ANIMALS: Record<string, string> = {
  rat:
    s.paired(s.disc(22, 30, 18, "#b9b6c9", s.INK) + s.disc(22, 30, 10, "#ffb3c7")) +
    fur("M22 48C24 22 76 22 78 48Q72 72 50 88Q28 72 22 48Z", "#b9b6c9") +
    eyes +
    whiskers +
    s.disc(50, 82, 6, "#ff7d9e", s.INK, 2),
  cat: s.paired(fur("M19 46L18 12L45 28Z", "#fff")) + head("#fff") + eyes + muzzle + whiskers,
  dog:
    head("#e8b87d") +
    s.paired(fur("M32 27C6 18 -2 68 14 70Q28 66 32 27Z", "#87502a")) +
    eyes +
    s.box([45, 72, 10, 16, 5], "#ff7d9e", s.INK, 2) +
    muzzle,
  wolf:
    fur("M20 6L42 28H58L80 6L83 44L95 62L70 72L50 93L30 72L5 62L17 44Z", "#7d8aad") +
    s.path("M50 54L66 72L50 89L34 72Z", "#fff") +
    s.paired(s.line("M30 46L41 52", s.INK, 5)) +
    s.disc(50, 76, 6, s.INK),
  leopard:
    roundEars("#ffd45c") +
    head("#ffd45c") +
    s.paired(
      s.disc(26, 60, 3.6, "#7a4220") +
        s.disc(31, 72, 3, "#7a4220") +
        s.disc(30, 40, 3, "#7a4220") +
        s.disc(42, 34, 3.4, "#7a4220"),
    ) +
    s.disc(50, 43, 3, "#7a4220") +
    eyes +
    muzzle,
  tiger:
    roundEars("#ff8c26") +
    head("#ff8c26") +
    s.line("M42 32H58M43 39H57M50 27V45", s.INK, 3.5) +
    s.paired(s.line("M18 54L28 58M21 68L30 66", s.INK, 4)) +
    eyes +
    muzzle,
  lion: fur(s.star(12, 48, 38, 50, 52), "#b0561c") + s.oval(50, 55, 27, 27, "#ffcf70", s.INK) + eyes + muzzle,
  elephant:
    s.paired(fur("M34 28C-8 2 -6 84 32 68Z", "#8fa8d1")) +
    s.paired(s.line("M36 68Q30 78 33 86", "#fff", 6)) +
    fur("M40 70C10 56 24 20 50 20S90 56 60 70Q58 82 68 84V95Q38 98 40 70Z", "#adc2e6") +
    eyes,
};

export function animal(name: string, side: number, rank: number): string {
  const [face, rim, radius] = side === 1 ? ["#ffd9d1", "#d92b3f", 45] : ["#2f5fc2", "#14306e", 16];
  return (
    s.box([6, 9, 89, 89, radius], "#0004") +
    s.box([6, 5, 88, 88, radius], face, rim, 5) +
    s.scaled(0.74, ANIMALS[name] ?? "", 50, 47) +
    s.scaled(0.8, s.badge(rank, rim), 59, 59)
  );
}
