// Made by `cargo xtask generate` from the Rust types. Do not edit.

import type * as T from "./types.js";

export abstract class EngineMethods {
  protected abstract send(method: string, params: object): unknown;

  /** Fits a model of players to their attempts and wins. The command, Rust and Python have it, and other hosts do not. */
  calibrate(data: T.Observed[], options?: T.CalibrateOptions): T.Calibration {
    return this.send("calibrate", { ...options, data }) as T.Calibration;
  }

  /** Checks a level without playing it. */
  checkLevel(level: T.LevelInput): T.CheckedLevel {
    return this.send("check_level", { level }) as T.CheckedLevel;
  }

  /** Why a merge game on this board has ended, if it has. */
  endReason(board: T.Rows, options?: T.EndReasonOptions): T.Reason | null {
    return this.send("end_reason", { ...options, board }) as T.Reason | null;
  }

  /** Says which shared file `read_level` needs next for the text of a level's file. */
  findIncludes(text: string, options?: T.FindIncludesOptions): T.Includes {
    return this.send("find_includes", { ...options, text }) as T.Includes;
  }

  /** The cells of a winning line through a cell, if there is one. */
  findLine(board: T.Rows, at: T.Cell | string, options?: T.FindLineOptions): T.Cell[] | null {
    return this.send("find_line", { ...options, board, at }) as T.Cell[] | null;
  }

  /** The ends and corners of the path between two equal tiles, if they link. */
  findLink(board: T.Rows, from: T.Cell | string, to: T.Cell | string, options?: T.FindLinkOptions): T.Cell[] | null {
    return this.send("find_link", { ...options, board, from, to }) as T.Cell[] | null;
  }

  /** Every group on a board, ordered by first cell. */
  findMatches(board: T.Rows, options?: T.FindMatchesOptions): T.Group[] {
    return this.send("find_matches", { ...options, board }) as T.Group[];
  }

  /** Every pair of tiles that links; none in a deadlock. */
  findPairs(board: T.Rows, options?: T.FindPairsOptions): [T.Cell, T.Cell][] {
    return this.send("find_pairs", { ...options, board }) as [T.Cell, T.Cell][];
  }

  /** Neighbours of different kinds whose swap puts either in a group. */
  findSwaps(board: T.Rows, options?: T.FindSwapsOptions): [T.Cell, T.Cell][] {
    return this.send("find_swaps", { ...options, board }) as [T.Cell, T.Cell][];
  }

  /** The cells that renju forbids to Black. */
  forbiddenPoints(board: T.Rows, options?: T.ForbiddenPointsOptions): T.Cell[] {
    return this.send("forbidden_points", { ...options, board }) as T.Cell[];
  }

  /** The games in this build. */
  games(): T.GameInfo[] {
    return this.send("games", {}) as T.GameInfo[];
  }

  /** Makes levels of match3, blast, chain or link to wanted win rates, and checks each on fresh seeds. */
  generate(game: T.GameName, win_rates: number[], options?: T.GenerateOptions): T.GeneratedLevel[] {
    return this.send("generate", { ...options, game, win_rates }) as T.GeneratedLevel[];
  }

  /** Checks and compiles a level for its game's player, and gives the bytes of the pack. */
  pack(level: T.LevelInput): number[] {
    return this.send("pack", { level }) as number[];
  }

  /** Predicts the players' win rate on a level. There is none with two players, or with nothing to win. */
  predict(level: T.LevelInput, players: T.PlayerModel, options?: T.PredictOptions): T.Prediction | null {
    return this.send("predict", { ...options, level, players }) as T.Prediction | null;
  }

  /** Finds the easiest and the hardest seeds of a level. */
  rankSeeds(level: T.LevelInput, options?: T.RankSeedsOptions): T.SeedRanking {
    return this.send("rank_seeds", { ...options, level }) as T.SeedRanking;
  }

  /** Checks a level that is given as the text of its file, which may have comments and trailing commas. */
  readLevel(text: string, options?: T.ReadLevelOptions): T.CheckedLevel {
    return this.send("read_level", { ...options, text }) as T.CheckedLevel;
  }

  /** Rearranges a link board so that it can be cleared, and gives the moves that do it. */
  reshuffle(board: T.Rows, options?: T.ReshuffleOptions): T.Reshuffled {
    return this.send("reshuffle", { ...options, board }) as T.Reshuffled;
  }

  /** Rearranges the pieces of a match-3 board so that nothing matches, and a swap would. */
  reshuffleMatches(board: T.Rows, options?: T.ReshuffleMatchesOptions): T.Board {
    return this.send("reshuffle_matches", { ...options, board }) as T.Board;
  }

  /** Lets a board fall and match until it rests, with no refill. */
  settle(board: T.Rows, options?: T.SettleOptions): T.Settled {
    return this.send("settle", { ...options, board }) as T.Settled;
  }

  /** Has a bot play a level many times. */
  simulate(level: T.LevelInput, options?: T.SimulateOptions): T.Summary {
    return this.send("simulate", { ...options, level }) as T.Summary;
  }

  /** One game of a playtest, played again as a save. */
  simulatedGame(level: T.LevelInput, number: number, options?: T.SimulatedGameOptions): T.Save {
    return this.send("simulated_game", { ...options, level, number }) as T.Save;
  }

  /** Reads the text of a level's file for an editor, cell by cell and with no check, so a level with errors too. */
  sketchLevel(text: string, options?: T.SketchLevelOptions): T.Sketch {
    return this.send("sketch_level", { ...options, text }) as T.Sketch;
  }

  /** Slides and merges the tiles of 2048, and adds no new one. */
  slide(board: T.Rows, direction: T.Direction, options?: T.SlideOptions): T.Slid {
    return this.send("slide", { ...options, board, direction }) as T.Slid;
  }

  /** Proposes the move limit or the time for a wanted win rate, with medal scores, and checks them on fresh seeds. */
  tune(level: T.LevelInput, win_rate: number, options?: T.TuneOptions): T.Tuning {
    return this.send("tune", { ...options, level, win_rate }) as T.Tuning;
  }

  /** Replays a save, and holds it to what the server expects. */
  verify(save: T.Save | T.PlayerSave, options?: T.VerifyOptions): T.Verification {
    return this.send("verify", { ...options, save }) as T.Verification;
  }
}

export abstract class GameMethods {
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

  /** The whole game as plain data. */
  save(): T.Save {
    return this.send("save", {}) as T.Save;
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
