// Writing words into a level's grids. The engine says what each row holds.

import type { Cell, WrittenGrid } from "gridrules";
import { fieldsOf } from "./fields";
import type { LevelText, Size } from "./level";
import { type Path, valueAt } from "./syntax";

export type GridName = "board" | "ground" | "cover" | "currents";

/** A row as its model is written: as a list, or as a string with the same separator. */
function rowLike(model: unknown, words: string[]): unknown {
  if (Array.isArray(model)) return words.map(listItemOf);
  const separator = /[,;，；] ?|\t/.exec(String(model))?.[0];
  return words.join(separator ?? " ");
}

const listItemOf = (word: string) => (/^(0|-?[1-9]\d{0,8})$/.test(word) ? Number(word) : word);

const fitted = ({ words, blank }: WrittenGrid, row: number, cols: number) =>
  Array.from({ length: cols }, (_, col) => words[row]?.[col] ?? blank);

/** Gives a row other words. A list is changed cell by cell, since it may have comments inside. */
function withRow(level: LevelText, path: Path, old: string[], words: string[]): LevelText {
  if (old.length === words.length && words.every((word, col) => word === old[col])) return level;
  const model = valueAt(level.text, path);
  if (!Array.isArray(model)) return level.with(path, rowLike(model, words));
  let result = level;
  for (let col = model.length - 1; col >= words.length; col--) result = result.with([...path, col], undefined);
  for (const [col, word] of words.entries()) {
    if (word !== old[col]) result = result.with([...path, col], listItemOf(word));
  }
  return result;
}

/** Changes a grid row by row, so that the comments between its rows stay. */
function withRows(level: LevelText, grid: WrittenGrid, rows: string[][]): LevelText {
  const path = grid.path as Path;
  const model = valueAt(level.text, [...path, grid.words.length - 1]);
  if (model === undefined)
    return level.with(
      path,
      rows.map((words) => words.join(" ")),
    );
  let result = level;
  for (let row = grid.words.length - 1; row >= rows.length; row--) result = result.with([...path, row], undefined);
  for (const [row, words] of rows.entries()) {
    const old = grid.words[row];
    result = old ? withRow(result, [...path, row], old, words) : result.with([...path, row], rowLike(model, words));
  }
  return result;
}

/** The grid that holds a cell, and the cell's place in it. Round a small stage there is none. */
function placeOf({ board }: LevelText, name: GridName, cell: Cell) {
  const places = board.grids.map((grid) => ({ grid, row: cell[0] - grid.origin[0], col: cell[1] - grid.origin[1] }));
  return places.find(
    ({ grid, row, col }) => grid.name === name && row >= 0 && row < grid.rows && col >= 0 && col < grid.cols,
  );
}

export const isWritable = (level: LevelText, cell: Cell) => placeOf(level, "board", cell) !== undefined;

/** The legend's short name for a word, or else the word. */
export function shortNameOf(level: LevelText, word: string): string {
  const legend = Object.entries(fieldsOf(level.written.legend));
  return legend.find(([, meaning]) => String(meaning).toLowerCase() === word.toLowerCase())?.[0] ?? word;
}

/** Sets a cell. Only that row of the text changes, unless the grid lacks it. */
export function withWord(level: LevelText, name: GridName, cell: Cell, meaning: string): LevelText {
  const place = placeOf(level, name, cell);
  if (!place) return level;
  const { grid, row, col } = place;
  const word = name === "currents" ? meaning : shortNameOf(level, meaning);
  if ([word, meaning].includes(grid.words[row]?.[col] ?? grid.blank)) return level;
  const rows = Array.from({ length: Math.max(grid.rows, grid.words.length) }, (_, at) => {
    const old = grid.words[at];
    // A row that is too long keeps its surplus, for the designer to see in the engine's complaint.
    if (at === row) return fitted(grid, at, Math.max(grid.cols, old?.length ?? 0)).with(col, word);
    return old ?? fitted(grid, at, grid.cols);
  });
  return withRows(level, grid, rows);
}

/** Cuts or fills every grid that is written. */
export function withGridsOfSize(level: LevelText, [rows, cols]: Size): LevelText {
  const grids = level.board.grids.filter(({ words }) => words.length > 0);
  let result = level;
  for (const grid of grids) {
    const words = Array.from({ length: rows }, (_, row) => fitted(grid, row, cols));
    result = withRows(result, grid, words);
  }
  for (const [key, side] of Object.entries({ rows, cols })) {
    if (grids.length === 0 || key in level.written) result = result.with([key], side);
  }
  return result;
}
