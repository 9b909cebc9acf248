// Targets along a curve.

import type { Row } from "./list";

export const SHAPES = ["steady", "sawtooth"] as const;

export interface Curve {
  /** The targets of the first level and of the last, in percent. */
  first: number;
  last: number;
  shape: (typeof SHAPES)[number];
}

/** How far from its target a win rate may lie, as for `tune`. */
const TOLERANCE = 0.05;
/** The share of the whole way that is gone within each tooth. Over a half, so that two teeth have a rise between. */
const DEPTH = 0.6;
/** About so many levels from one breather to the next. */
const TOOTH = 5;

export function targetsAlong({ first, last, shape }: Curve, count: number): number[] {
  const along = (index: number, length: number) => (length > 1 ? index / (length - 1) : 0);
  const teeth = shape === "sawtooth" ? Math.round(count / TOOTH) : 1;
  const startOf = (tooth: number) => Math.ceil((tooth * count) / teeth);
  function share(index: number): number {
    if (teeth <= 1) return along(index, count);
    const tooth = Math.floor((index * teeth) / count);
    const within = along(index - startOf(tooth), startOf(tooth + 1) - startOf(tooth));
    return DEPTH * within + (1 - DEPTH) * along(tooth, teeth);
  }
  return Array.from({ length: count }, (_, index) => Math.round(first + (last - first) * share(index)) / 100);
}

export function isOffTarget({ entry, measured }: Pick<Row, "entry" | "measured">): boolean {
  const { target } = entry.listing;
  return (
    target !== undefined &&
    typeof measured?.winRate === "number" &&
    Math.abs(measured.winRate - target) > TOLERANCE + 1e-9
  );
}

export const wholePercent = (share: number) => `${Math.round(share * 100)}%`;
