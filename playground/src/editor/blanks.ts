// What a new level starts as.

import { engine } from "../engine";
import { levelFileOf } from "./layout";
import { LevelText } from "./level";

export const GAMES = ["match3", "blast", "chain", "link"] as const;
export type Game = (typeof GAMES)[number];

const collecting = (count: number) => ({ end: { moves: 20 }, goals: [{ collect: 1, count }] });

const KEYS: Record<Game, object> = {
  match3: { rows: 8, cols: 8, kinds: 5, ...collecting(40) },
  blast: { preset: "boosters", rows: 8, cols: 8, kinds: 4, ...collecting(60) },
  chain: { rows: 7, cols: 7, kinds: 4, ...collecting(50) },
  link: { rows: 8, cols: 10, kinds: 16, reshuffles: 0 },
};

export const blankOf = (game: Game) => levelFileOf({ game, name: "My level", ...KEYS[game] });

const bareLevels = new Map<string, LevelText>();

/** A level that has nothing but its game. */
export function bareLevel(game: string): LevelText {
  const level = bareLevels.get(game) ?? new LevelText(JSON.stringify({ game }), (text) => engine.sketchLevel(text));
  bareLevels.set(game, level);
  return level;
}

export const builtInElements = (game: string) =>
  new Set(bareLevel(game).board.palette.flatMap(({ piece }) => piece?.element ?? []));
