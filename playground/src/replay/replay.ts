// Shows a saved game, a deed at a time.

import { signal } from "@preact/signals";
import type { GameEvent, View } from "gridrules";
import { Table } from "../board/table";
import { engine } from "../engine";
import type { Phrase } from "../i18n";
import { markMove } from "../play/remarks";
import { newsOf } from "../play/talk";
import type { CheckedGame } from "./check";
import { deedsOf, Rerun } from "./rerun";

const PAUSE_MS = 380;
const STEERING_PAUSE_MS = 90;

const isSameView = (one: View, other: View) => JSON.stringify(one) === JSON.stringify(other);

export class Replay {
  readonly table: Table;
  readonly length: number;
  readonly done = signal(0);
  readonly playing = signal(false);
  readonly timeLeft = signal<number | null>(null);
  readonly lastEvents = signal<readonly GameEvent[]>([]);
  readonly news = signal<Phrase | undefined>(undefined);
  private rerun: Rerun;
  private timer: number | undefined;

  constructor(private readonly checked: CheckedGame) {
    this.length = deedsOf(checked.save).length;
    this.rerun = new Rerun(engine, checked.save);
    this.table = new Table(checked.save.level, this.rerun.game.view());
    this.seek(0);
  }

  /** Jumps to after so many deeds. Going back deals again, since an undo would not set the clock back. */
  seek(count: number): void {
    this.pause();
    this.lastEvents.value = [];
    if (count >= this.length) {
      this.showEnd();
      return;
    }
    if (count < this.rerun.done || this.rerun.isStuck) {
      this.rerun.game.close();
      this.rerun = new Rerun(engine, this.checked.save);
    }
    this.rerun.runTo(count);
    this.done.value = this.rerun.done;
    this.draw(this.rerun.game.view(), this.rerun.game.history());
  }

  async step(): Promise<void> {
    this.table.skip();
    const events = this.rerun.advance();
    this.table.show(events, this.rerun.game.view());
    this.lastEvents.value = events;
    markMove(this.table.stage, events, this.rerun.game.view());
    const waited = this.rerun.wait();
    const view = this.rerun.game.view();
    this.table.show(waited, view);
    this.done.value = this.rerun.done;
    this.timeLeft.value = view.time_left_ms;
    this.news.value = newsOf(this.rerun.game.history(), view);
    const endsElsewhere = this.rerun.done === this.length && !isSameView(view, this.checked.view);
    if (this.rerun.isStuck || endsElsewhere) this.showEnd();
    await this.table.idle();
  }

  watch(): void {
    if (this.done.value === this.length) this.seek(0);
    this.playing.value = this.length > 0;
    this.proceed();
  }

  pause(): void {
    this.playing.value = false;
    clearTimeout(this.timer);
  }

  close(): void {
    this.pause();
    this.table.skip();
    this.rerun.game.close();
  }

  private proceed(): void {
    clearTimeout(this.timer);
    if (this.done.value === this.length) this.pause();
    if (!this.playing.value) return;
    const pause = this.table.counters.peek().input === "steer" ? STEERING_PAUSE_MS : PAUSE_MS;
    this.timer = window.setTimeout(() => this.step().then(() => this.proceed()), pause);
  }

  /** The end is the position that the engine loaded, whatever a rerun comes to. */
  private showEnd(): void {
    this.done.value = this.length;
    this.draw(this.checked.view, this.checked.history);
  }

  private draw(view: View, history: readonly string[]): void {
    this.table.redraw(view);
    this.news.value = newsOf(history, view);
    this.timeLeft.value = view.time_left_ms;
  }
}
