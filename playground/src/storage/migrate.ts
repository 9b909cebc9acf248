// Moves what the first release stored, a game for each kind of game and one draft, to today's slots.
//
// An old value is removed only once its copy is stored. One that cannot be read stays, and the page of stored games
// offers it as a file.

import { listOf } from "../editor/fields";
import { type Patch, patchBetween } from "../editor/patch";
import { cataloguePlace, type Place, parseGame, placeOfDeal } from "./games";
import { parseFields } from "./json";
import { levelSlot, newLevelId, storeLevel } from "./levels";
import { Slot, slotNames } from "./slot";

const OLD_GAME_PREFIX = "game.";
const OLD_DRAFT = "draft";

export const isOldName = (name: string) => name === OLD_DRAFT || name.startsWith(OLD_GAME_PREFIX);

function migrateGame(old: Slot): void {
  const { variant, ...rest } = parseFields(old.text);
  if (typeof variant !== "string") return;
  const textAt = ({ address }: Place) => JSON.stringify({ ...rest, address, playedAt: Date.now() });
  const levelPlace = cataloguePlace(old.name.slice(OLD_GAME_PREFIX.length), variant);
  const game = parseGame(textAt(levelPlace));
  if (!game) return;
  // A tab of the first release may have stayed open, and stored its game after the level got a new one.
  const places = [levelPlace, placeOfDeal(levelPlace, game.save.seed)];
  const place = places.find(({ slotName }) => Slot.open(slotName).text === undefined);
  if (!place) return;
  const slot = Slot.open(place.slotName);
  slot.write(textAt(place));
  if (slot.isStored) old.remove();
}

/** The draft's history was a list of whole texts, the nearest last. */
function historyOf(text: string, oldHistory: unknown): Patch[] {
  const texts = listOf(oldHistory).map(String);
  return texts.map((to, index) => patchBetween(texts[index + 1] ?? text, to));
}

function migrateDraft(old: Slot): void {
  const { text, past, future } = parseFields(old.text);
  if (typeof text !== "string") return;
  const slot = levelSlot(newLevelId());
  storeLevel(slot, { text, past: historyOf(text, past), future: historyOf(text, future), createdAt: Date.now() });
  if (slot.isStored) old.remove();
}

export function migrateStorage(): void {
  for (const name of slotNames().filter(isOldName)) {
    const migrate = name === OLD_DRAFT ? migrateDraft : migrateGame;
    migrate(Slot.open(name));
  }
}
