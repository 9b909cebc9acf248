// Pages are named after the # of the address, so the site needs nothing of its server and works from any folder.

import { signal } from "@preact/signals";
import { withoutProse } from "./address";

export interface Route {
  hash: string;
  parts: string[];
  query: URLSearchParams;
}

function read(): Route {
  const [path = "", query] = withoutProse(location.hash).replace(/^#\/?/, "").split("?");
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
