// The card that closes a game.

import type { GameEvent, Grant, Outcome, Reason } from "gridrules";
import type { Counters } from "gridrules/timeline";
import { ArrowRight, Eye, HeartPulse, RefreshCw } from "lucide-preact";
import { grouped, type Phrase, term, words } from "../i18n";
import { Action } from "../site/controls";
import { go } from "../site/route";
import { useGuardedCard } from "../site/tap-guard";
import { causeOf, verdict, winnerOf } from "./result";
import type { Sitting } from "./sitting";

const REVIVALS: Partial<Record<Reason, [Grant, Phrase]>> = {
  out_of_moves: [{ moves: 5 }, ({ play }) => play.moreMoves(5)],
  bomb: [{ bomb_turns: 5 }, ({ play }) => play.moreMoves(5)],
  timeout: [{ time_ms: 30_000 }, ({ play }) => play.moreTime(30)],
  no_moves: [{ reshuffles: 1 }, ({ play }) => play.moreShuffles],
};

const CONFETTI = Array.from({ length: 18 }, (_, index) => index);

/** Says why the score has jumped, if the last move earned a bonus. */
function bonusLine(events: readonly GameEvent[], { game }: Counters, preset: string | undefined): string | undefined {
  const bonus = events.find((event) => event.type === "score" && event.cause === "bonus");
  if (bonus?.type !== "score" || bonus.points === 0) return undefined;
  const { play } = words();
  const points = grouped(bonus.points);
  if (game === "link") return play.timeBonus(points);
  return preset === "samegame" ? play.clearBonus(points) : play.movesBonus(points);
}

interface Props {
  sitting: Sitting;
  outcome: Outcome;
  onAgain(): void;
  onSeeBoard(): void;
  /** The address of the next level. */
  next?: string;
}

export function Ending({ sitting, outcome, onAgain, onSeeBoard, next }: Props) {
  const cardClass = useGuardedCard();
  const { play } = words();
  const counters = sitting.table.counters.value;
  const winner = winnerOf(outcome);
  const isWon = counters.turn === undefined ? winner === 1 : winner > 0 && winner !== sitting.botSide.value;
  const revival = outcome.revivable ? REVIVALS[outcome.reason] : undefined;
  const bonus = bonusLine(sitting.lastEvents.value, counters, sitting.table.stage.theme.preset);
  return (
    <div class="veil ending">
      {isWon && CONFETTI.map((index) => <i key={index} class="confetti" style={{ "--index": index }} />)}
      <div class={cardClass} role="alert">
        <h2>{verdict(counters, outcome, play.won)}</h2>
        <p>{causeOf(counters, outcome)}</p>
        {counters.turn === undefined && <strong class="final-score">{grouped(counters.score)}</strong>}
        {bonus && <p>{bonus}</p>}
        {counters.medal && <b class={`medal ${counters.medal}`}>{term(counters.medal)}</b>}
        {isWon && next && <Action primary icon={ArrowRight} label={play.nextLevel} onClick={() => go(next)} />}
        <Action primary={!(isWon && next)} icon={RefreshCw} label={play.again} onClick={onAgain} />
        {revival && <Action icon={HeartPulse} label={revival[1](words())} onClick={() => sitting.revive(revival[0])} />}
        <Action icon={Eye} label={play.seeBoard} onClick={onSeeBoard} />
      </div>
    </div>
  );
}
