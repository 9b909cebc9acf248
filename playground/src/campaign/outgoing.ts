// The open folder as files, and as downloads.

import { zipSync } from "fflate";
import { openEntry, reading } from "../editor/draft";
import { download, downloadAs, slugOf } from "../site/download";
import { type Entry, pathOf } from "../storage/entries";
import { folderName, levelRows, openFolder, type Row, sharedRows } from "./list";
import { remark, remarks } from "./outcome";
import { curveTable, PLAN_FILE, type Plan, planText } from "./plan";

export interface Outgoing {
  path: string;
  text: string;
  bytes: Uint8Array<ArrayBuffer>;
  /** The plan has none. */
  entry?: Entry;
}

const bytesOf = (text: string, isMarked = false) => new TextEncoder().encode(isMarked ? `\ufeff${text}` : text);

/** A file's name for a level that has none. It starts with the level's place, so that the command keeps the order. */
function stemOf({ reading }: Row, place: number): string {
  const name = String(reading.level?.written.name ?? "").replace(/^\d+\W+/, "");
  return `${String(place + 1).padStart(3, "0")}-${slugOf(name)}`;
}

function outgoingOf(entry: Entry, path: string): Outgoing {
  return { path, entry, text: entry.text, bytes: bytesOf(entry.text, entry.listing.onDisk?.isMarked) };
}

/** The levels in their order. `isFree` says whether one that has no file yet may take a path. */
async function outgoingLevels(isFree: (file: Outgoing) => Promise<boolean>): Promise<Outgoing[]> {
  const rows = levelRows.value;
  const taken = new Set([...rows, ...sharedRows.value].map(({ entry }) => pathOf(entry.listing).toLowerCase()));
  const files: Outgoing[] = [];
  for (const [place, row] of rows.entries()) {
    const { directory, file: name } = row.entry.listing;
    const named = (suffix: string) =>
      outgoingOf(row.entry, directory + (name ?? `${stemOf(row, place)}${suffix}.json`));
    let file = named("");
    for (let count = 2; !name && (taken.has(file.path.toLowerCase()) || !(await isFree(file))); count++) {
      file = named(`-${count}`);
    }
    taken.add(file.path.toLowerCase());
    files.push(file);
  }
  return files;
}

const planOf = (levels: Outgoing[]): Plan => ({
  bot: openFolder.value.bot,
  levels: levels.map(({ path, entry }) => ({ file: path, win_rate: entry?.listing.target })),
});

const ANY_PATH = async () => true;

export async function outgoingFiles(isFree: (file: Outgoing) => Promise<boolean> = ANY_PATH): Promise<Outgoing[]> {
  remarks.value = [];
  const shared = sharedRows.value.map(({ entry }) => outgoingOf(entry, pathOf(entry.listing)));
  const isOutside = ({ path }: Outgoing) => path.startsWith("../");
  for (const { path } of shared.filter(isOutside)) remark(path, ({ campaign }) => campaign.outsideFolder);
  const levels = await outgoingLevels(isFree);
  const plan = planText(planOf(levels));
  return [
    ...levels,
    ...shared.filter((file) => !isOutside(file)),
    { path: PLAN_FILE, text: plan, bytes: bytesOf(plan) },
  ];
}

export async function downloadZip(): Promise<void> {
  const name = slugOf(folderName(openFolder.value.id));
  const files = Object.fromEntries((await outgoingFiles()).map(({ path, bytes }) => [path, bytes]));
  downloadAs(`${name}.zip`, new Blob([zipSync(files)], { type: "application/zip" }));
}

export async function downloadCurve(): Promise<void> {
  downloadAs("curve.csv", new Blob([curveTable(planOf(await outgoingLevels(ANY_PATH)))], { type: "text/csv" }));
}

export function exportLevel(): void {
  const { text, listing } = openEntry.value;
  if (listing.file) downloadAs(listing.file, new Blob([text], { type: "application/json" }));
  else download(String(reading.value.level?.written.name ?? ""), text);
}
