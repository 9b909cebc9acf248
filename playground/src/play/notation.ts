// How cells are written in moves, and what the sides are called.

import type { Cell, View } from "gridrules";

const firstRank = (view: View) => (view.game === "xiangqi" ? 0 : 1);

/** `3,4`, or in a two-player game `e2`. */
export function cellName(view: View, [row, col]: Cell): string {
  if (view.turn === undefined) return `${row},${col}`;
  const letter = (index: number) => String.fromCharCode(97 + index);
  const file = (col < 26 ? "" : letter(Math.floor(col / 26) - 1)) + letter(col % 26);
  return file + (view.board.length - 1 - row + firstRank(view));
}

/** The cell that a move such as `e7e8q` goes to. */
export function targetOf(view: View, move: string): Cell {
  return [view.board.length - 1 - Number(move.charAt(3)) + firstRank(view), move.charCodeAt(2) - 97];
}

export const PROMOTIONS: Record<string, string> = { q: "queen", r: "rook", b: "bishop", n: "knight" };

const SIDES: Record<string, string[]> = {
  gomoku: ["black", "white"],
  chess: ["white", "black"],
  jungle: ["red", "blue"],
};

export const sideName = (game: string, side: number) => (SIDES[game] ?? ["red", "black"])[side - 1] ?? "";
