// How a game has ended, in words.

import type { Outcome, View } from "gridrules";
import { term, words } from "../i18n";
import { lookUp } from "../site/look-up";
import { sideName } from "./notation";

type Position = Pick<View, "game" | "turn">;

/** The side that has won a two-player game, or 0. */
export const winnerOf = ({ result }: Outcome) => ({ win: 1, loss: 2, draw: 0 })[result];

/** `won` is what the win of a one-player game is called. */
export function verdict({ game, turn }: Position, outcome: Outcome, won: string): string {
  const { play } = words();
  if (turn === undefined) return { win: won, loss: play.lost, draw: play.finished }[outcome.result];
  const winner = winnerOf(outcome);
  return winner ? play.sideWins(term(sideName(game, winner))) : play.draw;
}

export const endingName = (reason: string) => lookUp(words().endings, reason) ?? reason;

export function causeOf({ game, turn }: Position, outcome: Outcome): string {
  const { play } = words();
  const winner = winnerOf(outcome);
  if (turn !== undefined && winner && outcome.reason === "quit") return play.resigned(term(sideName(game, 3 - winner)));
  return endingName(outcome.reason);
}
