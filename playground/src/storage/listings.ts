// What is stored of a level beside its text: its folder, its place in the list, its target and its file.
//
// Each has a slot of its own, so that a measurement or a move is no change to a level that another tab has open.

import type { Bot } from "gridrules";
import { type Fields, fieldsOf, isFields } from "../editor/fields";
import { parseFields } from "./json";
import { Slot, slotNames } from "./slot";

const FOLDER_PREFIX = "folders.";
const BOTS: readonly unknown[] = ["random", "casual", "greedy", "strong"];

/** The folder of the levels that came from no other. */
export const OWN_FOLDER = "";

export interface Measurement {
  /** `null` in a level with nothing to win. */
  winRate: number | null;
  interval: [low: number, high: number];
  bot: Bot;
  /** The fingerprint of the rules that were played. */
  rules: string;
}

/** Fingerprints of a file as it was last opened or saved. */
export interface OnDisk {
  bytes: string;
  text: string;
  /** Whether it is written with a byte order mark. */
  isMarked: boolean;
}

export interface Listing {
  folder: string;
  /** Equal ones go by age. */
  order: number;
  /** Within the folder: nothing, or names that each end in `/`. Its `include` starts from there. */
  directory: string;
  /** The name of its file, once it has one. */
  file?: string;
  onDisk?: OnDisk;
  /** Whether it is a shared file, and no level. */
  isShared?: boolean;
  target?: number;
  measured?: Measurement;
}

export interface Folder {
  id: string;
  name: string;
  /** Whose win rates its targets are. */
  bot: Bot;
  /** The fingerprint of the bytes of the file with its order and targets. */
  planOnDisk?: string;
}

export const textOr = (value: unknown) => (typeof value === "string" ? value : undefined);
const numberOr = (value: unknown) => (typeof value === "number" ? value : undefined);
export const botOr = (value: unknown) => (BOTS.includes(value) ? (value as Bot) : undefined);
export const targetOr = (value: unknown) => (typeof value === "number" && value > 0 && value < 1 ? value : undefined);

function measurementOf({ winRate, interval, bot, rules }: Fields): Measurement | undefined {
  if (!Array.isArray(interval) || typeof rules !== "string") return undefined;
  const [low = 0, high = 1] = interval.map(Number);
  return { winRate: numberOr(winRate) ?? null, interval: [low, high], bot: botOr(bot) ?? "greedy", rules };
}

const onDiskOf = ({ bytes, text, isMarked }: Fields) => ({ bytes: `${bytes}`, text: `${text}`, isMarked: !!isMarked });

export const listingSlot = (id: string) => Slot.open(`listings.${id}`);

/** A level that an earlier release stored has none, and is listed by its age. */
export function parseListing(stored: string | undefined, createdAt: number): Listing {
  const fields = parseFields(stored);
  return {
    folder: textOr(fields.folder) ?? OWN_FOLDER,
    order: numberOr(fields.order) ?? createdAt,
    directory: textOr(fields.directory) ?? "",
    file: textOr(fields.file),
    onDisk: isFields(fields.onDisk) ? onDiskOf(fields.onDisk) : undefined,
    isShared: fields.isShared === true || undefined,
    target: targetOr(fields.target),
    measured: measurementOf(fieldsOf(fields.measured)),
  };
}

export const storeListing = (id: string, listing: Listing) => listingSlot(id).write(JSON.stringify(listing));

export const folderSlot = (id: string) => Slot.open(FOLDER_PREFIX + id);

/** A component that calls this is drawn again when the folder changes. */
export function folderOf(id: string): Folder {
  slotNames();
  const { name, bot, planOnDisk } = parseFields(folderSlot(id).text);
  return { id, name: textOr(name) ?? "", bot: botOr(bot) ?? "greedy", planOnDisk: textOr(planOnDisk) };
}

export function changeFolder(id: string, change: Partial<Folder>): void {
  folderSlot(id).write(JSON.stringify({ ...folderOf(id), ...change }));
}
