import type { Abi } from "./abi.js";
import { Engine } from "./engine.js";
import { GridrulesError, messageOf } from "./error.js";

/** Where the engine comes from. */
export interface LoadOptions {
  /** `gridrules.wasm`: its bytes, its URL or a compiled module; in WeChat, its path in the package. */
  wasm?: ArrayBuffer | ArrayBufferView | string | object;
}

interface Instantiator {
  instantiate(source: unknown, imports: object): Promise<{ exports?: Abi; instance?: { exports: Abi } }>;
}

// Declared here, so that the package's types need those of no host.
declare const WebAssembly: Instantiator | undefined;
declare const WXWebAssembly: Instantiator | undefined;
declare function fetch(url: string): Promise<{ ok: boolean; status: number; arrayBuffer(): Promise<ArrayBuffer> }>;

const PLAIN_BUILD = 'import { load } from "gridrules/js"';

async function download(url: string): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}

/** Loads an engine from `options.wasm`. Each has a memory of its own. */
export async function load(options?: LoadOptions): Promise<Engine> {
  const wasm = options?.wasm;
  const byPath = typeof wasm === "string" && typeof WXWebAssembly !== "undefined" ? WXWebAssembly : undefined;
  const runtime = byPath ?? (typeof WebAssembly === "undefined" ? undefined : WebAssembly);
  if (!wasm) throw new GridrulesError(`give load() { wasm } with gridrules.wasm, or ${PLAIN_BUILD}`, "load");
  if (!runtime) throw new GridrulesError(`this host has no WebAssembly; ${PLAIN_BUILD}`, "load");
  const url = typeof wasm === "string" ? wasm : (wasm as { href?: string }).href;
  try {
    const made = await runtime.instantiate(url && !byPath ? await download(url) : wasm, {});
    const abi = (made.instance ?? made).exports;
    if (!abi?.gridrules_open) throw new Error("it is some other module");
    return new Engine(abi);
  } catch (thrown) {
    const advice = "give load() { wasm } with the URL or the bytes of gridrules/gridrules.wasm";
    const from = url?.slice(0, 200) ?? "what was given";
    throw new GridrulesError(`cannot load the engine from ${from} (${messageOf(thrown)}); ${advice}`, "load");
  }
}
