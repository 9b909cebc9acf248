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
/** The levels from one breather to the next. */
const TOOTH = 5;

export function targetsAlong({ first, last, shape }: Curve, count: number): number[] {
  const along = (index: number, length: number) => (length > 1 ? index / (length - 1) : 0);
  const hasTeeth = shape === "sawtooth" && count > TOOTH;
  const share = (index: number) =>
    hasTeeth
      ? DEPTH * along(index % TOOTH, TOOTH) + (1 - DEPTH) * along(Math.floor(index / TOOTH), Math.ceil(count / TOOTH))
      : along(index, count);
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
