// The win rate that each move limit would give, with the level's own limit marked.

import type { Summary } from "gridrules";
import { percent, words } from "../i18n";

const [LEFT, RIGHT, TOP, BOTTOM] = [38, 292, 8, 112];

export function LimitChart({
  summary: { win_rate_by_moves: rates, move_limit: limit, overtime, win_rate },
}: {
  summary: Summary;
}) {
  const { editor } = words();
  const [first] = rates;
  if (!first || limit === null) return null;
  const [least, most] = [Math.min(first.moves, limit) - 1, limit + overtime];
  const x = (moves: number) => LEFT + ((moves - least) / (most - least)) * (RIGHT - LEFT);
  const y = (rate: number) => BOTTOM - rate * (BOTTOM - TOP);
  const stairs = `M${LEFT} ${BOTTOM}${rates.map((rate) => `H${x(rate.moves)}V${y(rate.win_rate)}`).join("")}H${RIGHT}`;
  const slot = x(least + 1) - LEFT;
  return (
    <>
      <h2>{editor.byLimit}</h2>
      <svg class="limit-chart" viewBox="0 0 304 132" role="img" aria-label={editor.atLimit(limit, percent(win_rate))}>
        {[0, 0.5, 1].map((rate) => (
          <g key={rate}>
            <path class="rule" d={`M${LEFT} ${y(rate)}H${RIGHT}`} />
            <text x={LEFT - 5} y={y(rate) + 4} text-anchor="end">{`${rate * 100}%`}</text>
          </g>
        ))}
        <path class="area" d={`${stairs}V${BOTTOM}Z`} />
        <path class="stairs" d={stairs} />
        <path class="limit" d={`M${x(limit)} ${TOP}V${BOTTOM}`} />
        <circle cx={x(limit)} cy={y(win_rate)} r="4" />
        {[...new Set([least, limit, most])].map((moves) => (
          <text key={moves} x={x(moves)} y={BOTTOM + 15} text-anchor="middle">
            {moves}
          </text>
        ))}
        {rates.map(({ moves, win_rate }) => (
          <rect key={moves} x={x(moves) - slot / 2} y={TOP} width={slot} height={BOTTOM - TOP}>
            <title>{editor.atLimit(moves, percent(win_rate))}</title>
          </rect>
        ))}
      </svg>
    </>
  );
}
