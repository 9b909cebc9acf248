// Every player gives what the whole engine gives.

import assert from "node:assert/strict";
import { appendFileSync, readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { gzipSync } from "node:zlib";
import {
  asStored,
  assertValid,
  engine,
  GAMES,
  inProject,
  levelsOf,
  linesOf,
  outcome,
  packOf,
  playerOf,
  shippedLevels,
} from "./players.mjs";
import { randomSource } from "./random.mjs";

/** The requests of a golden transcript, each with its reply. */
function transcript(game) {
  const exchanges = [];
  for (const line of linesOf(`golden/${game}.txt`)) {
    if (line.startsWith("> ")) exchanges.push({ request: JSON.parse(line.slice(2)), reply: "" });
    if (line.startsWith("< ")) exchanges.at(-1).reply += line.slice(2);
  }
  return exchanges.map(({ request, reply }) => ({ ...request, ...JSON.parse(reply) }));
}

function playTranscript(player, name) {
  const [opening, ...exchanges] = transcript(name);
  const { level, seed } = opening.params;
  const game = player.newGame(packOf(level), { seed });
  assert.equal(JSON.stringify(game.view()), JSON.stringify(opening.result.view));
  for (const { method, params, result, error } of exchanges) {
    const { id, move, ms, ...options } = params;
    if (id === undefined) continue;
    const call = () => game[method](move ?? ms ?? options);
    if (error) assert.throws(call, { message: error.message, ...error.data });
    else if (method === "save") assert.deepEqual(call().record, result.record);
    else assert.equal(JSON.stringify(call()), JSON.stringify(result));
  }
  assertValid(game.save(), level);
}

/** The legal moves, or those from one cell where there are too many to list. */
function someMoves(game, from) {
  try {
    return game.moves();
  } catch (error) {
    if (error.kind !== "limit") throw error;
    return game.moves({ from });
  }
}

/** A method and its argument. Some are refused. */
function randomCall({ below, pick }, game) {
  const { board } = game.view();
  const cell = () => [below(board.length + 1), below(board[0].length)];
  const [row, col] = cell();
  const word = pick(".", "1", "2", "crate:2", "jelly", "1+row", "*");
  const other = [
    ["undo"],
    ["redo"],
    ["history"],
    ["moves"],
    ["moves", { from: cell() }],
    ["hint", { bot: pick("random", "casual", "greedy") }],
    ["search", { bot: pick("greedy", "skill-2", "skill-10"), nodes: pick(0, 1, 20) }],
    ["tick", pick(0, 16.67, 0.5, 700, 20_000, below(10) === 0 ? 1e20 : 1)],
    ["play", pick(`${cell()}`, `${cell()}-${cell()}`, "left", "down", "cycle", "drop", "stash", "马", "")],
    ["help", { booster: pick("shuffle", { hammer: cell() }, { place: { special: "blast" } }) }],
    ["help", { booster: { free_swap: [[row, col], pick([row, col + 1], [row + 1, col])] } }],
    ["help", { grant: pick({ moves: 3 }, { time_ms: 5000 }, { reshuffles: 1 }, { weights: [2, 1, 1, 1, 1] }) }],
    ["help", { edit: { set: [{ cell: cell(), to: word }], hit: [cell()] } }],
    below(10) === 0 ? ["quit"] : ["view"],
  ];
  const moves = someMoves(game, [row, col]);
  if (moves.length === 0 || below(2) === 0) return pick(...other);
  return [below(6) === 0 ? "preview" : "play", moves[below(moves.length)]];
}

function playBesideEngine(player, level, seed, calls) {
  const dice = randomSource(seed);
  const pack = packOf(level);
  const whole = engine.newGame(level, { seed });
  const game = player.newGame(pack, { seed });
  for (let turn = 0; turn < calls; turn++) {
    const [method, argument] = randomCall(dice, whole);
    const about = { level, seed, turn, method, argument };
    const [found, expected] = [game, whole].map((each) => outcome(() => each[method](argument)));
    assert.deepEqual({ about, ...found }, { about, ...expected });
  }
  const save = asStored(game.save());
  assertValid(save, level);
  const reopened = [player.loadGame(pack, save), player.loadGame(pack, whole.save()), engine.loadGame(save, { level })];
  for (const each of reopened) assert.deepEqual(each.view(), whole.view());
  for (const each of [whole, game, ...reopened]) each.close();
}

/** Saves that players have written. `UPDATE_GOLDEN=1` adds those of new levels, and none is ever removed. */
function keptSaves(player, name) {
  const path = "compat/players.jsonl";
  const kept = linesOf(path).map((line) => JSON.parse(line));
  for (const level of levelsOf(name)) {
    if (kept.some((line) => JSON.stringify(line.level) === JSON.stringify(level))) continue;
    assert.ok(process.env.UPDATE_GOLDEN, `run with UPDATE_GOLDEN=1 to keep a save of ${JSON.stringify(level)}`);
    const game = player.newGame(packOf(level), { seed: 5 });
    for (let turn = 0; turn < 3 && game.moves().length > 0; turn++) game.play(game.moves()[0]);
    kept.push({ level, save: game.save() });
    appendFileSync(inProject(path), `${JSON.stringify(kept.at(-1))}\n`);
  }
  return kept.filter(({ save }) => save.game === name);
}

for (const name of GAMES) {
  const builds = { WebAssembly: await playerOf(name), JavaScript: await playerOf(name, "/js") };

  describe(`the player of ${name}`, () => {
    for (const [build, player] of Object.entries(builds)) {
      it(`gives the golden transcript in ${build}`, () => playTranscript(player, name));

      it(`answers random calls as the whole engine does in ${build}`, () => {
        const levels = levelsOf(name);
        const games = Math.max(levels.length, 6);
        for (let seed = 0; seed < games; seed++) {
          playBesideEngine(player, levels[seed % levels.length], seed + build.length * games, 60);
        }
      });
    }

    it("opens every kept save, and the engine verifies it", () => {
      for (const { level, save } of keptSaves(builds.WebAssembly, name)) {
        assert.equal(builds.WebAssembly.loadGame(packOf(level), save).view().hash, save.hash);
        assertValid(save, level);
      }
    });

    it("is small", () => {
      const gzipped = gzipSync(readFileSync(`dist/${name}.wasm`)).length;
      assert.ok(gzipped <= (name === "chess" ? 150_000 : 120_000), `${gzipped} bytes`);
    });
  });
}

it("keeps the plain match-3 player below the size that WeChat still transpiles", () => {
  const sizes = ["match3/js", "player/core", "core"].map((file) => readFileSync(`dist/${file}.mjs`).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) <= 500_000, `${sizes.join(" + ")} bytes`);
});

it("packs every shipped level", async () => {
  const levels = shippedLevels();
  assert.ok(levels.length > 20);
  for (const level of levels) playBesideEngine(await playerOf(level.game), level, 1, 4);
});

it("plays boards of 15×16 and 16×15, whichever way they fall", async () => {
  const falling = ["down", "left"].flatMap((gravity) => ["match3", "blast"].map((game) => ({ game, gravity })));
  const others = ["chain", "columns", "link", "2048", "merge", "gomoku"].map((game) => ({ game }));
  for (const level of [...falling, ...others, { game: "blast", preset: "samegame" }, { game: "match3", grid: "hex" }]) {
    const player = await playerOf(level.game);
    playBesideEngine(player, { ...level, rows: 15, cols: 16 }, 2, 20);
    playBesideEngine(player, { ...level, rows: 16, cols: 15 }, 3, 20);
  }
});

it("plays a chain through every cell, and hints among countless ones", async () => {
  const level = { game: "chain", diagonals: true, board: Array(17).fill("1 ".repeat(17)) };
  const rows = [...Array(17).keys()];
  const path = rows.flatMap((row) => rows.map((col) => `${row},${row % 2 ? 16 - col : col}`)).join("-");
  for (const build of ["", "/js"]) {
    const game = (await playerOf("chain", build)).newGame(packOf(level), { seed: 1 });
    assert.throws(() => game.moves(), { kind: "limit" });
    assert.equal(game.hint().pieces.length, 17 * 17);
    assert.equal(game.play(path).events[0].path.length, 17 * 17);
    assertValid(game.save(), level);
  }
});

it("goes on with a search from call to call, and starts again after a move or for another bot", async () => {
  for (const name of ["xiangqi", "chess", "gomoku", "jungle"]) {
    const games = [(await playerOf(name, "/js")).newGame(packOf(name), { seed: 2 }), engine.newGame(name, { seed: 2 })];
    for (const game of games) {
      const slice = (bot) => game.search({ bot, nodes: 10 });
      assert.deepEqual([slice("skill-9").nodes, slice("skill-9").nodes, slice("skill-7").nodes], [10, 20, 10]);
      game.tick(16);
      assert.equal(slice("skill-7").nodes, 20);
      game.play(slice("skill-7").move);
      assert.equal(slice("skill-7").nodes, 10);
      const { move, done } = game.search({ bot: "skill-7" });
      assert.deepEqual([done, game.save().used?.hint ?? 0], [true, 0]);
      assert.equal(move, game.hint({ bot: "skill-7" }).move);
    }
  }
});

it("has no grades and no search in slices in a one-player game", async () => {
  for (const game of [(await playerOf("match3")).newGame(packOf("match3")), engine.newGame("match3")]) {
    assert.throws(() => game.hint({ bot: "skill-3" }), { kind: "unsupported", message: /no graded bots; use random/ });
    assert.throws(() => game.search(), { kind: "unsupported", message: /ask for a hint/ });
  }
});

it("gives an update's own view, however late it is read", async () => {
  const level = { game: "match3", end: { moves: 60, time_ms: 100_000 } };
  const game = (await playerOf("match3")).newGame(packOf(level), { seed: 3 });
  const whole = engine.newGame(level, { seed: 3 });
  const updates = [];
  for (let turn = 0; turn < 50; turn++) {
    const [move] = whole.moves();
    updates.push([game, whole].map((each) => (turn % 7 === 6 ? each.undo() : each.play(move))));
    for (const each of [game, whole]) each.tick(100);
  }
  for (const [late, expected] of updates.slice(0, 40)) assert.deepEqual(late.view, expected.view);
  game.close();
  for (const [late, expected] of updates.slice(40)) assert.deepEqual(late.view, expected.view);
  assert.throws(() => game.view(), { kind: "unknown_id" });
});

it("starts with help, and with the largest seed", async () => {
  const options = { seed: "18446744073709551615", help: { booster: { place: { special: "rainbow" } } } };
  const player = await playerOf("match3");
  const game = player.newGame(packOf("match3"), options);
  assert.deepEqual(game.view(), engine.newGame("match3", options).view());
  assert.deepEqual(player.loadGame(packOf("match3"), asStored(game.save())).view(), game.view());
  assertValid(game.save(), "match3");
});
