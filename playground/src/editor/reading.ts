// Hands a level's text to the engine, with the shared files of its folder.

import type { Includes } from "gridrules";
import { engine, MOST_CELLS } from "../engine";
import { messageOf } from "../engine/background";
import { words } from "../i18n";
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
  /** Why it is not, or what is wrong with its shared files. */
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

export function includesOf(text: string, files: Reading["files"] = {}): Includes & { error?: string } {
  try {
    return engine.findIncludes(text, { files });
  } catch (error) {
    return { is_shared: false, error: messageOf(error) };
  }
}

function gather({ text, listing }: Entry, shared: Entry[]): Pick<Reading, "files" | "missing" | "error"> {
  const files: Reading["files"] = Object.create(null);
  for (;;) {
    const { missing, error } = includesOf(text, files);
    if (!missing) return { files, error };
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

export const sharedFilesIn = (folder: string) => entriesIn(folder).filter(({ listing }) => listing.isShared);

/** The same object for as long as the level and its folder's shared files are the same. */
export function readingOf(entry: Entry, shared = sharedFilesIn(entry.listing.folder)): Reading {
  const { id, text, listing } = entry;
  const sources = [text, listing.directory, ...shared.flatMap((file) => [pathOf(file.listing), file.text])];
  const known = readings.get(id);
  if (known?.sources.length === sources.length && known.sources.every((own, at) => own === sources[at])) {
    return known.reading;
  }
  const gathered = gather(entry, shared);
  const reading = { ...gathered, text, ...(!listing.isShared && read(text, gathered.files)) };
  readings.set(id, { sources, reading });
  return reading;
}

export const isDrawable = ({ board }: LevelText) => board.rows * board.cols <= MOST_CELLS;

/** Why a level cannot be handed to a call, if it cannot. */
export const lackOf = ({ missing, error }: Reading) => (missing ? words().editor.missingShared(missing) : error);
