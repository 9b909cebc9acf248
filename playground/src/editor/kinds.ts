// The kinds of a level. They count from 1, or from 0 where the level's `empty` is another number.

import { emptyNumberOf, gridOf, meaningOf } from "./grids";
import type { Fields } from "./text";

const kindCountOf = (level: Fields) => Number(level.kinds) || (level.game === "link" ? 36 : 6);

/** The first so many kinds, as the level's text numbers them. */
export function kindsOf(level: Fields, most: number): number[] {
  const empty = emptyNumberOf(level);
  const first = empty === 0 ? 1 : 0;
  const kinds = Array.from({ length: Math.min(most, kindCountOf(level)) }, (_, index) => first + index);
  return kinds.filter((kind) => kind !== empty);
}

/** The kind that a number is drawn as. The engine gives kind 0 the last number, so a game shows it as that. */
export function drawnKind(level: Fields, kind: number): number {
  if (kind !== 0 || emptyNumberOf(level) === 0) return kind;
  const words = new Set(gridOf(level, "board").flat());
  const written = [...words].map((word) => Number.parseInt(meaningOf(level, word), 10) || 0);
  return Math.max(kindCountOf(level), Math.max(...written) + 1);
}
