// The requests of `crates/gridrules-player/src/request.rs`, with every field and variant in the same order.

import { BOTS } from "../bots.js";
import { checkObject, checkSeed, isList, refusal } from "../checks.js";
import { GridrulesError } from "../error.js";
import {
  integer,
  list,
  nothing,
  oneOf,
  optional,
  or,
  pair,
  struct,
  type Type,
  text,
  varint,
  whole,
  word,
} from "./postcard.js";

const OPEN = 0;
const CLOSE = 1;
const CALL = 2;

const [PERFORM, TICK, VIEW, VIEW_AT, MOVES, MOVES_FROM, MOVES_FROM_NAMED, HISTORY, HINT, SOLVE, RISKS, SAVE, PREVIEW] =
  [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12] as const;
const SEARCH = 13;

/** The bytes that start each command. */
const PLAY = [0, 0];
const HELP = [0, 1];
const VERBS = { quit: [0, 2], undo: [1], redo: [2], hint: [3] };

const u32 = whole(2 ** 32 - 1);
const u64 = whole(Number.MAX_SAFE_INTEGER);
const cell = pair(integer);
const amount = or(0, u32);
const content: Type = (bytes, name, value) => text(bytes, name, typeof value === "number" ? String(value) : value);
const special = word("row", "column", "diagonal", "antidiagonal", "blast", "rainbow", "seeker", "armed");
const layer = word("buried", "ground", "piece", "cover", "right_edge", "bottom_edge");
const placement = struct({ cell, to: content, layer: optional(layer) });
const bot = word(...BOTS);

const HELPS = {
  booster: oneOf({
    hammer: cell,
    free_swap: pair(cell),
    shuffle: nothing,
    place: struct({ special, cell: optional(cell) }),
  }),
  grant: struct({
    moves: amount,
    time_ms: amount,
    reshuffles: amount,
    bomb_turns: amount,
    weights: optional(list(u32)),
    ease: optional(integer),
  }),
  edit: struct({ set: or([], list(placement)), hit: or([], list(cell)) }),
};

const help: Type = (bytes, name, value) => {
  const kinds = Object.keys(HELPS) as (keyof typeof HELPS)[];
  const given = checkObject(name, value, kinds);
  const [kind, ...others] = kinds.filter((kind) => given[kind] != null);
  if (!kind || others.length > 0) throw refusal(name, value, "give exactly one of booster, grant and edit");
  bytes.push(kinds.indexOf(kind));
  HELPS[kind](bytes, kind, given[kind]);
};

const entry: Type = (bytes, name, value) => {
  const given = checkObject(name, value, ["at", "move", "help", "do"]);
  if ([given.move, given.help, given.do].filter((part) => part != null).length !== 1) {
    throw refusal(name, value, 'an entry has exactly one of "move", "help" and "do"');
  }
  u64(bytes, `${name}.at`, given.at === undefined ? 0 : given.at);
  if (given.move != null) {
    bytes.push(...PLAY);
    text(bytes, `${name}.move`, given.move);
  } else if (given.help != null) {
    bytes.push(...HELP);
    help(bytes, `${name}.help`, given.help);
  } else {
    const verbs = Object.keys(VERBS);
    if (!verbs.includes(given.do as string)) throw refusal(`${name}.do`, given.do, `use one of: ${verbs.join(", ")}`);
    bytes.push(...VERBS[given.do as keyof typeof VERBS]);
  }
};

/** What leads to a game: the keys of a save, or for a new game only `seed` and `help`. */
export interface Start {
  seed?: unknown;
  help?: unknown;
  revision?: unknown;
  level_hash?: unknown;
  record?: unknown;
  elapsed_ms?: unknown;
}

const MAX_RECORD = 200_000;

export function openRequest(pack: Uint8Array, start: Start): number[] {
  const bytes = [OPEN];
  varint(bytes, pack.length);
  for (const byte of pack) bytes.push(byte);
  text(bytes, "seed", checkSeed("seed", start.seed));
  list(help)(bytes, "help", start.help == null || isList(start.help) ? (start.help ?? []) : [start.help]);
  bytes.push(start.record ? 1 : 0);
  if (start.record) {
    u32(bytes, "revision", start.revision);
    text(bytes, "level_hash", start.level_hash);
  }
  if (isList(start.record) && start.record.length > MAX_RECORD) {
    throw new GridrulesError(`the record is longer than the limit of ${MAX_RECORD} lines`, "limit");
  }
  list(entry)(bytes, "record", start.record ?? []);
  u64(bytes, "elapsed_ms", start.elapsed_ms ?? 0);
  return bytes;
}

export function closeRequest(id: number): number[] {
  const bytes = [CLOSE];
  varint(bytes, id);
  return bytes;
}

type Params = Record<string, unknown>;

function plain(...tag: number[]): (bytes: number[]) => void {
  return (bytes) => bytes.push(...tag);
}

function withOptions(tag: number, fields: Record<string, Type>): (bytes: number[], params: Params) => void {
  const options = struct(fields);
  return (bytes, params) => {
    bytes.push(tag);
    options(bytes, "", params);
  };
}

const CALLS = {
  play(bytes: number[], params: Params) {
    bytes.push(PERFORM, ...PLAY);
    text(bytes, "move", params.move);
  },
  help(bytes: number[], params: Params) {
    bytes.push(PERFORM, ...HELP);
    help(bytes, "help", params);
  },
  quit: plain(PERFORM, ...VERBS.quit),
  undo: plain(PERFORM, ...VERBS.undo),
  redo: plain(PERFORM, ...VERBS.redo),
  tick(bytes: number[], params: Params) {
    bytes.push(TICK);
    // The clock stops at the largest exact number.
    varint(bytes, Math.min(params.ms as number, Number.MAX_SAFE_INTEGER));
  },
  view: plain(VIEW),
  viewAt: withOptions(VIEW_AT, { lines: u32, elapsed_ms: u64 }),
  moves(bytes: number[], params: Params) {
    const { from } = checkObject("options", params, ["from"]);
    const [tag, type] =
      from == null ? [MOVES, nothing] : typeof from === "string" ? [MOVES_FROM_NAMED, text] : [MOVES_FROM, cell];
    bytes.push(tag);
    type(bytes, "from", from);
  },
  history: plain(HISTORY),
  hint: withOptions(HINT, { bot: or("greedy", bot) }),
  search: withOptions(SEARCH, { bot: or("strong", bot), nodes: optional(u64) }),
  solve: withOptions(SOLVE, { budget: optional(u64) }),
  risks: withOptions(RISKS, { playouts: optional(u32) }),
  save: plain(SAVE),
  preview: withOptions(PREVIEW, { move: text }),
};

export type Method = keyof typeof CALLS;

export function callRequest(id: number, method: Method, params: object): number[] {
  const bytes = [CALL];
  varint(bytes, id);
  CALLS[method](bytes, params as Params);
  return bytes;
}
