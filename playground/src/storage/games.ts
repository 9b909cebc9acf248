// How a game is stored. Each level has a slot, and so has each deal that an address names.

import type { Bot, Save } from "gridrules";
import { isFields } from "../editor/fields";
import { parseFields } from "./json";
import { Slot, slotNames } from "./slot";

export const GAME_PREFIX = "games.";

/** Where a game is played and kept. */
export interface Place {
  slotName: string;
  address: string;
  /** For a level that can be edited, its JSON. A game of another version is not resumed. */
  version?: string;
}

export interface Opponent {
  bot: Bot;
  /** The side that the bot plays in a two-player game, or 0. */
  botSide: number;
}

export interface StoredGame extends Opponent {
  save: Save;
  address: string;
  version?: string;
  playedAt: number;
}

export const cataloguePlace = (game: string, variant: string): Place => ({
  slotName: `${GAME_PREFIX}${game}/${variant}`,
  address: `#/play/${game}/${variant}`,
});

export const trialSlotName = (levelId: string) => `${GAME_PREFIX}trial/${levelId}`;

export function placeOfDeal(place: Place, seed: number | string | undefined): Place {
  if (seed === undefined) return place;
  const query = `?seed=${encodeURIComponent(seed)}`;
  return { ...place, slotName: place.slotName + query, address: place.address + query };
}

export function storeGame(slot: Slot, { address, version }: Place, save: Save, opponent: Opponent): void {
  const game: StoredGame = { save, ...opponent, address, version, playedAt: Date.now() };
  slot.write(JSON.stringify(game));
}

/** Checks only what the pages read. Whether the save is a true game is for the engine to say. */
export function parseGame(text: string | undefined): StoredGame | undefined {
  const game = parseFields(text);
  const { save, bot, botSide, address, playedAt } = game;
  const hasSave = isFields(save) && isFields(save.level) && Array.isArray(save.record);
  const hasOpponent = typeof bot === "string" && (botSide === 0 || botSide === 1 || botSide === 2);
  const hasAddress = typeof address === "string" && address.startsWith("#/");
  const isWhole = hasSave && hasOpponent && hasAddress && typeof playedAt === "number";
  return isWhole ? (game as unknown as StoredGame) : undefined;
}

/** The games that can be read, the last played first. */
export function storedGames(): (StoredGame & { slot: Slot })[] {
  const slots = slotNames()
    .filter((name) => name.startsWith(GAME_PREFIX))
    .map(Slot.open);
  const games = slots.flatMap((slot) => {
    const game = parseGame(slot.text);
    return game ? { ...game, slot } : [];
  });
  return games.sort((one, other) => other.playedAt - one.playedAt);
}

/** The bot and the sides with which a game was last played, in any of its levels. */
export const lastOpponent = (game: string): Opponent | undefined =>
  storedGames().find(({ save }) => save.level.game === game);

export const isUnfinished = ({ record, outcome }: Save) => record.length > 0 && !outcome;
