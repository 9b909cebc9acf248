// How a level of the editor is stored, with its undo history.

import { isPatch, type Patch } from "../editor/patch";
import { parseFields } from "./json";
import { Slot } from "./slot";

export const LEVEL_PREFIX = "levels.";

/** Of the undos, and of the redos, the nearest are stored that fit in so many letters. */
const MOST_HISTORY_LETTERS = 500_000;

export interface StoredLevel {
  text: string;
  /** What undo and redo do to the text, the nearest last. */
  past: Patch[];
  future: Patch[];
  createdAt: number;
}

const isHistory = (value: unknown): value is Patch[] => Array.isArray(value) && value.every(isPatch);

function nearest(history: Patch[]): Patch[] {
  let letters = 0;
  for (let index = history.length - 1; index >= 0; index--) {
    letters += history[index]?.middle.length ?? 0;
    if (letters > MOST_HISTORY_LETTERS) return history.slice(index + 1);
  }
  return history;
}

export const levelSlot = (id: string) => Slot.open(LEVEL_PREFIX + id);

export const newLevelId = () => Math.random().toString(36).slice(2, 12);

export function storeLevel(slot: Slot, level: StoredLevel): void {
  slot.write(JSON.stringify({ ...level, past: nearest(level.past), future: nearest(level.future) }));
}

export function parseLevel(stored: string | undefined): StoredLevel | undefined {
  const { text, past, future, createdAt } = parseFields(stored);
  const isWhole = typeof text === "string" && isHistory(past) && isHistory(future) && typeof createdAt === "number";
  return isWhole ? { text, past, future, createdAt } : undefined;
}
