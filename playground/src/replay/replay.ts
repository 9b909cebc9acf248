// Plays the record of a save again, a deed at a time.

import { signal } from "@preact/signals";
import type { Game, GameEvent, Save, View } from "gridrules";
import { Table } from "../board/table";
import { engine } from "../engine";
import type { Background } from "../engine/background";
import { markMove } from "../play/remarks";
import { BadLink, unpack } from "./link";

const PAUSE_MS = 380;
const STEERING_PAUSE_MS = 90;
const LONGEST_CHECK_MS = 15_000;

/** A link may come from anyone, so a worker tries it first, and for a limited time. */
export async function check(text: string, background: Background): Promise<{ save: Save; view: View }> {
  const save = await unpack(text);
  if (typeof save !== "object" || save === null) throw new BadLink("damaged");
  const timer = setTimeout(() => background.stop(new BadLink("tooSlow")), LONGEST_CHECK_MS);
  try {
    // With a snapshot, a save of another revision would open unchecked.
    const { view } = await background.call("load", { save: { ...save, snapshot: undefined } });
    return { save: save as Save, view };
  } finally {
    clearTimeout(timer);
    background.stop();
  }
}

export class Replay {
  readonly table: Table;
  readonly deeds;
  readonly done = signal(0);
  readonly playing = signal(false);
  readonly timeLeft = signal<number | null>(null);
  readonly lastEvents = signal<readonly GameEvent[]>([]);
  private game: Game;
  private timer: number | undefined;

  constructor(private readonly save: Save) {
    this.deeds = save.record.filter((entry) => entry.do !== "hint");
    this.game = this.deal();
    this.table = new Table(save.level, this.game.view());
    this.catchUp();
  }

  restart(): void {
    this.pause();
    this.game.close();
    this.game = this.deal();
    this.done.value = 0;
    this.table.redraw(this.game.view());
    this.catchUp();
  }

  step(): Promise<void> {
    this.table.skip();
    const events = this.perform();
    this.table.show(events);
    this.lastEvents.value = events;
    markMove(this.table.stage, events, this.game.view());
    return this.catchUp();
  }

  finish(): void {
    this.pause();
    while (this.done.value < this.deeds.length) {
      this.game.tick(this.wait());
      this.perform();
    }
    this.game.tick(this.wait());
    const view = this.game.view();
    this.table.redraw(view);
    this.timeLeft.value = view.time_left_ms;
  }

  watch(): void {
    if (this.done.value === this.deeds.length) this.restart();
    this.playing.value = this.deeds.length > 0;
    this.proceed();
  }

  pause(): void {
    this.playing.value = false;
    clearTimeout(this.timer);
  }

  close(): void {
    this.pause();
    this.game.close();
  }

  private proceed(): void {
    clearTimeout(this.timer);
    if (this.done.value === this.deeds.length) this.pause();
    if (!this.playing.value) return;
    const pause = this.table.counters.peek().input === "steer" ? STEERING_PAUSE_MS : PAUSE_MS;
    this.timer = window.setTimeout(() => this.step().then(() => this.proceed()), pause);
  }

  private deal(): Game {
    return engine.newGame(this.save.level, { seed: this.save.seed, help: this.save.help });
  }

  /** The time until the next deed, or after the last until the game was saved. */
  private wait(): number {
    return (this.deeds[this.done.value]?.at ?? this.save.elapsed_ms) - this.game.view().elapsed_ms;
  }

  private catchUp(): Promise<void> {
    const { events } = this.game.tick(this.wait());
    this.timeLeft.value = this.game.view().time_left_ms;
    return this.table.show(events);
  }

  private perform(): GameEvent[] {
    const deed = this.deeds[this.done.value];
    if (!deed) return [];
    this.done.value++;
    if (deed.move) return this.game.play(deed.move).events;
    if (deed.help) return this.game.help(deed.help).events;
    return deed.do && deed.do !== "hint" ? this.game[deed.do]().events : [];
  }
}
