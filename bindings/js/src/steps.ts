import type { GameEvent, Tick, View } from "./generated/types.js";

/** Events that play together. */
export interface Step {
  readonly events: GameEvent[];
  /** Whether the step was skipped or cancelled. From then on its animation must leave the sprites alone. */
  readonly stopped: boolean;
  /** Has `listener` called when the step is skipped or cancelled, before anything is drawn. */
  onStop(listener: () => void): void;
}

/** The host's side of a `StepPlayer`. */
export interface Animator {
  /** Shows one step. The next waits for what this returns. */
  animate(step: Step): unknown;
  /** Shows a view at once: after the last step that leads to it, after a skip, and after an animation has failed. */
  draw?(view: View): void;
}

/** How the playing of some events came to an end. */
export type Playback = "finished" | "skipped" | "cancelled";

interface Job {
  update: Tick;
  resolve(playback: Playback): void;
  reject(thrown: unknown): void;
}

class RunningStep implements Step {
  stopped = false;
  private readonly listeners: (() => void)[] = [];

  constructor(readonly events: GameEvent[]) {}

  onStop(listener: () => void): void {
    if (this.stopped) listener();
    else this.listeners.push(listener);
  }

  stop(): void {
    this.stopped = true;
    for (const listener of this.listeners) listener();
  }
}

function stepsOf(events: GameEvent[]): GameEvent[][] {
  const steps: GameEvent[][] = [];
  let last: GameEvent[] = [];
  for (const event of events) {
    if (last[0]?.step !== event.step) {
      last = [];
      steps.push(last);
    }
    last.push(event);
  }
  return steps;
}

/** Plays the steps of each update in order against the host's own animations. */
export class StepPlayer {
  private jobs: Job[] = [];
  private step: RunningStep | undefined;

  constructor(private readonly animator: Animator) {}

  /** Whether anything is playing or waiting to. */
  get busy(): boolean {
    return this.jobs.length > 0;
  }

  /** Plays what `play`, `tick`, `undo` or `help` returned, after all that came before. It rejects if `animate` does. */
  play(update: Tick): Promise<Playback> {
    if (update.events.length === 0 && !update.view) return Promise.resolve("finished");
    return new Promise((resolve, reject) => {
      if (this.jobs.push({ update, resolve, reject }) === 1) void this.drain(this.jobs);
    });
  }

  /** Stops the running step, drops the others, and draws the latest view. */
  skip(): void {
    const views = this.stop("skipped").map((job) => job.update.view);
    const latest = views.filter((view) => view).pop();
    if (latest) this.animator.draw?.(latest);
  }

  /** Stops the running step, drops the others, and draws nothing: for leaving a scene. */
  cancel(): void {
    this.stop("cancelled");
  }

  private stop(playback: Playback): Job[] {
    const { jobs, step } = this;
    // `drain` keeps the old list, and knows by that that it has been stopped.
    this.jobs = [];
    this.step = undefined;
    for (const job of jobs) job.resolve(playback);
    step?.stop();
    return jobs;
  }

  private async drain(jobs: Job[]): Promise<void> {
    for (let job = jobs[0]; job && jobs === this.jobs; job = jobs[0]) {
      try {
        await this.show(job.update, jobs);
        job.resolve("finished");
      } catch (thrown) {
        job.reject(thrown);
      }
      jobs.shift();
    }
  }

  private async show({ events, view }: Tick, jobs: Job[]): Promise<void> {
    try {
      for (const together of stepsOf(events)) {
        this.step = new RunningStep(together);
        await this.animator.animate(this.step);
        if (jobs !== this.jobs) return;
      }
    } finally {
      if (jobs === this.jobs) {
        this.step = undefined;
        if (view) this.animator.draw?.(view);
      }
    }
  }
}
