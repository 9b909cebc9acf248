// Builds moves from chosen cells. Whether a move is legal is always for the engine to say.

import { signal } from "@preact/signals";
import type { Cell } from "gridrules";
import { sameCell } from "../board/geometry";
import { cellName, targetOf } from "./notation";
import type { Sitting } from "./sitting";

export class Chooser {
  picked: Cell | undefined;
  /** Moves that differ only in what a pawn becomes. */
  readonly promotions = signal<string[]>([]);

  constructor(private readonly sitting: Sitting) {}

  pick(cell: Cell | undefined): void {
    const { table, view } = this.sitting;
    this.picked = cell;
    this.promotions.value = [];
    table.stage.mark("picked", [cell]);
    // The piece may still be on its way to the cell.
    if (cell) table.idle().then(() => table.stage.mark("picked", [this.picked]));
    const moves = cell && view.input === "move" ? this.movesFrom(cell) : [];
    const targets = new Map(moves.map((move) => [move.slice(0, 4), targetOf(view, move)]));
    table.stage.mark("target", [...targets.values()]);
  }

  /** Picks a cell, or finishes a move with it. */
  choose(cell: Cell): void {
    const { view, table } = this.sitting;
    if (!this.sitting.acceptsInput) return;
    table.skip();
    const from = this.picked;
    const piece = view.pieces.find((piece) => sameCell(piece.cell, cell));
    if (view.input === "tap") this.tap(cell);
    else if (sameCell(from, cell)) this.release(cell);
    else if (view.input === "move" && piece?.side === view.turn) this.pick(cell);
    else if (view.input === "move") from && this.journey(from, cell);
    else if (from && piece) this.pair(from, cell);
    else this.pick(piece?.cell);
  }

  /** Sets off a piece that fires on a tap, and says whether it was one. */
  fire(cell: Cell): boolean {
    const move = cellName(this.sitting.view, cell);
    return this.movesFrom(cell).includes(move) && !this.sitting.play(move);
  }

  private release(cell: Cell): void {
    if (!this.fire(cell)) this.pick(undefined);
  }

  private tap(cell: Cell): void {
    // A move that is not listed is played all the same, to be told why not.
    const move = this.movesFrom(cell)[0] ?? cellName(this.sitting.view, cell);
    if (this.sitting.play(move)) this.sitting.table.animator.effects.shake(cell);
  }

  private pair(from: Cell, to: Cell): void {
    const { view, table, message } = this.sitting;
    const refusal = this.sitting.play(`${cellName(view, from)}-${cellName(view, to)}`);
    if (!refusal) return;
    const isFreshPick = refusal.reason === "not_neighbours" || refusal.reason === "different";
    this.pick(isFreshPick ? to : undefined);
    if (isFreshPick) message.value = undefined;
    else if (refusal.reason === "no_match") table.animator.effects.bounce(from, to);
    else for (const cell of [from, to]) table.animator.effects.shake(cell);
  }

  private journey(from: Cell, to: Cell): void {
    const { view, table } = this.sitting;
    const written = cellName(view, from) + cellName(view, to);
    const ways = this.movesFrom(from).filter((move) => move.startsWith(written));
    if (ways.length > 1) this.promotions.value = ways;
    else if (this.sitting.play(written)) table.animator.effects.shake(from);
  }

  private movesFrom(cell: Cell): string[] {
    return this.sitting.game.moves({ from: cellName(this.sitting.view, cell) });
  }
}
