import type { Abi } from "./abi.js";
import { Engine } from "./engine.js";
import { instantiate, type LoadOptions, type Product } from "./instantiate.js";

const ENGINE: Product<Abi> = {
  name: "the engine",
  file: "gridrules.wasm",
  plainEntry: "gridrules/js",
  mark: "gridrules_open",
};

/** Loads an engine from `options.wasm`. Each has a memory of its own. */
export async function load(options?: LoadOptions): Promise<Engine> {
  return new Engine(await instantiate(ENGINE, options?.wasm));
}
