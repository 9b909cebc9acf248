// Opens the game that is stored for a place, or deals one.

import type { Level } from "gridrules";
import { engine, isTooLarge, MOST_CELLS, randomSeed } from "../engine";
import { messageOf } from "../engine/background";
import type { Phrase } from "../i18n";
import { lastOpponent, type Opponent, type Place, parseGame, type StoredGame } from "../storage/games";
import { Slot } from "../storage/slot";
import { Keeper } from "./keeper";
import { Sitting } from "./sitting";

export interface OpenGame {
  state: "open";
  sitting: Sitting;
  keeper: Keeper;
}

export type Opening =
  | OpenGame
  | { state: "refused"; why: Phrase }
  /** The slot holds something that cannot be played. It stays as it is. */
  | { state: "unreadable"; why: Phrase; slot: Slot; opponent?: Opponent };

function seat(sitting: Sitting, place: Place, slot: Slot): OpenGame {
  return { state: "open", sitting, keeper: new Keeper(sitting, place, slot) };
}

function resume(level: Level, stored: StoredGame, place: Place, slot: Slot): Opening {
  try {
    return seat(new Sitting(engine.loadGame(stored.save), level, stored), place, slot);
  } catch (error) {
    return { state: "unreadable", why: ({ stored }) => stored.refused(messageOf(error)), slot, opponent: stored };
  }
}

function deal(level: Level, seed: number | string, place: Place, slot: Slot, opponent?: Opponent): Opening {
  try {
    const game = engine.newGame(level, { seed });
    if (!isTooLarge(game.view().board)) return seat(new Sitting(game, level, opponent), place, slot);
    game.close();
    return { state: "refused", why: ({ site }) => site.tooLarge(MOST_CELLS) };
  } catch (error) {
    return { state: "refused", why: () => messageOf(error) };
  }
}

/** It stores nothing, so a tab that only looks changes nothing. `opponent` is for a new deal. */
export function openGame(level: Level, place: Place, seed: number | string | undefined, opponent?: Opponent): Opening {
  const slot = Slot.open(place.slotName);
  const stored = parseGame(slot.text);
  if (!stored && slot.text !== undefined) return { state: "unreadable", why: ({ stored }) => stored.damaged, slot };
  if (stored && stored.version === place.version) return resume(level, stored, place, slot);
  return deal(level, seed ?? randomSeed(), place, slot, opponent ?? lastOpponent(level.game));
}
