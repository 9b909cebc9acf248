// `gridrules/functions` in Node.js.

import { createRequire } from "node:module";
import { readIfLocal } from "../disk.js";
import { type Functions, type LoadOptions, load as loadFrom } from "./core.js";

export * from "./core.js";

/** Loads the board functions, by default from the WebAssembly that comes with the package. */
export async function load(options?: LoadOptions): Promise<Functions> {
  if (options?.wasm) return loadFrom({ wasm: await readIfLocal(options.wasm, "functions.wasm") });
  // A bundle that is no ES module does not know where it is.
  if (!import.meta.url) return loadFrom();
  // Under `--jitless`. Bundlers do not follow this `require`, so the larger file stays out of bundles.
  if (typeof WebAssembly === "undefined") return createRequire(import.meta.url)("./js.cjs").load();
  return load({ wasm: new URL("../functions.wasm", import.meta.url) });
}
