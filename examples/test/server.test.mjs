import assert from "node:assert/strict";
import { after, it } from "node:test";
import { load } from "gridrules";
import { createReferee } from "../server/referee.mjs";

const engine = await load();
let clock = 0;
const server = createReferee(await load(), () => clock);
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
after(() => server.close());

async function post(path, body) {
  const response = await fetch(`http://127.0.0.1:${server.address().port}/tickets${path}`, { method: "POST", body });
  return { status: response.status, ...(await response.json()) };
}

/** Plays a ticket to its end, with whatever `cheat` changes, and hands it in. */
async function attempt({ deal = {}, during = () => {}, write = JSON.stringify } = {}) {
  const { ticket, level, seed } = { ...(await post("")), ...deal };
  const game = engine.newGame(level, { seed });
  during(game);
  while (!game.view().outcome) game.play(game.moves()[0]);
  const send = () => post(`/${ticket}`, write(game.save()));
  return { answer: await send(), score: game.view().score, send };
}

it("takes a true game once", async () => {
  const { answer, score, send } = await attempt();
  assert.deepEqual([answer.status, answer.score, (await send()).status], [200, score, 404]);
});

for (const [name, status, cheat] of [
  ["another seed", 422, { deal: { seed: 1 } }],
  ["an easier level", 422, { deal: { level: { game: "match3", kinds: 5, end: { moves: 20 } } } }],
  ["a raised score", 422, { write: (save) => JSON.stringify({ ...save, score: 1e6 }) }],
  ["a booster", 422, { during: (game) => game.help({ booster: "shuffle" }) }],
  ["a fast clock", 422, { during: (game) => game.tick(1000) }],
  ["an old ticket", 404, { during: () => (clock += 3_600_000) }],
  ["what is no JSON", 400, { write: () => "{" }],
  ["what is no save", 400, { write: () => "[]" }],
  ["what is too long", 413, { write: () => " ".repeat(1 << 20) }],
]) {
  it(`refuses ${name}`, async () => assert.equal((await attempt(cheat)).answer.status, status));
}
