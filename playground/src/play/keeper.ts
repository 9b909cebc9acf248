// Stores a game after each change, and never over what another tab has played.

import { signal } from "@preact/signals";
import type { RecordEntry, Save } from "gridrules";
import { type Place, parseGame, storeGame } from "../storage/games";
import { watchOtherTabs } from "../storage/local";
import type { Slot } from "../storage/slot";
import type { Sitting } from "./sitting";

/** Another tab's game is `ahead` if it has all of this tab's moves, and otherwise `different`. */
export type Clash = "ahead" | "different";

/** Two tabs make the same move at different times. */
const withoutTime = (entry: RecordEntry | undefined) => JSON.stringify({ ...entry, at: 0 });

function continues(later: Save, earlier: Save): boolean {
  if (later.seed !== earlier.seed) return false;
  return earlier.record.every((entry, index) => withoutTime(entry) === withoutTime(later.record[index]));
}

export class Keeper {
  /** While there is one, the game is halted and nothing is stored. */
  readonly clash = signal<Clash | undefined>(undefined);
  private readonly listening = new AbortController();
  /** Whether the slot's game was last played in this tab. */
  private isOwner = false;
  private storedClock: number;

  constructor(
    private readonly sitting: Sitting,
    private readonly place: Place,
    readonly slot: Slot,
  ) {
    const { signal } = this.listening;
    this.storedClock = sitting.view.elapsed_ms;
    sitting.onChange = () => this.store();
    watchOtherTabs(() => this.lookForClash(), signal);
    document.addEventListener("visibilitychange", () => document.hidden && this.storeClock(), { signal });
    addEventListener("pagehide", () => this.storeClock(), { signal });
  }

  /** Whether another tab has stored something that writing the slot would lose. */
  lookForClash(): boolean {
    if (!this.slot.isChangedElsewhere) return false;
    this.isOwner = false;
    this.clash.value = this.findClash();
    this.sitting.setHalted(this.clash.value !== undefined);
    if (this.clash.value) return true;
    const hasUnstoredMoves = !this.slot.isStored;
    this.slot.reload();
    if (hasUnstoredMoves) this.store();
    return false;
  }

  /** Settles a clash for this tab's game. */
  overrule(): void {
    this.slot.reload();
    this.clash.value = undefined;
    this.store();
    this.sitting.setHalted(false);
  }

  /** Leaves the slot alone from now on. */
  release(): void {
    this.listening.abort();
    this.sitting.onChange = undefined;
  }

  close(): void {
    if (!this.listening.signal.aborted) this.storeClock();
    this.release();
  }

  private findClash(): Clash | undefined {
    const { storedText } = this.slot;
    if (storedText === undefined) return undefined;
    const theirs = parseGame(storedText)?.save;
    if (!theirs) return "different";
    const ours = this.sitting.game.save();
    const hasUsedTime = this.sitting.isRealTime && theirs.elapsed_ms > ours.elapsed_ms;
    if (continues(ours, theirs) && !hasUsedTime) return undefined;
    return ours.record.length === 0 || continues(theirs, ours) ? "ahead" : "different";
  }

  private store(): void {
    if (this.lookForClash()) return;
    const save = this.sitting.game.save();
    storeGame(this.slot, this.place, save, this.sitting.opponent);
    this.storedClock = save.elapsed_ms;
    this.isOwner = true;
  }

  /** A game with no timer counts time too, but that gives an idle tab no cause to write. */
  private storeClock(): void {
    if (this.lookForClash()) return;
    const hasRun = this.sitting.game.view().elapsed_ms !== this.storedClock;
    if (hasRun && (this.isOwner || this.sitting.isRealTime)) this.store();
  }
}
