// What the page says and marks about a move.

import type { Cell, GameEvent, GridrulesError, Hint, View } from "gridrules";
import { sameCell } from "../board/geometry";
import type { Stage } from "../board/stage";
import { type Phrase, term } from "../i18n";
import { lookUp } from "../site/look-up";

const LONG_CASCADE = 3;

export function remarkOn(events: readonly GameEvent[]): Phrase | undefined {
  if (events.some((event) => event.type === "shuffle")) return ({ play }) => play.shuffled;
  const waves = events.reduce((most, event) => ("wave" in event ? Math.max(most, event.wave) : most), 0);
  return waves >= LONG_CASCADE ? ({ play }) => play.cascade(waves) : undefined;
}

export function refusalOf({ reason, kind, message }: GridrulesError): Phrase {
  return ({ refusals }) => lookUp(refusals, reason ?? kind) ?? message;
}

export function adviceOf({ move, cells }: Hint, view: View): Phrase {
  if (view.input === "steer") return ({ play }) => play.hintCycles(Number(move.split(",")[1]));
  return ({ play }) => (cells.length ? play.hinted : play.hintMove(term(move)));
}

/** Marks the cells of a hint's move, and more faintly the pieces that it would clear. With no hint, clears both. */
export function markHint(stage: Stage, view: View, hint?: Hint): void {
  const cells = hint?.cells ?? [];
  const ids = new Set(hint?.pieces.map(({ id }) => id));
  const matching = view.pieces.filter(({ id, cell }) => ids.has(id) && !cells.some((own) => sameCell(own, cell)));
  stage.mark("hinted", cells);
  stage.mark(
    "matching",
    matching.map(({ cell }) => cell),
  );
}

/** In a two-player game, marks the last move and a winning line. */
export function markMove(stage: Stage, events: readonly GameEvent[], view: View): void {
  // An offer, a claim or a resignation leaves the last move as it is.
  const isWord = events.every(({ type }) => type === "end" || type === "resume");
  if (view.turn === undefined || isWord) return;
  const touched = events.flatMap((event): Cell[] => {
    if (event.type === "move" && event.cause === "move") return [event.from, event.to];
    return event.type === "spawn" && event.cause === "place" ? [event.cell] : [];
  });
  stage.mark("last", touched);
  stage.mark(
    "line",
    events.flatMap((event) => (event.type === "match" ? event.cells : [])),
  );
}
