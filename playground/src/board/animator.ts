// Turns the events of a step into changes on the stage. It knows no rule, and never looks at a view.

import type { Cell, GameEvent, Waypoint } from "gridrules";
import { kindColour } from "../art/gems";
import { Effects } from "./effects";
import { Motion } from "./motion";
import { type Sprite, type Stage, translation } from "./stage";

type EventOf<Type> = Extract<GameEvent, { type: Type }>;

const FALL_MS = 70;
const LONGEST_FALL_MS = 460;
const BLAST_MS = 110;
const LONGEST_CHAIN_MS = 900;
const MOVE_MS: Partial<Record<string, number>> = { slide: 110, merge: 130, swap: 160, move: 230, shuffle: 480 };
const POP_IN = [{ scale: 0 }, { scale: 1.18, offset: 0.65 }, { scale: 1 }];

/** How the sub-steps and the blasts of one step are spaced. */
interface Pace {
  subStep: number;
  blast: number;
}

function paceOf(events: readonly GameEvent[]): Pace {
  let [subSteps, blasts] = [1, 1];
  for (const event of events) {
    if (event.type === "move" || event.type === "spawn") subSteps = Math.max(subSteps, event.path?.at(-1)?.at ?? 0);
    if (event.type === "fire") blasts = Math.max(blasts, event.order);
  }
  const isDrop = events.some((event) => event.type === "spawn" && event.cause === "place");
  return {
    subStep: Math.min(FALL_MS, (isDrop ? 130 : LONGEST_FALL_MS) / subSteps),
    blast: Math.min(BLAST_MS, LONGEST_CHAIN_MS / blasts),
  };
}

export class Animator {
  readonly motion = new Motion();
  readonly effects: Effects;

  constructor(readonly stage: Stage) {
    this.effects = new Effects(stage, this.motion);
  }

  /** Changes the stage at once, and resolves when the eye has caught up. */
  play(events: readonly GameEvent[]): Promise<void> {
    const pace = paceOf(events);
    // The pieces that form a special fly into it.
    const gathering = new Map<number, Cell>();
    for (const event of events) {
      if (event.type === "spawn") for (const { id } of event.formed_from ?? []) gathering.set(id, event.cell);
    }
    for (const event of events) this.apply(event, pace, gathering);
    return this.motion.settled();
  }

  private apply(event: GameEvent, pace: Pace, gathering: Map<number, Cell>): void {
    const delay = "order" in event ? event.order * pace.blast : 0;
    switch (event.type) {
      case "spawn":
        this.spawn(event, pace);
        break;
      case "move":
        this.move(event, pace);
        break;
      case "remove":
        this.remove(event, delay, event.to ?? gathering.get(event.id));
        break;
      case "change":
        this.change(event, delay);
        break;
      case "layer":
        this.layer(event, delay);
        break;
      case "hand":
        this.hand(event);
        break;
      case "fire":
        this.effects.blast(event.cell, event.cells, delay);
        break;
      case "link":
        this.effects.link(event.path);
        break;
      case "score":
        if (event.cell && event.points > 0) this.effects.points(event.cell, event.points);
        break;
      case "status":
        // The next triple may equal the last one, and then no hand event follows a landing.
        this.stage.falling?.node.removeAttribute("hidden");
        break;
    }
  }

  private spawn({ id, cell, piece, cause, path, formed_from }: EventOf<"spawn">, pace: Pace): void {
    const sprite = this.stage.add(id, cell, piece);
    if (cause === "place") this.stage.falling?.node.setAttribute("hidden", "");
    if (path?.length) {
      this.fall(sprite, path, pace, cause !== "place");
      return;
    }
    const lingers = cause === "clock" || cause === "turn";
    this.motion.run(sprite.picture, POP_IN, { duration: 190, delay: formed_from?.length ? 130 : 0, lingers });
  }

  private move({ id, from, to, cause, path }: EventOf<"move">, pace: Pace): void {
    const sprite = this.stage.sprites.get(id);
    if (!sprite) return;
    this.stage.place(sprite, to);
    if (cause === "fall") {
      this.fall(sprite, path, pace, false);
      return;
    }
    const frames = [from, to].map((cell) => ({ translate: this.at(cell), zIndex: 2 }));
    const duration = MOVE_MS[cause] ?? 240;
    const arrival = path.at(-1)?.jump ? [{ opacity: 0 }, { opacity: 1 }] : frames;
    this.motion.run(sprite.node, arrival, { duration, easing: "ease-in-out" });
  }

  private fall(sprite: Sprite, path: readonly Waypoint[], { subStep }: Pace, entersUnseen: boolean): void {
    const [start, end] = [path[0]?.at ?? 0, path.at(-1)?.at ?? 0];
    if (end <= start) return;
    const frames = path.flatMap(({ cell, at, jump }, index) => {
      const frame = { translate: this.at(cell), offset: (at - start) / (end - start), opacity: 1 };
      const before = path[index - 1];
      if (!jump || !before) return frame;
      const offset = ((before.at + at) / 2 - start) / (end - start);
      return [{ translate: this.at(before.cell), offset, opacity: 0 }, { ...frame, offset, opacity: 0 }, frame];
    });
    const delay = start * subStep;
    this.motion.run(sprite.node, frames, { duration: (end - start) * subStep, delay, easing: "linear" });
    if (entersUnseen) this.motion.run(sprite.picture, [{ opacity: 0 }, { opacity: 1 }], { duration: subStep, delay });
    const squash = [{ transform: "none" }, { transform: "translateY(4%) scale(1.06, 0.9)" }, { transform: "none" }];
    this.motion.run(sprite.picture, squash, { duration: 150, delay: end * subStep, lingers: true });
  }

  private remove({ id, cell, cause }: EventOf<"remove">, delay: number, into: Cell | undefined): void {
    const sprite = this.stage.sprites.get(id);
    if (!sprite) return;
    this.stage.release(id);
    if (into) {
      const flight = [{ translate: this.at(cell) }, { translate: this.at(into) }];
      this.motion.last(sprite.node, flight, { duration: 120, delay, easing: "ease-in-out" });
      return;
    }
    const bursts = cause === "match" || cause === "blast" || cause === "trigger" || cause === "exit";
    const swell = { transform: `scale(${bursts ? 1.22 : 1})`, opacity: 1, offset: 0.4 };
    const frames = [{ transform: "none" }, swell, { transform: "scale(0.1)", opacity: 0 }];
    this.motion.last(sprite.node, frames, { duration: 240, delay, easing: "ease-in" });
    if (bursts)
      this.effects.sparks(cell, sprite.piece.kind > 0 ? kindColour(sprite.piece.kind) : "#ffe9b8", delay + 90);
  }

  private change({ id, piece, cause }: EventOf<"change">, wait: number): void {
    const sprite = this.stage.sprites.get(id);
    if (!sprite) return;
    const timing = { delay: wait, lingers: cause === "merge" };
    this.motion.last(this.stage.dress(sprite, piece), [{ opacity: 1 }, { opacity: 0 }], { ...timing, duration: 80 });
    const swell = [{ opacity: 0 }, { opacity: 1, scale: 1.2, offset: 0.35 }, { opacity: 1 }];
    this.motion.run(sprite.picture, swell, { ...timing, duration: 210 });
  }

  private layer({ type, step, order, ...coat }: EventOf<"layer">, delay: number): void {
    const { old, fresh } = this.stage.coat(coat);
    const duration = coat.layer === "buried" ? 600 : 260;
    if (old) this.motion.last(old, [{ opacity: 1 }, { opacity: 0, transform: "scale(1.25)" }], { duration, delay });
    if (fresh) this.motion.run(fresh, [{ opacity: 0 }, { opacity: 1 }], { duration, delay });
  }

  private hand(hand: EventOf<"hand">): void {
    const before = this.stage.falling;
    this.stage.hold(hand);
    const after = this.stage.falling;
    if (!before || !after || before.node.hidden) return;
    const glide = [before.cell, after.cell].map((cell) => ({ translate: this.at(cell) }));
    this.motion.run(after.node, glide, { duration: 70, lingers: true });
  }

  private at(cell: Cell): string {
    return translation(this.stage.geometry.corner(cell));
  }
}
