// One measurement of the built package, printed as JSON. `cargo xtask bench javascript` runs it.
//
//   node bench/measure.mjs wasm|js size | functionsSize | findMatches | simulate PARAMS | move LEVEL | memory

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { randomSource } from "../test/random.mjs";
import { findRuns } from "./runs.mjs";

const [build, measure, argument] = process.argv.slice(2);

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const load = async () => (await import(build === "js" ? "gridrules/js" : "gridrules")).load();

function sizeOf(file) {
  const bytes = readFileSync(file);
  return { raw: bytes.length, gzip: gzipSync(bytes, { level: 9 }).length, brotli: brotliCompressSync(bytes).length };
}

const MEASURES = {
  size: () => sizeOf(build === "js" ? "dist/js.mjs" : "dist/gridrules.wasm"),
  functionsSize: () => sizeOf(build === "js" ? "dist/functions/js.mjs" : "dist/functions.wasm"),

  /** Microseconds a call on random 9×9 boards of 6 kinds: the best of several rounds, in which the three take turns. */
  async findMatches() {
    const functions = await (await import(build === "js" ? "gridrules/functions/js" : "gridrules/functions")).load();
    const engine = await load();
    const { below, list } = randomSource(1);
    const boards = list(1000, () => list(9, () => list(9, () => 1 + below(6))));
    const cellsOf = (groups) => new Set(groups.flatMap(({ cells }) => cells.map(String)));
    for (const board of boards) assert.deepEqual(cellsOf(findRuns(board)), cellsOf(functions.findMatches(board)));

    const finders = {
      alone: (board) => functions.findMatches(board),
      engine: (board) => engine.findMatches(board),
      byHand: findRuns,
    };
    const best = {};
    for (let round = 0; round < 40; round++) {
      for (const [name, find] of Object.entries(finders)) {
        const milliseconds = await timed(() => boards.reduce((groups, board) => groups + find(board).length, 0));
        best[name] = Math.min(best[name] ?? Infinity, (1000 * milliseconds) / boards.length);
      }
    }
    return best;
  },

  /** The second of two runs, since a long playtest spends its time in optimised code. */
  async simulate() {
    const engine = await load();
    const run = () => engine.call("simulate", JSON.parse(argument));
    const { moves_total } = run();
    return { rate: (moves_total / (await timed(run))) * 1000 };
  },

  /** The first 300 moves after loading, with their events and view as objects: a player waits for no warm-up. */
  async move() {
    let engine;
    const loading = await timed(async () => (engine = await load()));
    const [moves, ticks] = [[], []];
    for (let seed = 0; moves.length < 300; seed++) {
      const game = engine.newGame(JSON.parse(argument), { seed });
      while (moves.length < 300 && !game.view().outcome) {
        const { move } = game.hint({ bot: "random" });
        moves.push(await timed(() => game.play(move)));
        ticks.push(await timed(() => game.tick(16)));
      }
      game.close();
    }
    const rank = (times, share) => times.toSorted((a, b) => a - b)[Math.floor(times.length * share)];
    return { loading, median: rank(moves, 0.5), slow: rank(moves, 0.95), tick: rank(ticks, 0.5) };
  },

  /** The module's memory only grows, so its size is the most that it ever needed. */
  async memory() {
    const { Engine } = await import("gridrules");
    const { exports } = (await WebAssembly.instantiate(readFileSync("dist/gridrules.wasm"))).instance;
    const engine = new Engine(exports);
    const names = engine.games().map(({ name }) => name);
    const after = (games) => {
      for (let seed = 0; seed < games; seed++) {
        const game = engine.newGame(names[seed % names.length], { seed });
        game.play(game.hint({ bot: "random" }).move);
        game.close();
      }
      globalThis.gc();
      return exports.memory.buffer.byteLength + process.memoryUsage().heapUsed;
    };
    return { early: after(1000), late: after(99_000) };
  },
};

console.log(JSON.stringify(await MEASURES[measure]()));
