// A game in play: its table, its clock and its bots.

import { signal } from "@preact/signals";
import {
  type Bot,
  type Game,
  type GameEvent,
  type Grant,
  GridrulesError,
  type Hint,
  type Level,
  type Update,
  type View,
} from "gridrules";
import { Table } from "../board/table";
import { Background, messageOf, Stopped } from "../engine/background";
import type { Phrase } from "../i18n";
import type { Opponent } from "../storage/games";
import { isRealTime } from "./real-time";
import { adviceOf, markHint, markMove, refusalOf, remarkOn } from "./remarks";
import { newsOf, type Rights, rightsIn } from "./talk";

const TICK_MS = 50;
/** A tab that has been asleep must not come back to a lost game. */
const LONGEST_TICK_MS = 250;
/** Lets the eye follow a bot. */
const BOT_PAUSE_MS = 260;

export class Sitting {
  /** The engine's latest view. The table may still be catching up with it. */
  view: View;
  readonly table: Table;
  readonly isRealTime: boolean;
  readonly message = signal<Phrase | undefined>(undefined);
  /** What is said of a two-player game while there is no message. */
  readonly news = signal<Phrase | undefined>(undefined);
  readonly rights = signal<Rights | undefined>(undefined);
  readonly lastEvents = signal<readonly GameEvent[]>([]);
  readonly timeLeft;
  readonly paused;
  /** Stops the clock, the bots and the player, while the game is another tab's. */
  readonly halted = signal(false);
  readonly thinking = signal(false);
  readonly autoplay = signal(false);
  readonly bot;
  /** The side that the bot plays in a two-player game, or 0. */
  readonly botSide;
  /** Counts the changes that end a half-made move. */
  readonly changes = signal(0);
  /** Called after each change that a stored game must have. */
  onChange: (() => void) | undefined;
  private readonly background = new Background();
  private readonly ticker: number;
  private botTimer: number | undefined;
  private lastTick = performance.now();
  private isClosed = false;
  /** A triple that was taken back may be about to land again, so it hangs until the player moves it. */
  private isFallHeld = false;

  constructor(
    readonly game: Game,
    readonly level: Level,
    opponent?: Opponent,
  ) {
    this.view = game.view();
    this.table = new Table(level, this.view);
    const isDuel = this.view.turn !== undefined;
    this.isRealTime = isRealTime(this.view);
    this.timeLeft = signal(this.view.time_left_ms);
    this.paused = signal(this.isRealTime && !this.view.outcome);
    this.bot = signal<Bot>(opponent?.bot ?? (isDuel ? "skill-3" : "greedy"));
    this.botSide = signal(opponent?.botSide ?? (isDuel ? 2 : 0));
    this.followTalk();
    this.ticker = window.setInterval(() => this.tick(), TICK_MS);
    if (this.botSide.peek() === 1) this.redraw();
    // A stored game may have been left on the bot's turn.
    this.botTimer = window.setTimeout(() => this.wakeBot());
  }

  get acceptsInput(): boolean {
    return this.isRunning && !this.isBotsTurn;
  }

  get opponent(): Opponent {
    return { bot: this.bot.peek(), botSide: this.botSide.peek() };
  }

  /** Returns the engine's refusal, if there is one. */
  play(move: string): GridrulesError | undefined {
    // A swap is played among the pieces that still fall. Any other move hurries them.
    return this.attempt(() => this.game.play(move), this.view.input !== "swap");
  }

  /** Takes back the bot's reply too, and all the steering of a falling piece. */
  undo(): void {
    this.rewind(() => this.game.undo());
  }

  redo(): void {
    this.rewind(() => this.game.redo());
  }

  revive(grant: Grant): void {
    if (!this.attempt(() => this.game.help({ grant }))) this.holdFall();
  }

  async hint(): Promise<void> {
    if (!this.acceptsInput || this.thinking.peek()) return;
    const hint = await this.think(this.view.turn === undefined ? "greedy" : "strong");
    if (hint) {
      markHint(this.table.stage, this.view, hint);
      this.message.value = adviceOf(hint, this.view);
    }
    this.wakeBot();
  }

  toggleAutoplay(): void {
    this.autoplay.value = !this.autoplay.value && !this.view.outcome;
    if (this.autoplay.value) this.setPaused(false);
  }

  setPaused(paused: boolean): void {
    const wasPaused = this.paused.peek();
    this.paused.value = paused && this.isRealTime && !this.view.outcome;
    if (this.paused.peek() && !wasPaused) this.onChange?.();
    this.wakeBot();
  }

  setHalted(halted: boolean): void {
    this.halted.value = halted;
    if (halted) this.paused.value = this.isRealTime && !this.view.outcome;
    this.wakeBot();
  }

  chooseBot(bot: Bot): void {
    this.bot.value = bot;
    this.onChange?.();
  }

  seatBot(side: number): void {
    this.botSide.value = side;
    this.onChange?.();
    this.redraw();
    this.wakeBot();
  }

  redraw(): void {
    this.table.redraw(this.view, this.botSide.peek() === 1);
    this.changes.value++;
  }

  close(): void {
    this.isClosed = true;
    clearInterval(this.ticker);
    clearTimeout(this.botTimer);
    this.background.stop();
    this.table.skip();
    this.game.close();
  }

  private get isRunning(): boolean {
    return !this.isClosed && !this.view.outcome && !this.paused.peek() && !this.halted.peek();
  }

  private get isBotsTurn(): boolean {
    return this.autoplay.peek() || this.view.turn === this.botSide.peek();
  }

  private attempt(act: () => Update, hurries = true): GridrulesError | undefined {
    try {
      const change = act();
      if (hurries) this.table.skip();
      this.show(change);
      this.onChange?.();
      return undefined;
    } catch (error) {
      if (!(error instanceof GridrulesError)) throw error;
      this.message.value = refusalOf(error);
      return error;
    }
  }

  private show({ events, view }: Update): void {
    this.follow(view);
    this.isFallHeld = false;
    this.changes.value++;
    this.lastEvents.value = events;
    this.message.value = remarkOn(events);
    markHint(this.table.stage, view);
    markMove(this.table.stage, events, view);
    this.table.show(events, view);
    this.table.idle().then(() => this.wakeBot());
  }

  private follow(view: View): void {
    this.view = view;
    this.timeLeft.value = view.time_left_ms;
    if (view.outcome) this.autoplay.value = false;
    this.followTalk();
  }

  private followTalk(): void {
    const { game, view } = this;
    if (view.turn === undefined) return;
    const rights = rightsIn(game, view);
    this.rights.value = rights;
    this.news.value = newsOf(game.history(), view, rights?.mayClaim);
  }

  private rewind(step: () => Update): void {
    if (this.halted.peek()) return;
    this.autoplay.value = false;
    const { moves } = this.view;
    const isHalfway = () => (this.view.input === "steer" ? this.view.moves === moves : this.isBotsTurn);
    if (this.attempt(step)) return;
    while (isHalfway() && !this.attempt(step)) {}
    this.message.value = undefined;
    this.holdFall();
  }

  private holdFall(): void {
    if (this.view.input !== "steer" || this.view.outcome) return;
    this.isFallHeld = true;
    this.message.value = ({ play }) => play.fallWaits;
  }

  private tick(): void {
    const now = performance.now();
    const ms = Math.min(Math.floor(now - this.lastTick), LONGEST_TICK_MS);
    this.lastTick = now - ((now - this.lastTick) % 1);
    // The clock waits for a bot, and a falling piece for the waves of the last one.
    const isWaiting = this.thinking.peek() || (this.view.input === "steer" && this.table.busy.peek());
    if (isWaiting || this.isFallHeld || !this.isRunning || document.hidden) return;
    const { events, view } = this.game.tick(ms);
    if (view) {
      const hasLanded = view.moves !== this.view.moves;
      if (hasLanded) markHint(this.table.stage, view);
      this.follow(view);
      this.table.show(events, view);
      if (hasLanded || view.outcome) this.onChange?.();
    } else if (this.timeLeft.value !== null) {
      this.timeLeft.value -= ms;
    }
  }

  /** `undefined` if the game has moved on in the meantime. */
  private async think(bot: Bot): Promise<Hint | undefined> {
    const asked = this.view;
    this.thinking.value = true;
    try {
      const hint = await this.background.suggest(this.game.save(), bot);
      return this.view === asked ? hint : undefined;
    } catch (error) {
      if (error instanceof Stopped) return undefined;
      // Asking again would fail again, so the player takes over.
      [this.autoplay.value, this.botSide.value] = [false, 0];
      this.message.value = () => messageOf(error);
      return undefined;
    } finally {
      this.thinking.value = false;
    }
  }

  private wakeBot(): void {
    clearTimeout(this.botTimer);
    if (!this.isRunning) return;
    if (this.isBotsTurn) {
      this.botTimer = window.setTimeout(() => this.moveBot(), BOT_PAUSE_MS);
    } else if (this.view.game === "gomoku" && this.game.moves().join() === "pass") {
      this.play("pass");
      this.message.value = ({ play }) => play.passed;
    }
  }

  private async moveBot(): Promise<void> {
    await this.table.idle();
    const mayMove = () => this.isBotsTurn && this.isRunning;
    if (this.thinking.peek() || !mayMove()) return;
    const hint = await this.think(this.bot.peek());
    if (hint && mayMove()) this.play(hint.move);
    else this.wakeBot();
  }
}
