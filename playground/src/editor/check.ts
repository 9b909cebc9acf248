// What the engine says of the open level. Its check plays trial games, so a worker makes it.

import { computed, effect, signal } from "@preact/signals";
import type { Cell } from "gridrules";
import { Background, messageOf, Stopped } from "../engine/background";
import { reading } from "./draft";
import type { Reading } from "./reading";

/** A check that is out of date is waited for so long. Starting another worker would take about as much. */
const PATIENCE_MS = 400;
/** As the engine writes a cell. `2,000` is a number. */
const CELL = /(?<![\d,])(0|[1-9]\d{0,2}),(0|[1-9]\d{0,2})(?!\d)/g;

interface Findings {
  of: Reading;
  error?: string;
  warnings: string[];
}

/** Those of the last check that ended, which may be of an earlier text. */
export const lastFindings = signal<Findings | undefined>(undefined);

export const findings = computed((): Findings | undefined => {
  const of = reading.value;
  if (!of.level) return { of, error: of.error, warnings: [] };
  return lastFindings.value?.of === of ? lastFindings.value : undefined;
});

const cellsNamedIn = (message: string) =>
  [...message.matchAll(CELL)].map(([, row, col]): Cell => [Number(row), Number(col)]);

export const cellsAtFault = computed(() => cellsNamedIn(findings.value?.error ?? ""));

export const cellsWarnedOf = computed(() => findings.value?.warnings.flatMap(cellsNamedIn) ?? []);

/** Checks the level after every change, one check at a time, until the function that it returns is called. */
export function keepChecking(): () => void {
  const background = new Background();
  const running = signal<Reading | undefined>(undefined);

  async function check(of: Reading): Promise<void> {
    running.value = of;
    try {
      const { warnings } = await background.call("read_level", { text: of.text, files: of.files });
      lastFindings.value = { of, warnings };
    } catch (error) {
      if (!(error instanceof Stopped)) lastFindings.value = { of, error: messageOf(error), warnings: [] };
    }
    running.value = undefined;
  }

  const stopWatching = effect(() => {
    if (findings.value || running.value === reading.value) return undefined;
    if (!running.value) return void check(reading.value);
    const timer = setTimeout(() => background.stop(), PATIENCE_MS);
    return () => clearTimeout(timer);
  });
  return () => {
    stopWatching();
    background.stop();
  };
}
