// A saved game, dealt again and played forward an entry of its record at a time.

import { type Engine, type Game, type GameEvent, GridrulesError, type RecordEntry, type Save } from "gridrules";

/** Hints change nothing, and a migrated save may have entries that only the engine knows. */
const isDeed = ({ move, help, do: verb }: RecordEntry) =>
  !!move || !!help || verb === "undo" || verb === "redo" || verb === "quit";

export const deedsOf = (save: Save) => save.record.filter(isDeed);

export class Rerun {
  readonly game: Game;
  done = 0;
  /** Set once the engine refuses a deed, as it may after an entry that was passed over. */
  isStuck = false;
  private readonly deeds: RecordEntry[];

  constructor(
    engine: Engine,
    private readonly save: Save,
  ) {
    this.deeds = deedsOf(save);
    this.game = engine.newGame(save.level, { seed: save.seed, help: save.help });
  }

  /** Lets the time pass until the next deed, or after the last until the game was saved. */
  wait(): GameEvent[] {
    const until = this.deeds[this.done]?.at ?? this.save.elapsed_ms;
    return this.game.tick(Math.max(0, until - this.game.view().elapsed_ms)).events;
  }

  /** Does the next deed. */
  advance(): GameEvent[] {
    const deed = this.deeds[this.done];
    if (!deed) return [];
    try {
      const events = this.perform(deed);
      this.done++;
      return events;
    } catch (error) {
      if (!(error instanceof GridrulesError)) throw error;
      this.isStuck = true;
      return [];
    }
  }

  /** Goes on until so many deeds are done and the next is due, or until it is stuck. */
  runTo(count: number): void {
    this.wait();
    while (this.done < Math.min(count, this.deeds.length) && !this.isStuck) {
      this.advance();
      this.wait();
    }
  }

  private perform({ move, help, do: verb }: RecordEntry): GameEvent[] {
    if (move) return this.game.play(move).events;
    if (help) return this.game.help(help).events;
    if (verb === "undo") return this.game.undo().events;
    if (verb === "redo") return this.game.redo().events;
    return this.game.quit().events;
  }
}
