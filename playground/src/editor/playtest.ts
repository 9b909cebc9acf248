// A playtest in a worker.
//
// A call to `simulate` cannot report on its way, so the playtest runs in rounds, each with four times the games of the
// last. That costs a third more, and every round is a whole summary by the engine: the one that the command prints.

import { signal } from "@preact/signals";
import type { Bot, Summary } from "gridrules";
import { Background, messageOf, Stopped } from "../engine/background";
import { pack } from "../replay/link";
import { go } from "../site/route";
import type { LevelText } from "./level";

const GROWTH = 4;
const FEWEST_GAMES = 3;
const REPORT_MS = 100;
/** A level with no limit would otherwise play 100,000 moves a game. */
const MOST_MOVES = 2000;

/** Games that run out of moves go on for so many, to show what a higher limit would give. */
const OVERTIME = 10;

export const termsOf = (level: LevelText, bot: Bot) => ({ level: level.written, bot, seed: 0, max_moves: MOST_MOVES });

export class Playtest {
  /** The last whole round, and the level that it was of. */
  readonly result = signal<{ summary: Summary; level: LevelText } | undefined>(undefined);
  readonly error = signal<string | undefined>(undefined);
  /** From 0 to 1 while it runs. Within a round it is reckoned from the speed of the last one. */
  readonly progress = signal<number | undefined>(undefined);
  readonly showsHeat = signal(true);
  private readonly background = new Background();

  /** Gives the summary of all the games, unless it is stopped. */
  async run(level: LevelText, bot: Bot, games: number): Promise<Summary | undefined> {
    const rounds = [games];
    for (let size = games / GROWTH; size >= FEWEST_GAMES; size /= GROWTH) rounds.unshift(Math.round(size));
    const total = rounds.reduce((sum, size) => sum + size);
    [this.result.value, this.error.value, this.progress.value] = [undefined, undefined, 0];
    let [played, gamesPerMs] = [0, 0];
    try {
      for (const size of rounds) {
        const start = performance.now();
        const estimate = () =>
          (this.progress.value = (played + Math.min(size, (performance.now() - start) * gamesPerMs)) / total);
        const reporter = setInterval(estimate, REPORT_MS);
        const params = { ...termsOf(level, bot), games: size, overtime: OVERTIME };
        const summary = await this.background.call("simulate", params).finally(() => clearInterval(reporter));
        this.result.value = { summary, level };
        played += size;
        gamesPerMs = size / (performance.now() - start + 1);
        this.progress.value = played / total;
      }
      return this.result.peek()?.summary;
    } catch (error) {
      this.report(error);
      return undefined;
    } finally {
      this.progress.value = undefined;
    }
  }

  /** Opens the replay of one of the result's games. */
  async watch(number: number): Promise<void> {
    if (!this.result.value) return;
    const { level, summary } = this.result.value;
    try {
      const save = await this.background.call("simulated_game", { ...termsOf(level, summary.bot), number });
      go(`#/replay/${await pack(save)}?from=editor`);
    } catch (error) {
      this.report(error);
    }
  }

  stop(): void {
    this.background.stop();
  }

  /** Forgets the playtest of another level. */
  clear(): void {
    this.stop();
    this.result.value = undefined;
    this.error.value = undefined;
  }

  private report(error: unknown): void {
    if (!(error instanceof Stopped)) this.error.value = messageOf(error);
  }
}
