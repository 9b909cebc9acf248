const MOST_NAME_LETTERS = 60;
/** The browser may read the address only after it has asked where to save. */
const URL_LIFETIME_MS = 60_000;

/** Offers JSON as a file in UTF-8, named after a title. */
export function download(title: string, json: string): void {
  const nameParts = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["level"];
  const link = document.createElement("a");
  link.download = `${nameParts.join("-").slice(0, MOST_NAME_LETTERS)}.json`;
  link.href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), URL_LIFETIME_MS);
}
