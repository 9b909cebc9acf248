// Long work on many levels, in workers. One job runs at a time, and goes on whichever page is shown.

import { signal } from "@preact/signals";
import { note } from "../editor/draft";
import { Background, Stopped } from "../engine/background";
import { remarks } from "./outcome";

export type JobKind = "generate" | "measure" | "tune";

const MOST_WORKERS = 8;

export const job = signal<{ kind: JobKind; done: number; total: number } | undefined>(undefined);

let workers: Background[] = [];

/** What is finished stays. */
export function stopJob(): void {
  for (const worker of workers.splice(0)) worker.stop();
}

/** One core is left to the page. */
const workerCount = (tasks: number) => Math.max(1, Math.min(tasks, navigator.hardwareConcurrency - 1, MOST_WORKERS));

interface Plan<Task> {
  kind: JobKind;
  tasks: Task[];
  /** Returns whether the task has come to what it was to. */
  work(task: Task, worker: Background): Promise<boolean>;
  fail(task: Task, error: unknown): void;
}

export async function runJob<Task>({ kind, tasks, work, fail }: Plan<Task>): Promise<void> {
  if (job.value) return;
  const total = tasks.length;
  const waiting = [...tasks];
  let [done, succeeded] = [0, 0];
  async function serve(worker: Background): Promise<void> {
    for (let task = waiting.shift(); task !== undefined && workers.includes(worker); task = waiting.shift()) {
      try {
        if (await work(task, worker)) succeeded++;
      } catch (error) {
        if (error instanceof Stopped) return;
        fail(task, error);
      }
      job.value = { kind, total, done: ++done };
    }
  }
  job.value = { kind, total, done };
  remarks.value = [];
  note.value = undefined;
  workers = Array.from({ length: workerCount(total) }, () => new Background());
  await Promise.all(workers.map(serve));
  stopJob();
  job.value = undefined;
  note.value = ({ campaign }) => campaign.finished[kind](succeeded, total);
}
