import type { ErrorKind } from "./generated/types.js";

/** Why a move or help was refused. Each game's page explains its own, and later releases add some. */
export type RefusalReason =
  | "after_loop"
  | "ambiguous"
  | "backward"
  | "bad_step"
  | "blocked"
  | "blocker"
  | "castling_right"
  | "covered"
  | "different"
  | "double_four"
  | "double_three"
  | "elephant_eye"
  | "empty"
  | "fenced"
  | "fixed"
  | "generals_face"
  | "horse_leg"
  | "in_check"
  | "in_the_air"
  | "leap_blocked"
  | "no_change"
  | "no_claim"
  | "no_cure"
  | "no_effect"
  | "no_kind"
  | "no_limit"
  | "no_match"
  | "no_merge"
  | "no_offer"
  | "no_pass"
  | "no_path"
  | "no_stash"
  | "no_such_piece"
  | "no_swap"
  | "no_tap"
  | "not_given"
  | "not_neighbours"
  | "not_yours"
  | "occupied"
  | "off_board"
  | "offer_stands"
  | "outranked"
  | "outside_window"
  | "overline"
  | "own_den"
  | "own_piece"
  | "palace"
  | "pinned"
  | "promotion"
  | "river"
  | "same_tile"
  | "screen"
  | "stashed"
  | "through_check"
  | "too_late"
  | "too_short"
  | "unreadable"
  | "wall"
  | "water"
  | "waters_edge";

/** A refusal. The call that threw it has changed nothing, unless its `kind` is `internal`. */
export class GridrulesError extends Error {
  override readonly name = "GridrulesError";

  constructor(
    message: string,
    /** What went wrong, for programs. Beside the engine's own kinds: it could not `load`, or has an `internal` fault. */
    readonly kind: ErrorKind | "load" | "internal",
    /** Why a move was refused, as a fixed word such as `no_match`. */
    readonly reason?: RefusalReason,
  ) {
    super(message);
    // Compilers that lower classes for old runtimes lose the prototype, and `instanceof` with it.
    Object.setPrototypeOf(this, GridrulesError.prototype);
  }
}
