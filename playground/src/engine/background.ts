// Calls to an engine in a worker.

import type { Bot, Calls, Hint, Save } from "gridrules";
import { words } from "../i18n";

export interface Question {
  id: number;
  method: string;
  params: object;
}

export interface Answer {
  id: number;
  result?: unknown;
  error?: string;
  /** Set if the engine could not be loaded. */
  hasNoEngine?: boolean;
}

/** What a call throws when `stop` has ended it. */
export class Stopped extends Error {}

/** What a call throws when the worker or its engine could not be loaded. That is no fault of what was asked. */
export class NoWorker extends Error {}

export function messageOf(error: unknown): string {
  if (error instanceof NoWorker) return words().site.noWorker;
  return error instanceof Error ? error.message : String(error);
}

export class Background {
  private worker: Worker | undefined;
  private calls = 0;
  private readonly waiting = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();

  /** The parameters may be anything that a user has written: the engine checks them. */
  call<Method extends keyof Calls>(method: Method, params: object): Promise<Calls[Method]["result"]> {
    const id = ++this.calls;
    this.worker ??= this.start();
    this.worker.postMessage({ id, method, params } satisfies Question);
    return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
  }

  /** What a bot would play in a saved game. */
  async suggest(save: Save, bot: Bot): Promise<Hint> {
    const { id } = await this.call("load", { save });
    try {
      return await this.call("hint", { id, bot });
    } finally {
      if (this.worker) await this.call("close", { id });
    }
  }

  /** A call cannot be interrupted, so this ends the worker. The next call starts another. */
  stop(reason: Error = new Stopped()): void {
    this.worker?.terminate();
    this.worker = undefined;
    for (const { reject } of this.waiting.values()) reject(reason);
    this.waiting.clear();
  }

  private start(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data: { id, result, error, hasNoEngine } }: MessageEvent<Answer>) => {
      if (hasNoEngine) return this.stop(new NoWorker());
      const caller = this.waiting.get(id);
      this.waiting.delete(id);
      if (error === undefined) caller?.resolve(result);
      else caller?.reject(new Error(error));
    });
    worker.addEventListener("error", () => this.stop(new NoWorker()));
    return worker;
  }
}
