// Reads a reply, as `reply.rs` writes it.

import { GridrulesError } from "../error.js";
import type { Board, Cell, ErrorKind, Group, Shape } from "../generated/types.js";
import { HALF, SIGN, WALL } from "./abi.js";

/** By the status of a reply, from 1. */
const ERROR_KINDS: ErrorKind[] = ["invalid_board", "limit", "invalid_params"];
/** In the order of Rust's `Shape`. */
const SHAPES: Shape[] = ["horizontal", "vertical", "diagonal", "L", "T", "cross", "square", "other"];

export class Reply {
  /** `words` is all of the module's memory, and the reply starts at word `at`. */
  constructor(
    private readonly words: Int32Array,
    private at: number,
  ) {}

  /** Reads the status, and throws if it is a refusal. */
  check(): void {
    const status = this.small();
    if (status !== 0) throw new GridrulesError(this.text(), ERROR_KINDS[status - 1] as ErrorKind);
  }

  /** An integer that is known to fit in its low half. */
  small(): number {
    this.at += 2;
    return this.words[this.at - 2] as number;
  }

  number(): number {
    const high = this.words[this.at + 1] as number;
    const low = this.small();
    return high === low >> 31 ? low : high * HALF + (low >>> 0);
  }

  list<Item>(read: () => Item): Item[] {
    const items: Item[] = [];
    for (let left = this.small(); left > 0; left--) items.push(read());
    return items;
  }

  text(): string {
    return this.list(() => String.fromCharCode(this.small())).join("");
  }

  private cell(): Cell {
    return [this.small(), this.small()];
  }

  // This and `groups` do without `list`, whose callback would be a large part of the time of `findMatches`.
  cells(): Cell[] {
    const cells = new Array<Cell>(this.small());
    for (let at = 0; at < cells.length; at++) cells[at] = this.cell();
    return cells;
  }

  groups(): Group[] {
    const groups = new Array<Group>(this.small());
    for (let at = 0; at < groups.length; at++) {
      groups[at] = { kind: this.number(), cells: this.cells(), shape: SHAPES[this.small()] as Shape };
    }
    return groups;
  }

  cellsOrNull(): Cell[] | null {
    const cells = this.cells();
    return cells.length === 0 ? null : cells;
  }

  pairs(): [Cell, Cell][] {
    return this.list(() => [this.cell(), this.cell()]);
  }

  private tile(): Board[number][number] {
    if (this.words[this.at + 1] !== SIGN) return this.number();
    return this.small() === WALL ? "#" : "*";
  }

  board(): Board {
    return this.list(() => this.list(() => this.tile()));
  }
}
