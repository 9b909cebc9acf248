// Levels from and to the designer's disk.

import { signal } from "@preact/signals";
import type { Phrase } from "../i18n";
import { download } from "../site/download";
import { levelId, note, reading, text, write } from "./draft";
import { decode, dependsOnEncoding, markedEncoding } from "./encoding";
import { describeFault } from "./faults";
import { addLevel } from "./library";
import { read } from "./text";

const MOST_BYTES = 1 << 19;

interface LevelFile {
  name: string;
  bytes: Uint8Array;
  encoding: string;
  /** The level that was open once the file had been read. */
  shownWith?: string;
  /** The text that the file last gave. */
  opened?: string;
}

/** The last file, while the user may still pick another encoding for it. */
export const unmarkedFile = signal<LevelFile | undefined>(undefined);

export const isEditable = (game: unknown) => game === "match3" || game === "link";

/** The file's text, or why it is refused. */
function levelTextOf({ bytes, encoding }: LevelFile): string | Phrase {
  const content = decode(bytes, encoding);
  if (content === undefined) {
    const label = encoding.toUpperCase();
    return ({ editor }) => (markedEncoding(bytes) ? editor.notAsMarked(label) : editor.notInEncoding(label));
  }
  const { level, fault } = read(content);
  if (fault) return describeFault(fault);
  return isEditable(level.game) ? content : ({ editor }) => editor.otherGame;
}

function refuse(name: string, why: Phrase): void {
  note.value = (words) => words.editor.notImported(name, why(words));
}

/** A file that is refused changes nothing. */
function open(file: LevelFile): void {
  const content = levelTextOf(file);
  const isOpened = typeof content === "string";
  if (isOpened) {
    // Another try at the encoding mends the level that the last try made, unless that has been edited.
    if (file.opened === text.value) write(content);
    else addLevel(content);
    note.value = ({ editor }) => editor.opened(file.name);
  } else {
    refuse(file.name, content);
  }
  const tried = { ...file, shownWith: levelId.value, opened: isOpened ? content : file.opened };
  unmarkedFile.value = dependsOnEncoding(file.bytes) ? tried : undefined;
}

export async function importFile(file: File): Promise<void> {
  unmarkedFile.value = undefined;
  if (file.size > MOST_BYTES) return refuse(file.name, ({ editor }) => editor.fileTooLarge);
  const buffer = await file.arrayBuffer().catch(() => undefined);
  if (!buffer) return refuse(file.name, ({ editor }) => editor.fileUnreadable);
  const bytes = new Uint8Array(buffer);
  open({ name: file.name, bytes, encoding: markedEncoding(bytes) ?? "utf-8" });
}

export function reopenAs(encoding: string): void {
  if (unmarkedFile.value) open({ ...unmarkedFile.value, encoding });
}

export function exportFile(): void {
  download(String(reading.value.level?.name ?? ""), text.value);
}
