// Turns what rustc built into the two forms of the engine that ship.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { tool } from "./tool.mjs";

/** Mini-game runtimes may know only the first version of WebAssembly. */
const TO_FIRST_VERSION = ["--llvm-memory-copy-fill-lowering", "--llvm-nontrapping-fptoint-lowering", "--signext-lowering"];
const STRIP = ["--strip-debug", "--strip-producers", "--strip-target-features"];
/** WeChat on iOS cannot export globals. */
const NO_GLOBALS = "--remove-exports=__*";

/** The paths of the WebAssembly and of its translation. This takes a while, so both are kept beside `built`. */
export function engines(built) {
  const folder = join(dirname(built), "npm");
  const [lowered, wasm, translated, stamp] = ["lowered.wasm", "gridrules.wasm", "translated.js", "stamp"].map((name) =>
    join(folder, name),
  );
  const inputs = [built, new URL(import.meta.url), "package-lock.json"].map((file) => readFileSync(file));
  const digest = createHash("sha256").update(Buffer.concat(inputs)).digest("hex");
  if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== digest) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(stamp, "");
    tool("binaryen/bin/wasm-opt", built, ...TO_FIRST_VERSION, ...STRIP, "-o", lowered);
    tool("binaryen/bin/wasm-opt", lowered, "--mvp-features", NO_GLOBALS, "-O1", "-o", wasm);
    tool("binaryen/bin/wasm2js", wasm, "--emscripten", "-o", translated);
    writeFileSync(translated, `export default ${readFileSync(translated, "utf8")}`);
    writeFileSync(stamp, digest);
  }
  return { wasm, translated };
}
