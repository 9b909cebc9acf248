import { GAME_PREFIX, parseGame } from "./games";
import { LEVEL_PREFIX, parseLevel } from "./levels";
import { isOldName } from "./migrate";
import { Slot, slotNames } from "./slot";

function isUnreadable({ name, text }: Slot): boolean {
  if (name.startsWith(GAME_PREFIX)) return !parseGame(text);
  if (name.startsWith(LEVEL_PREFIX)) return !parseLevel(text);
  return isOldName(name);
}

/** Stored games and levels that no page can open. Only the user deletes them. */
export const unreadableSlots = () => slotNames().map(Slot.open).filter(isUnreadable);
