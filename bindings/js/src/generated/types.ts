// Made by `cargo xtask generate` from the Rust types. Do not edit.

/** A level, or a game's name. A level that is imported from JSON has any string as its `game`; the engine checks it. */
export type LevelInput = Level | GameName | { readonly game: string };

/** Rows from the top, each a list of cells or a string of cells separated by spaces. */
export type Rows = readonly (string | ArrayLike<Word>)[];

/** What `verify` found. A save that is `valid` or `consistent` has its `view`. */
export type Verification = VerificationKeys &
  ({ verdict: "valid" | "consistent"; view: View } | { verdict: Exclude<Verdict, "valid" | "consistent"> });

/** How near predicted win rates came to the observed ones. */
export interface Accuracy {
  /** The mean absolute error: 0.03 is 3 points. */
  error: number;
  /** Spearman's correlation, which is 1 if the levels are in the right order. There is none if all rank alike. */
  rank_correlation: number | null;
}

/** Something that an element does. The parts happen in the order blast, become, drop. */
export interface ActionSpec {
  /** What takes its cell. */
  become?: Word | null;
  /** It explodes. */
  blast?: Effect | null;
  /** How many it drops. */
  count?: number;
  /** What it puts on ordinary pieces, chosen at random. */
  drop?: Word | null;
  /** In `every`: the number of moves. */
  moves?: number | null;
  /** Whether it drops only on its neighbours. */
  near?: boolean;
  /** In `every`: it takes damage only during that move. */
  open?: boolean;
}

export type Area =
  /** A square; on hex, rings of neighbours. */
  | "square"
  /** A diamond; on hex, rings of neighbours. */
  | "diamond"
  /** Rows and columns; on hex, all three axes. */
  | "cross"
  /** Parallel lines, the way that the line special points. */
  | "lines";

/** Pieces that arrive on random empty cells. */
export interface Arrivals {
  count?: number;
  every_ms?: number;
}

export type BlastLevel =
  /** A level of tap-to-blast. */
  | { game: "blast"; $schema?: string; board?: Rows | null; buried?: BuriedSpec[]; cols?: number | null; conveyors?: Cell[][]; counters?: Record<string, number | CounterSpec>; cover?: Rows | null; currents?: Rows | null; edges?: Record<string, string[]>; elements?: Record<string, ElementSpec>; empty?: number; end?: End; exits?: Cell[] | null; first_moves?: string[]; goals?: GoalSpec[]; gravity?: Direction; grid?: Grid; ground?: Rows | null; groups?: Record<string, Cell[] | GroupSpec>; include?: string | Record<string, unknown> | (string | Record<string, unknown>)[]; kinds?: number; legend?: Record<string, Word>; makes?: RecipeSpec[]; medals?: Medals; meta?: unknown; min?: number; name?: string; portals?: PortalSpec[]; preset?: "refill" | "boosters"; reshuffles?: number | null; rows?: number | null; rules?: RuleSpec[]; scoring?: Scoring; shapes?: Record<string, Rows>; spawners?: SpawnerSpec[]; specials?: Specials; stages?: StageSpec[]; top_spawners?: boolean; weights?: number[] | null; window?: number | WindowSpec | null }
  /** A level of SameGame. */
  | { game: "blast"; preset: "samegame"; $schema?: string; board?: Rows | null; bonus?: number; cols?: number | null; empty?: number; end?: End; kinds?: number; medals?: Medals; meta?: unknown; name?: string; rows?: number | null };

/** Rows from the top. A cell is a kind, 0 if it is empty, `#` for a wall or `*` for a wild piece. */
export type Board = (number | "#" | "*")[][];

/** A level's board as it is written. What cannot be read is left out. */
export interface BoardSketch {
  /** Its rows, of all stages together. */
  rows: number;
  /** Its columns. */
  cols: number;
  /** The cells that are no part of it, gaps too. */
  walls: Cell[];
  /** The pieces, in reading order. */
  pieces: SketchedPiece[];
  /** What lies under, over and between the pieces, with all that a view would hide. */
  layers: Coating[];
  /** The fixtures that the level writes. The default spawners and exits are not among them. */
  fixtures: Fixture[];
  /** The cells for which a grid has a word that does not belong there. */
  unreadable: Cell[];
  /** Each grid that the level has or could have. */
  grids: WrittenGrid[];
  /** Everything else in the level that names cells. */
  parts: WrittenPart[];
  /** What can be put on this board. */
  palette: PaletteWord[];
  /** The rows that are in play at the start, if not all are. */
  window?: BoardWindow;
}

/** The rows of a board that are in play. All else stands still. */
export interface BoardWindow {
  /** The first of them. */
  top: number;
  /** How many. */
  rows: number;
}

/** A tool that the player uses. */
export type Booster =
  /** Hits one cell, as a blast would. */
  | { hammer: Cell }
  /** Swaps two neighbours, whether or not they match. */
  | { free_swap: [Cell, Cell] }
  /** Rearranges the board. */
  | "shuffle"
  /** Turns an ordinary piece into a special, before the first move. */
  | { place: { special: Special; cell?: Cell | null } };

/** A way of choosing moves. */
export type Bot =
  /** Any legal move, each as likely as the next; in chain, a short random path. */
  | "random"
  /** The best of the moves that it notices, which are mostly the big, the near and the obvious ones. */
  | "casual"
  /** The move that does most for the level's goals, or for its score, looking one move ahead. */
  | "greedy"
  /** The best move of a search, which differs by game. It needs the feature `search`. */
  | "strong"
  /** The lowest of ten grades for two-player games: a beginner. The grades need the feature `search`. */
  | "skill-1"
  /** Grade 2 of 10, for two-player games. */
  | "skill-2"
  /** Grade 3 of 10, for two-player games. */
  | "skill-3"
  /** Grade 4 of 10, for two-player games. */
  | "skill-4"
  /** Grade 5 of 10, for two-player games. */
  | "skill-5"
  /** Grade 6 of 10, for two-player games. */
  | "skill-6"
  /** Grade 7 of 10, for two-player games. */
  | "skill-7"
  /** Grade 8 of 10, for two-player games. */
  | "skill-8"
  /** Grade 9 of 10, for two-player games. */
  | "skill-9"
  /** The highest grade for two-player games. */
  | "skill-10";

/** An item under the ground, collected when no ground is left on its cells. */
export interface BuriedSpec {
  /** Its top left cell. */
  cell: Cell;
  /** Its rows and columns. */
  size: [number, number];
  /** An element of the layer `buried`; `treasure` by default. */
  element?: string | null;
}

/** What `calibrate` may be given. */
export interface CalibrateOptions {
  /** Games for each level and each of eight bots; 400 by default. */
  games?: number;
  /** The moves after which a game is counted as unfinished; 100,000 by default. */
  max_moves?: number;
  /** Where the luck comes from; 0 by default. */
  seed?: Seed;
  /** The time that each move costs on the game's clock; a second by default. */
  think_ms?: number;
  /** How many threads play. The result does not depend on it; WebAssembly has one. */
  threads?: number;
}

/** A model of players, and how good it is. Each level was predicted by a fit that had not seen it. */
export interface Calibration {
  /** The model, fitted on all the levels. */
  players: PlayerModel;
  /** How near its predictions came. */
  model: Accuracy;
  /** The same for taking `casual`'s win rate as the players'. */
  casual: Accuracy;
  /** The same for taking the average of the other levels. */
  average: Accuracy;
  /** The error that a perfect prediction would show, from the luck in the observed attempts. */
  luck: number;
  /** The share of the levels whose observed rate lay in the 95% interval, once that luck is allowed for. */
  coverage: number;
  /** What the model goes by, the strongest first. */
  effects: FeatureEffect[];
  /** The levels that were fitted, the one with the largest miss first. */
  levels: FittedLevel[];
  /** What was left out, and what speaks against the model. */
  warnings: string[];
}

/** Why something happened. */
export type Cause =
  /** The player's swap. */
  | "swap"
  /** The player put a piece on the board, or a falling one landed. */
  | "place"
  /** The player moved a piece, or promoted it. */
  | "move"
  /** The piece was taken. */
  | "capture"
  /** Pieces slid to one side. */
  | "slide"
  /** Equal pieces became one. */
  | "merge"
  /** Time passed. */
  | "clock"
  /** The player set a special off, by a tap or a swap. */
  | "trigger"
  /** A group on the cell, or beside it. */
  | "match"
  /** A special or an exploding element. */
  | "blast"
  /** Gravity. */
  | "fall"
  /** A conveyor. */
  | "conveyor"
  /** It reached an exit. */
  | "exit"
  /** The passing of a move: a countdown, an element that opens or shuts, or the new tile of 2048. */
  | "turn"
  /** An element spread, or dropped something. */
  | "element"
  /** The board had no move. */
  | "no_moves"
  /** The cascade reached its cap. */
  | "max_waves"
  /** A rearrangement. */
  | "shuffle"
  /** Moves left at a win. */
  | "bonus"
  /** A booster, grant or edit. */
  | "help"
  /** An undo. */
  | "undo"
  /** A redo. */
  | "redo"
  /** The sum of more events than a host could animate. */
  | "skipped"
  /** One of the level's rules. */
  | "rule";

/** A place on a board, counted from 0 at the top left. JSON writes it as `[row, col]`. */
export type Cell = [number, number];

/** A level of chain. */
export interface ChainLevel {
  game: "chain";
  $schema?: string;
  /** The pieces: ? dealt, 3 a kind, . empty, # wall, _ a wall that pieces fall through, * wild, 3+row, crate:2. */
  board?: Rows | null;
  /** Items under the ground. */
  buried?: BuriedSpec[];
  /** Columns, if there is no `board`. 9 by default. */
  cols?: number | null;
  /** Belts, each a list of cells. After every move a piece goes to the next cell, and from the last to the first. */
  conveyors?: Cell[][];
  /** Numbers that the rules keep. The view shows those whose name does not start with _. */
  counters?: Record<string, number | CounterSpec>;
  /** What lies over the pieces, such as chain. */
  cover?: Rows | null;
  /** Where each cell's piece falls: v, ^, < or >, or . for the level's gravity. */
  currents?: Rows | null;
  /** Whether a chain may go along diagonals, on a square grid. */
  diagonals?: boolean;
  /** Elements between cells, such as {"fence:2": ["3,4-3,5"]}. */
  edges?: Record<string, string[]>;
  /** New elements, and changes to the built-in ones. */
  elements?: Record<string, ElementSpec>;
  /** The number that stands for an empty cell of the board. Give -1 if 0 is a kind. */
  empty?: number;
  /** The limits. Without this key the player has 30 moves. */
  end?: End;
  /** Where ingredients leave. By default, the lowest cell of every lane. */
  exits?: Cell[] | null;
  /** The moves that the player has to start with. */
  first_moves?: string[];
  /** What wins the level: all of these. */
  goals?: GoalSpec[];
  /** Where pieces fall. */
  gravity?: Direction;
  grid?: Grid;
  /** What lies under the pieces, such as jelly:2. */
  ground?: Rows | null;
  /** Cells with a name, which may have counters and rules of their own. */
  groups?: Record<string, Cell[] | GroupSpec>;
  /** Shared files of elements and rules: paths from this file, or the shared objects themselves. */
  include?: string | Record<string, unknown> | (string | Record<string, unknown>)[];
  /** How many kinds are dealt and refilled, from 2 to 255. */
  kinds?: number;
  /** Short names for the grids, such as {"c": "crate:2"}. */
  legend?: Record<string, Word>;
  /** What groups leave. The first that fits counts, and comes before the preset's specials. */
  makes?: RecipeSpec[];
  medals?: Medals;
  /** Your own JSON. It is kept, and is no part of the rules. */
  meta?: unknown;
  /** The fewest pieces in a chain, from 2 to 12. 2 by default. */
  min?: number;
  /** The level's name, for people. */
  name?: string;
  portals?: PortalSpec[];
  /** How many dead boards are mended by a reshuffle. No limit by default. */
  reshuffles?: number | null;
  /** Rows, if there is no `board`. 9 by default. */
  rows?: number | null;
  /** The level's own rules. */
  rules?: RuleSpec[];
  scoring?: Scoring;
  /** Shapes for `makes` and for areas in rules: x a cell, o the centre, . none. */
  shapes?: Record<string, Rows>;
  /** Cells where chosen pieces enter. */
  spawners?: SpawnerSpec[];
  /** Changes to the preset. */
  specials?: Specials;
  /** Boards that are played one after the other. */
  stages?: StageSpec[];
  /** Whether ordinary pieces enter at the top of every lane. */
  top_spawners?: boolean;
  /** How likely each kind is, starting with kind 1. Equal by default. */
  weights?: number[] | null;
  /** The rows that are in play, on a board that scrolls. */
  window?: number | WindowSpec | null;
}

/** One edit to a level. */
export interface Change {
  /** Keys and indexes into the level as it was given. An object on the way may have to be added. */
  path: (string | number)[];
  /** What the level has there; null if it has nothing. */
  from: unknown;
  /** What it is to have. */
  to: unknown;
  /** The same in words. */
  says: string;
}

/** A level that can be played. */
export interface CheckedLevel {
  /** The level, with its preset and every default written out. */
  level: Level;
  /** What is allowed, but probably not meant. */
  warnings: string[];
}

/** A level of chess. */
export interface ChessLevel {
  game: "chess";
  $schema?: string;
  /** Whether repetition, the 50-move rule and insufficient material end the game. */
  draws?: boolean;
  /** The number that stands for an empty cell of the board. Give -1 if 0 is a kind. */
  empty?: number;
  /** The limits: `time_ms` for each side, and `moves` of both together. There are none by default. */
  end?: End;
  /** The position. The fields after the pieces may be left out. */
  fen?: string;
  /** Time that a side gains with each of its moves. */
  increment_ms?: number;
  /** Your own JSON. It is kept, and is no part of the rules. */
  meta?: unknown;
  /** The level's name, for people. */
  name?: string;
  /** Whether the side that waits may claim, offer, answer and resign, as in `resign 2`. A server must then check that a client names only its own side. */
  out_of_turn?: boolean;
  /** Whether a third occurrence or the move count ends the game at once, as by default, or allows the move `claim`. */
  repetition?: Repetition;
}

/** Something under or over the pieces. It has no id, because it is known by its cell and layer. */
export interface Coating {
  /** Never `Layer::Piece`. */
  layer: Layer;
  /** Its cell; for a buried item, the top left one. */
  cell: Cell;
  /** The name of its element, such as `jelly`. */
  element: string;
  /** How many hits remove it. In an event, 0 says that it is gone. */
  hp: number;
  /** Whether it is shut, and takes no damage in the next move. */
  closed?: boolean;
  /** The counters of its element. */
  counters?: Counter[];
  /** The rows and columns of a buried item. */
  size?: [number, number];
}

/** A level of Columns. */
export interface ColumnsLevel {
  game: "columns";
  $schema?: string;
  /** What the well starts with: 3 a kind, ? dealt, . empty. */
  board?: Rows | null;
  /** Columns of the well, if there is no `board`. 6 by default. */
  cols?: number | null;
  /** Whether runs along diagonals match. */
  diagonals?: boolean;
  /** The number that stands for an empty cell of the board. Give -1 if 0 is a kind. */
  empty?: number;
  /** The limits. There are none by default. */
  end?: End;
  /** The column where a triple enters. By default the middle one, or the left of the middle two. */
  entry?: number | null;
  /** The shortest interval. */
  fastest_ms?: number;
  /** The time that a fall of one row takes at level 1. */
  interval_ms?: number;
  /** How many kinds are dealt, from 2 to 250. */
  kinds?: number;
  /** Cleared pieces from one level to the next. */
  level_pieces?: number;
  /** One triple in this many is magic; 0 for none. */
  magic?: number;
  medals?: Medals;
  /** Your own JSON. It is kept, and is no part of the rules. */
  meta?: unknown;
  /** The level's name, for people. */
  name?: string;
  /** Points for a piece, which are multiplied by the wave and by the level. */
  points?: number;
  /** The first triples, each from top to bottom; [0, 0, 0] is a magic one. */
  queue?: [number, number, number][];
  /** Rows of the well, if there is no `board`. 13 by default. */
  rows?: number | null;
  /** Each level's interval as a percentage of the last one's. */
  speedup?: number;
}

/** A number that a level's rules keep: for the game, for a group of cells, or on an element. */
export interface Counter {
  /** Its name. That of a group's counter is `group.name`. */
  name: string;
  /** Where it stands. */
  value: number;
  /** The most that it holds, if the level says. */
  max?: number;
}

/** A whole number from 0 that rules keep. */
export interface CounterSpec {
  /** The most that it holds. */
  max?: number | null;
  start?: number;
}

/** A cover that travels with its piece. */
export interface Cover {
  /** The name of its element. */
  element: string;
  /** How many hits remove it. */
  hp: number;
  /** The counters of its element. */
  counters?: Counter[];
}

/** How hard a link deal is to clear without a reshuffle. Every deal can be cleared. */
export type Difficulty =
  /** Many pairs are open at once, and most orders work. */
  | "easy"
  /** Each pair tends to open the next. */
  | "normal"
  /** Few pairs are open, and of many such deals it is one where random play keeps losing. */
  | "hard";

/** One of the four sides of a board. */
export type Direction =
  /** Toward the last row. */
  | "down"
  /** Toward row 0. */
  | "up"
  /** Toward column 0. */
  | "left"
  /** Toward the last column. */
  | "right";

/** Sets cells, then hits cells, then lets the board resolve. */
export interface Edit {
  /** Cells to hit once, as a blast would. */
  hit?: Cell[];
  /** What to put where. */
  set?: Placement[];
}

/** The cells that a blast reaches. */
export interface Effect {
  area?: Area;
  /** How many cells or lines across. */
  size?: number;
  /** How often it goes off, with a fall between. */
  times?: number;
}

/** Where an element lies. */
export type ElementLayer =
  /** Under the ground. */
  | "buried"
  /** Under the piece. */
  | "ground"
  /** In the place of a piece. */
  | "piece"
  /** Over the piece. */
  | "cover"
  /** Between two cells. */
  | "edge";

/** An element. With no `layer` it starts from the element that it is `like`, or from the built-in one of its name. */
export interface ElementSpec {
  /** Whether hits only set its rules off, and take none of its hit points. */
  armoured?: boolean;
  /** Moves until a piece loses the level, where a grid does not say. */
  countdown?: number | null;
  /** Numbers that each of them keeps. */
  counters?: Record<string, number | CounterSpec>;
  /** What it does every so many moves. */
  every?: ActionSpec | null;
  /** Whether a piece is collected when it rests on an exit. */
  exits?: boolean;
  /** Whether a piece falls, or a cover travels with its piece. */
  falls?: boolean;
  /** Whether a cover hides its piece. */
  hides?: boolean;
  /** What damages it. With nothing, it cannot be destroyed. */
  hit_by?: HitBy[];
  /** If given, only matches of these kinds damage it. */
  hit_kinds?: number[];
  /** How many hits destroy it, where a grid does not say. */
  hp?: number;
  layer?: ElementLayer;
  /** The element to copy before the other keys apply. */
  like?: string | null;
  /** For a piece: it has a kind and matches. For a cover: the piece under it matches. */
  matches?: boolean;
  /** What it does when it is destroyed. */
  on_destroy?: ActionSpec | null;
  /** Points for each hit, or for collecting it. */
  points?: number;
  /** The rules that each of them follows. */
  rules?: RuleSpec[];
  /** The rows and columns of a piece that neither falls nor swaps. */
  size?: [number, number];
  /** Makes a piece arrive with the refill. */
  spawn?: SpawnRule | null;
  /** Ground spreads with the matches and blasts that touch it. A piece or cover takes a neighbour after each move that destroyed none of it. */
  spreads?: boolean;
  /** Whether the beam of a line special ends at it. */
  stops_beams?: boolean;
  /** Whether a piece can be swapped, or the piece under a cover that falls. */
  swaps?: boolean;
  /** The cells that it may be swapped onto with no match, such as "exits" or "pieces". */
  swaps_freely?: string | null;
  /** Further names by which rules know it, and others with it. */
  tags?: string[];
}

/** When the game ends. A limit that is left out is off. */
export interface End {
  /** In merge: the percentage of empty cells at or below which a board with no equal neighbours has ended. */
  crowded?: number | null;
  /** How many moves the player has. */
  moves?: number | null;
  /** The score that wins at once. */
  score?: number | null;
  /** How many milliseconds the player has. */
  time_ms?: number | null;
}

/** What `end_reason` may be given. */
export interface EndReasonOptions {
  /** The time so far. */
  elapsed_ms?: number;
  /** The number that stands for an empty cell. Give -1 if 0 is a kind. */
  empty?: number;
  /** The limits: `time_ms`, `score` and `crowded`. */
  end?: End;
  /** Whether the player has given up. */
  quit?: boolean;
  /** The score so far. */
  score?: number;
}

/** What went wrong, for programs. JSON spells these in `snake_case`. */
export type ErrorKind =
  /** Text that is not JSON, or bytes that are not text. */
  | "parse"
  /** A JSON message that is not a JSON-RPC request. */
  | "invalid_request"
  /** A call that does not exist. */
  | "unknown_method"
  /** An argument that is missing, unknown or out of range. */
  | "invalid_params"
  /** A board that cannot be read. */
  | "invalid_board"
  /** A level that cannot be read or dealt. */
  | "invalid_level"
  /** A save that is damaged or was edited. */
  | "invalid_save"
  /** A game id that is not open. */
  | "unknown_id"
  /** A move or a piece of help that the rules refuse; see `Error::reason`. */
  | "illegal_move"
  /** The game has ended. */
  | "game_over"
  /** There is nothing to take back. */
  | "nothing_to_undo"
  /** Nothing was taken back. */
  | "nothing_to_redo"
  /** The game does not offer this. */
  | "unsupported"
  /** Input past one of the documented limits. */
  | "limit";

/** Games by their numbers from 0, with which each can be played again and saved. */
export interface Examples {
  /** The first that was won. */
  win: number | null;
  /** The first that was lost. */
  loss: number | null;
  /** The one with the highest score. */
  best: number | null;
  /** The one with the lowest score. */
  worst: number | null;
}

/** What a server holds a save to. */
export interface Expect {
  /** The most of each kind of help. Hints are free unless named. Without it, undos are free too. */
  allow?: Usage;
  /** The level that was to be played. */
  level?: LevelInput;
  /** The least time on the game's clock before each move. */
  min_move_ms?: number;
  /** The seed that the server issued. */
  seed?: Seed;
}

/** A column of pieces on its way down. */
export interface Falling {
  /** The cell of its top piece. Above the board the row is negative. */
  cell: Cell;
  /** From top to bottom. */
  pieces: Piece[];
}

export type Family =
  /** Made by a line of 4. */
  | "line"
  /** Made by an L, a T or a cross. */
  | "blast"
  /** Made by a line of 5. */
  | "rainbow"
  /** Made by a 2×2 block, which then counts as a match. */
  | "seeker";

/** What one feature of a level does to the prediction. */
export interface FeatureEffect {
  /** The feature's name in the model. */
  name: string;
  /** The same in words. */
  about: string;
  /** What the average level's win rate gains when the feature alone is one standard deviation higher. */
  gain: number;
  /** The 95% interval of that gain. */
  gain_ci: [number, number];
}

/** What `find_includes` may be given. */
export interface FindIncludesOptions {
  /** The text of each shared file, by its path from the level's folder. */
  files?: Record<string, string>;
}

/** What `find_line` may be given. */
export interface FindLineOptions {
  /** The number that stands for an empty cell. Give -1 if 0 is a kind. */
  empty?: number;
  /** Whether a longer line fails to count. */
  exact?: boolean;
  /** How many pieces make a line; 5 by default. */
  length?: number;
}

/** What `find_link` may be given. */
export interface FindLinkOptions {
  /** The number that stands for an empty cell. Give -1 if 0 is a kind. */
  empty?: number;
  /** Whether a path may use the ring round the board, as it may by default. */
  outside?: boolean;
  /** The most turns in a path; 2 by default. */
  turns?: number;
}

/** What `find_matches` may be given. */
export interface FindMatchesOptions {
  /** Whether runs along diagonals count. */
  diagonals?: boolean;
  /** The number that stands for an empty cell. Give -1 if 0 is a kind. */
  empty?: number;
  /** The shape of the cells; square by default. */
  grid?: Grid;
  /** The fewest pieces that match; 3 by default. */
  min?: number;
  /** Straight runs, which is the default, or connected groups. */
  mode?: Mode;
}

/** What `find_pairs` may be given. */
export interface FindPairsOptions {
  /** The number that stands for an empty cell. Give -1 if 0 is a kind. */
  empty?: number;
  /** Whether a path may use the ring round the board, as it may by default. */
  outside?: boolean;
  /** The most turns in a path; 2 by default. */
  turns?: number;
}

/** What `find_swaps` may be given. */
export interface FindSwapsOptions {
  /** Whether runs along diagonals count. */
  diagonals?: boolean;
  /** The number that stands for an empty cell. Give -1 if 0 is a kind. */
  empty?: number;
  /** The shape of the cells; square by default. */
  grid?: Grid;
  /** The fewest pieces that match; 3 by default. */
  min?: number;
  /** Straight runs, which is the default, or connected groups. */
  mode?: Mode;
}

export type FiredBy =
  /** Specials keep their kind, and fire in a match or a blast. */
  | "match"
  /** Specials have no kind, and fire on a tap, any swap or a blast. */
  | "tap";

/** Whether a limit on moves or time gives the wanted win rate. */
export type Fit =
  /** The proposed limit is within 5 points of it on fresh seeds. */
  | "reached"
  /** One move more, or the time for one, takes the win rate from well below it to well above. */
  | "skipped"
  /** Even the lowest limit wins too often. */
  | "too_easy"
  /** No limit wins often enough. */
  | "too_hard"
  /** The level has no goal, so only medals are proposed. */
  | "nothing_to_win";

/** A level's observed win rate beside its prediction. */
export interface FittedLevel {
  /** The level's name, or else its game's. */
  level: string;
  /** The players' games. */
  attempts: number;
  /** The share of them that was won. */
  observed: number;
  /** What a fit without this level predicted. */
  predicted: number;
  /** The 95% interval of that prediction. */
  predicted_ci: [number, number];
  /** Whether the two are further apart than the interval and the luck of the attempts explain. */
  is_outlier: boolean;
}

/** New pieces enter here. */
export interface SpawnerFixture {
  type: "spawner";
  cell: Cell;
}

/** Ingredients leave here. */
export interface ExitFixture {
  type: "exit";
  cell: Cell;
}

/** A wall that pieces fall through. */
export interface GapFixture {
  type: "gap";
  cell: Cell;
}

/** Pieces fall out of `from` and into `to`. */
export interface PortalFixture {
  type: "portal";
  from: Cell;
  to: Cell;
}

/** After each move, what is on each cell goes to the next, and from the last to the first. */
export interface ConveyorFixture {
  type: "conveyor";
  cells: Cell[];
}

/** A cell with rules of its own: `water`, `trap` or `den` in Jungle, `palace` or a `bank` of the river in Xiangqi. */
export interface TerrainFixture {
  type: "terrain";
  cell: Cell;
  name: string;
}

/** A cell with a direction of fall of its own. */
export interface CurrentFixture {
  type: "current";
  cell: Cell;
  direction: Direction;
}

/** Cells that the level's rules know by a name, such as a path. */
export interface GroupFixture {
  type: "group";
  name: string;
  cells: Cell[];
}

/** A part of the board that is not played with. */
export type Fixture =
  | SpawnerFixture
  | ExitFixture
  | GapFixture
  | PortalFixture
  | ConveyorFixture
  | TerrainFixture
  | CurrentFixture
  | GroupFixture;

/** What `forbidden_points` may be given. */
export interface ForbiddenPointsOptions {
  /** The number that stands for an empty cell. Give -1 if 0 is a kind. */
  empty?: number;
}

/** A new piece comes to rest on `cell`, by way of `path` if it falls in. */
export interface SpawnEvent {
  /** Steps play one after another, from 0. The events of one step play together. */
  step: number;
  type: "spawn";
  id: number;
  cell: Cell;
  piece: Piece;
  cause: Cause;
  /** The pieces that made it. */
  formed_from?: Origin[];
  path?: Waypoint[];
}

/** A piece goes to another cell. Moves that follow each other in one step happen at once. */
export interface MoveEvent {
  /** Steps play one after another, from 0. The events of one step play together. */
  step: number;
  type: "move";
  id: number;
  from: Cell;
  to: Cell;
  cause: Cause;
  path: Waypoint[];
}

/** A piece leaves the board. */
export interface RemoveEvent {
  /** Steps play one after another, from 0. The events of one step play together. */
  step: number;
  type: "remove";
  id: number;
  cell: Cell;
  piece: Piece;
  cause: Cause;
  /** 0 for a match, or else the `order` of the blast. */
  order: number;
  /** The piece that destroyed or absorbed it. */
  by?: Origin;
  /** In a merge, the cell that it slides to as it leaves. */
  to?: Cell;
}

/** A piece stays where it is and becomes something else, or loses a hit point. */
export interface ChangeEvent {
  /** Steps play one after another, from 0. The events of one step play together. */
  step: number;
  type: "change";
  id: number;
  cell: Cell;
  piece: Piece;
  cause: Cause;
  order: number;
}

/** Something under or over a piece appears, changes or, at `hp` 0, is gone. */
export interface LayerEvent {
  /** Steps play one after another, from 0. The events of one step play together. */
  step: number;
  type: "layer";
  /** Never `Layer::Piece`. */
  layer: Layer;
  /** Its cell; for a buried item, the top left one. */
  cell: Cell;
  /** The name of its element, such as `jelly`. */
  element: string;
  /** How many hits remove it. In an event, 0 says that it is gone. */
  hp: number;
  order: number;
  /** Whether it is shut, and takes no damage in the next move. */
  closed?: boolean;
  /** The counters of its element. */
  counters?: Counter[];
  /** The rows and columns of a buried item. */
  size?: [number, number];
}

/** A group was found. Its removals follow. */
export interface MatchEvent {
  /** Steps play one after another, from 0. The events of one step play together. */
  step: number;
  type: "match";
  wave: number;
  kind: number;
  shape: Shape;
  cells: Cell[];
}

/** Two tiles link along a path, given as its ends and corners, or a chain is drawn. Their removals follow. */
export interface LinkEvent {
  /** Steps play one after another, from 0. The events of one step play together. */
  step: number;
  type: "link";
  path: Cell[];
}

/** A special, or an element that explodes, goes off at `cell` and reaches `cells`. */
export interface FireEvent {
  /** Steps play one after another, from 0. The events of one step play together. */
  step: number;
  type: "fire";
  wave: number;
  by: Origin;
  cell: Cell;
  special: Special | null;
  cells: Cell[];
  /** Counts the blasts of a step from 1, in the order in which they set each other off. */
  order: number;
  /** The other special of a combination. */
  with?: Special;
}

/** One of the level's rules acts. What it does follows, with the same `order`. */
export interface RuleEvent {
  /** Steps play one after another, from 0. The events of one step play together. */
  step: number;
  type: "rule";
  name: string;
  when: Trigger;
  /** The cells of what set it off. */
  cells: Cell[];
  order: number;
  /** Where that element stands. */
  by?: Origin;
  /** The element or group that has the rule, unless the level itself does. */
  owner?: string;
}

/** The counter at `index` in the view has changed. */
export interface CounterEvent {
  /** Steps play one after another, from 0. The events of one step play together. */
  step: number;
  type: "counter";
  index: number;
  value: number;
  change: number;
  order: number;
}

/** The gravity has turned or the window has moved, and with them where pieces enter and leave. */
export interface SceneEvent {
  /** Steps play one after another, from 0. The events of one step play together. */
  step: number;
  type: "scene";
  fixtures: Fixture[];
  gravity?: Direction;
  window?: BoardWindow;
}

/** Points were won, at `cell` if they belong to one. */
export interface ScoreEvent {
  /** Steps play one after another, from 0. The events of one step play together. */
  step: number;
  type: "score";
  points: number;
  total: number;
  cause: Cause;
  cell?: Cell;
}

/** The goal at `index` in the view now has `left` to do. */
export interface GoalEvent {
  /** Steps play one after another, from 0. The events of one step play together. */
  step: number;
  type: "goal";
  index: number;
  left: number;
  /** What counted toward it in this step, where it counts things one by one. A layer has the id 0. */
  from?: Origin[];
}

/** The board is rearranged. The moves follow. */
export interface ShuffleEvent {
  /** Steps play one after another, from 0. The events of one step play together. */
  step: number;
  type: "shuffle";
  cause: Cause;
}

/** The counters as they now stand. */
export interface StatusEvent {
  /** Steps play one after another, from 0. The events of one step play together. */
  step: number;
  type: "status";
  /** Points so far. */
  score: number;
  /** Moves made. */
  moves: number;
  /** `null` with no move limit. */
  moves_left: number | null;
  /** `null` with no time limit. */
  time_left_ms: number | null;
  /** `null` with no limit on reshuffles. */
  reshuffles_left: number | null;
  /** The best medal that the score has earned. */
  medal: Medal | null;
  /** In a game with combos, the moves in the running one. */
  combo?: number;
  /** In a game that gets faster, its level from 1. */
  level?: number;
  /** In a two-player game with clocks, the time of the side that is not to move. */
  opponent_time_left_ms?: number;
  /** In a two-player game, who is to move: 1 is the side that opens a normal game, 2 the other. */
  turn?: number;
}

/** The pieces that are not on the board yet, as they now stand. */
export interface HandEvent {
  /** Steps play one after another, from 0. The events of one step play together. */
  step: number;
  type: "hand";
  /** What comes next: a piece, or a triple from top to bottom. */
  next: Piece[];
  /** What the player is steering. */
  falling?: Falling;
  /** The piece that has been put aside. */
  stash?: Piece;
}

/** The game is over. */
export interface EndEvent {
  /** Steps play one after another, from 0. The events of one step play together. */
  step: number;
  type: "end";
  outcome: Outcome;
}

/** A game that was over goes on, after an undo or a revive. */
export interface ResumeEvent {
  /** Steps play one after another, from 0. The events of one step play together. */
  step: number;
  type: "resume";
}

/** Something that happened. */
export type GameEvent =
  | SpawnEvent
  | MoveEvent
  | RemoveEvent
  | ChangeEvent
  | LayerEvent
  | MatchEvent
  | LinkEvent
  | FireEvent
  | RuleEvent
  | CounterEvent
  | SceneEvent
  | ScoreEvent
  | GoalEvent
  | ShuffleEvent
  | StatusEvent
  | HandEvent
  | EndEvent
  | ResumeEvent;

/** A game that this build can play. */
export interface GameInfo {
  /** Its name in levels. */
  name: GameName;
  /** The presets that its levels may name. */
  presets: string[];
  /** The version of its rules. */
  revision: number;
}

/** The name of a game. */
export type GameName =
  | "match3"
  | "blast"
  | "chain"
  | "columns"
  | "link"
  | "2048"
  | "merge"
  | "gomoku"
  | "xiangqi"
  | "chess"
  | "jungle";

/** What `generate` may be given. */
export interface GenerateOptions {
  /** Who chooses the moves; greedy by default. */
  bot?: Bot;
  /** The columns of every board; by default they vary. */
  cols?: number;
  /** The elements to use, in the order in which they come in. */
  elements?: string[];
  /** Games that confirm a level, and that check it; by default up to 2,400. */
  games?: number;
  /** Your own elements: a shared object, or a list of them. */
  include?: unknown;
  /** Which of them to make, from 0; all by default. No level depends on this. */
  indexes?: number[];
  /** The template's fixed parts; its shape, pieces and kinds by default. */
  keep?: TemplatePart[];
  /** The fewest and the most moves, or pairs in link; 15 and 40 by default. */
  moves?: number[];
  /** A name for each level of the campaign; `match3-001` and so on by default. */
  names?: string[];
  /** The `players` that `calibrate` gave, to predict their win rate with. */
  players?: PlayerModel;
  /** What those usual names start with, in place of the game. */
  prefix?: string;
  /** The rows of every board; by default they vary. */
  rows?: number;
  /** Where the luck comes from; 0 by default. */
  seed?: Seed;
  /** A level that every level starts from. */
  template?: Level;
  /** The time that each move costs on the game's clock; a second by default. */
  think_ms?: number;
  /** How many threads play. The result does not depend on it; WebAssembly has one. */
  threads?: number;
}

/** A level that the generator has made and checked. */
export interface GeneratedLevel {
  /** Its place in the campaign, from 0. */
  index: number;
  /** Its name, which the level has too. */
  name: string;
  /** The level, with no default written out. It needs no shared file. */
  level: Level;
  /** The win rate that was asked for. */
  target: number;
  /** Its win rate on seeds that the search did not use: the bot's, or with players their predicted one. */
  win_rate: number;
  /** The 95% interval of that. */
  win_rate_ci: [number, number];
  /** The games of the check. `simulate` with as many and the same seed repeats it. */
  games: number;
  /** `reached` if that is within 5 points of the target. Otherwise it is the nearest level that was found. */
  verdict: Fit;
  /** Its move limit; in link, its pairs. */
  moves: number;
  /** The elements that the generator put on it. */
  elements: string[];
  /** Those of them that no earlier level has. */
  introduces: string[];
  /** With players, why their prediction may be further off than its interval says. */
  warnings: string[];
}

/** The move that a level asks for. */
export interface GivenMove {
  /** The move. */
  move: string;
  /** The cells to highlight. */
  cells: Cell[];
}

/** One thing that a level asks for. */
export interface Goal {
  /** What to do. */
  type: GoalKind;
  /** How much is still to do. The goal is met at 0. */
  left: number;
  /** How much the level asks for. Where elements grow back, `left` may be more. */
  total: number;
  /** The kind to do it to, if it is about a kind. */
  kind?: number;
  /** The element, special or counter to do it to, if it is about one. */
  name?: string;
}

/** What a `Goal` asks for. */
export type GoalKind =
  /** Reach a score. */
  | "score"
  /** Clear a number of something. */
  | "collect"
  /** Leave none of something on the board; with no kind or name, no piece at all. */
  | "clear"
  /** Cover cells with something. */
  | "spread"
  /** Bring a number of something to the exits. */
  | "bring_down"
  /** Make a piece of a kind. */
  | "reach"
  /** Bring one of the level's counters to a value. */
  | "counter";

/** A goal: exactly one of `score`, `collect`, `clear`, `spread`, `bring_down` and `counter`. */
export interface GoalSpec {
  /** Bring `count` of this element to the exits. */
  bring_down?: string | null;
  /** Leave none of this element on the board. */
  clear?: string | null;
  /** Clear `count` of a kind, of an element, or of the specials line, blast, rainbow or seeker. */
  collect?: Word | null;
  /** How many. For an element, by default as many as the level starts with. */
  count?: number | null;
  /** Bring this counter to `count`, up or down from its start. */
  counter?: string | null;
  /** For a kind: whether only ordinary pieces count, and not specials. */
  ordinary?: boolean;
  /** Reach this score. */
  score?: number | null;
  /** Have this ground on `count` cells; by default on all. */
  spread?: string | null;
}

/** How a goal fared in the games that were lost. */
export interface GoalSummary {
  /** The goal as a game starts. */
  goal: Goal;
  /** Lost games that did not meet it. */
  missed: number;
  /** How much of it those games left, on average. */
  mean_left: number;
}

/** A level of Gomoku. */
export interface GomokuLevel {
  game: "gomoku";
  $schema?: string;
  /** The stones: 1 Black, 2 White, . empty. */
  board?: Rows | null;
  /** Columns, if there is no `board`. 15 by default. */
  cols?: number | null;
  /** The number that stands for an empty cell of the board. Give -1 if 0 is a kind. */
  empty?: number;
  /** The limits: `time_ms` for each side, and `moves` of both together. There are none by default. */
  end?: End;
  /** Time that a side gains with each of its moves. */
  increment_ms?: number;
  /** Your own JSON. It is kept, and is no part of the rules. */
  meta?: unknown;
  /** The level's name, for people. */
  name?: string;
  /** Whether the side that waits may claim, offer, answer and resign, as in `resign 2`. A server must then check that a client names only its own side. */
  out_of_turn?: boolean;
  preset?: GomokuPreset;
  /** Rows, if there is no `board`. 15 by default. */
  rows?: number | null;
  /** Who is to move: 1 Black, 2 White. By default White if Black has more stones, and else Black. */
  turn?: number | null;
}

export type GomokuPreset =
  /** Five or more in a row win. */
  | "freestyle"
  /** Exactly five win. */
  | "standard"
  /** Black needs exactly five, and may not play an overline, a double four or a double three. */
  | "renju";

/** More of what the level limits. */
export interface Grant {
  /** Moves to add to every countdown on the board. */
  bomb_turns?: number;
  /** How much luck favours the player from now on, from -100 to 100. A game starts at 0. */
  ease?: number | null;
  /** Moves to add. */
  moves?: number;
  /** Reshuffles to add. */
  reshuffles?: number;
  /** Milliseconds to add. */
  time_ms?: number;
  /** How likely each kind is from now on, starting with kind 1. */
  weights?: number[] | null;
}

/** The shape of a board's cells. */
export type Grid =
  /** Four neighbours. */
  | "square"
  /** Six neighbours; odd rows are shifted right by half a cell. */
  | "hex";

/** Pieces that match together. */
export interface Group {
  /** Their kind. */
  kind: number;
  /** Their cells, in reading order. */
  cells: Cell[];
  /** Their outline. */
  shape: Shape;
}

/** Cells with a name, such as a path. */
export interface GroupSpec {
  /** In the order that `next` follows. */
  cells: Cell[];
  counters?: Record<string, number | CounterSpec>;
  rules?: RuleSpec[];
}

/** Pieces that are not on the board yet. They have no ids. */
export interface Hand {
  /** What comes next: a piece, or a triple from top to bottom. */
  next: Piece[];
  /** What the player is steering. */
  falling?: Falling;
  /** The piece that has been put aside. */
  stash?: Piece;
}

/** For each cell, the share of lost games that left something on it which had to be cleared. */
export interface HeatMap {
  /** Square or hex. */
  grid: Grid;
  /** The shares, top row first. A wall has none. */
  rows: (number | null)[][];
}

/** Something that the host does to a game beside the player's moves. It costs no move. */
export type Help =
  /** A tool that the player uses. */
  | { booster: Booster }
  /** More of what the level limits. It revives a game whose ending it cures. */
  | { grant: Grant }
  /** Any change to the board. */
  | { edit: Edit };

/** What `help` may be given. */
export interface HelpOptions {
  /** A tool that the player uses. */
  booster?: Booster;
  /** Any change to the board. */
  edit?: Edit;
  /** More of what the level limits. It revives a game whose ending it cures. */
  grant?: Grant;
}

/** A suggested move. */
export interface Hint {
  /** The move. */
  move: string;
  /** The cells to highlight. */
  cells: Cell[];
  /** The pieces that it would clear, as `preview` gives them. */
  pieces: Origin[];
}

/** What `hint` may be given. */
export interface HintOptions {
  /** Who chooses the moves; greedy by default. */
  bot?: Bot;
}

export type HitBy =
  /** A match on its own cell. */
  | "match"
  /** A match beside it. */
  | "neighbour"
  /** A special, a hammer or an explosion. */
  | "blast";

/** A shared file that a level needs. */
export interface IncludedFile {
  /** The way to it from the level's folder, with `/` between the names. */
  path: string;
  /** Where it is named, to put in front of a message. */
  place: string;
}

/** What the text of a file needs before it can be read as a level. */
export interface Includes {
  /** Whether it is a shared file itself, and no level. */
  is_shared: boolean;
  /** The first shared file that `files` lacks. It is left out when none is lacking. */
  missing?: IncludedFile;
}

/** How the player makes a move, so that one host can serve every game. */
export type Input =
  /** By two neighbouring cells: `3,4-3,5`. */
  | "swap"
  /** By any two cells: `3,4-6,0`. */
  | "pair"
  /** By one cell: `3,4`, or in Gomoku `h8`. */
  | "tap"
  /** By a direction: `left`, `right`, `up` or `down`. */
  | "slide"
  /** By steering what falls: `left`, `right`, `cycle`, `down` or `drop`. */
  | "steer"
  /** By a piece and its target: `e2e4`. */
  | "move"
  /** By a path through neighbouring cells: `3,4-3,5-4,5`. */
  | "path";

/** A level of Jungle. */
export interface JungleLevel {
  game: "jungle";
  $schema?: string;
  /** Whether a threefold repetition ends the game. */
  draws?: boolean;
  /** The number that stands for an empty cell of the board. Give -1 if 0 is a kind. */
  empty?: number;
  /** The limits: `time_ms` for each side, and `moves` of both together. There are none by default. */
  end?: End;
  /** The position, written as a FEN is: r rat, c cat, d dog, w wolf, p leopard, t tiger, l lion, e elephant. */
  fen?: string;
  /** Time that a side gains with each of its moves. */
  increment_ms?: number;
  /** Your own JSON. It is kept, and is no part of the rules. */
  meta?: unknown;
  /** The level's name, for people. */
  name?: string;
  /** Whether the side that waits may claim, offer, answer and resign, as in `resign 2`. A server must then check that a client names only its own side. */
  out_of_turn?: boolean;
  /** Whether a third occurrence ends the game at once, as by default, or allows the move `claim`. */
  repetition?: Repetition;
  tiger_leaps?: Leaps;
}

/** Where in a cell something lies, from the bottom up. */
export type Layer =
  /** Under the ground of several cells. */
  | "buried"
  /** Under the piece. */
  | "ground"
  /** The piece itself. */
  | "piece"
  /** Over the piece. */
  | "cover"
  /** On the edge between the cell and the one to its right. */
  | "right_edge"
  /** On the edge between the cell and the one below it. */
  | "bottom_edge";

/** Which ways the tiger leaps the river. */
export type Leaps =
  /** As the lion does. */
  | "both"
  /** Only across its width of two cells. */
  | "across";

/** A level. Only `game` is required. */
export type Level =
  | Match3Level
  | BlastLevel
  | ChainLevel
  | ColumnsLevel
  | LinkLevel
  | Level2048
  | MergeLevel
  | GomokuLevel
  | XiangqiLevel
  | ChessLevel
  | JungleLevel;

/** A level of 2048. */
export interface Level2048 {
  game: "2048";
  $schema?: string;
  /** The tiles: 8 a value, ? dealt, . empty, # wall. */
  board?: Rows | null;
  /** Columns, if there is no `board`. 4 by default. */
  cols?: number | null;
  /** The number that stands for an empty cell of the board. Give -1 if 0 is a kind. */
  empty?: number;
  /** The limits. There are none by default. */
  end?: End;
  medals?: Medals;
  /** Your own JSON. It is kept, and is no part of the rules. */
  meta?: unknown;
  /** The level's name, for people. */
  name?: string;
  /** Rows, if there is no `board`. 4 by default. */
  rows?: number | null;
  /** How likely each new tile is, for up to four different ones. */
  spawn?: Record<string, number>;
  /** How many tiles are dealt onto a board that has none. */
  start?: number;
  /** Whether the game ends when the target is reached. By default play goes on. */
  stop_at_target?: boolean;
  /** The tile that wins. */
  target?: number;
}

/** A win rate at a move limit. */
export interface LimitRate {
  /** The limit. */
  moves: number;
  /** Wins as a share of all games. */
  win_rate: number;
}

export type LineWay =
  /** A line special clears at right angles to the run that made it. */
  | "across"
  /** A line special clears along the run that made it. */
  | "along";

/** A tile, a blocker or a cover. */
export interface LinkElement {
  /** Moves until a tile loses the level, where a grid does not say. */
  countdown?: number | null;
  /** Milliseconds until a tile loses the level, where a grid does not say. */
  countdown_ms?: number | null;
  /** Milliseconds that clearing a tile adds to the level's time. */
  gives_ms?: number;
  /** Whether a cover hides its tile. */
  hides?: boolean;
  /** What hits a cover or a blocker: "neighbour", a pair cleared beside it, which is the default; "pair", any pair; or the name of a tile element, each such tile that is cleared. */
  hit_by?: string[] | null;
  /** How many hits destroy a cover or a blocker, where a grid does not say. 1 by default. */
  hp?: number | null;
  layer?: LinkLayer;
  /** Whether a piece is a tile, which has a kind and leaves in a pair. If not it is a blocker, which stands like a wall. */
  matches?: boolean;
  /** Points for clearing a tile, or for each hit on a cover or a blocker. */
  points?: number;
}

export type LinkLayer =
  /** A tile or a blocker. */
  | "piece"
  /** It lies on a tile, which cannot be picked until it is gone. */
  | "cover";

/** A level of link pairs. */
export interface LinkLevel {
  game: "link";
  $schema?: string;
  /** The tiles: ? dealt, 3 a kind, . empty, # wall, ?+bomb@9 a tile with an element, stone:2 a blocker. */
  board?: Rows | null;
  /** Lists of kinds that pair with each other, such as flowers. A deal treats each list as one kind. */
  classes?: number[][];
  /** Columns, if there is no `board`. 18 by default. */
  cols?: number | null;
  /** What lies over the tiles, such as ice:2. */
  cover?: Rows | null;
  difficulty?: Difficulty;
  /** The level's own tiles, blockers and covers, by name. */
  elements?: Record<string, LinkElement>;
  /** The number that stands for an empty cell of the board. Give -1 if 0 is a kind. */
  empty?: number;
  /** The limits. There are none by default. */
  end?: End;
  /** Gravities that take turns, in place of `gravity`. After the last comes the first again. */
  gravities?: Shift[];
  gravity?: Shift;
  /** Shared files of elements and rules: paths from this file, or the shared objects themselves. */
  include?: string | Record<string, unknown> | (string | Record<string, unknown>)[];
  /** How many kinds are dealt, from 1 to 255. */
  kinds?: number;
  /** Short names for the grids, such as {"b": "?+bomb@9"}. */
  legend?: Record<string, Word>;
  medals?: Medals;
  /** Your own JSON. It is kept, and is no part of the rules. */
  meta?: unknown;
  /** The level's name, for people. */
  name?: string;
  /** Whether a path may use a ring one cell wide round the board. */
  outside?: boolean;
  /** How many pairs each of the `gravities` lasts. 1 by default. */
  pairs_per_gravity?: number | null;
  /** How many deadlocks are mended by a reshuffle. No limit by default. */
  reshuffles?: number | null;
  /** Rows, if there is no `board`. 8 by default. */
  rows?: number | null;
  scoring?: LinkScoring;
  /** The most turns in a path. */
  turns?: number;
}

/** What wins points. A key that is left out keeps its default. */
export interface LinkScoring {
  /** More points for each earlier pair of a combo. */
  combo?: number;
  /** A combo ends when this much time passes with no pair. */
  combo_ms?: number;
  /** The most earlier pairs that count. */
  max_combo?: number;
  /** Points for a pair. */
  pair?: number;
  /** Points for each whole second that is left at a win. */
  second?: number;
}

/** What `load` may be given. */
export interface LoadGameOptions {
  /** For a player's save, the level that was packed. */
  level?: LevelInput;
}

/** A group that would leave something on the cell where it is tapped. */
export interface Maker {
  /** Its cells, in reading order. */
  cells: Cell[];
  /** What it would leave. */
  makes: Piece;
}

/** A match-3 level. */
export interface Match3Level {
  game: "match3";
  $schema?: string;
  /** The pieces: ? dealt, 3 a kind, . empty, # wall, _ a wall that pieces fall through, * wild, 3+row, crate:2. */
  board?: Rows | null;
  /** Items under the ground. */
  buried?: BuriedSpec[];
  /** Columns, if there is no `board`. 9 by default. */
  cols?: number | null;
  /** Belts, each a list of cells. After every move a piece goes to the next cell, and from the last to the first. */
  conveyors?: Cell[][];
  /** Numbers that the rules keep. The view shows those whose name does not start with _. */
  counters?: Record<string, number | CounterSpec>;
  /** What lies over the pieces, such as chain. */
  cover?: Rows | null;
  /** Where each cell's piece falls: v, ^, < or >, or . for the level's gravity. */
  currents?: Rows | null;
  /** Whether runs along diagonals match, in `lines` on a square grid. */
  diagonals?: boolean;
  /** Elements between cells, such as {"fence:2": ["3,4-3,5"]}. */
  edges?: Record<string, string[]>;
  /** New elements, and changes to the built-in ones. */
  elements?: Record<string, ElementSpec>;
  /** The number that stands for an empty cell of the board. Give -1 if 0 is a kind. */
  empty?: number;
  /** The limits. Without this key the player has 30 moves. */
  end?: End;
  /** Where ingredients leave. By default, the lowest cell of every lane. */
  exits?: Cell[] | null;
  /** The moves that the player has to start with. */
  first_moves?: string[];
  /** What wins the level: all of these. */
  goals?: GoalSpec[];
  /** Where pieces fall. */
  gravity?: Direction;
  grid?: Grid;
  /** What lies under the pieces, such as jelly:2. */
  ground?: Rows | null;
  /** Cells with a name, which may have counters and rules of their own. */
  groups?: Record<string, Cell[] | GroupSpec>;
  /** Shared files of elements and rules: paths from this file, or the shared objects themselves. */
  include?: string | Record<string, unknown> | (string | Record<string, unknown>)[];
  /** How many kinds are dealt and refilled, from 2 to 255. */
  kinds?: number;
  /** Short names for the grids, such as {"c": "crate:2"}. */
  legend?: Record<string, Word>;
  /** What groups leave. The first that fits counts, and comes before the preset's specials. */
  makes?: RecipeSpec[];
  /** The most waves in one cascade. The board is then rearranged to rest. */
  max_waves?: number;
  medals?: Medals;
  /** Your own JSON. It is kept, and is no part of the rules. */
  meta?: unknown;
  /** The fewest pieces that match. */
  min?: number;
  mode?: Mode;
  /** The level's name, for people. */
  name?: string;
  portals?: PortalSpec[];
  /** Which specials there are and what they do. */
  preset?: Preset;
  /** How many dead boards are mended by a reshuffle. No limit by default. */
  reshuffles?: number | null;
  /** Rows, if there is no `board`. 9 by default. */
  rows?: number | null;
  /** The level's own rules. */
  rules?: RuleSpec[];
  scoring?: Scoring;
  /** Shapes for `makes` and for areas in rules: x a cell, o the centre, . none. */
  shapes?: Record<string, Rows>;
  /** Cells where chosen pieces enter. */
  spawners?: SpawnerSpec[];
  /** Changes to the preset. */
  specials?: Specials;
  /** Boards that are played one after the other. */
  stages?: StageSpec[];
  /** Whether ordinary pieces enter at the top of every lane. */
  top_spawners?: boolean;
  /** How likely each kind is, starting with kind 1. Equal by default. */
  weights?: number[] | null;
  /** The rows that are in play, on a board that scrolls. */
  window?: number | WindowSpec | null;
}

/** The highest score threshold reached. */
export type Medal =
  | "bronze"
  | "silver"
  | "gold"
  | "rainbow";

/** The score that earns each medal. */
export interface Medals {
  bronze?: number | null;
  gold?: number | null;
  rainbow?: number | null;
  silver?: number | null;
}

/** A merge level. A key that is left out has the preset's value. */
export interface MergeLevel {
  game: "merge";
  $schema?: string;
  /** Pieces that arrive by the clock, in `cats`; null for none. */
  arrive?: Arrivals | null;
  /** The pieces: 3 a level, ? dealt, . empty, # wall, and in `town` * wild. */
  board?: Rows | null;
  /** Columns, if there is no `board`. */
  cols?: number | null;
  /** The number that stands for an empty cell of the board. Give -1 if 0 is a kind. */
  empty?: number;
  /** The limits, in place of the preset's. `crowded` stays unless it is given. */
  end?: End;
  medals?: Medals;
  /** Your own JSON. It is kept, and is no part of the rules. */
  meta?: unknown;
  /** The fewest pieces that merge, in `cats` and `town`. */
  min?: number | null;
  /** The level's name, for people. */
  name?: string;
  preset?: MergePreset;
  /** The first pieces that the player gets, by level. */
  queue?: number[];
  /** Rows, if there is no `board`. */
  rows?: number | null;
  scoring?: MergeScoring;
  /** How many pieces are dealt onto random cells, if there is no `board`; at most a third of the cells. */
  start?: number;
  /** Whether the player may put the next piece aside. */
  stash?: boolean;
  /** How likely a new piece is to have each level, starting with level 1. */
  weights?: number[];
  /** The weight of a wild piece among those that the player gets, in `town`. */
  wild?: number;
}

export type MergePreset =
  /** Place a piece, or tap a group to merge it. More arrive by the clock. */
  | "cats"
  /** A placed piece merges with its group. */
  | "town"
  /** A dropped piece absorbs its equal neighbours, and pieces fall. */
  | "drop";

/** What wins points. The last entry of each list holds for all later ones. */
export interface MergeScoring {
  /** The percentage that each merge of a chain earns. */
  chain?: number[];
  /** Points for each piece that goes into a merge, by its level from 1. */
  levels?: number[];
}

/** What makes a group. */
export type Mode =
  /** Straight runs; runs that share a cell form one group. */
  | "lines"
  /** Equal pieces joined through their neighbours, in any outline. */
  | "connected";

/** How the bots played when a model was fitted. */
export interface ModelBots {
  /** The games of each bot on each level. */
  games: number;
  /** The number that the games' seeds were made from. */
  seed: Seed;
  /** The moves after which a game was stopped. */
  max_moves: number;
  /** The time that a move cost. */
  think_ms: number;
  /** A few of the fitted levels, which are played again to see whether the bots have changed. */
  probes: ModelProbe[];
}

/** A linear formula for `asin(sqrt(win rate))`. */
export interface ModelFormula {
  /** Its value on the average level. */
  intercept: number;
  /** What it adds to that. */
  terms: ModelTerm[];
  /** The standard deviation of what levels differ by, beyond what the terms explain. */
  scatter: number;
  /** The covariance of the intercept and the weights, row by row. */
  covariance: number[];
}

/** A level, and what came of a few games of it. */
export interface ModelProbe {
  /** The level's rules, as JSON text. */
  level: string;
  /** A hash of the games' results. */
  results: string;
}

/** One feature of a level. It adds `weight * (value - mean)`. */
export interface ModelTerm {
  /** Which feature. */
  name: string;
  /** How much it counts. */
  weight: number;
  /** Its mean on the fitted levels. */
  mean: number;
  /** Its lowest value on them. */
  low: number;
  /** Its highest value on them. */
  high: number;
}

/** What `moves` may be given. */
export interface MovesOptions {
  /** Only the moves of the piece on this cell. */
  from?: Cell | string;
}

/** What `new` may be given. */
export interface NewGameOptions {
  /** Help to start with, which no undo takes back. */
  help?: Help[] | Help;
  /** Where the luck comes from; 0 by default. */
  seed?: Seed;
}

/** How players have fared on a level. */
export interface Observed {
  /** A level, or a game's name for its default level. */
  level: LevelInput;
  /** Their games, won or lost. */
  attempts: number;
  /** Those that they won. */
  wins: number;
}

/** A game that is now open. */
export interface Opened {
  /** Its number in later calls. */
  id: number;
  /** How it stands. */
  view: View;
  /** From `load`: the record could not be replayed, so the position is the snapshot's, which nothing can check. */
  trusted_snapshot?: boolean;
}

/** The bot that plays one side of a two-player game. A save keeps it, so that a host can resume the same match. */
export interface Opponent {
  /** Who plays. */
  bot: Bot;
  /** The side that the bot plays: 1 or 2. */
  side: number;
}

/** A piece that had a part in an event. It may have left the board earlier in the same step. */
export interface Origin {
  /** Its id, or 0 if the cell held no piece. */
  id: number;
  /** Where it stood. */
  cell: Cell;
}

/** How a game ended. */
export interface Outcome {
  /** As the only player sees it, or the side that opens a normal game. */
  result: Standing;
  /** The first condition that held. */
  reason: Reason;
  /** Whether a `Grant` can bring the game back. JSON leaves it out when false. */
  revivable?: boolean;
}

/** A word that the level understands. */
export interface PaletteWord {
  /** As it is written, such as `3`, `#` or `crate`. */
  word: string;
  /** Where it goes. Every edge has `right_edge`. */
  layer: Layer;
  /** Whether the deal chooses its kind. */
  dealt: boolean;
  /** Whether a number of hits after a colon means anything for it. */
  takes_hits: boolean;
  /** The goal that suits it, if any does. */
  goal?: GoalKind;
  /** What it looks like. A wall and an empty cell have no look. */
  piece?: Piece;
}

/** What a piece looks like. */
export interface Piece {
  /** Its kind, or 0 if it has none. */
  kind: number;
  /** What it does when it fires. */
  special: Special | null;
  /** How many hits destroy it. */
  hp: number;
  /** Whether it is shut, and takes no damage in the next move. */
  closed?: boolean;
  /** Moves until it goes off. */
  countdown?: number;
  /** The counters of its element. */
  counters?: Counter[];
  /** A cover that travels with it. */
  cover?: Cover;
  /** The name of its element, such as `crate`; `null` for an ordinary piece. */
  element?: string;
  /** Whether a cover hides it. Its other keys then say nothing of it. */
  hidden?: boolean;
  /** In a two-player game, whose it is: 1 or 2. */
  side?: number;
  /** The rows and columns that it fills, if it is larger than a cell. */
  size?: [number, number];
  /** Whether it joins a group of any kind. */
  wild?: boolean;
}

/** A piece on the board. */
export interface PlacedPiece {
  /** The same number from its spawn to its removal, through undo and saves. */
  id: number;
  /** Its cell; for a large piece, the top left one. */
  cell: Cell;
  /** Its kind, or 0 if it has none. */
  kind: number;
  /** What it does when it fires. */
  special: Special | null;
  /** How many hits destroy it. */
  hp: number;
  /** Whether it is shut, and takes no damage in the next move. */
  closed?: boolean;
  /** Moves until it goes off. */
  countdown?: number;
  /** The counters of its element. */
  counters?: Counter[];
  /** A cover that travels with it. */
  cover?: Cover;
  /** The name of its element, such as `crate`; `null` for an ordinary piece. */
  element?: string;
  /** Whether a cover hides it. Its other keys then say nothing of it. */
  hidden?: boolean;
  /** In a two-player game, whose it is: 1 or 2. */
  side?: number;
  /** The rows and columns that it fills, if it is larger than a cell. */
  size?: [number, number];
  /** Whether it joins a group of any kind. */
  wild?: boolean;
}

/** One cell of an `Edit`. */
export interface Placement {
  /** Which cell. */
  cell: Cell;
  /** What to put there, written as in a level's grids: `3`, `2+row`, `jelly:2`, or `.` for nothing. */
  to: string | number;
  /** Which layer; by default the one that `to` belongs to, and for `.` the piece. */
  layer?: Layer | null;
}

/** What `calibrate` has learnt of a studio's players. Keep it as JSON, and hand it back as it is. */
export interface PlayerModel {
  /** The version of this format. */
  players_format: number;
  /** The release of gridrules that fitted it. */
  release: string;
  /** The games of the fitted levels. */
  games: string[];
  /** The elements that the fitted levels start with. */
  elements: string[];
  /** The fitted formula. */
  formula: ModelFormula;
  /** How the bots played. */
  bots: ModelBots;
}

/** A player's save. It names its level by a hash, so it opens and verifies only beside that level. */
export interface PlayerSave {
  format: number;
  revision: number;
  game: string;
  level_hash: string;
  seed: Seed;
  record: RecordEntry[];
  elapsed_ms: number;
  hash: string;
  score: number;
  used: Usage;
  help?: Help[];
  outcome?: Outcome | null;
}

/** Pieces fall out of one cell and into another. */
export interface PortalSpec {
  from: Cell;
  to: Cell;
}

/** What `predict` may be given. */
export interface PredictOptions {
  /** How much luck favours the bot, from -100 to 100. Every game starts with a grant of it. */
  ease?: number;
  /** Help to start with, which no undo takes back. */
  help?: Help[] | Help;
  /** How many threads play. The result does not depend on it; WebAssembly has one. */
  threads?: number;
}

/** How players will fare on a level. */
export interface Prediction {
  /** The share of their attempts that they will win. */
  win_rate: number;
  /** The 95% interval of that share, with the scatter between levels that the model cannot explain. */
  win_rate_ci: [number, number];
  /** Why it may be further off than the interval says. */
  warnings: string[];
}

export type Preset =
  /** No specials. */
  | "plain"
  /** Specials keep their kind and fire in a match; a blast goes off twice. */
  | "classic"
  /** Specials have no kind and fire on a tap or any swap; 2×2 makes a seeker. */
  | "royal"
  /** As classic, with lines along the run and diamond-shaped blasts. */
  | "diamond";

/** The first wave of a move, as far as luck has no say in it. */
export interface Preview {
  /** The pieces that would leave, each with the cell that it is on now, in reading order. */
  pieces: Origin[];
  /** The specials that their matches would make. */
  makes: Piece[];
}

/** What `rank_seeds` may be given. */
export interface RankSeedsOptions {
  /** Who plays each seed many times; casual by default. */
  bot?: Bot;
  /** How many easy seeds, and how many hard ones; 5 by default. */
  count?: number;
  /** How much luck favours the bot, from -100 to 100. Every game starts with a grant of it. */
  ease?: number;
  /** How many seeds to choose from; 500 by default. */
  games?: number;
  /** Help to start with, which no undo takes back. */
  help?: Help[] | Help;
  /** The moves after which a game is counted as unfinished; 100,000 by default. */
  max_moves?: number;
  /** Where the luck comes from; 0 by default. */
  seed?: Seed;
  /** The time that each move costs on the game's clock; a second by default. */
  think_ms?: number;
  /** How many threads play. The result does not depend on it; WebAssembly has one. */
  threads?: number;
}

/** What `read_level` may be given. */
export interface ReadLevelOptions {
  /** The text of each shared file, by its path from the level's folder. */
  files?: Record<string, string>;
}

/** Why a game ended. */
export type Reason =
  /** The player gave up. */
  | "quit"
  /** The time ran out. */
  | "timeout"
  /** The score reached the level's threshold. */
  | "score"
  /** Every goal is met. */
  | "goals"
  /** No cell is empty, or the well is full. */
  | "no_vacancy"
  /** Few cells are empty, and no two neighbours are equal. */
  | "no_merge"
  /** A countdown reached 0. */
  | "bomb"
  /** No move is left, and no reshuffle could mend that. */
  | "no_moves"
  /** The move limit is used up. */
  | "out_of_moves"
  /** The side to move is in check and has no move. */
  | "checkmate"
  /** The side to move has no move and is not in check: a draw in chess, a loss in Xiangqi. */
  | "stalemate"
  /** A position has occurred for the third time. */
  | "repetition"
  /** One side has repeated by checking with every move. */
  | "perpetual_check"
  /** One side has repeated by chasing a piece with every move. */
  | "perpetual_chase"
  /** The 50-move rule of chess, or the 60-move rule of Xiangqi. */
  | "no_progress"
  /** Neither side can mate. */
  | "insufficient_material"
  /** Five stones stand in a row. */
  | "line"
  /** A piece has entered the enemy den. */
  | "den"
  /** One of the level's rules said so. */
  | "rule"
  /** One side has offered a draw, and the other has accepted. */
  | "agreement";

/** What a group leaves, if it has the size and holds the shape. */
export interface RecipeSpec {
  /** A special, `line`, or a piece of one cell. */
  make: Word;
  /** One of the level's shapes, in any turn or mirror image. */
  shape?: string | null;
  /** The fewest pieces. */
  size?: number | null;
}

/** A line of a record: the game's clock, and one of `move`, `help` and `do`. */
export interface RecordEntry {
  at?: number;
  do?: RecordVerb | null;
  help?: Help | null;
  /** A move in its game's notation, such as `3,4-3,5`. The game reads it when it is played. */
  move?: string | null;
}

export type RecordVerb =
  | "quit"
  | "undo"
  | "redo"
  | "hint";

/** What a third occurrence of a position does, and the count of moves with no capture. */
export type Repetition =
  /** It ends the game at once. */
  | "automatic"
  /** It allows the move `claim`, which asks for the ruling. */
  | "claim";

/** What `reshuffle_matches` may be given. */
export interface ReshuffleMatchesOptions {
  /** Whether runs along diagonals count. */
  diagonals?: boolean;
  /** The number that stands for an empty cell. Give -1 if 0 is a kind. */
  empty?: number;
  /** The shape of the cells; square by default. */
  grid?: Grid;
  /** The fewest pieces that match; 3 by default. */
  min?: number;
  /** Straight runs, which is the default, or connected groups. */
  mode?: Mode;
  /** Where the luck comes from; 0 by default. */
  seed?: Seed;
}

/** What `reshuffle` may be given. */
export interface ReshuffleOptions {
  /** How hard the new board is; normal by default. */
  difficulty?: Difficulty;
  /** The number that stands for an empty cell. Give -1 if 0 is a kind. */
  empty?: number;
  /** Where tiles go after each pair; by default they stay. */
  gravity?: Shift;
  /** Whether a path may use the ring round the board, as it may by default. */
  outside?: boolean;
  /** Where the luck comes from; 0 by default. */
  seed?: Seed;
  /** The most turns in a path; 2 by default. */
  turns?: number;
}

/** A board that can be cleared, and the proof. */
export interface Reshuffled {
  /** The new board. */
  board: Board;
  /** Moves that clear it. Each names the cells where its tiles stand by then. */
  solution: string[];
}

/** How dangerous a move is. */
export interface Risk {
  /** The move. */
  move: string;
  /** The share of random games after it that ran into a deadlock. */
  risk: number;
}

/** What `risks` may be given. */
export interface RisksOptions {
  /** The random games for each move; 100 by default, or fewer on a large board. */
  playouts?: number;
}

/** When something happens, if a condition holds, do some actions. */
export interface RuleSpec {
  /** What sets it off. */
  when: Trigger | Trigger[];
  /** Actions, such as "hit beside(self)" or "letters += 1". */
  do: string | string[];
  /** Actions for when the condition does not hold. */
  else?: string | string[];
  /** A condition, such as "moves % 3 == 0". */
  if?: string | null;
  /** What events and errors call it. By default, its place in the level. */
  name?: string | null;
}

/** A whole game as plain data, to store, to load again or to send to a server. */
export interface Save {
  format: number;
  revision: number;
  level: Level;
  seed: Seed;
  record: RecordEntry[];
  elapsed_ms: number;
  level_hash: string;
  hash: string;
  score: number;
  used: Usage;
  help?: Help[];
  opponent?: Opponent | null;
  outcome?: Outcome | null;
  snapshot?: unknown;
}

/** What wins points. A key that is left out keeps its default. */
export interface Scoring {
  /** Points for each move that is left at a win. */
  bonus?: number;
  /** Points for each piece that a match or a blast clears. */
  piece?: number;
  /** A bonus for a group of this shape. */
  shape?: Record<string, number>;
  /** A bonus for a group of at least this many pieces; the largest size that fits counts. */
  size?: Record<string, number>;
  /** A bonus for making this special. */
  special?: Record<string, number>;
  /** The percentage that each wave of a move earns. The last one holds for all later waves. */
  wave?: number[];
}

/** What `search` may be given. */
export interface SearchOptions {
  /** Who looks for the move; strong by default. */
  bot?: Bot;
  /** The most positions to look at in this call; by default it searches to the end. */
  nodes?: number;
}

/** How far a search has come. */
export interface SearchProgress {
  /** The best move so far, which is always legal. To stop the search, play it. */
  move: string;
  /** Whether the bot has made up its mind. */
  done: boolean;
  /** The plies that it has searched in full. */
  depth: number;
  /** The positions that it has looked at, in all slices. */
  nodes: number;
}

/** A whole number from 0; beyond 2^53, a decimal string. */
export type Seed =
  | number
  | string;

/** What `rank_seeds` found. */
export interface SeedRanking {
  /** The easiest first. */
  easy: SeedRating[];
  /** The hardest first. */
  hard: SeedRating[];
  /** The win rate over all the seeds that were tried. */
  win_rate: number;
  /** The mean score over them. */
  mean_score: number;
}

/** How a bot fares on one seed. */
export interface SeedRating {
  /** The seed to start a game with. */
  seed: number;
  /** Of 100 games that had no part in choosing the seed. */
  win_rate: number;
  /** The 95% Wilson interval of the win rate. */
  win_rate_ci: [number, number];
  /** The mean score of those games. */
  mean_score: number;
}

/** What `settle` may be given. */
export interface SettleOptions {
  /** Whether runs along diagonals count. */
  diagonals?: boolean;
  /** The number that stands for an empty cell. Give -1 if 0 is a kind. */
  empty?: number;
  /** Where pieces fall; down by default. */
  gravity?: Direction;
  /** The shape of the cells; square by default. */
  grid?: Grid;
  /** The fewest pieces that match; 3 by default. */
  min?: number;
  /** Straight runs, which is the default, or connected groups. */
  mode?: Mode;
}

/** A board at rest, and how it got there. */
export interface Settled {
  /** The board when nothing falls or matches. */
  board: Board;
  /** The groups of each wave, in the cells where they matched. */
  waves: Group[][];
}

/** The outline of a group. */
export type Shape =
  /** One run along a row. */
  | "horizontal"
  /** One run along a column. */
  | "vertical"
  /** One run along a diagonal, or along a slanted axis of a hex board. */
  | "diagonal"
  /** Two runs that meet at an end of both. */
  | "L"
  /** Two runs that meet at an end of one. */
  | "T"
  /** Two runs that meet at an end of neither. */
  | "cross"
  /** A filled n×n block. */
  | "square"
  /** Anything else. */
  | "other";

/** Where the tiles of a link board go after each pair. Walls split a line into stretches that shift separately. */
export type Shift =
  /** They stay. */
  | "none"
  /** Toward the last row. */
  | "down"
  /** Toward row 0. */
  | "up"
  /** Toward column 0. */
  | "left"
  /** Toward the last column. */
  | "right"
  /** The top half down, and the bottom half up. */
  | "to_middle_row"
  /** The top half up, and the bottom half down. */
  | "from_middle_row"
  /** The left half right, and the right half left. */
  | "to_middle_col"
  /** The left half left, and the right half right. */
  | "from_middle_col";

/** What `simulate` may be given. */
export interface SimulateOptions {
  /** Who chooses the moves; greedy by default. */
  bot?: Bot;
  /** How much luck favours the bot, from -100 to 100. Every game starts with a grant of it. */
  ease?: number;
  /** How many games; 1,000 by default. With `precision`, the most. */
  games?: number;
  /** Help to start with, which no undo takes back. */
  help?: Help[] | Help;
  /** The moves after which a game is counted as unfinished; 100,000 by default. */
  max_moves?: number;
  /** In a two-player game, who plays the second side; by default the same bot. */
  opponent?: Bot;
  /** Plays a game that ran out of moves on by so many, to learn how many it lacked. */
  overtime?: number;
  /** The `players` that `calibrate` gave, to predict their win rate with. */
  players?: PlayerModel;
  /** Plays until the win rate's interval reaches at most this far each way, such as 0.02. */
  precision?: number;
  /** Where the luck comes from; 0 by default. */
  seed?: Seed;
  /** The time that each move costs on the game's clock; a second by default. */
  think_ms?: number;
  /** How many threads play. The result does not depend on it; WebAssembly has one. */
  threads?: number;
}

/** What `simulated_game` may be given. */
export interface SimulatedGameOptions {
  /** Who chooses the moves; greedy by default. */
  bot?: Bot;
  /** How much luck favours the bot, from -100 to 100. Every game starts with a grant of it. */
  ease?: number;
  /** Help to start with, which no undo takes back. */
  help?: Help[] | Help;
  /** The moves after which a game is counted as unfinished; 100,000 by default. */
  max_moves?: number;
  /** In a two-player game, who plays the second side; by default the same bot. */
  opponent?: Bot;
  /** Where the luck comes from; 0 by default. */
  seed?: Seed;
  /** The time that each move costs on the game's clock; a second by default. */
  think_ms?: number;
}

/** What an editor needs of a level. A level with errors has one too. */
export interface Sketch {
  /** The level with its preset and every default written out, and without the keys that cannot be read. */
  level: Level;
  /** The level as it is written, errors too, with its keys in lower case and what it uses of shared files put in. */
  written: unknown;
  /** Its board. */
  board: BoardSketch;
}

/** What `sketch_level` may be given. */
export interface SketchLevelOptions {
  /** The text of each shared file, by its path from the level's folder. */
  files?: Record<string, string>;
}

/** A piece as a grid gives it. */
export interface SketchedPiece {
  /** Its cell; for a large piece, the top left one. */
  cell: Cell;
  /** What it is. */
  piece: Piece;
  /** Whether the deal chooses its kind. */
  dealt: boolean;
}

/** A board after a slide. */
export interface Slid {
  /** The board, with no new tile. */
  board: Board;
  /** The sum of the tiles that merges made. */
  score: number;
  /** Whether anything changed. If not, the move is illegal. */
  moved: boolean;
}

/** What `slide` may be given. */
export interface SlideOptions {
  /** The number that stands for an empty cell. Give -1 if 0 is a kind. */
  empty?: number;
}

/** What `Game::solve` found. */
export interface Solution {
  /** The answer. */
  verdict: Solvability;
  /** The moves, in the order to play them. */
  moves: string[];
  /** In SameGame, the score after the moves. They are the best that were found, even if they leave pieces. */
  score?: number;
}

/** Whether a board can be cleared. */
export type Solvability =
  /** The moves clear it. */
  | "solvable"
  /** No moves do. */
  | "unsolvable"
  /** The budget ran out first. */
  | "unknown";

/** What `solve` may be given. */
export interface SolveOptions {
  /** The most positions to look at; in SameGame, games to try. */
  budget?: number;
}

/** How often an element arrives with the refill. */
export interface SpawnRule {
  /** Moves from one arrival to the next. */
  every: number;
  /** The most that are on the board at once. */
  max: number;
}

/** Cells where chosen pieces enter. */
export interface SpawnerSpec {
  cells: Cell[];
  /** How likely each piece is after the queue, such as {"?": 9, "row": 1}. By default, ordinary pieces. */
  drops?: Record<string, number>;
  /** The first pieces, in order. The cells share the queue. */
  queue?: Word[];
}

/** A piece that clears more than its own cell. */
export type Special =
  /** Clears its row. */
  | "row"
  /** Clears its column. */
  | "column"
  /** Clears the hex axis that runs down and to the right. */
  | "diagonal"
  /** Clears the hex axis that runs down and to the left. */
  | "antidiagonal"
  /** Clears the cells around it. */
  | "blast"
  /** Clears a whole kind. */
  | "rainbow"
  /** Hits its neighbours, then flies to a goal. */
  | "seeker"
  /** A blast that has fired and will fire again after the fall. It never outlasts a move. */
  | "armed";

/** What the specials do. A key that is left out keeps the preset's value. */
export interface Specials {
  blast?: Effect;
  "blast+blast"?: Effect;
  fired_by?: FiredBy;
  line?: LineWay;
  "line+blast"?: Effect;
  "line+line"?: Effect;
  /** The specials that matches make. */
  made?: Family[];
}

/** How a figure is spread over games. Above 255 the percentiles are rounded, by 0.4% at most. */
export interface Spread {
  /** The lowest. */
  min: number;
  /** A tenth of the games are at or below this. */
  p10: number;
  /** Half of them are. */
  median: number;
  /** Nine tenths are. */
  p90: number;
  /** The highest. */
  max: number;
  /** The mean. */
  mean: number;
}

/** One of several boards that are played in turn. They lie one below the other. */
export interface StageSpec {
  board: Rows;
  cover?: Rows | null;
  ground?: Rows | null;
  /** The condition on which the next stage starts. By default, that this one has nothing left that a goal needs. */
  until?: string | null;
}

/** Won, lost or neither. */
export type Standing =
  /** The game was won. */
  | "win"
  /** The game was lost. */
  | "loss"
  /** A drawn game, or one with nothing to win, which is judged by its score. */
  | "draw";

/** The counters of a game. */
export interface Status {
  /** Points so far. */
  score: number;
  /** Moves made. */
  moves: number;
  /** `null` with no move limit. */
  moves_left: number | null;
  /** `null` with no time limit. */
  time_left_ms: number | null;
  /** `null` with no limit on reshuffles. */
  reshuffles_left: number | null;
  /** The best medal that the score has earned. */
  medal: Medal | null;
  /** In a game with combos, the moves in the running one. */
  combo?: number;
  /** In a game that gets faster, its level from 1. */
  level?: number;
  /** In a two-player game with clocks, the time of the side that is not to move. */
  opponent_time_left_ms?: number;
  /** In a two-player game, who is to move: 1 is the side that opens a normal game, 2 the other. */
  turn?: number;
}

/** What a bot made of a level. A bot's win rate is not a player's; it serves to compare levels. */
export interface Summary {
  /** The level's name, or else its game's. */
  level: string;
  /** The level's game. */
  game: string;
  /** Who played. */
  bot: Bot;
  /** In a two-player game, who played the second side. Wins are the first side's. */
  opponent: Bot | null;
  /** Whether the level has anything to win. One that has not is judged by its score. */
  winnable: boolean;
  /** Games played. */
  games: number;
  /** Games won. */
  wins: number;
  /** Games lost. */
  losses: number;
  /** Games drawn, which is how a level with nothing to win ends. */
  draws: number;
  /** Games stopped by `max_moves`. */
  unfinished: number;
  /** Wins as a share of all games. */
  win_rate: number;
  /** The 95% Wilson interval of the win rate. */
  win_rate_ci: [number, number];
  /** How many games ended for each reason. */
  reasons: Record<string, number>;
  /** Moves in all games. */
  moves_total: number;
  /** The moves that a game starts with. */
  move_limit: number | null;
  /** The moves that wins needed. */
  win_moves: Spread | null;
  /** The moves by which games that ran out of them were played on. */
  overtime: number;
  /** Of the games that were won only in overtime, the moves that they lacked. */
  extra_moves: Spread | null;
  /** The share of all games that was won within so many moves, overtime included, wherever it rises. */
  win_rate_by_moves: LimitRate[];
  /** How much of their goals lost games had met, in percent. */
  loss_progress: Spread | null;
  /** The level's goals, and then the score that wins, if there is one. */
  goals: GoalSummary[];
  /** What lost games left uncleared. It is `null` if they left nothing. */
  uncleared: HeatMap | null;
  /** The mean score. */
  mean_score: number;
  /** The scores of all games. */
  scores: Spread | null;
  /** How many games had each medal as their best. */
  medals: { bronze?: number; gold?: number; rainbow?: number; silver?: number };
  /** The same for the games that were won. */
  win_medals: { bronze?: number; gold?: number; rainbow?: number; silver?: number };
  /** Reshuffles in all games. */
  reshuffles_total: number;
  /** Games with at least one reshuffle. */
  reshuffled_games: number;
  /** Waves in all games. */
  waves_total: number;
  /** How many moves set off one wave, two waves, and so on. */
  cascades: number[];
  /** Games to look at. */
  examples: Examples;
  /** What is allowed in the level, but probably not meant. */
  warnings: string[];
  /** The win rate in the earlier run that this one was compared with. JSON leaves it out where there is none. */
  earlier_win_rate?: number;
  /** The 95% interval of that. */
  earlier_win_rate_ci?: [number, number];
  /** The setting of ease that the games started with. JSON leaves it out if the playtest set none. */
  ease?: number;
  /** Whether the two intervals lie apart. */
  moved?: boolean;
  /** The share of their attempts that players are predicted to win. JSON leaves it out without a model of them. */
  player_win_rate?: number;
  /** The 95% interval of that prediction. */
  player_win_rate_ci?: [number, number];
  /** The win rate that the level is meant to have. JSON leaves it out where none was given. */
  target_win_rate?: number;
}

/** A part of a template that every level has just as the template has it. */
export type TemplatePart =
  /** Its size and walls, with its portals, conveyors, spawners, exits and currents. */
  | "shape"
  /** All that is drawn on its grids, and so its shape too. Elements are added only where it has none. */
  | "pieces"
  /** Its goals, with none added. */
  | "goals"
  /** Its number of kinds. */
  | "kinds"
  /** Its move limit. */
  | "moves";

/** What the passing of time did. */
export interface Tick {
  /** What to animate; in most frames nothing. */
  events: GameEvent[];
  /** Where that leads. It is left out when there is no event. */
  view?: View;
}

/** A win rate at a time limit. */
export interface TimeRate {
  /** The limit. */
  time_ms: number;
  /** Wins as a share of all games. */
  win_rate: number;
}

/** What sets a level's rule off: its `when`. */
export type Trigger =
  /** The board has been dealt. */
  | "start"
  /** The player has swapped two pieces. */
  | "swap"
  /** The player has tapped a cell. */
  | "tap"
  /** A group matches. */
  | "match"
  /** A group matches beside it. */
  | "match_beside"
  /** Pieces of one kind are cleared, by a match or a blast. */
  | "clear"
  /** A group has made a special. */
  | "made"
  /** A special goes off. */
  | "fire"
  /** Two specials combine. */
  | "combine"
  /** An element takes a hit. */
  | "hit"
  /** An element is destroyed. */
  | "destroyed"
  /** An element leaves by an exit. */
  | "exit"
  /** A counter has changed. */
  | "counter"
  /** The board has come to rest. */
  | "rest"
  /** A move has ended. */
  | "move"
  /** The level is won. */
  | "win";

/** What `tune` may be given. */
export interface TuneOptions {
  /** Whether goals, layers, kinds and weights may change, where no sensible limit will do. */
  adjust?: boolean;
  /** Who chooses the moves; greedy by default. */
  bot?: Bot;
  /** How much luck favours the bot, from -100 to 100. Every game starts with a grant of it. */
  ease?: number;
  /** Games for each limit near the answer; 4,000 by default, or 1,000 with strong. */
  games?: number;
  /** Help to start with, which no undo takes back. */
  help?: Help[] | Help;
  /** The moves after which a game is counted as unfinished; 100,000 by default. */
  max_moves?: number;
  /** With `adjust`, the lowest and the highest move limit; about 15 to 40 by default. */
  move_range?: [number, number];
  /** The `players` that `calibrate` gave, to predict their win rate with. */
  players?: PlayerModel;
  /** Where the luck comes from; 0 by default. */
  seed?: Seed;
  /** The time that each move costs on the game's clock; a second by default. */
  think_ms?: number;
  /** How many threads play. The result does not depend on it; WebAssembly has one. */
  threads?: number;
}

/** What `tune` proposes. */
export interface Tuning {
  /** Whether the target is met. */
  verdict: Fit;
  /** The same in a sentence, with the reason where it is not. */
  message: string;
  /** The move limit that comes nearest to the target. */
  moves: number | null;
  /** The same for a level with a time limit and no move limit, in place of `moves`. */
  time_ms: number | null;
  /** Scores that nearly all, half, and 15% of the wins reach; of all games, in a level with nothing to win. There are none if the scores do not vary. */
  medals: { bronze?: number; gold?: number; rainbow?: number; silver?: number };
  /** The limits near `moves` that were measured, each with its win rate: the players', if they are the target. */
  tried: LimitRate[];
  /** The same for `time_ms`. */
  tried_times: TimeRate[];
  /** Every edit that is proposed, with those of the limit and the medals. */
  changes: Change[];
  /** A playtest of the level with these changes, on seeds that the search did not use. */
  check: Summary;
}

/** What a move, an undo or help did. */
export interface Update {
  /** What to animate. */
  events: GameEvent[];
  /** Where that leads. */
  view: View;
}

/** How much of each kind of help a game used, or how much a server allows. JSON leaves out the zeros. */
export interface Usage {
  /** Granted bomb turns. */
  bomb_turns?: number;
  /** The highest setting of `ease`. */
  ease?: number;
  /** Edits. */
  edit?: number;
  /** Free swaps. */
  free_swap?: number;
  /** Hammers. */
  hammer?: number;
  /** Hints. */
  hint?: number;
  /** Granted moves. */
  moves?: number;
  /** How far below 0 `ease` was set. */
  negative_ease?: number;
  /** Specials placed before the first move. */
  place?: number;
  /** Granted reshuffles. */
  reshuffles?: number;
  /** Grants that brought an ended game back. What they granted is counted too. */
  revive?: number;
  /** Shuffle boosters. */
  shuffle?: number;
  /** Granted milliseconds. */
  time_ms?: number;
  /** Undos. */
  undo?: number;
  /** Changes of the spawn weights. */
  weights?: number;
}

/** Whether a save can be believed. */
export type Verdict =
  /** The record is legal, comes to what the save says, and is of the expected level and seed. */
  | "valid"
  /** The record is legal and comes to what the save says, but no level or no seed was expected. It may be a true game of any level. */
  | "consistent"
  /** The save was made under rules that have been corrected since, or under later ones. It proves nothing. */
  | "other_revision"
  /** It is not true, or not what was expected. */
  | "invalid";

/** What `verify` found. */
export interface VerificationKeys {
  /** The answer. */
  verdict: Verdict;
  /** The game as far as the record could be replayed. Take the score from here. */
  view: View | null;
  /** The help in the replayed record. */
  used: Usage;
  /** The game's clock after the replay. */
  elapsed_ms: number;
  /** The part of the save that is at fault, such as `seed` or `record[3]`. */
  where?: string;
  /** What is wrong with it. */
  why?: string;
}

/** What `verify` may be given. */
export interface VerifyOptions {
  /** What to hold the save to. Without a level and a seed it is at best `consistent`. */
  expect?: Expect;
}

/** All that a host needs to redraw a game. */
export interface View {
  /** The game's name, such as `match3`. */
  game: GameName;
  /** How the player makes a move. */
  input: Input;
  /** Square or hex. */
  grid: Grid;
  /** The kind in each cell. A piece with no kind, such as a crate, shows only in `pieces`. */
  board: Board;
  /** Every piece, in reading order. */
  pieces: PlacedPiece[];
  /** What lies under and over the pieces, by layer and then in reading order. */
  layers: Coating[];
  /** Parts of the board that change only with the gravity or the window. */
  fixtures: Fixture[];
  /** What the level asks for. */
  goals: Goal[];
  /** Points so far. */
  score: number;
  /** Moves made. */
  moves: number;
  /** `null` with no move limit. */
  moves_left: number | null;
  /** `null` with no time limit. */
  time_left_ms: number | null;
  /** `null` with no limit on reshuffles. */
  reshuffles_left: number | null;
  /** The best medal that the score has earned. */
  medal: Medal | null;
  /** The game's clock: the sum of its ticks. */
  elapsed_ms: number;
  /** A hash of the position alone, without ids, score or counters. */
  hash: string;
  /** How the game ended, if it has. */
  outcome: Outcome | null;
  /** Whether the side to move is in check. */
  check?: boolean;
  /** In a game with combos, the moves in the running one. */
  combo?: number;
  /** The level's own counters. */
  counters?: Counter[];
  /** The position as a FEN, in Xiangqi, chess and Jungle. */
  fen?: string;
  /** The only move that is taken now, in a level whose first moves are given. */
  given_move?: GivenMove;
  /** Where pieces fall, in games where they do. */
  gravity?: Direction;
  /** In a game where the player puts pieces on the board, those pieces. */
  hand?: Hand;
  /** In a game that gets faster, its level from 1. */
  level?: number;
  /** In a game where groups are tapped, those that would make something. */
  makers?: Maker[];
  /** The score that earns each medal, if the level has any. */
  medals?: Medals;
  /** In a two-player game with clocks, the time of the side that is not to move. */
  opponent_time_left_ms?: number;
  /** In a two-player game, who is to move: 1 is the side that opens a normal game, 2 the other. */
  turn?: number;
  /** The rows that are in play, on a board that scrolls or has stages. */
  window?: BoardWindow;
  /** The score that wins at once, if there is one. */
  winning_score?: number;
}

/** A point on a path. Between two points a piece goes straight, at an even speed. */
export interface Waypoint {
  /** Where the piece is. */
  cell: Cell;
  /** When it is there, in sub-steps from the start of the step. A fall of one cell takes one. */
  at: number;
  /** Whether it gets here without crossing the cells between, as through a portal. */
  jump?: boolean;
}

/** The rows that are in play. Rules move it by setting `top`. */
export interface WindowSpec {
  /** How many. */
  rows: number;
  /** The first of them, at the start. */
  top?: number;
}

export type Word =
  | string
  | number
  | null;

/** A grid of the level, or of one of its stages. */
export interface WrittenGrid {
  /** `board`, `ground`, `cover` or `currents`. */
  name: string;
  /** The keys and indexes that lead to it in the level. */
  path: unknown[];
  /** The cell of the whole board on which its first word lies. */
  origin: Cell;
  /** The rows that it is to have. */
  rows: number;
  /** The columns that it is to have. */
  cols: number;
  /** The word for a cell on which it puts nothing of its own. */
  blank: string;
  /** Its rows as they are written, which may be too few, too many or of other lengths. */
  words: string[][];
}

/** Something that names cells outside the grids, such as a portal. */
export interface WrittenPart {
  /** The keys and indexes that lead to it in the level. */
  path: unknown[];
  /** Its cells, which may be walls or off the board. */
  cells: Cell[];
  /** The fewest cells that it can have. */
  least: number;
  /** The path of the list of those cells, if it can do with fewer. */
  list?: unknown[];
}

/** A level of Xiangqi. */
export interface XiangqiLevel {
  game: "xiangqi";
  $schema?: string;
  /** Whether repetition, the 60-move rule and a lack of attackers end the game. */
  draws?: boolean;
  /** The number that stands for an empty cell of the board. Give -1 if 0 is a kind. */
  empty?: number;
  /** The limits: `time_ms` for each side, and `moves` of both together. There are none by default. */
  end?: End;
  /** The position. The fields after the pieces may be left out. */
  fen?: string;
  /** Time that a side gains with each of its moves. */
  increment_ms?: number;
  /** Your own JSON. It is kept, and is no part of the rules. */
  meta?: unknown;
  /** The level's name, for people. */
  name?: string;
  /** Whether the side that waits may claim, offer, answer and resign, as in `resign 2`. A server must then check that a client names only its own side. */
  out_of_turn?: boolean;
  /** Whether a third occurrence or the move count ends the game at once, as by default, or allows the move `claim`. */
  repetition?: Repetition;
}

/** The parameters and the result of each raw call. */
export interface Calls {
  calibrate: { params: { data: Observed[]; games?: number; max_moves?: number; seed?: Seed; think_ms?: number; threads?: number }; result: Calibration };
  check_level: { params: { level: LevelInput }; result: CheckedLevel };
  close: { params: { id: number }; result: null };
  end_reason: { params: { board: Rows; elapsed_ms?: number; empty?: number; end?: End; quit?: boolean; score?: number }; result: Reason | null };
  find_includes: { params: { text: string; files?: Record<string, string> }; result: Includes };
  find_line: { params: { board: Rows; at: Cell | string; empty?: number; exact?: boolean; length?: number }; result: Cell[] | null };
  find_link: { params: { board: Rows; from: Cell | string; to: Cell | string; empty?: number; outside?: boolean; turns?: number }; result: Cell[] | null };
  find_matches: { params: { board: Rows; diagonals?: boolean; empty?: number; grid?: Grid; min?: number; mode?: Mode }; result: Group[] };
  find_pairs: { params: { board: Rows; empty?: number; outside?: boolean; turns?: number }; result: [Cell, Cell][] };
  find_swaps: { params: { board: Rows; diagonals?: boolean; empty?: number; grid?: Grid; min?: number; mode?: Mode }; result: [Cell, Cell][] };
  forbidden_points: { params: { board: Rows; empty?: number }; result: Cell[] };
  games: { params: {}; result: GameInfo[] };
  generate: { params: { game: GameName; win_rates: number[]; bot?: Bot; cols?: number; elements?: string[]; games?: number; include?: unknown; indexes?: number[]; keep?: TemplatePart[]; moves?: number[]; names?: string[]; players?: PlayerModel; prefix?: string; rows?: number; seed?: Seed; template?: Level; think_ms?: number; threads?: number }; result: GeneratedLevel[] };
  help: { params: { id: number; booster?: Booster; edit?: Edit; grant?: Grant }; result: Update };
  hint: { params: { id: number; bot?: Bot }; result: Hint };
  history: { params: { id: number }; result: string[] };
  load: { params: { save: Save | PlayerSave; level?: LevelInput }; result: Opened };
  moves: { params: { id: number; from?: Cell | string }; result: string[] };
  new: { params: { level: LevelInput; help?: Help[] | Help; seed?: Seed }; result: Opened };
  pack: { params: { level: LevelInput }; result: number[] };
  play: { params: { id: number; move: string }; result: Update };
  predict: { params: { level: LevelInput; players: PlayerModel; ease?: number; help?: Help[] | Help; threads?: number }; result: Prediction | null };
  preview: { params: { id: number; move: string }; result: Preview };
  quit: { params: { id: number }; result: Update };
  rank_seeds: { params: { level: LevelInput; bot?: Bot; count?: number; ease?: number; games?: number; help?: Help[] | Help; max_moves?: number; seed?: Seed; think_ms?: number; threads?: number }; result: SeedRanking };
  read_level: { params: { text: string; files?: Record<string, string> }; result: CheckedLevel };
  redo: { params: { id: number }; result: Update };
  reshuffle: { params: { board: Rows; difficulty?: Difficulty; empty?: number; gravity?: Shift; outside?: boolean; seed?: Seed; turns?: number }; result: Reshuffled };
  reshuffle_matches: { params: { board: Rows; diagonals?: boolean; empty?: number; grid?: Grid; min?: number; mode?: Mode; seed?: Seed }; result: Board };
  risks: { params: { id: number; playouts?: number }; result: Risk[] };
  save: { params: { id: number }; result: Save };
  search: { params: { id: number; bot?: Bot; nodes?: number }; result: SearchProgress };
  settle: { params: { board: Rows; diagonals?: boolean; empty?: number; gravity?: Direction; grid?: Grid; min?: number; mode?: Mode }; result: Settled };
  simulate: { params: { level: LevelInput; bot?: Bot; ease?: number; games?: number; help?: Help[] | Help; max_moves?: number; opponent?: Bot; overtime?: number; players?: PlayerModel; precision?: number; seed?: Seed; think_ms?: number; threads?: number }; result: Summary };
  simulated_game: { params: { level: LevelInput; number: number; bot?: Bot; ease?: number; help?: Help[] | Help; max_moves?: number; opponent?: Bot; seed?: Seed; think_ms?: number }; result: Save };
  sketch_level: { params: { text: string; files?: Record<string, string> }; result: Sketch };
  slide: { params: { board: Rows; direction: Direction; empty?: number }; result: Slid };
  solve: { params: { id: number; budget?: number }; result: Solution };
  tick: { params: { id: number; ms: number }; result: Tick };
  tune: { params: { level: LevelInput; win_rate: number; adjust?: boolean; bot?: Bot; ease?: number; games?: number; help?: Help[] | Help; max_moves?: number; move_range?: [number, number]; players?: PlayerModel; seed?: Seed; think_ms?: number; threads?: number }; result: Tuning };
  undo: { params: { id: number }; result: Update };
  verify: { params: { save: Save | PlayerSave; expect?: Expect }; result: Verification };
  view: { params: { id: number }; result: View };
}
