// Levels from and to the designer's disk.

import type { Phrase } from "../i18n";
import { text, write } from "./draft";
import { read } from "./text";

const MOST_BYTES = 1 << 19;

export const isEditable = (game: unknown) => game === "match3" || game === "link";

/** A file that is refused changes nothing. Returns what to say. */
export async function importFile(file: File): Promise<Phrase> {
  const refusal =
    (why: Phrase): Phrase =>
    (words) =>
      words.editor.notImported(file.name, why(words));
  if (file.size > MOST_BYTES) return refusal(({ editor }) => editor.fileTooLarge);
  let content: string;
  try {
    // Read loosely, a file in another encoding would lose its letters without a word.
    content = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
  } catch {
    return refusal(({ editor }) => editor.notUtf8);
  }
  const { level, fault } = read(content);
  if (fault) return refusal(({ editor }) => editor.notJson(fault.line, fault.what));
  if (!isEditable(level.game)) return refusal(({ editor }) => editor.otherGame);
  write(content);
  return ({ editor }) => editor.opened(file.name);
}

export function exportFile(): void {
  const name = String(read(text.value).level?.name ?? "").toLowerCase();
  const stem = (name.match(/[\p{L}\p{N}]+/gu) ?? ["level"]).join("-").slice(0, 60);
  const href = URL.createObjectURL(new Blob([text.value], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: `${stem}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
