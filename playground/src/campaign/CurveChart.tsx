// Each level's target, and beside it its measured win rate with the 95% interval.

import { percent, words } from "../i18n";
import { isOffTarget, wholePercent } from "./curve";
import type { Row } from "./list";

const RULES = [0, 0.25, 0.5, 0.75, 1];
const MOST_LABELS = 10;
const STEPS = [1, 2, 5, 10, 20, 50, 100];
/** With more levels than this, the marks are smaller. */
const CROWD = 40;

export interface Point extends Pick<Row, "name" | "measured"> {
  target?: number;
  isOff?: boolean;
  onClick?(): void;
}

export const pointOf = (row: Row): Point => ({ ...row, target: row.entry.listing.target, isOff: isOffTarget(row) });

export function CurveChart({ points }: { points: Point[] }) {
  const { campaign } = words();
  const x = (index: number) => `${((index + 0.5) / points.length) * 100}%`;
  const y = (rate: number) => `${(1 - rate) * 100}%`;
  const step = STEPS.find((step) => points.length / step <= MOST_LABELS) ?? points.length;
  const radius = points.length > CROWD ? 2.5 : 5;
  const describe = ({ name, target, measured }: Point) =>
    [
      name,
      typeof measured?.winRate === "number" ? percent(measured.winRate) : campaign.notMeasured,
      target !== undefined && campaign.targetOf(wholePercent(target)),
    ]
      .filter(Boolean)
      .join(" · ");
  const targetLine = ({ target }: Point, index: number) => {
    const next = points[index + 1]?.target;
    if (target === undefined) return null;
    return (
      <g key={index} class="target">
        {next !== undefined && <line x1={x(index)} y1={y(target)} x2={x(index + 1)} y2={y(next)} />}
        <circle cx={x(index)} cy={y(target)} r={radius / 2} />
      </g>
    );
  };
  const measuredLine = ({ measured }: Point, index: number) => {
    const [from, to] = [measured?.winRate, points[index + 1]?.measured?.winRate];
    if (typeof from !== "number" || typeof to !== "number") return null;
    return <line key={index} class="between" x1={x(index)} y1={y(from)} x2={x(index + 1)} y2={y(to)} />;
  };
  const measuredMark = ({ measured, isOff }: Point, index: number) =>
    typeof measured?.winRate === "number" && (
      <g key={index} class={isOff ? "measured off" : "measured"}>
        <line x1={x(index)} y1={y(measured.interval[0])} x2={x(index)} y2={y(measured.interval[1])} />
        <circle cx={x(index)} cy={y(measured.winRate)} r={radius} />
      </g>
    );
  return (
    <div class="curve-chart">
      <svg role="img" aria-label={campaign.curve}>
        {RULES.map((rate) => (
          <g key={rate} class="rule">
            <line x1="0" y1={y(rate)} x2="100%" y2={y(rate)} />
            <text x="-6" y={y(rate)} dy="4" text-anchor="end">
              {wholePercent(rate)}
            </text>
          </g>
        ))}
        {points.map(targetLine)}
        {points.map(measuredLine)}
        {points.map(measuredMark)}
        {points.map((point, index) => (
          <g key={index}>
            {(index + 1) % step === 0 && (
              <text x={x(index)} y="100%" dy="16" text-anchor="middle">
                {index + 1}
              </text>
            )}
            {/* biome-ignore lint/a11y/noStaticElementInteractions: the cards do the same by keys */}
            <rect x={x(index - 0.5)} width={`${100 / points.length}%`} height="100%" onClick={point.onClick}>
              <title>{describe(point)}</title>
            </rect>
          </g>
        ))}
      </svg>
    </div>
  );
}
