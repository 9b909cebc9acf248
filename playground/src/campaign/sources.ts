// Files from the designer's disk: picked one by one, as a folder, or in a ZIP file.

import { unzipSync } from "fflate";
import type { Phrase } from "../i18n";

const MOST_BYTES = 1 << 19;
export const MOST_FILES = 500;
const MOST_ZIP_BYTES = 1 << 25;
/** So many names are looked at in a folder, in case it is a whole project or a disk. */
const MOST_NAMES = 20_000;

/** A file's bytes, or why it has none. */
export type Source = { path: string } & (
  | { bytes: Uint8Array; fault?: undefined }
  | { bytes?: undefined; fault: Phrase }
);

export class TooManyFiles extends Error {}

const tooLarge = (path: string): Source => ({ path, fault: ({ editor }) => editor.fileTooLarge });

const isPassedOver = (name: string) => name.startsWith(".") || ["", "node_modules", "__MACOSX"].includes(name);

/** As the command picks the files of a folder. */
function isWanted(path: string): boolean {
  return /\.json[cl]?$/i.test(path) && !/\.(save|schema)\.json$/.test(path) && !path.split("/").some(isPassedOver);
}

function withinLimit<Item>(items: Item[]): Item[] {
  if (items.length > MOST_FILES) throw new TooManyFiles();
  return items;
}

export async function sourceOf(file: File, path = file.name): Promise<Source> {
  if (file.size > MOST_BYTES) return tooLarge(path);
  const buffer = await file.arrayBuffer().catch(() => undefined);
  return buffer ? { path, bytes: new Uint8Array(buffer) } : { path, fault: ({ editor }) => editor.fileUnreadable };
}

export const sourcesOfFiles = (files: File[]) => Promise.all(withinLimit(files).map((file) => sourceOf(file)));

/** The files that a folder's input gives, whose paths start with the folder's own name. */
export function sourcesOfInput(files: File[]): Promise<Source[]> {
  const found = files.map((file) => ({ file, path: file.webkitRelativePath.replace(/^[^/]*\//, "") }));
  return Promise.all(
    withinLimit(found.filter(({ path }) => isWanted(path))).map(({ file, path }) => sourceOf(file, path)),
  );
}

export async function sourcesOfHandle(root: FileSystemDirectoryHandle): Promise<Source[]> {
  const sources: Source[] = [];
  const directories = [{ handle: root, path: "" }];
  let names = 0;
  for (const directory of directories) {
    for await (const [name, handle] of directory.handle.entries()) {
      const path = directory.path + name;
      if (++names > MOST_NAMES) throw new TooManyFiles();
      if (handle.kind === "directory" && !isPassedOver(name)) directories.push({ handle, path: `${path}/` });
      if (handle.kind === "file" && isWanted(path)) sources.push(await sourceOf(await handle.getFile(), path));
      withinLimit(sources);
    }
  }
  return sources;
}

/** Throws if the file is no ZIP file. */
export async function sourcesOfZip(zip: File): Promise<Source[]> {
  if (zip.size > MOST_ZIP_BYTES) throw new TooManyFiles();
  const pathOf = (name: string) => name.replaceAll("\\", "/");
  const wanted: string[] = [];
  const unpacked = unzipSync(new Uint8Array(await zip.arrayBuffer()), {
    filter({ name, size, originalSize }) {
      if (!isWanted(pathOf(name))) return false;
      wanted.push(name);
      withinLimit(wanted);
      return Math.max(size, originalSize) <= MOST_BYTES;
    },
  });
  // A zipped folder has its own name in front of every path.
  const top = /^[^/]*\//.exec(pathOf(wanted[0] ?? ""))?.[0] ?? "";
  const start = wanted.every((name) => pathOf(name).startsWith(top)) ? top.length : 0;
  return wanted.map((name) => {
    const [path, bytes] = [pathOf(name).slice(start), unpacked[name]];
    return bytes ? { path, bytes } : tooLarge(path);
  });
}
