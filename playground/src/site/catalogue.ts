// What there is to play: the engine's games and presets, a few other sizes, and the shipped levels.

import type { Level } from "gridrules";
import { engine } from "../engine";
import { words } from "../i18n";
import { cataloguePlace, type StoredGame } from "../storage/games";
import { lookUp } from "./look-up";

export interface Variant {
  id: string;
  level: Level;
  /** The file of a shipped level. */
  source?: string;
  /** Whether it is there to show a mechanic, and is no part of its game's run of levels. */
  isMechanic?: boolean;
}

export interface Entry {
  game: string;
  isDuel: boolean;
  variants: Variant[];
}

const FILES = import.meta.glob<string>("../../../levels/*/*.json", { eager: true, query: "?raw", import: "default" });

const EXTRAS: Record<string, Variant[]> = {
  link: [
    { id: "small", level: { game: "link", rows: 8, cols: 7, kinds: 14 } },
    { id: "falling", level: { game: "link", rows: 10, cols: 8, kinds: 20, gravity: "down" } },
  ],
  2048: [{ id: "large", level: { game: "2048", rows: 5, cols: 5 } }],
  xiangqi: [{ id: "claims", level: { game: "xiangqi", repetition: "claim" } }],
  chess: [{ id: "claims", level: { game: "chess", repetition: "claim" } }],
  jungle: [{ id: "claims", level: { game: "jungle", repetition: "claim" } }],
};

const shipped = Object.entries(FILES).map(
  ([path, source]): Variant => ({
    id: path.replace(/^.*\/|\.json$/g, ""),
    level: JSON.parse(source),
    source,
    isMechanic: path.includes("/mechanics/"),
  }),
);

export const catalogue: Entry[] = engine.games().map(({ name: game, presets }) => {
  const modes = presets.map((preset) => ({ id: preset, level: { game, preset } as Level }));
  const variants = [
    ...(modes.length ? modes : [{ id: "classic", level: { game } as Level }]),
    ...(EXTRAS[game] ?? []),
    ...shipped.filter(({ level }) => level.game === game),
  ];
  return { game, variants, isDuel: ["gomoku", "xiangqi", "chess", "jungle"].includes(game) };
});

export const gameWords = (game: string) => lookUp(words().games, game) ?? { name: game, tagline: "", help: "" };

export function variantName({ id, level }: Variant): string {
  const translated = level.name?.replace(/[A-Z].*/, (name) => lookUp(words().levelNames, name) ?? name);
  return translated ?? lookUp(words().variants, id) ?? id;
}

export const addressOf = ({ id, level }: Variant) => cataloguePlace(level.game, id).address;

/** The catalogue's level or mode that a stored game is of, if it is of one. */
export function variantOf({ address }: StoredGame): Variant | undefined {
  const [withoutSeed] = address.split("?");
  return catalogue.flatMap(({ variants }) => variants).find((variant) => addressOf(variant) === withoutSeed);
}

export function levelName(game: StoredGame): string {
  const variant = variantOf(game);
  return variant ? variantName(variant) : String(game.save.level.name ?? "");
}
