// Offers of a draw and claims. No event tells of them, so they are read off the history and the listed moves.

import type { Game, View } from "gridrules";
import { type Phrase, term } from "../i18n";
import { sideName } from "./notation";

const WORD = /^(offer|accept|decline|resign|claim)\b\s*([12])?$/;

/** The last thing that has been said of a draw, while it is news. */
export interface Talk {
  deed: "offers" | "declines" | "playsOn";
  side: number;
}

/** What the side to move may say. It may always resign. */
export interface Rights {
  mayOffer: boolean;
  mayAnswer: boolean;
  mayClaim: boolean;
}

export function talkIn(history: readonly string[], { turn, outcome }: View): Talk | undefined {
  const index = history.findLastIndex((move) => WORD.test(move));
  if (turn === undefined || outcome || index < 0) return undefined;
  const [, word, namedSide] = WORD.exec(history[index] ?? "") ?? [];
  const movesSince = history.length - 1 - index;
  const turnThen = movesSince % 2 === 0 ? turn : 3 - turn;
  const side = namedSide ? Number(namedSide) : turnThen;
  if (word === "decline" && movesSince === 0) return { deed: "declines", side };
  if (word !== "offer") return undefined;
  const movesToAnswer = side === turnThen ? 2 : 1;
  if (movesSince < movesToAnswer) return { deed: "offers", side };
  return movesSince === movesToAnswer ? { deed: "playsOn", side: 3 - side } : undefined;
}

/** There are none in a one-player game, or after the end. */
export function rightsIn(game: Game, view: View): Rights | undefined {
  if (view.turn === undefined || view.outcome) return undefined;
  const listed = game.moves();
  return {
    mayOffer: talkIn(game.history(), view)?.deed !== "offers",
    mayAnswer: listed.includes("accept"),
    mayClaim: listed.includes("claim"),
  };
}

/** What holds in a two-player game until the next move: a check, an offer or its answer, and a right to claim. */
export function newsOf(history: readonly string[], view: View, mayClaim = false): Phrase | undefined {
  if (view.outcome) return undefined;
  const talk = talkIn(history, view);
  const isYetToMove = talk?.deed === "offers" && talk.side === view.turn;
  if (!view.check && !talk && !mayClaim) return undefined;
  return ({ play, draws }) => {
    const said = talk && draws[isYetToMove ? "offersAndMoves" : talk.deed](term(sideName(view.game, talk.side)));
    return [view.check && play.check, said, mayClaim && draws.mayClaim].filter(Boolean).join(" ");
  };
}
