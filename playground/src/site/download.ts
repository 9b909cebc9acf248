const MOST_NAME_LETTERS = 60;
/** The browser may read the address only after it has asked where to save. */
const URL_LIFETIME_MS = 60_000;

/** A title as a part of a file's name. */
export function slugOf(title: string): string {
  const nameParts = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["level"];
  return [...nameParts.join("-")].slice(0, MOST_NAME_LETTERS).join("");
}

export function downloadAs(name: string, content: Blob): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(content);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), URL_LIFETIME_MS);
}

/** Offers JSON as a file in UTF-8, named after a title. */
export function download(title: string, json: string): void {
  downloadAs(`${slugOf(title)}.json`, new Blob([json], { type: "application/json" }));
}
