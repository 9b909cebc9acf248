// Hands a level's text to the engine, with the shared files of its folder.

import type { Includes } from "gridrules";
import { engine, MOST_CELLS } from "../engine";
import { messageOf } from "../engine/background";
import { type Entry, entriesIn, pathOf } from "../storage/entries";
import { LevelText } from "./level";

export interface Reading {
  text: string;
  /** The shared files that it includes, by their paths from its own directory. */
  files: Record<string, string>;
  /** The path within the folder of a shared file that it includes, and that is not there. */
  missing?: string;
  /** There is none if the text is no level that can be drawn. */
  level?: LevelText;
  /** Why it is not. */
  error?: string;
}

const readings = new Map<string, { sources: string[]; reading: Reading }>();

/** A path from a directory, as one from the folder. It starts with `..` if it leads out of that. */
function resolved(directory: string, path: string): string {
  const names: string[] = [];
  for (const name of (directory + path).split("/")) {
    if (name === ".." && names.length > 0 && names.at(-1) !== "..") names.pop();
    else names.push(name);
  }
  return names.join("/");
}

/** What is wrong with the text is said when it is read as a level. */
export function includesOf(text: string, files: Reading["files"] = {}): Includes {
  try {
    return engine.findIncludes(text, { files });
  } catch {
    return { is_shared: false };
  }
}

function gather({ text, listing }: Entry, shared: Entry[]): Pick<Reading, "files" | "missing"> {
  const files: Reading["files"] = Object.create(null);
  for (;;) {
    const { missing } = includesOf(text, files);
    if (!missing) return { files };
    const path = resolved(listing.directory, missing.path);
    // Windows and macOS find a file in any letter case.
    const file =
      shared.find((file) => pathOf(file.listing) === path) ??
      shared.find((file) => pathOf(file.listing).toLowerCase() === path.toLowerCase());
    if (!file) return { files, missing: path };
    files[missing.path] = file.text;
  }
}

export function read(text: string, files: Reading["files"] = {}): Reading {
  try {
    const level = new LevelText(text, (text) => engine.sketchLevel(text, { files }));
    return { text, files, level: level.sketch && level };
  } catch (error) {
    return { text, files, error: messageOf(error) };
  }
}

function readShared(text: string): Reading {
  try {
    engine.findIncludes(text);
    return { text, files: {} };
  } catch (error) {
    return { text, files: {}, error: messageOf(error) };
  }
}

export const sharedFilesIn = (folder: string) => entriesIn(folder).filter(({ listing }) => listing.isShared);

/** The same object for as long as the level and its folder's shared files are the same. */
export function readingOf(entry: Entry, shared = sharedFilesIn(entry.listing.folder)): Reading {
  const { id, text, listing } = entry;
  const sources = [text, listing.directory, ...shared.flatMap((file) => [pathOf(file.listing), file.text])];
  const known = readings.get(id);
  if (known?.sources.length === sources.length && known.sources.every((own, at) => own === sources[at])) {
    return known.reading;
  }
  const { files, missing } = gather(entry, shared);
  const reading = listing.isShared ? readShared(text) : { ...read(text, files), missing };
  readings.set(id, { sources, reading });
  return reading;
}

export const isDrawable = ({ board }: LevelText) => board.rows * board.cols <= MOST_CELLS;
