// `gridrules` in Node.js.

import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { type Engine, GridrulesError, type LoadOptions, load as loadFrom } from "./core.js";

export * from "./core.js";

/** Node's `fetch` reads no files. */
async function readIfLocal(wasm: NonNullable<LoadOptions["wasm"]>): Promise<typeof wasm> {
  if (!(typeof wasm === "string" || wasm instanceof URL) || /^(https?|data|blob):/.test(String(wasm))) return wasm;
  return readFile(String(wasm).startsWith("file:") ? new URL(wasm) : wasm).catch((error: Error) => {
    const advice = "give load() { wasm } with the path of gridrules.wasm, or keep the package out of your bundle";
    throw new GridrulesError(`cannot read the engine (${error.message}); ${advice}`, "load");
  });
}

/** Loads an engine, by default from the WebAssembly that comes with the package. Each has a memory of its own. */
export async function load(options?: LoadOptions): Promise<Engine> {
  if (options?.wasm) return loadFrom({ wasm: await readIfLocal(options.wasm) });
  // A bundle that is no ES module does not know where it is.
  if (!import.meta.url) return loadFrom();
  // Under `--jitless`. Bundlers do not follow this `require`, so the large file stays out of bundles.
  if (typeof WebAssembly === "undefined") return createRequire(import.meta.url)("./js.cjs").load();
  return load({ wasm: new URL("./gridrules.wasm", import.meta.url) });
}
