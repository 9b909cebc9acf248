// `gridrules/functions/js`: the board functions as plain JavaScript, for hosts with no WebAssembly.

import { Functions } from "./core.js";
import instantiate from "./translated.js";

export * from "./core.js";

/** Loads the board functions. */
export async function load(): Promise<Functions> {
  return new Functions(instantiate());
}
