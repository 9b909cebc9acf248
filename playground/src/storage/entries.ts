// All the editor's stored levels and shared files, in their order.

import { computed } from "@preact/signals";
import { LEVEL_PREFIX, levelSlot, parseLevel } from "./levels";
import { type Listing, listingSlot, parseListing } from "./listings";
import { slotNames } from "./slot";

export interface Entry {
  id: string;
  text: string;
  createdAt: number;
  listing: Listing;
}

/** Every stroke of a brush changes the storage, so only the slots that differ are parsed again. */
const parsed = new Map<string, { level?: string; listing?: string; entry?: Entry }>();

function entryOf(id: string): Entry | undefined {
  const [level, listing] = [levelSlot(id).text, listingSlot(id).text];
  const known = parsed.get(id);
  if (known && known.level === level && known.listing === listing) return known.entry;
  const stored = parseLevel(level);
  const entry = stored && {
    id,
    text: stored.text,
    createdAt: stored.createdAt,
    listing: parseListing(listing, stored.createdAt),
  };
  parsed.set(id, { level, listing, entry });
  return entry;
}

export const byPlace = (one: Entry, other: Entry) =>
  one.listing.order - other.listing.order || one.createdAt - other.createdAt;

export const storedEntries = computed(() => {
  const names = slotNames().filter((name) => name.startsWith(LEVEL_PREFIX));
  return names.flatMap((name) => entryOf(name.slice(LEVEL_PREFIX.length)) ?? []).sort(byPlace);
});

export const storedEntry = (id: string | undefined) => storedEntries.value.find((entry) => entry.id === id);

export const entriesIn = (folder: string) => storedEntries.value.filter(({ listing }) => listing.folder === folder);

export const pathOf = ({ directory, file = "" }: Listing) => directory + file;

/** The order of a level that is added at the end. */
export const nextOrder = () => Math.max(Date.now(), (storedEntries.value.at(-1)?.listing.order ?? 0) + 1);
