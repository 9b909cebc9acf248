// Pages are named after the # of the address, so the site needs nothing of its server and works from any folder.

import { signal } from "@preact/signals";

export interface Route {
  hash: string;
  parts: string[];
  query: URLSearchParams;
}

/** Punctuation that no word follows, a space, or anything outside ASCII. No address of the site has them. */
const PROSE = /[.,;:!)\]}>'"*](?![\w-])|[^!-~]/;

function decoded(hash: string): string {
  try {
    return decodeURI(hash);
  } catch {
    return hash;
  }
}

function read(): Route {
  // A link that is copied out of a sentence often takes some of the sentence along.
  const [address = ""] = decoded(location.hash).split(PROSE, 1);
  const [path = "", query] = address.replace(/^#\/?/, "").split("?");
  return { hash: location.hash, parts: path.split("/").filter(Boolean), query: new URLSearchParams(query) };
}

export const route = signal(read());

addEventListener("hashchange", () => {
  route.value = read();
  scrollTo(0, 0);
});

export function go(hash: string): void {
  location.hash = hash;
}
