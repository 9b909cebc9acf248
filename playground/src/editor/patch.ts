// The difference between two texts. A history of whole texts would let a few levels fill the browser's storage.

import { isFields } from "./fields";

export interface Patch {
  /** How many letters stay at the start, and how many at the end. */
  head: number;
  tail: number;
  middle: string;
}

export const isPatch = (value: unknown): value is Patch =>
  isFields(value) && Number.isInteger(value.head) && Number.isInteger(value.tail) && typeof value.middle === "string";

export function patchBetween(from: string, to: string): Patch {
  const shorter = Math.min(from.length, to.length);
  let head = 0;
  while (head < shorter && from[head] === to[head]) head++;
  let tail = 0;
  while (head + tail < shorter && from.at(-1 - tail) === to.at(-1 - tail)) tail++;
  return { head, tail, middle: to.slice(head, to.length - tail) };
}

export const patched = (text: string, { head, tail, middle }: Patch) =>
  text.slice(0, head) + middle + text.slice(text.length - tail);
