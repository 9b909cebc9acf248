// A row of a grid as it is written: a list of cells, or a string of them. It is read as the engine reads it.

import { listOf } from "./text";

const SEPARATORS = [",", ";", "\t"];

const separatorIn = (row: string) => SEPARATORS.find((separator) => row.includes(separator));

const wordOf = (cell: unknown) => String(cell ?? "").trim() || ".";

/** Each tab, comma or semicolon ends a cell, so a blank before one is an empty cell. */
export function wordsOf(row: unknown): string[] {
  if (typeof row !== "string") return listOf(row).map(wordOf);
  const separator = separatorIn(row);
  if (separator && separator !== "\t") return row.split(separator).map(wordOf);
  return row.split("\t").flatMap((part) => part.trim().split(/\s+/).map(wordOf));
}

/** Writes words with the separator of the row that they replace. */
export function rowLike(old: unknown, words: string[]): string {
  const separator = typeof old === "string" ? separatorIn(old) : undefined;
  return words.join(separator ?? " ");
}

/** A word as an item of a row that is a list. */
export const listItemOf = (word: string) => (/^-?\d+$/.test(word) ? Number(word) : word);
