// The level that is open in the editor, with its history. Both are stored at every change, so a reload loses neither.

import { batch, computed, signal } from "@preact/signals";
import type { Phrase } from "../i18n";
import { type Entry, nextOrder, storedEntry } from "../storage/entries";
import { levelSlot, newLevelId, parseLevel, type StoredLevel, storeLevel } from "../storage/levels";
import { type Listing, OWN_FOLDER, storeListing } from "../storage/listings";
import { recall, remember, watchOtherTabs } from "../storage/local";
import { blankOf } from "./blanks";
import { patchBetween, patched } from "./patch";
import { readingOf } from "./reading";
import type { Path } from "./syntax";
import { withValue } from "./text";

const MOST_UNDOS = 200;
const OPEN_LEVEL = "open-level";

export const freshLevel = (text: string): StoredLevel => ({ text, past: [], future: [], createdAt: Date.now() });

export const freshListing = (folder: string): Listing => ({ folder, order: nextOrder(), directory: "" });

/** A copy comes right behind its original, and has no file yet. */
export const listingOfCopy = (listing: Listing): Listing => ({ ...listing, file: undefined, onDisk: undefined });

export const levelId = signal(newLevelId());
export const draft = signal(freshLevel(blankOf("match3")));
export const text = computed(() => draft.value.text);
/** The listing that the level gets if it is not stored: a blank one is not until it is changed. */
const spareListing = signal(freshListing(OWN_FOLDER));

export const openEntry = computed((): Entry => {
  const listing = storedEntry(levelId.value)?.listing ?? spareListing.value;
  return { id: levelId.value, text: text.value, createdAt: draft.value.createdAt, listing };
});
export const folderId = computed(() => openEntry.value.listing.folder);
export const reading = computed(() => readingOf(openEntry.value));
/** The editor's last word on what became of a level or a file. */
export const note = signal<Phrase | undefined>(undefined);

let slot = levelSlot(levelId.value);
/** Changes with the same tag, one after another, are undone together. */
let lastTag: unknown;

export const isDraftStored = () => slot.text !== undefined;

/** The level that this tab had open, or else that any tab had. */
export const lastOpenedId = () => recall(OPEN_LEVEL, "tab") ?? recall(OPEN_LEVEL);

function rememberOpened(): void {
  remember(OPEN_LEVEL, levelId.value, "tab");
  remember(OPEN_LEVEL, levelId.value);
}

export function openDraft(id: string, level: StoredLevel, listing: Listing): void {
  slot = levelSlot(id);
  lastTag = undefined;
  batch(() => {
    levelId.value = id;
    draft.value = level;
    spareListing.value = listing;
    note.value = undefined;
  });
  if (isDraftStored()) rememberOpened();
}

export function storeDraft(): void {
  // This tab has missed another's change, so writing here would lose it.
  if (slot.isChangedElsewhere && slot.storedText !== undefined) {
    const { listing } = openEntry.value;
    const file = listing.isShared ? `copy-of-${listing.file}` : undefined;
    slot.reload();
    openDraft(newLevelId(), { ...draft.value, createdAt: Date.now() }, { ...listingOfCopy(listing), file });
    note.value = ({ editor }) => editor.keptAsCopy;
  }
  const isNew = !isDraftStored();
  if (isNew) storeListing(levelId.value, spareListing.value);
  storeLevel(slot, draft.value);
  if (isNew) rememberOpened();
}

function become(level: StoredLevel): void {
  batch(() => {
    draft.value = level;
    storeDraft();
  });
}

/** A level with a new text, and one undo more. */
function changed(level: StoredLevel, text: string): StoredLevel {
  if (text === level.text) return level;
  return { ...level, text, past: [...level.past, patchBetween(text, level.text)].slice(-MOST_UNDOS), future: [] };
}

export function write(next: string, tag?: unknown): void {
  const { text, past } = draft.value;
  if (next === text) return;
  const joined = tag !== undefined && tag === lastTag ? past.at(-1) : undefined;
  const before = joined ? { ...draft.value, text: patched(text, joined), past: past.slice(0, -1) } : draft.value;
  // A drag that has come back to its start has left nothing to join.
  lastTag = next === before.text ? undefined : tag;
  become(changed(before, next));
}

export const set = (path: Path, value: unknown) => write(withValue(text.value, path, value), path.join());

/** Changes any level, open or not, in a way that its undo takes back. */
export function rewrite(id: string, text: string): void {
  const own = levelSlot(id);
  const level = parseLevel(own.text);
  if (id === levelId.value) write(text);
  else if (level) storeLevel(own, changed(level, text));
}

export function undo(): void {
  const { text, past, future } = draft.value;
  const patch = past.at(-1);
  if (!patch) return;
  const before = patched(text, patch);
  lastTag = undefined;
  become({ ...draft.value, text: before, past: past.slice(0, -1), future: [...future, patchBetween(before, text)] });
}

export function redo(): void {
  const { text, past, future } = draft.value;
  const patch = future.at(-1);
  if (!patch) return;
  const after = patched(text, patch);
  lastTag = undefined;
  become({ ...draft.value, text: after, past: [...past, patchBetween(after, text)], future: future.slice(0, -1) });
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
