// `gridrules` in Node.js.

import { createRequire } from "node:module";
import { type Engine, type LoadOptions, load as loadFrom } from "./core.js";
import { readIfLocal } from "./disk.js";

export * from "./core.js";

/** Loads an engine, by default from the WebAssembly that comes with the package. Each has a memory of its own. */
export async function load(options?: LoadOptions): Promise<Engine> {
  if (options?.wasm) return loadFrom({ wasm: await readIfLocal(options.wasm, "gridrules.wasm") });
  // A bundle that is no ES module does not know where it is.
  if (!import.meta.url) return loadFrom();
  // Under `--jitless`. Bundlers do not follow this `require`, so the large file stays out of bundles.
  if (typeof WebAssembly === "undefined") return createRequire(import.meta.url)("./js.cjs").load();
  return load({ wasm: new URL("./gridrules.wasm", import.meta.url) });
}
