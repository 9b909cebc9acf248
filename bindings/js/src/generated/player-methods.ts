// Made by `cargo xtask generate` from the Rust types. Do not edit.

import type * as T from "./types.js";

export abstract class PlayerGameMethods {
  protected abstract send(method: string, params: object): unknown;

  /** Uses a booster, or makes a grant or an edit: exactly one of them. It costs no move. */
  help(options?: T.HelpOptions): T.Update {
    return this.send("help", { ...options }) as T.Update;
  }

  /** A bot's move. It is counted in the save, and does not change the game's luck. */
  hint(options?: T.HintOptions): T.Hint {
    return this.send("hint", { ...options }) as T.Hint;
  }

  /** The moves that were played and not taken back. */
  history(): string[] {
    return this.send("history", {}) as string[];
  }

  /** The legal moves. An ended game has none. */
  moves(options?: T.MovesOptions): string[] {
    return this.send("moves", { ...options }) as string[];
  }

  /** Makes a move. A refused one changes nothing. */
  play(move: string): T.Update {
    return this.send("play", { move }) as T.Update;
  }

  /** What a move would clear in its first wave. It changes nothing, and is no hint. */
  preview(move: string): T.Preview {
    return this.send("preview", { move }) as T.Preview;
  }

  /** Gives up. */
  quit(): T.Update {
    return this.send("quit", {}) as T.Update;
  }

  /** Does again what the last undo took back. */
  redo(): T.Update {
    return this.send("redo", {}) as T.Update;
  }

  /** For each move of link, the share of random games after it that run into a deadlock. It counts as a hint. */
  risks(options?: T.RisksOptions): T.Risk[] {
    return this.send("risks", { ...options }) as T.Risk[];
  }

  /** Lets a bot of a two-player game look for its move. The next call goes on with the same search. It is no hint. */
  search(options?: T.SearchOptions): T.SearchProgress {
    return this.send("search", { ...options }) as T.SearchProgress;
  }

  /** Searches for moves that clear the board. It counts as a hint. */
  solve(options?: T.SolveOptions): T.Solution {
    return this.send("solve", { ...options }) as T.Solution;
  }

  /** Lets time pass. The engine reads no clock, so call this each frame. */
  tick(ms: number): T.Tick {
    return this.send("tick", { ms }) as T.Tick;
  }

  /** Takes back one move, piece of help or quit. In a one-player game it gives back no time. */
  undo(): T.Update {
    return this.send("undo", {}) as T.Update;
  }

  /** All that is needed to draw the game. */
  view(): T.View {
    return this.send("view", {}) as T.View;
  }
}
