import { readFile } from "node:fs/promises";
import { GridrulesError } from "./error.js";
import type { LoadOptions } from "./instantiate.js";

/** Node's `fetch` reads no files. `file` is the one that is wanted. */
export async function readIfLocal(wasm: NonNullable<LoadOptions["wasm"]>, file: string): Promise<typeof wasm> {
  if (!(typeof wasm === "string" || wasm instanceof URL) || /^(https?|data|blob):/.test(String(wasm))) return wasm;
  return readFile(String(wasm).startsWith("file:") ? new URL(wasm) : wasm).catch((error: Error) => {
    const advice = `give load() { wasm } with the path of ${file}, or keep the package out of your bundle`;
    throw new GridrulesError(`cannot read the WebAssembly (${error.message}); ${advice}`, "load");
  });
}
