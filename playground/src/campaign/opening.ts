// Taking files into the browser: as levels of the open folder, or as a folder of their own.

import { batch, signal } from "@preact/signals";
import { folderId, freshListing, levelId, note, rewrite } from "../editor/draft";
import { includesOf, read, readingOf, sharedFilesIn } from "../editor/reading";
import type { Phrase } from "../i18n";
import { entriesIn, pathOf, storedEntry } from "../storage/entries";
import { changeFolder, type Listing, type OnDisk } from "../storage/listings";
import { decode, dependsOnEncoding, markedEncoding } from "./encoding";
import { fingerprint } from "./fingerprint";
import { addFolder, changeListing, openLevel, storeNewLevel } from "./library";
import { remark, remarks } from "./outcome";
import { PLAN_FILE, type Plan, parsePlan } from "./plan";
import type { Source } from "./sources";

interface Opening {
  /** Of the folder, or of the first file. */
  name: string;
  sources: Source[];
  /** Whether they are a folder of their own. */
  isFolder: boolean;
  encoding: string;
  /** Where they have gone, once any has. */
  folder?: string;
  /** What each file has become, by its path. */
  made: Map<string, { id: string; text: string }>;
  /** The level that was open once the files had been read. */
  shownWith?: string;
}

interface TextFile {
  path: string;
  text: string;
  isShared: boolean;
  onDisk: OnDisk;
}

/** The last files, while the user may still pick another encoding for them. */
export const unmarkedFiles = signal<Opening | undefined>(undefined);

/** Puts `level-2` before `level-10`. */
const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;

/** A file that was not plain UTF-8 is saved with a mark, so that it reads right whatever its neighbours' encoding. */
export const onDiskOf = (bytes: Uint8Array, text: string, encoding = "utf-8"): OnDisk => ({
  bytes: fingerprint(bytes),
  text: fingerprint(text),
  isMarked: !!markedEncoding(bytes) || (encoding !== "utf-8" && dependsOnEncoding(bytes)),
});

/** The file's text, or why it is refused. */
function textFileOf({ path, bytes, fault }: Source, picked: string): TextFile | Phrase {
  if (!bytes) return fault;
  if (/\.jsonl$/i.test(path)) return ({ campaign }) => campaign.manyInOne;
  const marked = markedEncoding(bytes);
  const text = decode(bytes, marked ?? picked);
  if (text === undefined) {
    const label = (marked ?? picked).toUpperCase();
    return ({ editor }) => (marked ? editor.notAsMarked(label) : editor.notInEncoding(label));
  }
  const isShared = includesOf(text).is_shared;
  const error = isShared ? undefined : read(text).error;
  return error ? () => error : { path, text, isShared, onDisk: onDiskOf(bytes, text, picked) };
}

const baseName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

const placeAt = (path: string) => ({ directory: path.slice(0, path.lastIndexOf("/") + 1), file: baseName(path) });

/** A shared file that comes alone has no path. It goes where a level misses one of its name, or has one. */
function pathForShared(folder: string, name: string): string {
  const missed = entriesIn(folder).flatMap((entry) => readingOf(entry).missing ?? []);
  const known = sharedFilesIn(folder).map(({ listing }) => pathOf(listing));
  return [...missed, ...known].find((path) => baseName(path) === name) ?? name;
}

/** Gives the id of the level or the shared file that a file becomes. */
function store(opening: Opening, file: TextFile, listing: Listing): string {
  const { text, isShared, onDisk } = file;
  const path = isShared && !opening.isFolder ? pathForShared(listing.folder, file.path) : file.path;
  const namesake = opening.isFolder ? undefined : entriesIn(listing.folder).find((own) => pathOf(own.listing) === path);
  const earlier = opening.made.get(file.path);
  if (earlier?.text === text) return earlier.id;
  // Another try at the encoding mends what the last try made, unless that is a level which has been edited.
  const current = storedEntry(earlier?.id);
  const mended = isShared || current?.text === earlier?.text ? current?.id : undefined;
  const replaced = mended ?? (isShared && namesake?.listing.isShared ? namesake.id : undefined);
  if (replaced) {
    rewrite(replaced, text);
    changeListing(replaced, { onDisk });
    if (!mended) remark(path, ({ campaign }) => campaign.sharedReplaced, false);
    return replaced;
  }
  const isNameTaken = !isShared && (namesake || earlier);
  return storeNewLevel(text, isNameTaken ? listing : { ...listing, ...placeAt(path), onDisk, isShared });
}

function storeAll(opening: Opening, files: TextFile[], plan: Plan | undefined): void {
  opening.folder ??= opening.isFolder ? addFolder(opening.name) : folderId.value;
  const start = freshListing(opening.folder);
  const planned = plan?.levels ?? [];
  const paths = [...new Set([...planned.map(({ file }) => file), ...opening.sources.map(({ path }) => path)])];
  // Levels first, since they say where their shared files belong.
  for (const file of files.toSorted((one, other) => Number(one.isShared) - Number(other.isShared))) {
    const target = planned.find((level) => level.file === file.path)?.win_rate;
    const id = store(opening, file, { ...start, order: start.order + paths.indexOf(file.path), target });
    opening.made.set(file.path, { id, text: file.text });
  }
  const first = paths.find((path) => files.some((file) => file.path === path && !file.isShared));
  if (first !== undefined) openLevel(opening.made.get(first)?.id);
}

/** A file that is refused changes nothing. */
function open(opening: Opening): void {
  const { name, sources, isFolder, encoding } = opening;
  remarks.value = [];
  const files: TextFile[] = [];
  const refusals = new Map<string, Phrase>();
  for (const source of sources) {
    const file = textFileOf(source, encoding);
    if (typeof file === "function") refusals.set(source.path, file);
    else files.push(file);
  }
  const planFile = files.find(({ path }) => path === PLAN_FILE);
  const plan = planFile && parsePlan(planFile.text);
  const taken = files.filter((file) => !plan || file !== planFile);
  const levels = taken.filter(({ isShared }) => !isShared).length;
  const isRefused = isFolder ? levels === 0 : taken.length === 0;
  if (!isRefused) storeAll(opening, taken, plan);
  if (opening.folder && isFolder && planFile) {
    changeFolder(opening.folder, { bot: plan?.bot, planOnDisk: planFile.onDisk.bytes });
  }

  const isOneFile = !isFolder && sources.length === 1;
  const [why] = refusals.values();
  if (!isOneFile) for (const [path, why] of refusals) remark(path, why);
  note.value = (words) => {
    const { editor, campaign } = words;
    if (isRefused) return editor.notImported(name, isOneFile && why ? why(words) : campaign.noLevels);
    return isOneFile && levels === 1 ? editor.opened(name) : campaign.openedMany(name, levels, taken.length - levels);
  };
  const isUnsure = sources.some(({ bytes }) => bytes && dependsOnEncoding(bytes));
  unmarkedFiles.value = isUnsure ? { ...opening, shownWith: levelId.value } : undefined;
}

/** Gives the folder that they went to, if any did. */
export function openSources(name: string, sources: Source[], isFolder: boolean): string | undefined {
  const sorted = sources.toSorted((one, other) => naturalOrder(one.path, other.path));
  const opening: Opening = { name, sources: sorted, isFolder, encoding: "utf-8", made: new Map() };
  batch(() => open(opening));
  return opening.folder;
}

export function reopenAs(encoding: string): void {
  const opening = unmarkedFiles.value;
  if (opening) batch(() => open({ ...opening, encoding }));
}
