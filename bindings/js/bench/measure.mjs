// One measurement of the built package, printed as JSON. `cargo xtask bench javascript` runs it.
//
//   node bench/measure.mjs wasm|js size MODULE | findMatches | playerMove ENGINE | simulate PARAMS | move LEVEL | memory
//     | skill GAME

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { randomSource } from "../test/random.mjs";
import { findRuns } from "./runs.mjs";

const [build, measure, argument] = process.argv.slice(2);

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const load = async () => (await import(build === "js" ? "gridrules/js" : "gridrules")).load();

/** Microseconds for each of `count` jobs: the best of several rounds, in which the contenders take turns. */
async function race(contenders, count, rounds) {
  const best = {};
  for (let round = 0; round < rounds; round++) {
    for (const [name, run] of Object.entries(contenders)) {
      best[name] = Math.min(best[name] ?? Infinity, (1000 * (await run())) / count);
    }
  }
  return best;
}

/** Random match-3 games: each one's seed and moves, and the whole engine's reply to each move. */
function randomGames(engine, count) {
  const replies = [];
  const games = Array.from({ length: count }, (_, seed) => {
    const game = engine.newGame("match3", { seed });
    while (!game.view().outcome) {
      const params = { id: game.id, move: game.hint({ bot: "random" }).move };
      replies.push(engine.exchange(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "play", params })));
    }
    return { seed, moves: game.history() };
  });
  return { games, replies };
}

const rank = (times, share) => times.toSorted((a, b) => a - b)[Math.floor(times.length * share)];

const readEvents = ({ events }) => events.reduce((sum, event) => sum + event.step + event.type.length, 0);

const MEASURES = {
  size() {
    const script = argument === "gridrules" ? "js.mjs" : `${argument}/js.mjs`;
    const bytes = readFileSync(`dist/${build === "js" ? script : `${argument}.wasm`}`);
    return { raw: bytes.length, gzip: gzipSync(bytes, { level: 9 }).length };
  },

  /** A move with its events read, by the player and by the whole engine in a package's folder. */
  async playerMove() {
    const script = resolve(argument, "dist", build === "js" ? "js.mjs" : "node.mjs");
    const engine = await (await import(pathToFileURL(script))).load();
    const player = await (await import(build === "js" ? "gridrules/match3/js" : "gridrules/match3")).load();
    const pack = (await load()).pack("match3");
    const hasJit = !process.execArgv.includes("--jitless");
    const { games, replies } = randomGames(engine, hasJit ? 20 : 4);
    const playAll = async (opener, level) => {
      let milliseconds = 0;
      for (const { seed, moves } of games) {
        const game = opener.newGame(level, { seed });
        milliseconds += await timed(() => moves.map((move) => readEvents(game.play(move))));
        game.close();
      }
      return milliseconds;
    };
    const contenders = {
      player: () => playAll(player, pack),
      engine: () => playAll(engine, "match3"),
      parse: () => timed(() => replies.map((reply) => JSON.parse(reply).id)),
    };
    return race(contenders, replies.length, 15);
  },

  /** Every move of ten games of `skill-5` against itself by a player, and slices of `skill-10` in the first. */
  async skill() {
    const player = await (await import(`gridrules/${argument}${build === "js" ? "/js" : ""}`)).load();
    const pack = (await load()).pack(argument);
    const moves = [];
    const slices = [];
    for (let seed = 0; seed < 10; seed++) {
      const game = player.newGame(pack, { seed });
      while (!game.view().outcome) {
        for (let slice = 0; slice < 3 && seed === 0; slice++) {
          slices.push(await timed(() => game.search({ bot: "skill-10", nodes: 20 })));
        }
        moves.push(await timed(() => game.play(game.search({ bot: "skill-5" }).move)));
      }
      game.close();
    }
    return {
      median: rank(moves, 0.5),
      slowest: Math.max(...moves),
      slice: rank(slices, 0.5),
      slowSlice: rank(slices, 0.95),
    };
  },

  /** A call on random 9×9 boards of 6 kinds. */
  async findMatches() {
    const functions = await (await import(build === "js" ? "gridrules/functions/js" : "gridrules/functions")).load();
    const engine = await load();
    const { below, list } = randomSource(1);
    const boards = list(1000, () => list(9, () => list(9, () => 1 + below(6))));
    const cellsOf = (groups) => new Set(groups.flatMap(({ cells }) => cells.map(String)));
    for (const board of boards) assert.deepEqual(cellsOf(findRuns(board)), cellsOf(functions.findMatches(board)));

    const findAll = (find) => () => timed(() => boards.reduce((groups, board) => groups + find(board).length, 0));
    const contenders = {
      alone: findAll((board) => functions.findMatches(board)),
      engine: findAll((board) => engine.findMatches(board)),
      byHand: findAll(findRuns),
    };
    return race(contenders, boards.length, 40);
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
