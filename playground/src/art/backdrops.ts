// The board under the pieces, at 100 units to a cell.

import type { Cell, Direction, Fixture } from "gridrules";
import type { Geometry } from "../board/geometry";
import { fixtureMarks, onCell } from "./fixtures";
import type { Theme } from "./index";
import * as s from "./svg";

const HEXAGON = "M50 -7.7L100 21.1V78.9L50 107.7L0 78.9V21.1Z";
const WOOD_LINE = "#6e4519";

const isDark = ([row, col]: Cell) => (row + col) % 2 === 1;

const each = (geometry: Geometry, cells: Cell[], draw: (cell: Cell) => string) =>
  cells.map((cell) => onCell(geometry, cell, draw(cell))).join("");

const floor = (geometry: Geometry) => geometry.cells().filter((cell) => !geometry.isWall(cell));

const slab = ({ width, height }: Geometry, fill: string) =>
  s.box([0, 0, width * 100, height * 100, Math.min(width * 4, 30)], fill);

const wood = (geometry: Geometry) => s.gradient("wood", "#f5d596", "#dfac62") + slab(geometry, "url(#wood)");

function between(geometry: Geometry, from: Cell, to: Cell, width = 3): string {
  const [a, b] = [geometry.centre(from), geometry.centre(to)];
  return s.line(`M${a.x * 100} ${a.y * 100}L${b.x * 100} ${b.y * 100}`, WOOD_LINE, width);
}

const terrain = (fixtures: Fixture[], name: string) =>
  fixtures.flatMap((fixture) => (fixture.type === "terrain" && fixture.name === name ? [fixture.cell] : []));

/** A tray that follows the outline of the cells. */
function tray(geometry: Geometry): string {
  const cell = (fill: string, edge?: string, width?: number) =>
    geometry.isHex ? s.path(HEXAGON, fill, edge, width) : s.box([0, 0, 100, 100, 2], fill, edge, width);
  const rim = geometry.margin * 100;
  const cells = floor(geometry);
  return (
    each(geometry, cells, () => cell("none", "#8f7fe0", rim * 1.5)) +
    each(geometry, cells, () => cell("#1d1640", "#1d1640", rim)) +
    each(geometry, cells, (at) => s.scaled(0.96, cell(isDark(at) && !geometry.isHex ? "#2b2259" : "#342a69", "#0000")))
  );
}

function well(geometry: Geometry): string {
  const { margin, headroom, rows, cols, width } = geometry;
  const top = (margin + headroom) * 100;
  const lane = (col: number) => s.box([(margin + col) * 100, top, 100, rows * 100, 0], col % 2 ? "#221a4d" : "#2b2259");
  const rim = s.box(
    [5, top - margin * 100, width * 100 - 10, (rows + 2 * margin) * 100 - 5, 20],
    "#17113a",
    "#8f7fe0",
    9,
  );
  return slab(geometry, "#0002") + rim + s.repeated(cols, lane);
}

function felt(geometry: Geometry): string {
  const brick =
    s.box([2, 2, 96, 96, 8], "#5d6b80", "#2f3a4d", 4) +
    s.line("M4 35H96M4 66H96M50 4V35M28 35V66M72 35V66M50 66V96", "#2f3a4d", 4);
  const spot = (cell: Cell) => (geometry.isWall(cell) ? brick : s.disc(50, 50, 4, "#ffffff1f"));
  return slab(geometry, "#0d4f4a") + each(geometry, geometry.cells(), spot);
}

function pockets(geometry: Geometry, frame: string, light: string, dark: string): string {
  const pocket = (cell: Cell) => s.box([4, 4, 92, 92, 14], isDark(cell) ? dark : light);
  return slab(geometry, frame) + each(geometry, floor(geometry), pocket);
}

function gomoku(geometry: Geometry): string {
  const { rows, cols } = geometry;
  const isStar = ([row, col]: Cell) =>
    ([3, rows - 4].includes(row) && [3, cols - 4].includes(col)) || (row * 2 === rows - 1 && col * 2 === cols - 1);
  return (
    wood(geometry) +
    s.repeated(rows, (row) => between(geometry, [row, 0], [row, cols - 1], 3.5)) +
    s.repeated(cols, (col) => between(geometry, [0, col], [rows - 1, col], 3.5)) +
    each(geometry, geometry.cells().filter(isStar), () => s.disc(50, 50, 11, WOOD_LINE))
  );
}

function xiangqi(geometry: Geometry): string {
  const file = (col: number) =>
    col % 8
      ? between(geometry, [0, col], [4, col]) + between(geometry, [5, col], [9, col])
      : between(geometry, [0, col], [9, col], 6);
  const palace = (row: number) => between(geometry, [row, 3], [row + 2, 5]) + between(geometry, [row, 5], [row + 2, 3]);
  const river = (index: number) => {
    const x = (geometry.margin + s.cycled([2, 3, 6, 7], index)) * 100;
    return s.label("楚河汉界".charAt(index), x, geometry.height * 50, 54, "#8c5d26", "", s.BRUSH_FONT);
  };
  const rank = (row: number) => between(geometry, [row, 0], [row, 8], row % 9 ? 3 : 6);
  return wood(geometry) + s.repeated(10, rank) + s.repeated(9, file) + palace(0) + palace(7) + s.repeated(4, river);
}

function chess(geometry: Geometry): string {
  const file = (col: number) =>
    s.label("abcdefgh".charAt(col), geometry.centre([0, col]).x * 100, geometry.height * 100 - 18, 19, "#ecd9b8");
  const rank = (row: number) => s.label(8 - row, 17, geometry.centre([row, 0]).y * 100, 19, "#ecd9b8");
  const square = (cell: Cell) => s.box([0, 0, 100.5, 100.5, 0], isDark(cell) ? "#b5835a" : "#f5e3c3");
  return (
    slab(geometry, "#54331f") + each(geometry, geometry.cells(), square) + s.repeated(8, file) + s.repeated(8, rank)
  );
}

export const JUNGLE_TERRAIN = {
  water:
    s.box([0, 0, 100, 100, 8], "#3fb0e8", "#3fb0e8") +
    s.line("M16 38q9 -9 18 0t18 0M48 68q9 -9 18 0t18 0", "#c2eeff", 4),
  trap:
    s.box([4, 4, 92, 92, 14], "#dec487") +
    s.disc(50, 50, 32, "#8f6f3b") +
    s.around(8, s.path("M42 20H58L50 38Z", "#fff6e0")),
  den:
    s.box([4, 4, 92, 92, 14], "#ffd45c") +
    s.path("M14 84C10 0 90 0 86 84Z", "#948da6", s.INK) +
    s.path("M33 84C31 34 69 34 67 84Z", s.INK),
};

function jungle(geometry: Geometry, fixtures: Fixture[]): string {
  return (
    pockets(geometry, "#3b7a35", "#a3d977", "#93cf68") +
    Object.entries(JUNGLE_TERRAIN)
      .map(([name, body]) => each(geometry, terrain(fixtures, name), () => body))
      .join("")
  );
}

function surface({ game, preset }: Theme, geometry: Geometry, fixtures: Fixture[]): string {
  if (game === "merge" && preset === "town") return pockets(geometry, "#4c8f3f", "#c5e89b", "#b8e08a");
  if (game === "2048" || game === "merge") return pockets(geometry, "#1d1640", "#342a69", "#2f2661");
  if (game === "jungle") return jungle(geometry, fixtures);
  const boards: Record<string, typeof tray> = { columns: well, link: felt, gomoku, xiangqi, chess };
  return (boards[game] ?? tray)(geometry);
}

const whole = ({ width, height }: Geometry, body: string) => s.image(body, width * 100, height * 100);

export const backdrop = (theme: Theme, geometry: Geometry, fixtures: Fixture[]) =>
  whole(geometry, surface(theme, geometry, fixtures));

/** The marks that lie above the ground. */
export const fixturesPicture = (geometry: Geometry, fixtures: readonly Fixture[], gravity?: Direction) =>
  whole(geometry, fixtureMarks(geometry, fixtures, gravity));
