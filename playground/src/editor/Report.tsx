// The summary of a playtest.

import type { Summary } from "gridrules";
import { grouped, percent, term, words } from "../i18n";
import { endingName } from "../play/result";
import { goalName } from "../play/Scoreboard";
import { LimitChart } from "./LimitChart";

function Bars({ title, shares }: { title: string; shares: [label: string, share: number][] }) {
  if (shares.length === 0) return null;
  return (
    <>
      <h2>{title}</h2>
      <ul class="bars">
        {shares.map(([label, share]) => (
          <li key={label} style={{ "--share": share }}>
            <span>{label}</span>
            <b>{percent(share)}</b>
          </li>
        ))}
      </ul>
    </>
  );
}

export function Report({ summary }: { summary: Summary }) {
  const { editor } = words();
  const {
    games,
    unfinished,
    win_rate_ci: [low, high],
  } = summary;
  const endings = Object.entries(summary.reasons).map(([reason, count]): [string, number] => [
    endingName(reason),
    count / games,
  ]);
  if (unfinished > 0) endings.push([editor.unfinished, unfinished / games]);
  const misses = summary.goals
    .filter(({ missed }) => missed > 0)
    .map(({ goal, missed, mean_left }): [string, number] => [
      editor.missedBy(goalName(goal), mean_left.toFixed(1)),
      missed / summary.losses,
    ]);
  return (
    <div class="report">
      <div class="win-rate">
        <strong>{percent(summary.win_rate)}</strong>
        <p>{editor.wonBy(term(summary.bot), grouped(summary.wins), grouped(games))}</p>
        <p>{editor.interval(percent(low), percent(high))}</p>
      </div>
      {!summary.winnable && <p class="warning">{editor.nothingToWin}</p>}
      <dl>
        <dt>{editor.meanScore}</dt>
        <dd>{grouped(summary.mean_score)}</dd>
        <dt>{editor.meanMoves}</dt>
        <dd>{(summary.moves_total / games).toFixed(1)}</dd>
        <dt>{editor.meanReshuffles}</dt>
        <dd>{(summary.reshuffles_total / games).toFixed(2)}</dd>
      </dl>
      <LimitChart summary={summary} />
      <Bars title={editor.endings} shares={endings} />
      <Bars title={editor.missed} shares={misses} />
    </div>
  );
}
