// The keys. They work wherever the focus is, but in a field or a dialog.

import type { Cell } from "gridrules";
import { ARROWS, isTakenElsewhere } from "../board/arrows";
import { type Point, sameCell } from "../board/geometry";
import { isKingOf } from "../board/stage";
import { type Phrase, term } from "../i18n";
import type { Chooser } from "./chooser";
import { sideName } from "./notation";
import type { Sitting } from "./sitting";

/** As on a numeric keypad. */
const DIAGONALS: Record<string, Point> = {
  Home: { x: -1, y: -1 },
  PageUp: { x: 1, y: -1 },
  End: { x: -1, y: 1 },
  PageDown: { x: 1, y: 1 },
};

/** What a screen reader says of the cell under the cursor. */
function describe({ view }: Sitting, cell: Cell): Phrase {
  const piece = view.pieces.find((piece) => sameCell(piece.cell, cell));
  const layers = view.layers.filter((coat) => sameCell(coat.cell, cell)).map((coat) => coat.element);
  const side = piece?.side && sideName(view.game, piece.side);
  const check = view.check && piece && isKingOf(view.turn, piece) && "in_check";
  const names = piece
    ? [side, piece.hidden && "hidden", piece.element, check, piece.special, piece.cover?.element]
    : ["empty"];
  return ({ play }) => {
    const kind = piece?.kind && !piece.side ? [play.kind(piece.kind)] : [];
    const terms = [...names, ...layers].flatMap((name) => (name ? term(name) : []));
    return play.cell(cell[0] + 1, cell[1] + 1, [...kind, ...terms].join(", "));
  };
}

export function listenToKeys(
  sitting: Sitting,
  chooser: Chooser,
  announce: (phrase: Phrase) => void,
  signal: AbortSignal,
) {
  const { table } = sitting;
  const { input, grid } = sitting.view;
  const hasCursor = input !== "slide" && input !== "steer";
  let cursor: Cell = [table.stage.geometry.rows >> 1, table.stage.geometry.cols >> 1];
  const play = (move: string) => sitting.acceptsInput && sitting.play(move);

  function point(cell: Cell): void {
    cursor = table.stage.nearestShown(cell);
    table.stage.mark("cursor", [cursor]);
    announce(describe(sitting, cursor));
  }

  /** A path that is being drawn takes the cursor along, and holds it. */
  function trace(direction: Point): void {
    const { tracer } = chooser;
    const next = table.stage.geometry.step(tracer.last ?? cursor, direction);
    if (sitting.acceptsInput) tracer.reach(next);
    point(tracer.last ?? next);
  }

  function arrow(direction: (typeof ARROWS)[string]): void {
    table.element.focus({ preventScroll: true });
    if (!hasCursor) {
      play(input === "steer" && direction.name === "up" ? "cycle" : direction.name);
      return;
    }
    if (input === "path") {
      trace(direction);
      return;
    }
    // Four arrows cannot name six neighbours, so on hex they only move the cursor.
    const swaps = input === "swap" && grid === "square" && sameCell(chooser.picked, cursor);
    const from = cursor;
    point(table.stage.geometry.step(cursor, direction));
    if (swaps && !sameCell(from, cursor)) chooser.choose(cursor);
  }

  function confirm(): void {
    if (sitting.paused.peek()) sitting.setPaused(false);
    else if (input === "steer") play("drop");
    else if (hasCursor) {
      point(cursor);
      chooser.choose(cursor);
    }
  }

  const commands: Record<string, () => unknown> = {
    h: () => sitting.hint(),
    u: () => sitting.undo(),
    r: () => sitting.redo(),
    b: () => sitting.toggleAutoplay(),
    p: () => sitting.setPaused(!sitting.paused.peek()),
    t: () => sitting.game.moves().includes("stash") && play("stash"),
    escape: () => chooser.reset(),
  };

  function press(event: KeyboardEvent): void {
    if (isTakenElsewhere(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    const direction = ARROWS[event.key];
    const isOnControl = event.target instanceof Element && event.target.closest("button, a, summary");
    const diagonal = chooser.tracer.last && DIAGONALS[event.key];
    if (direction) arrow(direction);
    else if (diagonal) trace(diagonal);
    else if ((event.key === " " || event.key === "Enter") && !isOnControl) event.repeat || confirm();
    else return void commands[event.key.toLowerCase()]?.();
    event.preventDefault();
  }

  addEventListener("keydown", press, { signal });
}
