// A board with its counters. It draws a view once, and from then on follows events alone.

import { signal } from "@preact/signals";
import { type GameEvent, type Level, StepPlayer, type View } from "gridrules";
import { themeOf } from "../art";
import { language } from "../i18n";
import { Animator } from "./animator";
import { buriedElements } from "./buried";
import { Stage } from "./stage";

export type Counters = Omit<View, "board" | "pieces" | "layers" | "fixtures" | "hash" | "fen" | "check" | "elapsed_ms">;

export const uprightPhone = matchMedia("(max-width: 640px) and (orientation: portrait)");

function counted(before: Counters, event: GameEvent): Counters {
  const { type, step, ...fields } = event;
  switch (event.type) {
    case "score":
      return { ...before, score: event.total };
    case "goal":
      return {
        ...before,
        goals: before.goals.map((goal, at) => (at === event.index ? { ...goal, left: event.left } : goal)),
      };
    case "status":
    case "end":
      return { ...before, ...fields };
    case "resume":
      return { ...before, outcome: null };
    case "hand":
      return { ...before, hand: { next: event.next, stash: event.stash, falling: event.falling } };
    default:
      return before;
  }
}

export class Table {
  readonly element = Object.assign(document.createElement("div"), { className: "board-frame" });
  readonly counters;
  readonly busy = signal(false);
  animator: Animator;
  private readonly player = new StepPlayer({ animate: ({ events }) => this.playStep(events) });
  /** Events that are still to be animated. */
  private readonly waiting = new Set<GameEvent>();
  private showing = Promise.resolve();

  constructor(
    private readonly level: Level,
    view: View,
  ) {
    this.counters = signal<Counters>(view);
    this.animator = this.build(view, false);
  }

  get stage(): Stage {
    return this.animator.stage;
  }

  /** Starts again from a view: for a board that is turned round, or a replay that is wound back. */
  redraw(view: View, flipped = false): void {
    this.player.cancel();
    this.skip();
    this.animator = this.build(view, flipped);
    this.counters.value = view;
  }

  /** Plays events after those that are still playing. */
  show(events: GameEvent[]): Promise<void> {
    if (events.length === 0) return this.showing;
    this.busy.value = true;
    for (const event of events) this.waiting.add(event);
    const showing: Promise<void> = this.player.play({ events }).then(() => {
      if (this.showing === showing) this.busy.value = false;
    });
    this.showing = showing;
    return showing;
  }

  idle(): Promise<void> {
    return this.showing;
  }

  /** Hurries through what is left, with no animation. Drawing the view instead would cut off marks and sparks. */
  skip(): void {
    this.waiting.clear();
    this.animator.motion.finish();
  }

  private playStep(events: readonly GameEvent[]): Promise<void> {
    this.animator.motion.isHurried = events.filter((event) => this.waiting.delete(event)).length === 0;
    this.counters.value = events.reduce(counted, this.counters.peek());
    const played = this.animator.play(events);
    this.animator.motion.isHurried = false;
    return played;
  }

  private build(view: View, flipped: boolean): Animator {
    const isWide = (view.board[0]?.length ?? 0) > view.board.length + 1;
    const transposed = view.input === "pair" && !view.gravity && isWide && uprightPhone.matches;
    const stage = new Stage(view, themeOf(this.level, view, language.peek() === "en"), { transposed, flipped });
    for (const element of buriedElements(this.level)) stage.layerOf.set(element, "buried");
    this.element.replaceChildren(stage.element);
    return new Animator(stage);
  }
}
