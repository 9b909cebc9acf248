// Writing the open folder to the disk. A file there is replaced only if it is as the editor last saw it, or on request.

import { signal } from "@preact/signals";
import { folderId, levelId, note, rewrite } from "../editor/draft";
import { messageOf } from "../engine/background";
import { changeFolder, folderOf } from "../storage/listings";
import { decode, markedEncoding } from "./encoding";
import { fingerprint } from "./fingerprint";
import { changeListing, keepLevel } from "./library";
import { onDiskOf } from "./opening";
import { remark } from "./outcome";
import { type Outgoing, outgoingFiles } from "./outgoing";
import { forgetHandle, handleToSave } from "./picking";

/** What becomes of the files that have changed on the disk. */
export type Answer = "cancel" | "load" | "replace";

interface Compared extends Outgoing {
  /** What the disk has under its path. */
  theirs?: Uint8Array;
  state: "same" | "due" | "clash";
}

export const clash = signal<{ paths: string[]; answer(answer: Answer): void } | undefined>(undefined);
export const isSaving = signal(false);

async function handleAt(root: FileSystemDirectoryHandle, path: string, create: boolean): Promise<FileSystemFileHandle> {
  const names = path.split("/");
  let directory = root;
  for (const name of names.slice(0, -1)) directory = await directory.getDirectoryHandle(name, { create });
  return directory.getFileHandle(names.at(-1) ?? "", { create });
}

async function bytesAt(root: FileSystemDirectoryHandle, path: string): Promise<Uint8Array | undefined> {
  try {
    const file = await (await handleAt(root, path, false)).getFile();
    return new Uint8Array(await file.arrayBuffer());
  } catch (error) {
    if (error instanceof DOMException && error.name === "NotFoundError") return undefined;
    throw error;
  }
}

const isEqual = (one?: Uint8Array, other?: Uint8Array) =>
  one?.length === other?.length && (one ?? []).every((byte, at) => byte === other?.[at]);

function stateOf(file: Outgoing, theirs: Uint8Array | undefined, folder: string): Compared["state"] {
  if (!theirs) return "due";
  if (isEqual(theirs, file.bytes)) return "same";
  const known = file.entry?.listing.onDisk;
  if (fingerprint(theirs) !== (file.entry ? known?.bytes : folderOf(folder).planOnDisk)) return "clash";
  // One that was not edited stays in its own encoding.
  return known?.text === fingerprint(file.text) ? "same" : "due";
}

function recordAsSaved({ entry, path, text }: Outgoing, bytes: Uint8Array, folder: string): void {
  if (!entry) {
    changeFolder(folder, { planOnDisk: fingerprint(bytes) });
    return;
  }
  const onDisk = onDiskOf(bytes, text);
  onDisk.isMarked ||= entry.listing.onDisk?.isMarked ?? false;
  changeListing(entry.id, { file: path.slice(entry.listing.directory.length), onDisk });
}

async function write(root: FileSystemDirectoryHandle, { path, bytes, theirs }: Compared): Promise<boolean> {
  // The question may have been open for a while.
  if (!isEqual(await bytesAt(root, path), theirs)) {
    remark(path, ({ campaign }) => campaign.changedAgain);
    return false;
  }
  // The browser writes beside the file, and moves that into place on `close`.
  const stream = await (await handleAt(root, path, true)).createWritable();
  await stream.write(bytes);
  await stream.close();
  return true;
}

function load(file: Compared, folder: string): void {
  const { entry, path, theirs = new Uint8Array() } = file;
  const text = decode(theirs, markedEncoding(theirs) ?? "utf-8");
  if (!entry || text === undefined) {
    remark(path, ({ campaign }) => campaign.leftAlone);
    return;
  }
  rewrite(entry.id, text);
  recordAsSaved({ ...file, text }, theirs, folder);
  remark(path, ({ campaign }) => campaign.loaded, false);
}

async function ask(paths: string[]): Promise<Answer> {
  const answer = await new Promise<Answer>((answer) => (clash.value = { paths, answer }));
  clash.value = undefined;
  return answer;
}

async function saveTo(root: FileSystemDirectoryHandle, folder: string): Promise<void> {
  keepLevel(levelId.value);
  const isFree = async ({ path, bytes }: Outgoing) => isEqual((await bytesAt(root, path)) ?? bytes, bytes);
  const files: Compared[] = [];
  for (const file of await outgoingFiles(isFree)) {
    const theirs = await bytesAt(root, file.path);
    files.push({ ...file, theirs, state: stateOf(file, theirs, folder) });
  }
  const clashes = files.filter(({ state }) => state === "clash");
  const answer = clashes.length > 0 ? await ask(clashes.map(({ path }) => path)) : "replace";
  if (answer === "cancel") return void forgetHandle(folder);
  let written = 0;
  for (const file of files) {
    if (file.state === "same") recordAsSaved(file, file.theirs ?? file.bytes, folder);
    else if (file.state === "clash" && answer === "load") load(file, folder);
    else if (await write(root, file)) {
      recordAsSaved(file, file.bytes, folder);
      written++;
    }
  }
  note.value = ({ campaign }) => campaign.saved(root.name, written);
}

export async function saveFolder(): Promise<void> {
  const folder = folderId.value;
  isSaving.value = true;
  note.value = undefined;
  try {
    const root = await handleToSave(folder);
    if (root && folderId.value === folder) await saveTo(root, folder);
  } catch (error) {
    forgetHandle(folder);
    note.value = ({ campaign }) => campaign.notSaved(messageOf(error));
  } finally {
    isSaving.value = false;
  }
}
