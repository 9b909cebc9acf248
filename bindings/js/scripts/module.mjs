// Turns what rustc built into the two forms of a module that ship.

import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, dirname, join } from "node:path";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { orderForGzip } from "./order.mjs";
import { shortenScript } from "./shorten.mjs";
import { tool } from "./tool.mjs";

const MEMORY_FUNCTIONS = "scripts/memory.wat";

/** The functions of Rust's library that start a panic, by their mangled names. None of them returns. */
const PANICS =
  /4core9panicking|slice_index_fail|slice_error_fail|len_mismatch_fail|unwrap_failed|expect_failed|handle_alloc_error|capacity_overflow/;
/** Only the message of a panic does that. */
const PRINTS_A_STRUCT = /debug_struct_field|debug_tuple_field|DebugStruct|DebugTuple|PadAdapter/;

/** A panic ends in a trap, and the module has nowhere to print. So the code that words its message can go. */
function trapAtOnce(binaryen, module) {
  for (let index = 0; index < module.getNumFunctions(); index++) {
    const func = module.getFunctionByIndex(index);
    const name = binaryen.Function.getName(func);
    if (PANICS.test(name) || PRINTS_A_STRUCT.test(name)) binaryen.Function.setBody(func, module.unreachable());
  }
}

/** With no panic left to name them, the places in the source can go too: a path, its length, a line and a column. */
function blankSourcePlaces(module, bytes) {
  const { offset, data } = module.getDataSegmentInfo(module.getDataSegmentByIndex(0));
  const constants = Buffer.from(data);
  const inModule = bytes.indexOf(constants);
  for (let at = 0; at + 16 <= constants.length; at += 4) {
    const start = constants.readUInt32LE(at) - offset;
    const end = start + constants.readUInt32LE(at + 4);
    if (start < 0 || end > constants.length || !/^[ -~]+\.rs$/.test(constants.toString("latin1", start, end))) continue;
    bytes.fill(0, inModule + at, inModule + at + 16);
    bytes.fill(0, inModule + start, inModule + end);
  }
}

/** Writes the module twice: in the first version of WebAssembly, and with bulk memory, which wasm2js makes fast. */
async function optimise(built, plain, bulk, { isSmall, squeeze }) {
  const { default: binaryen } = await import("binaryen");
  const { MVP, BulkMemory, BulkMemoryOpt } = binaryen.Features;
  const bytes = readFileSync(built);
  if (isSmall) blankSourcePlaces(binaryen.readBinary(bytes), bytes);
  const module = binaryen.readBinary(bytes);
  // WeChat on iOS cannot export globals.
  for (const name of ["__data_end", "__heap_base"]) module.removeExport(name);
  if (isSmall) trapAtOnce(binaryen, module);
  module.runPasses([
    "llvm-nontrapping-fptoint-lowering",
    "signext-lowering",
    "strip-target-features",
    "strip-producers",
  ]);
  module.setFeatures(BulkMemory | BulkMemoryOpt);
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  binaryen.setOneCallerInlineMaxSize(30);
  // It cuts tables up at their zeros, which gzip packs better by itself.
  binaryen.addPassToSkip("memory-packing");
  module.optimize();
  // Copies of one generic function are alike, and gzip sees that only if they are neighbours.
  module.runPasses(["reorder-functions-by-name"]);
  const interpreted = binaryen.readBinary(module.emitBinary());
  interpreted.setFeatures(BulkMemory | BulkMemoryOpt);
  // Where JavaScript has no JIT, a call costs as much as a short function's work. More would take match-3's script past 500 KB.
  binaryen.setAlwaysInlineMaxSize(8);
  interpreted.runPasses(["inlining-optimizing"]);
  writeFileSync(bulk, interpreted.emitBinary());

  if (squeeze) {
    binaryen.setAlwaysInlineMaxSize(2);
    module.runPasses(["flatten", "rereloop"]);
    module.optimize();
    module.runPasses(["reorder-functions-by-name"]);
  }
  module.runPasses(["llvm-memory-copy-fill-lowering"]);
  const faster = binaryen.parseText(readFileSync(MEMORY_FUNCTIONS, "utf8"));
  for (const name of ["__memory_copy", "__memory_fill"]) {
    const { params, results, vars, body } = binaryen.getFunctionInfo(faster.getFunction(name));
    module.removeFunction(name);
    module.addFunction(name, params, results, vars, module.copyExpression(body));
  }
  module.setFeatures(MVP);
  binaryen.setGenerateStackIR(true);
  binaryen.setOptimizeStackIR(true);
  if (isSmall) orderForGzip(binaryen, module);
  if (!module.validate()) throw new Error("the module needs more than the first version of WebAssembly");
  writeFileSync(plain, module.emitBinary());
}

/** The paths of the WebAssembly and of its translation. This takes a while, so both are kept beside `built`. */
export async function shippedForms(built, options = {}) {
  const kept = (name) => join(dirname(built), "npm", basename(built, ".wasm"), name);
  const [bulk, wasm, translated, stamp] = ["bulk.wasm", "plain.wasm", "translated.js", "stamp"].map(kept);
  const scripts = ["module", "shorten", "order"].map((name) => `scripts/${name}.mjs`);
  const inputs = [built, ...scripts, MEMORY_FUNCTIONS, "package-lock.json"];
  const digest = inputs.reduce((hash, file) => hash.update(readFileSync(file)), createHash("sha256")).digest("hex");
  if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== digest) {
    mkdirSync(dirname(stamp), { recursive: true });
    writeFileSync(stamp, "");
    await optimise(built, wasm, bulk, options);
    tool("binaryen/bin/wasm2js", bulk, "--enable-bulk-memory", "--emscripten", "-O2", "-o", translated);
    const script = readFileSync(translated, "utf8");
    writeFileSync(translated, `export default ${options.isSmall ? shortenScript(script) : script}`);
    writeFileSync(stamp, digest);
  }
  return { wasm, translated };
}

/** `shippedForms` of several modules, on a thread for each core. */
export async function shipAll(modules) {
  const shipped = [];
  const waiting = [...modules.entries()];
  const work = async () => {
    while (waiting.length > 0) {
      const [at, workerData] = waiting.shift();
      [shipped[at]] = await once(new Worker(new URL(import.meta.url), { workerData }), "message");
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  return shipped;
}

if (!isMainThread) parentPort.postMessage(await shippedForms(workerData.file, workerData));
