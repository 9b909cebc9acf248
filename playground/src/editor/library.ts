// The editor's list of levels.

import { parse } from "jsonc-parser";
import { words } from "../i18n";
import { trialSlotName } from "../storage/games";
import { levelSlot, newLevelId, parseLevel, storedLevels } from "../storage/levels";
import { Slot } from "../storage/slot";
import { BLANKS } from "./blanks";
import { draft, freshLevel, lastOpenedId, levelId, openDraft, storeDraft, text } from "./draft";
import { fieldsOf } from "./text";

/** A level keeps its name in the list while its JSON is broken, as far as the parser can make it out. */
function nameIn(text: string): string {
  try {
    const { name } = fieldsOf(parse(text));
    return typeof name === "string" ? name.trim() : "";
  } catch {
    return "";
  }
}

/** The name of each level by its id, the oldest first. Equal names are numbered. */
export function levelNames(): Map<string, string> {
  const levels = storedLevels();
  // A blank level is stored only once it is changed.
  if (!levels.some(({ id }) => id === levelId.value)) levels.push({ ...draft.value, id: levelId.value });
  const names = new Map<string, string>();
  const counts = new Map<string, number>();
  for (const { id, text } of levels) {
    const name = nameIn(text) || words().editor.unnamed;
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    names.set(id, count > 1 ? `${name} (${count})` : name);
  }
  return names;
}

/** Returns whether there is such a level. */
export function openLevel(id: string | undefined): boolean {
  if (id === undefined) return false;
  const level = parseLevel(levelSlot(id).text);
  if (level) openDraft(id, level);
  return level !== undefined;
}

export function openLastLevel(): void {
  if (openLevel(lastOpenedId()) || openLevel(storedLevels().at(-1)?.id)) return;
  openDraft(newLevelId(), freshLevel(BLANKS.match3));
}

export function addLevel(text: string): void {
  openDraft(newLevelId(), freshLevel(text));
  storeDraft();
}

export function duplicateLevel(): void {
  if (levelSlot(levelId.value).text === undefined) storeDraft();
  addLevel(text.value);
}

export function deleteLevel(): void {
  levelSlot(levelId.value).remove();
  Slot.open(trialSlotName(levelId.value)).remove();
  openLastLevel();
}
