// `gridrules/functions` in browsers, workers and bundlers.

import { type Functions, type LoadOptions, load as loadFrom } from "./core.js";

export * from "./core.js";

/** Loads the board functions, by default from the WebAssembly that comes with the package. */
export async function load(options?: LoadOptions): Promise<Functions> {
  // A bundle that is no ES module does not know where it is.
  if (options?.wasm || !import.meta.url) return loadFrom(options);
  // Bundlers look for exactly this expression, and copy the file.
  return loadFrom({ wasm: new URL("../functions.wasm", import.meta.url) });
}
