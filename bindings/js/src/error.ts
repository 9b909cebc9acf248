import type { ErrorKind } from "./generated/types.js";

/** A refusal. The call that threw it has changed nothing, unless its `kind` is `internal`. */
export class GridrulesError extends Error {
  override readonly name = "GridrulesError";

  constructor(
    message: string,
    /** What went wrong, for programs. Beside the engine's own kinds: it could not `load`, or has an `internal` fault. */
    readonly kind: ErrorKind | "load" | "internal",
    /** Why a move was refused, as a fixed word such as `no_match`. */
    readonly reason?: string,
  ) {
    super(message);
    // Compilers that lower classes for old runtimes lose the prototype, and `instanceof` with it.
    Object.setPrototypeOf(this, GridrulesError.prototype);
  }
}
