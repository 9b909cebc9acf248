// `gridrules/js`: the engine as plain JavaScript, for hosts with no WebAssembly.

import { Engine } from "./core.js";
import instantiate from "./translated.js";

export * from "./core.js";

/** Loads an engine. Each has a memory of its own. */
export async function load(): Promise<Engine> {
  return new Engine(instantiate());
}
