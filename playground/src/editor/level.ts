// A level's text, and what the engine reads in it.

import type { BoardSketch, Cell, Sketch } from "gridrules";
import { sameCell } from "../board/geometry";
import { type Fields, fieldsOf } from "./fields";
import type { Path } from "./syntax";
import { withValue } from "./text";

export type Size = [rows: number, cols: number];

export const blockOf = ([top, left]: Cell, [rows, cols]: Size = [1, 1]) =>
  Array.from({ length: rows * cols }, (_, index): Cell => [top + Math.floor(index / cols), left + (index % cols)]);

export const isAmong = (cell: Cell, cells: readonly Cell[]) => cells.some((other) => sameCell(other, cell));

export class LevelText {
  private known: Sketch | undefined;

  constructor(
    readonly text: string,
    private readonly sketchOf: (text: string) => Sketch,
  ) {}

  /** Throws the engine's error if the text is no level that can be drawn. */
  get sketch(): Sketch {
    this.known ??= this.sketchOf(this.text);
    return this.known;
  }

  get board(): BoardSketch {
    return this.sketch.board;
  }

  /** Its keys as they are written, in lower case and with its shared files put in. Calls take this as the level. */
  get written(): Fields {
    return fieldsOf(this.sketch.written);
  }

  /** Its keys with every default. */
  get normal(): Fields {
    return fieldsOf(this.sketch.level);
  }

  get game(): string {
    return this.sketch.level.game;
  }

  hasGrid(name: string): boolean {
    return this.board.grids.some((grid) => grid.name === name);
  }

  /** Whether a cell is on the board, and no wall. */
  isFloor(cell: Cell): boolean {
    const [row, col] = cell;
    return row >= 0 && row < this.board.rows && col >= 0 && col < this.board.cols && !isAmong(cell, this.board.walls);
  }

  /** The piece that fills a cell, with all its cells. */
  pieceAt(cell: Cell) {
    const isNear = ({ cell: corner, piece }: BoardSketch["pieces"][0]) => !!piece.size || sameCell(corner, cell);
    const near = this.board.pieces.filter(isNear).map((own) => ({ ...own, cells: blockOf(own.cell, own.piece.size) }));
    return near.find(({ cells }) => isAmong(cell, cells));
  }

  /** The level with another value at a path, or with `undefined` none. */
  with(path: Path, value: unknown): LevelText {
    const text = withValue(this.text, path, value);
    return text === this.text ? this : new LevelText(text, this.sketchOf);
  }
}
