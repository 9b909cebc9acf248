// The browser's ways to let the designer pick files and folders.

import { note } from "../editor/draft";
import { openSources } from "./opening";
import {
  MOST_FILES,
  type Source,
  sourcesOfFiles,
  sourcesOfHandle,
  sourcesOfInput,
  sourcesOfZip,
  TooManyFiles,
} from "./sources";

declare global {
  interface Window {
    showDirectoryPicker?(options: { mode: "read" | "readwrite" }): Promise<FileSystemDirectoryHandle>;
  }
  interface FileSystemDirectoryHandle {
    requestPermission(options: { mode: "readwrite" }): Promise<PermissionState>;
  }
}

/** Where each folder was opened from or saved to. After a reload the browser asks again. */
const handles = new Map<string, FileSystemDirectoryHandle>();

/** Chrome and Edge can, on a desktop. */
export const canWriteFolders = () => window.showDirectoryPicker !== undefined;

/** There is none if the designer cancels. */
async function pick(mode: "read" | "readwrite"): Promise<FileSystemDirectoryHandle | undefined> {
  try {
    return await window.showDirectoryPicker?.({ mode });
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return undefined;
    throw error;
  }
}

async function openFrom(name: string, isFolder: boolean, gather: () => Promise<Source[]>): Promise<string | undefined> {
  let sources: Source[];
  try {
    sources = await gather();
  } catch (error) {
    note.value = ({ editor, campaign }) =>
      editor.notImported(name, error instanceof TooManyFiles ? campaign.tooMany(MOST_FILES) : editor.fileUnreadable);
    return undefined;
  }
  return openSources(name, sources, isFolder);
}

/** Levels and shared files join the open folder. A ZIP file is a folder of its own. */
export async function importFiles(files: File[]): Promise<void> {
  const isZip = ({ name }: File) => /\.zip$/i.test(name);
  const loose = files.filter((file) => !isZip(file));
  const [first] = loose;
  if (first) await openFrom(loose.length > 1 ? `${first.name}, …` : first.name, false, () => sourcesOfFiles(loose));
  for (const zip of files.filter(isZip))
    await openFrom(zip.name.slice(0, -".zip".length), true, () => sourcesOfZip(zip));
}

export async function openFolderOfInput(files: File[]): Promise<void> {
  const [name = ""] = files[0]?.webkitRelativePath.split("/") ?? [];
  await openFrom(name, true, () => sourcesOfInput(files));
}

/** `otherwise` is called where the browser has no picker for folders, or refuses to show it, as in a frame. */
export async function openPickedFolder(otherwise: () => void): Promise<void> {
  if (!canWriteFolders()) return otherwise();
  const handle = await pick("read").catch(otherwise);
  if (!handle) return;
  const folder = await openFrom(handle.name, true, () => sourcesOfHandle(handle));
  if (folder !== undefined) handles.set(folder, handle);
}

export async function handleToSave(folder: string): Promise<FileSystemDirectoryHandle | undefined> {
  const known = handles.get(folder);
  if (known && (await known.requestPermission({ mode: "readwrite" })) === "granted") return known;
  const picked = await pick("readwrite");
  if (picked) handles.set(folder, picked);
  return picked;
}

/** The next save asks for the folder again. */
export const forgetHandle = (folder: string) => handles.delete(folder);
