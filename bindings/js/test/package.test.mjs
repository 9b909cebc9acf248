// Uses the tarball as a newcomer does, in an empty folder. `cargo xtask test js` packs it and says where it is.

import assert from "node:assert/strict";
import { execFileSync, execSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, it } from "node:test";
import { buildSync } from "esbuild";

const folder = mkdtempSync(join(tmpdir(), "gridrules-"));
after(() => rmSync(folder, { recursive: true }));
writeFileSync(join(folder, "package.json"), "{}");
execSync(`npm install --offline --no-audit --no-fund "${process.env.GRIDRULES_TARBALL}"`, { cwd: folder });

function run(file, source, ...command) {
  writeFileSync(join(folder, file), source);
  return execFileSync(process.execPath, [...command, file], { cwd: folder, encoding: "utf8" }).trim();
}

const TSC = [resolve("node_modules/typescript/bin/tsc"), "--strict", "--module", "node16"];
const PLAY = `load().then((engine) => {
  const game = engine.newGame({ game: "match3", end: { moves: 3 } });
  while (!game.view().outcome) game.play(game.hint().move);
  console.log(game.view().outcome.reason);
});`;

for (const entry of ["gridrules", "gridrules/js"]) {
  it(`imports ${entry}`, () => assert.equal(run("a.mjs", `import { load } from "${entry}"; ${PLAY}`), "out_of_moves"));
  it(`requires ${entry}`, () =>
    assert.equal(run("a.cjs", `const { load } = require("${entry}"); ${PLAY}`), "out_of_moves"));
}

it("loads where Node has no WebAssembly", () => {
  assert.equal(
    run("a.mjs", `import { load } from "gridrules"; ${PLAY}`, "--jitless", "--no-expose-wasm"),
    "out_of_moves",
  );
});

const MATCH = `for (const name of ["TextDecoder", "TextEncoder", "BigInt", "eval"]) delete globalThis[name];
  load().then((functions) => console.log(functions.findMatches(["1 1 1"])[0].shape));`;

for (const entry of ["gridrules/functions", "gridrules/functions/js"]) {
  it(`imports and requires ${entry}, with WebAssembly and without`, () => {
    const imported = `import { load } from "${entry}"; ${MATCH}`;
    assert.equal(run("a.mjs", imported), "horizontal");
    assert.equal(run("a.mjs", imported, "--jitless", "--no-expose-wasm"), "horizontal");
    assert.equal(run("a.cjs", `const { load } = require("${entry}"); ${MATCH}`), "horizontal");
  });
}

function npx(...words) {
  return spawnSync("npx", ["--offline", "gridrules", ...words], { cwd: folder, encoding: "utf8" });
}

const PLAY_PACK = `for (const name of ["TextDecoder", "TextEncoder", "BigInt", "eval"]) delete globalThis[name];
  load().then((player) => {
    const game = player.newGame(readFileSync("three.pack"), { seed: 1 });
    while (!game.view().outcome) game.play(game.hint().move);
    console.log(game.save().outcome.reason);
  });`;

it("packs a level with npx, and plays it in each form of its player", () => {
  writeFileSync(join(folder, "three.json"), '\ufeff{"game": "match3", "end": {"moves": 3},} // short\r\n');
  assert.equal(npx("pack", "three.json", "--out", "three.pack").status, 0);
  for (const entry of ["gridrules/match3", "gridrules/match3/js"]) {
    const imported = `import { load } from "${entry}"; import { readFileSync } from "node:fs"; ${PLAY_PACK}`;
    const required = `const { load } = require("${entry}"), { readFileSync } = require("node:fs"); ${PLAY_PACK}`;
    assert.equal(run("a.mjs", imported), "out_of_moves");
    assert.equal(run("a.mjs", imported, "--jitless", "--no-expose-wasm"), "out_of_moves");
    assert.equal(run("a.cjs", required), "out_of_moves");
  }
});

it("lets npx replace no file but a pack, and says what is wrong with a level", () => {
  writeFileSync(join(folder, "typo.json"), '{"game": "match3", "colls": 8}');
  assert.match(npx("pack", "typo.json", "--out", "typo.pack").stderr, /typo.json: .*did you mean "cols"/);
  const { status, stderr } = npx("pack", "link", "--out", "typo.json");
  assert.deepEqual([status, readFileSync(join(folder, "typo.json"), "utf8")[0]], [1, "{"]);
  assert.match(stderr, /is not a pack/);
});

it("keeps the engine's script out of a bundle of the functions", () => {
  const stdin = { contents: 'export { load } from "gridrules/functions";', resolveDir: folder };
  const [{ text }] = buildSync({ stdin, format: "esm", bundle: true, write: false }).outputFiles;
  assert.match(text, /functions\.wasm/);
  assert.doesNotMatch(text, /jsonrpc/);
});

it("runs in a worker", () => {
  const source = `const { isMainThread, Worker } = require("node:worker_threads"), { load } = require("gridrules");
    if (isMainThread) new Worker(__filename); else ${PLAY}`;
  assert.equal(run("a.cjs", source), "out_of_moves");
});

it("says what to do in a bundle that has lost its WebAssembly", () => {
  const stdin = {
    contents: 'import { load } from "gridrules"; load().catch((error) => console.log(error.message));',
    resolveDir: folder,
  };
  for (const platform of ["node", "browser"]) {
    const { outputFiles } = buildSync({ stdin, platform, bundle: true, write: false, logLevel: "error" });
    assert.match(run("a.cjs", outputFiles[0].text), /give load\(\) \{ wasm \}/);
  }
});

it("has types that need no others, and that catch mistakes", () => {
  const source = `import { type GameEvent, type GridrulesError, load } from "gridrules";
    import { load as loadFunctions, type Rows } from "gridrules/functions";
    const rows: Rows = [Uint8Array.of(1), [null], "#"];
    // @ts-expect-error
    loadFunctions().then((functions) => functions.slide(rows, "sideways"));
    // @ts-expect-error
    export const isMiss = (error: GridrulesError) => error.reason === "nomatch";
    export const ids = (events: GameEvent[]) => events.map((event) => (event.type === "move" ? event.path[0].at : 0));
    load().then((engine) => {
      const score: number = engine.call("new", { level: "link" }).view.score;
      // @ts-expect-error
      engine.newGame({ game: "link", fen: "" }, { seed: score });
      // @ts-expect-error
      engine.call("nwe");
      engine.call("new" as string);
      const imported = { game: "match3", goals: [{ collect: 1, count: 5 }] };
      const game = engine.newGame(imported);
      // @ts-expect-error
      if (game.view().game === "match-3") return;
      engine.findMatches([[1, 1, 1]] as const);
      const found = engine.verify(game.save(), { expect: { level: imported, seed: 0 } });
      if (found.verdict === "valid") return found.view.score;
      // @ts-expect-error
      return found.view.score;
    });`;
  for (const file of ["a.mts", "a.cts"]) assert.equal(run(file, source, ...TSC, "--noEmit", "--lib", "es2017"), "");
});

for (const page of [
  "README.md",
  "README.zh.md",
  "docs/hosts/javascript.md",
  "docs/players.md",
  "docs/opponents.md",
  "docs/timeline.md",
]) {
  it(`runs the examples of ${page}`, () => {
    const source = [...readFileSync(join("../..", page), "utf8").matchAll(/```ts\n(.*?)```/gs)].map(
      (found) => found[1],
    );
    assert.equal(run("page.mts", source.join(""), ...TSC, "--target", "es2022"), "");
    assert.notEqual(run("page.mjs", readFileSync(join(folder, "page.mjs"))), "");
  });
}
