// Adding, opening, moving and deleting levels and folders.

import { batch } from "@preact/signals";
import type { Bot } from "gridrules";
import { blankOf } from "../editor/blanks";
import {
  folderId,
  freshLevel,
  freshListing,
  isDraftStored,
  lastOpenedId,
  levelId,
  listingOfCopy,
  openDraft,
  storeDraft,
} from "../editor/draft";
import type { LevelText } from "../editor/level";
import { entriesIn, storedEntries, storedEntry } from "../storage/entries";
import { trialSlotName } from "../storage/games";
import { levelSlot, newLevelId, parseLevel, storeLevel } from "../storage/levels";
import {
  changeFolder,
  folderOf,
  folderSlot,
  type Listing,
  listingSlot,
  type Measurement,
  OWN_FOLDER,
  storeListing,
} from "../storage/listings";
import { Slot } from "../storage/slot";
import { folderIds, levelRows, rulesOf } from "./list";

/** Returns whether there is such a level. */
export function openLevel(id: string | undefined): boolean {
  const entry = storedEntry(id);
  const level = entry && parseLevel(levelSlot(entry.id).text);
  if (entry && level) openDraft(entry.id, level, entry.listing);
  return level !== undefined;
}

/** An empty folder shows a blank level. */
export function switchToFolder(folder: string): void {
  const first = entriesIn(folder).find(({ listing }) => !listing.isShared);
  if (!openLevel(first?.id)) openDraft(newLevelId(), freshLevel(blankOf("match3")), freshListing(folder));
}

export function openLastLevel(): void {
  if (!openLevel(lastOpenedId()) && !openLevel(storedEntries.value.at(-1)?.id)) switchToFolder(OWN_FOLDER);
}

/** Stores a level without opening it, and gives its id. */
export function storeNewLevel(text: string, listing: Listing): string {
  const id = newLevelId();
  batch(() => {
    storeListing(id, listing);
    storeLevel(levelSlot(id), freshLevel(text));
  });
  return id;
}

export function addLevel(text: string): void {
  openLevel(storeNewLevel(text, freshListing(folderId.value)));
}

/** The blank level that the editor starts with is stored only once it is used. */
export function keepLevel(id: string): void {
  if (id === levelId.value && !isDraftStored()) storeDraft();
}

export function changeListing(id: string, change: Partial<Listing>): void {
  keepLevel(id);
  const entry = storedEntry(id);
  if (entry) storeListing(id, { ...entry.listing, ...change });
}

interface Figures {
  win_rate: number;
  win_rate_ci: [number, number];
  winnable?: boolean;
}

export function measurementOf(level: LevelText, bot: Bot, { win_rate, win_rate_ci, winnable }: Figures): Measurement {
  return { winRate: winnable === false ? null : win_rate, interval: win_rate_ci, bot, rules: rulesOf(level) };
}

export function duplicateLevel(id: string): void {
  keepLevel(id);
  const entry = storedEntry(id);
  if (entry) openLevel(storeNewLevel(entry.text, listingOfCopy(entry.listing)));
}

/** Puts a level of the open folder at a place in its list, from 0. */
export function moveLevel(id: string, place: number): void {
  const entries = levelRows.value.map(({ entry }) => entry);
  const moved = entries.find((entry) => entry.id === id);
  if (!moved) return;
  keepLevel(levelId.value);
  const ordered = entries.filter((entry) => entry !== moved).toSpliced(place, 0, moved);
  batch(() => {
    for (const [order, { id, listing }] of ordered.entries()) {
      if (listing.order !== order) storeListing(id, { ...listing, order });
    }
  });
}

function forget(id: string): void {
  for (const slot of [levelSlot(id), listingSlot(id), Slot.open(trialSlotName(id))]) slot.remove();
}

export function deleteLevel(id: string): void {
  const folder = folderId.value;
  const ids = levelRows.value.map(({ entry }) => entry.id);
  const place = ids.indexOf(id);
  batch(() => {
    forget(id);
    if (id === levelId.value && !openLevel(ids[place + 1] ?? ids[place - 1])) switchToFolder(folder);
  });
}

export function addFolder(name: string): string {
  const taken = folderIds.value.map((id) => folderOf(id).name);
  let unique = name;
  for (let count = 2; taken.includes(unique); count++) unique = `${name} (${count})`;
  const id = newLevelId();
  changeFolder(id, { name: unique });
  return id;
}

/** Takes the open folder out of the browser. Its files on the disk stay. */
export function closeFolder(): void {
  const folder = folderId.value;
  batch(() => {
    for (const { id } of entriesIn(folder)) forget(id);
    folderSlot(folder).remove();
    switchToFolder(OWN_FOLDER);
  });
}
