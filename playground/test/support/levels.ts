import { readdirSync, readFileSync } from "node:fs";
import type { Level } from "gridrules";

const FOLDER = new URL("../../../levels/", import.meta.url);

export const levelText = (game: string, id: string) => readFileSync(new URL(`${game}/${id}.json`, FOLDER), "utf8");

export const shipped = (game: string, id: string): Level => JSON.parse(levelText(game, id));

export const shippedIds = (game: string) => readdirSync(new URL(game, FOLDER)).map((file) => file.replace(".json", ""));
