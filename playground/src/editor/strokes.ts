// What a drag over the board leaves of the cells that it has passed.

import type { Cell } from "gridrules";
import { sameCell } from "../board/geometry";

/** The fewest cells of a path that can close into a ring. */
const LEAST_RING = 4;

/** A drag that comes back to a cell takes back what it drew since, unless it has gone round to its start. */
export function pathOf(stroke: readonly Cell[]): Cell[] {
  let path: Cell[] = [];
  for (const cell of stroke) {
    const known = path.findIndex((other) => sameCell(other, cell));
    if (known < 0) path.push(cell);
    else if (known > 0 || path.length < LEAST_RING) path = path.slice(0, known + 1);
  }
  return path;
}

export function endsOf(stroke: readonly Cell[]): [first: Cell, last: Cell] {
  const [first = [0, 0]] = stroke;
  return [first, stroke.at(-1) ?? first];
}

/** The pairs of neighbours that a path steps between, on a square grid. */
export function crossingsOf(path: readonly Cell[]): [Cell, Cell][] {
  const steps = path.slice(1).map((cell, index): [Cell, Cell] => [path[index] ?? cell, cell]);
  return steps.filter(([from, to]) => Math.abs(from[0] - to[0]) + Math.abs(from[1] - to[1]) === 1);
}
