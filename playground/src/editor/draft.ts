// The level that is open in the editor, with its history. Both are stored at every change, so a reload loses neither.

import { batch, computed, signal } from "@preact/signals";
import type { JSONPath } from "jsonc-parser";
import type { Phrase } from "../i18n";
import { levelSlot, newLevelId, parseLevel, type StoredLevel, storeLevel } from "../storage/levels";
import { recall, remember, watchOtherTabs } from "../storage/local";
import { BLANKS } from "./blanks";
import { type Patch, patchBetween, patched } from "./patch";
import { read, withValue } from "./text";

const MOST_UNDOS = 200;
const OPEN_LEVEL = "open-level";

export const freshLevel = (text: string): StoredLevel => ({ text, past: [], future: [], createdAt: Date.now() });

export const levelId = signal(newLevelId());
export const draft = signal(freshLevel(BLANKS.match3));
export const text = computed(() => draft.value.text);
export const reading = computed(() => read(text.value));
/** The editor's last word on what became of a level or a file. */
export const note = signal<Phrase | undefined>(undefined);

let slot = levelSlot(levelId.value);
/** Changes with the same tag, one after another, are undone together. */
let lastTag: unknown;

/** The level that this tab had open, or else that any tab had. */
export const lastOpenedId = () => recall(OPEN_LEVEL, "tab") ?? recall(OPEN_LEVEL);

function rememberOpened(): void {
  remember(OPEN_LEVEL, levelId.value, "tab");
  remember(OPEN_LEVEL, levelId.value);
}

export function openDraft(id: string, level: StoredLevel): void {
  slot = levelSlot(id);
  lastTag = undefined;
  batch(() => {
    levelId.value = id;
    draft.value = level;
    note.value = undefined;
  });
  if (slot.text !== undefined) rememberOpened();
}

export function storeDraft(): void {
  // This tab has missed another's change, so writing here would lose it.
  if (slot.isChangedElsewhere && slot.storedText !== undefined) {
    slot.reload();
    openDraft(newLevelId(), { ...draft.value, createdAt: Date.now() });
    note.value = ({ editor }) => editor.keptAsCopy;
  }
  const isNew = slot.text === undefined;
  storeLevel(slot, draft.value);
  if (isNew) rememberOpened();
}

function become(text: string, past: Patch[], future: Patch[]): void {
  batch(() => {
    draft.value = { ...draft.value, text, past: past.slice(-MOST_UNDOS), future };
    storeDraft();
  });
}

export function write(next: string, tag?: unknown): void {
  const { text, past } = draft.value;
  if (next === text) return;
  const joined = tag !== undefined && tag === lastTag ? past.at(-1) : undefined;
  const before = joined ? patched(text, joined) : text;
  const earlier = joined ? past.slice(0, -1) : past;
  lastTag = tag;
  become(next, [...earlier, patchBetween(next, before)], []);
}

export const set = (path: JSONPath, value: unknown) => write(withValue(text.value, path, value), path.join());

export function undo(): void {
  const { text, past, future } = draft.value;
  const patch = past.at(-1);
  if (!patch) return;
  const before = patched(text, patch);
  lastTag = undefined;
  become(before, past.slice(0, -1), [...future, patchBetween(before, text)]);
}

export function redo(): void {
  const { text, past, future } = draft.value;
  const patch = future.at(-1);
  if (!patch) return;
  const after = patched(text, patch);
  lastTag = undefined;
  become(after, [...past, patchBetween(after, text)], future.slice(0, -1));
}

/** Two tabs with the same level open show the same text, so that each goes on from the other's work. */
function followOtherTab(): void {
  if (!slot.isChangedElsewhere || !slot.isStored) return;
  const theirs = parseLevel(slot.storedText);
  if (theirs) {
    slot.reload();
    lastTag = undefined;
    draft.value = theirs;
  } else if (slot.storedText === undefined) {
    slot.reload();
    note.value = ({ editor }) => editor.deletedElsewhere;
  }
}

watchOtherTabs(followOtherTab);
