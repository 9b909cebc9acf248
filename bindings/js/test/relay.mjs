// Answers a request a line, for the golden transcripts. The argument says which build: `wasm` or `js`.

import { readFileSync } from "node:fs";

// What mini-game runtimes may lack.
const { load } = await import(process.argv[2] === "js" ? "gridrules/js" : "gridrules");
for (const name of ["TextDecoder", "TextEncoder", "BigInt", "eval"]) delete globalThis[name];

const engine = await load();
for (const request of readFileSync(0, "utf8").trimEnd().split("\n")) console.log(engine.exchange(request));
