// `gridrules` in browsers, workers and bundlers.

import { type Engine, type LoadOptions, load as loadFrom } from "./core.js";

export * from "./core.js";

/** Loads an engine, by default from the WebAssembly that comes with the package. Each has a memory of its own. */
export async function load(options?: LoadOptions): Promise<Engine> {
  // A bundle that is no ES module does not know where it is.
  if (options?.wasm || !import.meta.url) return loadFrom(options);
  // Bundlers look for exactly this expression, and copy the file.
  return loadFrom({ wasm: new URL("./gridrules.wasm", import.meta.url) });
}
