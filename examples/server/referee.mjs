// Issues single-use seeds, and believes a score only after replaying the game.
//
//   POST /tickets          gives {ticket, level, seed}
//   POST /tickets/TICKET   takes the save, and gives {score, outcome}

import { randomBytes, randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { GridrulesError } from "gridrules";

/** @type {import("gridrules").Level} */
const LEVEL = { game: "match3", end: { moves: 20 } };
const ALLOW = { revive: 1, moves: 5 };
const TICKET_MS = 30 * 60_000;
const MAX_TICKETS = 100_000;
const MAX_SAVE_BYTES = 64 << 10;

/** @typedef {[status: number, body: object]} Answer */

/** The body, or nothing if it is too long. @param {AsyncIterable<Buffer>} request */
async function read(request) {
  const chunks = [];
  let size = 0;
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= MAX_SAVE_BYTES) chunks.push(chunk);
  }
  return size <= MAX_SAVE_BYTES ? Buffer.concat(chunks).toString() : undefined;
}

/** @param {import("gridrules").Engine} engine */
export function createReferee(engine, now = Date.now) {
  /** Oldest first. @type {Map<string, {seed: string, issued: number}>} */
  const tickets = new Map();

  /** @returns {Answer} */
  function issue() {
    for (const [ticket, { issued }] of tickets) {
      if (now() - issued <= TICKET_MS) break;
      tickets.delete(ticket);
    }
    if (tickets.size >= MAX_TICKETS) return [503, { error: "too many games are open; try again later" }];
    const [ticket, seed] = [randomUUID(), randomBytes(8).readBigUInt64LE().toString()];
    tickets.set(ticket, { seed, issued: now() });
    return [201, { ticket, level: LEVEL, seed }];
  }

  /** @param {string} ticket @param {string} save @returns {Answer} */
  function redeem(ticket, save) {
    const found = tickets.get(ticket);
    // It is spent whatever the verdict, so that nobody can try saves until one passes.
    tickets.delete(ticket);
    if (!found || now() - found.issued > TICKET_MS) return [404, { error: "this ticket is unknown, used or too old" }];
    const expect = { level: LEVEL, seed: found.seed, allow: ALLOW };
    const { verdict, why, view, elapsed_ms } = engine.verify(JSON.parse(save), { expect });
    if (verdict === "other_revision") return [409, { error: "this game has other rules; update it" }];
    if (verdict !== "valid" || !view) return [422, { error: why }];
    if (!view.outcome) return [422, { error: "the game has not ended" }];
    if (elapsed_ms > now() - found.issued) return [422, { error: "the game's clock ran ahead of the server's" }];
    return [200, { score: view.score, outcome: view.outcome }];
  }

  /** @param {import("node:http").IncomingMessage} request @returns {Promise<Answer>} */
  async function answer(request) {
    const route = request.method === "POST" && /^\/tickets(?:\/([\w-]+))?$/.exec(request.url ?? "");
    if (!route) return [404, { error: "use POST /tickets, then POST /tickets/TICKET" }];
    if (!route[1]) return issue();
    const save = await read(request);
    return save === undefined
      ? [413, { error: "the save is too long; leave its snapshot out" }]
      : redeem(route[1], save);
  }

  return createServer(async (request, response) => {
    const [status, body] = await answer(request).catch((error) => {
      const isBadSave = error instanceof SyntaxError || (error instanceof GridrulesError && error.kind !== "internal");
      if (!isBadSave) console.error(error);
      return /** @type {Answer} */ (
        isBadSave ? [400, { error: error.message }] : [500, { error: "the server failed" }]
      );
    });
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  });
}
