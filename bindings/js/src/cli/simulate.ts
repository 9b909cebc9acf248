// `gridrules simulate`.

import { BOTS } from "../bots.js";
import type { Bot, Engine, SimulateOptions, Summary } from "../core.js";
import { messageOf } from "../message.js";
import { encodingOf, parse, seedOf, share, UsageError, wholeNumber } from "./flags.js";
import { type FoundLevel, readAll } from "./levels.js";
import { Table } from "./table.js";
import { complain, note, print } from "./terminal.js";

export const USAGE = `Have bots playtest levels

Usage: gridrules simulate <LEVEL>...

  <LEVEL>...           Level files, .jsonl files with a level a line, folders of them, or names of games
  --bot <BOT>          Who plays: random, casual, greedy or strong; several with commas between [default: greedy]
  --opponent <BOT>     In a two-player game, who plays the second side [default: the same bot]
  --games <GAMES>      Games for each level and bot; with --precision, the most [default: 1000]
  --precision <SHARE>  Play until the win rate is known to within this, either way: 0.02 or 2%
  --overtime <MOVES>   Play a game that ran out of moves on by so many, to see how many it lacked [default: 0]
  --seed <SEED>        The number that the games' seeds are made from [default: 0]
  --max-moves <MOVES>  Stop a game after this many moves, and count it as unfinished [default: 100000]
  --think-ms <MS>      The time that each move costs in a timed game [default: 1000]
  --json               Print a line of JSON for each level and bot
  --encoding <LABEL>   The encoding of files with no byte order mark, such as gbk [default: utf-8]

The command that is built from Rust also plays on every core, and writes reports, tables and saves.`;

const FLAGS = {
  bot: { type: "string", multiple: true },
  opponent: { type: "string" },
  games: { type: "string" },
  precision: { type: "string" },
  overtime: { type: "string" },
  seed: { type: "string" },
  "max-moves": { type: "string" },
  "think-ms": { type: "string" },
  json: { type: "boolean" },
  encoding: { type: "string" },
} as const;

function botOf(name: string): Bot {
  const bot = BOTS.find((bot) => bot === name);
  if (!bot) throw new UsageError(`there is no bot "${name}"; use one of: ${BOTS.join(", ")}`);
  return bot;
}

function playtest(engine: Engine, { level, name, warnings }: FoundLevel, options: SimulateOptions): Summary {
  // Some warnings are about how the level was written, which the checked level no longer shows.
  return { ...engine.simulate(level, options), level: name, warnings };
}

export async function run(engine: Engine, words: string[]): Promise<boolean> {
  const { values, positionals } = parse(words, FLAGS);
  const bots = (values.bot ?? ["greedy"]).flatMap((names) => names.split(",")).map(botOf);
  const options: SimulateOptions = {
    opponent: values.opponent === undefined ? undefined : botOf(values.opponent),
    games: wholeNumber("--games", values.games, 1),
    precision: share("--precision", values.precision),
    overtime: wholeNumber("--overtime", values.overtime, 0),
    seed: seedOf(values.seed),
    max_moves: wholeNumber("--max-moves", values["max-moves"], 1),
    think_ms: wholeNumber("--think-ms", values["think-ms"], 0),
  };
  const { levels, isComplete } = await readAll(engine, positionals, encodingOf(values.encoding));
  const table = new Table(levels.map((found) => found.name));
  let isSuccess = isComplete;
  for (const found of levels) {
    for (const warning of found.warnings) note(`warning: ${found.name}: ${warning}`);
    try {
      for (const bot of bots) {
        const summary = playtest(engine, found, { ...options, bot });
        if (values.json) await print(JSON.stringify(summary));
        else await print(...table.lines(summary));
      }
    } catch (thrown) {
      complain(`${found.name}: ${messageOf(thrown)}`);
      isSuccess = false;
    }
  }
  return isSuccess;
}
