// `gridrules/functions/core`: for hosts that say where the WebAssembly is. The other entries add that.

import { instantiate, type LoadOptions, type Product } from "../instantiate.js";
import type { Abi } from "./abi.js";
import { Functions } from "./functions.js";

export { GridrulesError } from "../error.js";
export * from "../generated/types.js";
export type { Rows } from "./functions.js";
export { Functions, type LoadOptions };

const FUNCTIONS: Product<Abi> = {
  name: "the functions",
  file: "functions.wasm",
  plainEntry: "gridrules/functions/js",
  mark: "gridrules_answer",
};

/** Loads the board functions from `options.wasm`. */
export async function load(options?: LoadOptions): Promise<Functions> {
  return new Functions(await instantiate(FUNCTIONS, options?.wasm));
}
