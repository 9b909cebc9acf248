// The level in the editor, with its history. Both are stored at every change, so a reload loses neither.

import { batch, computed, signal } from "@preact/signals";
import type { JSONPath } from "jsonc-parser";
import { recall, remember, storageKey } from "../site/storage";
import { fieldsOf, listOf, read, withValue } from "./text";

const MOST_UNDOS = 200;
/** Of the history, the newest texts of so many letters are stored. */
const STORED_LETTERS = 500_000;

export const BLANKS = {
  match3: `{
  "game": "match3",
  "name": "My level",
  "rows": 8,
  "cols": 8,
  "kinds": 5,
  "end": {"moves": 20},
  "goals": [{"collect": 1, "count": 40}]
}
`,
  link: `{
  "game": "link",
  "name": "My level",
  "rows": 8,
  "cols": 10,
  "kinds": 16,
  "reshuffles": 0
}
`,
};

export const text = signal(BLANKS.match3);
export const past = signal<string[]>([]);
export const future = signal<string[]>([]);
/** `false` where the browser refuses to store. */
export const isKept = signal(true);
export const reading = computed(() => read(text.value));

/** Changes with the same tag, one after another, are undone together. */
let lastTag: unknown;

function restore(): void {
  const stored = fieldsOf(read(recall("draft") ?? "").level);
  if (typeof stored.text !== "string") return;
  text.value = stored.text;
  [past.value, future.value] = [listOf(stored.past).map(String), listOf(stored.future).map(String)];
  lastTag = undefined;
}

function newest(texts: string[]): string[] {
  let [start, letters] = [texts.length, 0];
  while (start > 0 && letters + (texts[start - 1]?.length ?? 0) <= STORED_LETTERS)
    letters += texts[--start]?.length ?? 0;
  return texts.slice(start);
}

function become(next: string, before: string[], after: string[]): void {
  batch(() => {
    [text.value, past.value, future.value] = [next, before.slice(-MOST_UNDOS), after];
    isKept.value = remember("draft", JSON.stringify({ text: next, past: newest(past.value), future: newest(after) }));
  });
}

export function write(next: string, tag?: unknown): void {
  if (next === text.value) return;
  const continues = tag !== undefined && tag === lastTag;
  lastTag = tag;
  become(next, continues ? past.value : [...past.value, text.value], []);
}

export const set = (path: JSONPath, value: unknown) => write(withValue(text.value, path, value), path.join());

export function undo(): void {
  const last = past.value.at(-1);
  lastTag = undefined;
  if (last !== undefined) become(last, past.value.slice(0, -1), [...future.value, text.value]);
}

export function redo(): void {
  const next = future.value.at(-1);
  lastTag = undefined;
  if (next !== undefined) become(next, [...past.value, text.value], future.value.slice(0, -1));
}

restore();
// Two tabs share one draft, so that neither writes over the other's work.
addEventListener("storage", ({ key }) => key === storageKey("draft") && restore());
addEventListener("beforeunload", (event) => isKept.value || event.preventDefault());
