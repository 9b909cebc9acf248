// The engine's sketch of a level, in the form that a board is drawn from.

import type { Direction, Level, Piece } from "gridrules";
import { type Theme, UNDEALT } from "../art";
import type { Scenery } from "../board/stage";
import type { LevelText } from "./level";

const DIRECTIONS: Direction[] = ["down", "up", "left", "right"];

/** A dealt piece is a question mark, unless it is a special or an element with a picture of its own. */
export function shownPiece(game: string, piece: Piece, dealt: boolean): Piece {
  const hasPicture = game !== "link" && (piece.special || piece.element);
  return dealt && !hasPicture ? { ...piece, kind: UNDEALT } : piece;
}

export function sceneryOf(level: LevelText): Scenery {
  const { rows, cols, walls, pieces, layers, fixtures, parts } = level.board;
  const wallKeys = new Set(walls.map(String));
  const rowOf = (row: number) => Array.from({ length: cols }, (_, col) => (wallKeys.has(`${row},${col}`) ? "#" : 0));
  const given = parts.find(({ path }) => path[0] === "first_moves");
  return {
    game: level.sketch.level.game,
    input: level.game === "link" ? "pair" : "swap",
    grid: level.normal.grid === "hex" ? "hex" : "square",
    board: Array.from({ length: rows }, (_, row) => rowOf(row)),
    pieces: pieces.map(({ cell, piece, dealt }, id) => ({ ...shownPiece(level.game, piece, dealt), id, cell })),
    layers,
    fixtures,
    given_move: given && { move: given.cells.join("-"), cells: given.cells },
  };
}

export function draftTheme(level: LevelText): Theme {
  const normal: Level = level.sketch.level;
  return {
    game: level.game,
    isHex: level.normal.grid === "hex",
    gravity: DIRECTIONS.find((direction) => direction === level.normal.gravity),
    classes: "classes" in normal ? normal.classes : undefined,
    elements: "elements" in normal ? normal.elements : undefined,
  };
}
