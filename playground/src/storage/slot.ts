// One stored value. It notices another tab's writes, and holds in memory what the browser refuses to store.

import { computed, signal } from "@preact/signals";
import { recall, remember, storedNames, watchOtherTabs } from "./local";

const unstored = new Map<string, Slot>();

/** Counts the changes to any slot, from any tab. */
const changes = signal(0);

function countChange(): void {
  changes.value = changes.peek() + 1;
}

export const hasUnstoredWork = computed(() => {
  changes.value;
  return unstored.size > 0;
});

/** A component that calls this is drawn again when any slot changes. */
export function slotNames(): string[] {
  changes.value;
  return [...new Set([...storedNames(), ...unstored.keys()])];
}

export class Slot {
  /** This tab's value. */
  text: string | undefined;
  /** What the storage held when this tab last read or wrote it. */
  private seen: string | undefined;

  static open(name: string): Slot {
    return unstored.get(name) ?? new Slot(name);
  }

  private constructor(readonly name: string) {
    this.seen = recall(name);
    this.text = this.seen;
  }

  /** What the storage holds now. */
  get storedText(): string | undefined {
    return recall(this.name);
  }

  get isChangedElsewhere(): boolean {
    return this.storedText !== this.seen;
  }

  get isStored(): boolean {
    return !unstored.has(this.name);
  }

  /** Takes the stored value in place of this tab's. */
  reload(): void {
    this.seen = this.storedText;
    this.text = this.seen;
    unstored.delete(this.name);
    countChange();
  }

  write(text: string): void {
    this.text = text;
    if (remember(this.name, text)) {
      this.seen = text;
      unstored.delete(this.name);
    } else {
      unstored.set(this.name, this);
    }
    countChange();
  }

  remove(): void {
    remember(this.name, undefined);
    this.reload();
    // The room that it took may be enough for what did not fit.
    for (const slot of [...unstored.values()]) {
      if (slot.text !== undefined && !slot.isChangedElsewhere) slot.write(slot.text);
    }
  }
}

watchOtherTabs(countChange);

addEventListener("beforeunload", (event) => {
  if (unstored.size > 0) event.preventDefault();
});
