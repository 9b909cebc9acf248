// The open folder as a list: its levels in their order, and its shared files.

import { computed } from "@preact/signals";
import type { Bot } from "gridrules";
import { folderId, openEntry } from "../editor/draft";
import type { LevelText } from "../editor/level";
import { type Reading, readingOf } from "../editor/reading";
import { words } from "../i18n";
import { byPlace, type Entry, entriesIn, pathOf, storedEntries } from "../storage/entries";
import { folderOf, type Measurement, OWN_FOLDER } from "../storage/listings";
import { fingerprint } from "./fingerprint";

export interface Row {
  entry: Entry;
  reading: Reading;
  /** Equal names are numbered. */
  name: string;
  /** Only while the level and the bot are those that were measured. */
  measured?: Measurement;
}

export const openFolder = computed(() => folderOf(folderId.value));

export const folderName = (id: string) => folderOf(id).name || words().campaign.ownFolder;

export const folderIds = computed(() => [
  ...new Set([OWN_FOLDER, ...storedEntries.value.map(({ listing }) => listing.folder), folderId.value]),
]);

const ruleFingerprints = new WeakMap<LevelText, string>();

/** Of all that decides a win rate. */
export function rulesOf(level: LevelText): string {
  const { name: _name, meta: _meta, medals: _medals, ...rules } = level.written;
  const known = ruleFingerprints.get(level) ?? fingerprint(JSON.stringify(rules));
  ruleFingerprints.set(level, known);
  return known;
}

function currentMeasurement({ listing: { measured } }: Entry, { level }: Reading, bot: Bot) {
  return level && measured?.bot === bot && measured.rules === rulesOf(level) ? measured : undefined;
}

/** A level keeps its name while its JSON is being typed. */
const lastNames = new Map<string, string>();

function nameOf({ id, listing }: Entry, { level }: Reading): string {
  if (listing.isShared) return pathOf(listing);
  if (level) lastNames.set(id, String(level.written.name ?? "").trim());
  return lastNames.get(id) || listing.file?.replace(/\.\w+$/, "") || words().editor.unnamed;
}

const rows = computed((): Row[] => {
  const stored = entriesIn(folderId.value);
  const open = openEntry.value;
  const entries = stored.some(({ id }) => id === open.id) ? stored : [...stored, open].sort(byPlace);
  const shared = stored.filter(({ listing }) => listing.isShared);
  const counts = new Map<string, number>();
  return entries.map((entry) => {
    const reading = readingOf(entry, shared);
    const name = nameOf(entry, reading);
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    const measured = currentMeasurement(entry, reading, openFolder.value.bot);
    return { entry, reading, measured, name: count > 1 ? `${name} (${count})` : name };
  });
});

export const levelRows = computed(() => rows.value.filter(({ entry }) => !entry.listing.isShared));

export const sharedRows = computed(() => rows.value.filter(({ entry }) => entry.listing.isShared));

export const openRow = computed(() => rows.value.find(({ entry }) => entry.id === openEntry.value.id));
