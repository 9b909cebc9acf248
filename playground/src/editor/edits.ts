// Changes to a board that leave nothing stranded: no layer on a wall, no portal off the board, no half of a large piece.

import type { Cell, WrittenPart } from "gridrules";
import { sameCell } from "../board/geometry";
import { fieldsOf, listOf } from "./fields";
import { type GridName, isWritable, withGridsOfSize, withWord } from "./grids";
import { blockOf, isAmong, type LevelText, type Size } from "./level";
import { type Path, valueAt } from "./syntax";

/** Removes a value, and each list or object above it that is then empty: `"exits": []` would mean no exit at all. */
function withoutValue(level: LevelText, path: Path): LevelText {
  const above = path.slice(0, -1);
  const isOnly = above.length > 0 && Object.keys(valueAt(level.text, above) ?? {}).length === 1;
  return isOnly ? withoutValue(level, above) : level.with(path, undefined);
}

function withoutCellsOf(level: LevelText, part: WrittenPart, isGone: (cell: Cell) => boolean): LevelText {
  const gone = part.cells.flatMap((cell, index) => (isGone(cell) ? [index] : []));
  if (gone.length === 0) return level;
  const { list } = part;
  if (!list || part.cells.length - gone.length < part.least) return withoutValue(level, part.path as Path);
  return gone.reduceRight((level, index) => level.with([...(list as Path), index], undefined), level);
}

/** From the last to the first, so that the indexes in the paths stay true. */
const withoutPartsOn = (level: LevelText, isGone: (cell: Cell) => boolean) =>
  level.board.parts.reduceRight((level, part) => withoutCellsOf(level, part, isGone), level);

const partsAt = (level: LevelText, cell: Cell, keys: string[]) =>
  level.board.parts.filter(({ path, cells }) => keys.includes(String(path[0])) && isAmong(cell, cells));

function has(level: LevelText, layer: Exclude<GridName, "board">, cell: Cell): boolean {
  const { layers, fixtures, unreadable } = level.board;
  if (isAmong(cell, unreadable)) return true;
  if (layer === "currents") return fixtures.some((own) => own.type === "current" && sameCell(own.cell, cell));
  if (layer === "cover" && level.pieceAt(cell)?.piece.cover) return true;
  return layers.some((own) => own.layer === layer && sameCell(own.cell, cell));
}

const cleared = (level: LevelText, layer: Exclude<GridName, "board">, cell: Cell) =>
  has(level, layer, cell) ? withWord(level, layer, cell, ".") : level;

/** A large piece that is painted over goes as a whole, so that none of its `=` is left behind. */
function withoutLargeAt(level: LevelText, cell: Cell): LevelText {
  const cells = level.pieceAt(cell)?.cells ?? [];
  return cells.length > 1 ? cells.reduce((level, part) => withWord(level, "board", part, "?"), level) : level;
}

function takesCover(level: LevelText, cell: Cell): boolean {
  const under = level.pieceAt(cell);
  if (under?.cells.length !== 1) return false;
  // In link only a tile does.
  return level.game !== "link" || under.dealt || under.piece.kind !== 0;
}

export function withPiece(level: LevelText, cell: Cell, word: string, size?: Size): LevelText {
  const cells = blockOf(cell, size);
  if (!cells.every((part) => isWritable(level, part))) return level;
  const covered = cells.filter((part) => has(level, "cover", part));
  let result = cells.reduce(withoutLargeAt, level);
  for (const [index, part] of cells.entries()) result = withWord(result, "board", part, index ? "=" : word);
  for (const part of covered) {
    if (!takesCover(result, part)) result = withWord(result, "cover", part, ".");
  }
  if (result.isFloor(cell)) return result;
  result = cleared(cleared(result, "ground", cell), "currents", cell);
  return withoutPartsOn(result, (other) => sameCell(other, cell));
}

export function withLayer(level: LevelText, layer: Exclude<GridName, "board">, cell: Cell, word: string): LevelText {
  const fits = layer === "cover" ? takesCover(level, cell) : level.isFloor(cell);
  return fits ? withWord(level, layer, cell, word) : level;
}

const appended = (level: LevelText, path: Path, item: unknown) =>
  level.with([...path, listOf(valueAt(level.text, path)).length], item);

/** Adds an item to a list such as `portals`, in place of those that `clashes` picks. None may touch a wall. */
export function withPart(
  level: LevelText,
  path: Path,
  item: unknown,
  cells: Cell[],
  clashes = (other: Cell[]) => other.some((cell) => isAmong(cell, cells)),
): LevelText {
  if (!cells.every((cell) => level.isFloor(cell))) return level;
  const rivals = level.board.parts.filter((part) => part.path[0] === path[0] && clashes(part.cells));
  const [only] = rivals;
  const isThere = (part: WrittenPart) =>
    part.path.slice(0, -1).join() === path.join() &&
    JSON.stringify(valueAt(level.text, part.path as Path)) === JSON.stringify(item);
  if (only && rivals.length === 1 && isThere(only)) return level;
  const free = rivals.reduceRight((level, part) => withoutValue(level, part.path as Path), level);
  return appended(free, path, item);
}

/** Takes off the topmost thing on a cell. */
export function erased(level: LevelText, cell: Cell): LevelText {
  const withoutPart = (...keys: string[]) => {
    const [part] = partsAt(level, cell, keys);
    return part ? withoutValue(level, part.path as Path) : level;
  };
  const top = level.pieceAt(cell);
  const isBare = top?.dealt && !top.piece.element && !top.piece.special && !top.piece.cover;
  const attempts = [
    () => cleared(level, "cover", cell),
    () => (isBare ? level : withPiece(level, cell, "?")),
    () => withoutPart("edges", "exits", "portals", "conveyors"),
    () => cleared(level, "currents", cell),
    () => cleared(level, "ground", cell),
    () => withoutPart("buried"),
  ];
  for (const attempt of attempts) {
    const result = attempt();
    if (result !== level) return result;
  }
  return level;
}

function withWindowWithin(level: LevelText, height: number): LevelText {
  const { window } = level.board;
  if (!window || window.top + window.rows <= height) return level;
  const rows = Math.min(window.rows, height);
  if (typeof level.written.window === "number") return level.with(["window"], rows);
  return level.with(["window"], { ...fieldsOf(level.written.window), rows, top: height - rows });
}

export const isOutside = ([row, col]: Cell, [rows, cols]: Size) => row >= rows || col >= cols;

export function resized(level: LevelText, size: Size): LevelText {
  const isGone = (cell: Cell) => isOutside(cell, size);
  const cut = level.board.pieces.filter(({ cell, piece }) => piece.size && blockOf(cell, piece.size).some(isGone));
  const whole = cut.reduce((level, { cell }) => withoutLargeAt(level, cell), level);
  return withGridsOfSize(withWindowWithin(withoutPartsOn(whole, isGone), size[0]), size);
}
