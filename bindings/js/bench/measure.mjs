// One measurement of the built package, printed as JSON. `cargo xtask bench javascript` runs it.
//
//   node bench/measure.mjs wasm|js size | simulate PARAMS | move LEVEL | memory

import { readFileSync } from "node:fs";
import { brotliCompressSync, gzipSync } from "node:zlib";

const [build, measure, argument] = process.argv.slice(2);

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const load = async () => (await import(build === "js" ? "gridrules/js" : "gridrules")).load();

const MEASURES = {
  size() {
    const bytes = readFileSync(build === "js" ? "dist/js.mjs" : "dist/gridrules.wasm");
    return { raw: bytes.length, gzip: gzipSync(bytes, { level: 9 }).length, brotli: brotliCompressSync(bytes).length };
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
