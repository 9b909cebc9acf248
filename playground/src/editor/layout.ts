// JSON as the shipped levels are written: a grid a row to a line, and every other key on one line.

import { type Fields, isFields } from "./fields";

const FIRST_KEYS = ["game", "name", "preset", "rows", "cols", "kinds", "end", "goals"];
const GRIDS = ["board", "ground", "cover", "currents"];

export function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (!isFields(value)) return JSON.stringify(value);
  const entries = Object.entries(value).filter(([, inner]) => inner !== undefined);
  return `{${entries.map(([key, inner]) => `${JSON.stringify(key)}: ${inline(inner)}`).join(", ")}}`;
}

/** The value of one of a level's own keys. */
export function laidOut(key: string, value: unknown): string {
  if (!GRIDS.includes(key) || !Array.isArray(value)) return inline(value);
  return `[\n${value.map((row) => `    ${inline(row)}`).join(",\n")}\n  ]`;
}

export function levelFileOf(level: Fields): string {
  const others = Object.keys(level).filter((key) => !FIRST_KEYS.includes(key) && !GRIDS.includes(key));
  const keys = [...FIRST_KEYS, ...others, ...GRIDS].filter((key) => key in level);
  return `{\n${keys.map((key) => `  ${JSON.stringify(key)}: ${laidOut(key, level[key])}`).join(",\n")}\n}\n`;
}
