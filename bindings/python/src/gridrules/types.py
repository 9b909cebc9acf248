# Made by `cargo xtask generate` from the Rust types. Do not edit.
"""The types of what the calls take and give. At run time they are plain dicts, lists and strings."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

__all__ = [
    "Accuracy",
    "ActionSpec",
    "Area",
    "Arrivals",
    "BlastLevel",
    "Board",
    "BoardSketch",
    "BoardWindow",
    "Booster",
    "Bot",
    "BuriedSpec",
    "Calibration",
    "Cause",
    "Cell",
    "ChainLevel",
    "Change",
    "ChangeEvent",
    "CheckedLevel",
    "ChessLevel",
    "Coating",
    "ColumnsLevel",
    "Counter",
    "CounterEvent",
    "CounterSpec",
    "Cover",
    "Difficulty",
    "Direction",
    "Edit",
    "Effect",
    "ElementLayer",
    "ElementSpec",
    "End",
    "EndEvent",
    "ErrorKind",
    "Examples",
    "Expect",
    "Falling",
    "Family",
    "FeatureEffect",
    "FireEvent",
    "FiredBy",
    "Fit",
    "FittedLevel",
    "Fixture",
    "GameEvent",
    "GameInfo",
    "GameName",
    "GeneratedLevel",
    "GivenMove",
    "Goal",
    "GoalEvent",
    "GoalKind",
    "GoalSpec",
    "GoalSummary",
    "GomokuLevel",
    "GomokuPreset",
    "Grant",
    "Grid",
    "Group",
    "GroupSpec",
    "Hand",
    "HandEvent",
    "HeatMap",
    "Help",
    "Hint",
    "HitBy",
    "IncludedFile",
    "Includes",
    "Input",
    "JungleLevel",
    "Layer",
    "LayerEvent",
    "Leaps",
    "Level",
    "Level2048",
    "LimitRate",
    "LineWay",
    "LinkElement",
    "LinkEvent",
    "LinkLayer",
    "LinkLevel",
    "LinkScoring",
    "Maker",
    "Match3Level",
    "MatchEvent",
    "Medal",
    "Medals",
    "MergeLevel",
    "MergePreset",
    "MergeScoring",
    "Mode",
    "ModelBots",
    "ModelFormula",
    "ModelProbe",
    "ModelTerm",
    "MoveEvent",
    "Observed",
    "Opponent",
    "Origin",
    "Outcome",
    "PaletteWord",
    "Piece",
    "PlacedPiece",
    "Placement",
    "PlayerModel",
    "PlayerSave",
    "PortalSpec",
    "Prediction",
    "Preset",
    "Preview",
    "Reason",
    "RecipeSpec",
    "RecordEntry",
    "RecordVerb",
    "RemoveEvent",
    "Repetition",
    "Reshuffled",
    "ResumeEvent",
    "Risk",
    "Rows",
    "RuleEvent",
    "RuleSpec",
    "Save",
    "SceneEvent",
    "ScoreEvent",
    "Scoring",
    "SearchProgress",
    "Seed",
    "SeedRanking",
    "SeedRating",
    "Settled",
    "Shape",
    "Shift",
    "ShuffleEvent",
    "Sketch",
    "SketchedPiece",
    "Slid",
    "Solution",
    "Solvability",
    "SpawnEvent",
    "SpawnRule",
    "SpawnerSpec",
    "Special",
    "Specials",
    "Spread",
    "StageSpec",
    "Standing",
    "StatusEvent",
    "Summary",
    "TemplatePart",
    "Tick",
    "TimeRate",
    "Trigger",
    "Tuning",
    "Update",
    "Usage",
    "Verdict",
    "Verification",
    "View",
    "Waypoint",
    "WindowSpec",
    "Word",
    "WrittenGrid",
    "WrittenPart",
    "XiangqiLevel",
]


ErrorKind: TypeAlias = Literal["parse", "invalid_request", "unknown_method", "invalid_params", "invalid_board", "invalid_level", "invalid_save", "unknown_id", "illegal_move", "game_over", "nothing_to_undo", "nothing_to_redo", "unsupported", "limit"]
"""What went wrong, for programs. JSON spells these in `snake_case`."""


Word: TypeAlias = str | int | None


Rows: TypeAlias = Sequence[str | Sequence[Word]]


Cell: TypeAlias = Sequence[int]
"""A place on a board, counted from 0 at the top left. JSON writes it as `[row, col]`."""


class BuriedSpec(TypedDict):
    """An item under the ground, collected when no ground is left on its cells."""
    cell: Cell
    """Its top left cell."""
    size: Sequence[int]
    """Its rows and columns."""
    element: NotRequired[str | None]
    """An element of the layer `buried`; `treasure` by default."""


class CounterSpec(TypedDict):
    """A whole number from 0 that rules keep."""
    max: NotRequired[int | None]
    """The most that it holds."""
    start: NotRequired[int]


Area: TypeAlias = Literal["square", "diamond", "cross", "lines"]


class Effect(TypedDict):
    """The cells that a blast reaches."""
    area: NotRequired[Area]
    size: NotRequired[int]
    """How many cells or lines across."""
    times: NotRequired[int]
    """How often it goes off, with a fall between."""


class ActionSpec(TypedDict):
    """Something that an element does. The parts happen in the order blast, become, drop."""
    become: NotRequired[Word | None]
    """What takes its cell."""
    blast: NotRequired[Effect | None]
    """It explodes."""
    count: NotRequired[int]
    """How many it drops."""
    drop: NotRequired[Word | None]
    """What it puts on ordinary pieces, chosen at random."""
    moves: NotRequired[int | None]
    """In `every`: the number of moves."""
    near: NotRequired[bool]
    """Whether it drops only on its neighbours."""
    open: NotRequired[bool]
    """In `every`: it takes damage only during that move."""


HitBy: TypeAlias = Literal["match", "neighbour", "blast"]


ElementLayer: TypeAlias = Literal["buried", "ground", "piece", "cover", "edge"]
"""Where an element lies."""


Trigger: TypeAlias = Literal["start", "swap", "tap", "match", "match_beside", "clear", "made", "fire", "combine", "hit", "destroyed", "exit", "counter", "rest", "move", "win"]
"""What sets a level's rule off: its `when`."""


RuleSpec = TypedDict("RuleSpec", {
    "when": Trigger | Sequence[Trigger],
    "do": str | Sequence[str],
    "else": NotRequired[str | Sequence[str]],
    "if": NotRequired[str | None],
    "name": NotRequired[str | None],
})
"""When something happens, if a condition holds, do some actions."""


class SpawnRule(TypedDict):
    """How often an element arrives with the refill."""
    every: int
    """Moves from one arrival to the next."""
    max: int
    """The most that are on the board at once."""


class ElementSpec(TypedDict):
    """An element. With no `layer` it starts from the element that it is `like`, or from the built-in one of its name."""
    armoured: NotRequired[bool]
    """Whether hits only set its rules off, and take none of its hit points."""
    countdown: NotRequired[int | None]
    """Moves until a piece loses the level, where a grid does not say."""
    counters: NotRequired[Mapping[str, int | CounterSpec]]
    """Numbers that each of them keeps."""
    every: NotRequired[ActionSpec | None]
    """What it does every so many moves."""
    exits: NotRequired[bool]
    """Whether a piece is collected when it rests on an exit."""
    falls: NotRequired[bool]
    """Whether a piece falls, or a cover travels with its piece."""
    hides: NotRequired[bool]
    """Whether a cover hides its piece."""
    hit_by: NotRequired[Sequence[HitBy]]
    """What damages it. With nothing, it cannot be destroyed."""
    hit_kinds: NotRequired[Sequence[int]]
    """If given, only matches of these kinds damage it."""
    hp: NotRequired[int]
    """How many hits destroy it, where a grid does not say."""
    layer: NotRequired[ElementLayer]
    like: NotRequired[str | None]
    """The element to copy before the other keys apply."""
    matches: NotRequired[bool]
    """For a piece: it has a kind and matches. For a cover: the piece under it matches."""
    on_destroy: NotRequired[ActionSpec | None]
    """What it does when it is destroyed."""
    points: NotRequired[int]
    """Points for each hit, or for collecting it."""
    rules: NotRequired[Sequence[RuleSpec]]
    """The rules that each of them follows."""
    size: NotRequired[Sequence[int]]
    """The rows and columns of a piece that neither falls nor swaps."""
    spawn: NotRequired[SpawnRule | None]
    """Makes a piece arrive with the refill."""
    spreads: NotRequired[bool]
    """Ground spreads with the matches and blasts that touch it. A piece or cover takes a neighbour after each move that destroyed none of it."""
    stops_beams: NotRequired[bool]
    """Whether the beam of a line special ends at it."""
    swaps: NotRequired[bool]
    """Whether a piece can be swapped, or the piece under a cover that falls."""
    swaps_freely: NotRequired[str | None]
    """The cells that it may be swapped onto with no match, such as \"exits\" or \"pieces\"."""
    tags: NotRequired[Sequence[str]]
    """Further names by which rules know it, and others with it."""


class End(TypedDict):
    """When the game ends. A limit that is left out is off."""
    crowded: NotRequired[int | None]
    """In merge: the percentage of empty cells at or below which a board with no equal neighbours has ended."""
    moves: NotRequired[int | None]
    """How many moves the player has."""
    score: NotRequired[int | None]
    """The score that wins at once."""
    time_ms: NotRequired[int | None]
    """How many milliseconds the player has."""


class GoalSpec(TypedDict):
    """A goal: exactly one of `score`, `collect`, `clear`, `spread`, `bring_down` and `counter`."""
    bring_down: NotRequired[str | None]
    """Bring `count` of this element to the exits."""
    clear: NotRequired[str | None]
    """Leave none of this element on the board."""
    collect: NotRequired[Word | None]
    """Clear `count` of a kind, of an element, or of the specials line, blast, rainbow or seeker."""
    count: NotRequired[int | None]
    """How many. For an element, by default as many as the level starts with."""
    counter: NotRequired[str | None]
    """Bring this counter to `count`, up or down from its start."""
    ordinary: NotRequired[bool]
    """For a kind: whether only ordinary pieces count, and not specials."""
    score: NotRequired[int | None]
    """Reach this score."""
    spread: NotRequired[str | None]
    """Have this ground on `count` cells; by default on all."""


Direction: TypeAlias = Literal["down", "up", "left", "right"]
"""One of the four sides of a board."""


Grid: TypeAlias = Literal["square", "hex"]
"""The shape of a board's cells."""


class GroupSpec(TypedDict):
    """Cells with a name, such as a path."""
    cells: Sequence[Cell]
    """In the order that `next` follows."""
    counters: NotRequired[Mapping[str, int | CounterSpec]]
    rules: NotRequired[Sequence[RuleSpec]]


class RecipeSpec(TypedDict):
    """What a group leaves, if it has the size and holds the shape."""
    make: Word
    """A special, `line`, or a piece of one cell."""
    shape: NotRequired[str | None]
    """One of the level's shapes, in any turn or mirror image."""
    size: NotRequired[int | None]
    """The fewest pieces."""


class Medals(TypedDict):
    """The score that earns each medal."""
    bronze: NotRequired[int | None]
    gold: NotRequired[int | None]
    rainbow: NotRequired[int | None]
    silver: NotRequired[int | None]


Mode: TypeAlias = Literal["lines", "connected"]
"""What makes a group."""


PortalSpec = TypedDict("PortalSpec", {
    "from": Cell,
    "to": Cell,
})
"""Pieces fall out of one cell and into another."""


Preset: TypeAlias = Literal["plain", "classic", "royal", "diamond"]


class Scoring(TypedDict):
    """What wins points. A key that is left out keeps its default."""
    bonus: NotRequired[int]
    """Points for each move that is left at a win."""
    piece: NotRequired[int]
    """Points for each piece that a match or a blast clears."""
    shape: NotRequired[Mapping[str, int]]
    """A bonus for a group of this shape."""
    size: NotRequired[Mapping[str, int]]
    """A bonus for a group of at least this many pieces; the largest size that fits counts."""
    special: NotRequired[Mapping[str, int]]
    """A bonus for making this special."""
    wave: NotRequired[Sequence[int]]
    """The percentage that each wave of a move earns. The last one holds for all later waves."""


class SpawnerSpec(TypedDict):
    """Cells where chosen pieces enter."""
    cells: Sequence[Cell]
    drops: NotRequired[Mapping[str, int]]
    """How likely each piece is after the queue, such as {\"?\": 9, \"row\": 1}. By default, ordinary pieces."""
    queue: NotRequired[Sequence[Word]]
    """The first pieces, in order. The cells share the queue."""


FiredBy: TypeAlias = Literal["match", "tap"]


LineWay: TypeAlias = Literal["across", "along"]


Family: TypeAlias = Literal["line", "blast", "rainbow", "seeker"]


Specials = TypedDict("Specials", {
    "blast": NotRequired[Effect],
    "blast+blast": NotRequired[Effect],
    "fired_by": NotRequired[FiredBy],
    "line": NotRequired[LineWay],
    "line+blast": NotRequired[Effect],
    "line+line": NotRequired[Effect],
    "made": NotRequired[Sequence[Family]],
})
"""What the specials do. A key that is left out keeps the preset's value."""


class StageSpec(TypedDict):
    """One of several boards that are played in turn. They lie one below the other."""
    board: Rows
    cover: NotRequired[Rows | None]
    ground: NotRequired[Rows | None]
    until: NotRequired[str | None]
    """The condition on which the next stage starts. By default, that this one has nothing left that a goal needs."""


class WindowSpec(TypedDict):
    """The rows that are in play. Rules move it by setting `top`."""
    rows: int
    """How many."""
    top: NotRequired[int]
    """The first of them, at the start."""


Match3Level = TypedDict("Match3Level", {
    "game": Literal["match3"],
    "$schema": NotRequired[str],
    "board": NotRequired[Rows | None],
    "buried": NotRequired[Sequence[BuriedSpec]],
    "cols": NotRequired[int | None],
    "conveyors": NotRequired[Sequence[Sequence[Cell]]],
    "counters": NotRequired[Mapping[str, int | CounterSpec]],
    "cover": NotRequired[Rows | None],
    "currents": NotRequired[Rows | None],
    "diagonals": NotRequired[bool],
    "edges": NotRequired[Mapping[str, Sequence[str]]],
    "elements": NotRequired[Mapping[str, ElementSpec]],
    "empty": NotRequired[int],
    "end": NotRequired[End],
    "exits": NotRequired[Sequence[Cell] | None],
    "first_moves": NotRequired[Sequence[str]],
    "goals": NotRequired[Sequence[GoalSpec]],
    "gravity": NotRequired[Direction],
    "grid": NotRequired[Grid],
    "ground": NotRequired[Rows | None],
    "groups": NotRequired[Mapping[str, Sequence[Cell] | GroupSpec]],
    "include": NotRequired[str | Mapping[str, Any] | Sequence[str | Mapping[str, Any]]],
    "kinds": NotRequired[int],
    "legend": NotRequired[Mapping[str, Word]],
    "makes": NotRequired[Sequence[RecipeSpec]],
    "max_waves": NotRequired[int],
    "medals": NotRequired[Medals],
    "meta": NotRequired[Any],
    "min": NotRequired[int],
    "mode": NotRequired[Mode],
    "name": NotRequired[str],
    "portals": NotRequired[Sequence[PortalSpec]],
    "preset": NotRequired[Preset],
    "reshuffles": NotRequired[int | None],
    "rows": NotRequired[int | None],
    "rules": NotRequired[Sequence[RuleSpec]],
    "scoring": NotRequired[Scoring],
    "shapes": NotRequired[Mapping[str, Rows]],
    "spawners": NotRequired[Sequence[SpawnerSpec]],
    "specials": NotRequired[Specials],
    "stages": NotRequired[Sequence[StageSpec]],
    "top_spawners": NotRequired[bool],
    "weights": NotRequired[Sequence[int] | None],
    "window": NotRequired[int | WindowSpec | None],
})
"""A match-3 level."""


GameBlastLevel = TypedDict("GameBlastLevel", {
    "game": Literal["blast"],
    "$schema": NotRequired[str],
    "board": NotRequired[Rows | None],
    "buried": NotRequired[Sequence[BuriedSpec]],
    "cols": NotRequired[int | None],
    "conveyors": NotRequired[Sequence[Sequence[Cell]]],
    "counters": NotRequired[Mapping[str, int | CounterSpec]],
    "cover": NotRequired[Rows | None],
    "currents": NotRequired[Rows | None],
    "edges": NotRequired[Mapping[str, Sequence[str]]],
    "elements": NotRequired[Mapping[str, ElementSpec]],
    "empty": NotRequired[int],
    "end": NotRequired[End],
    "exits": NotRequired[Sequence[Cell] | None],
    "first_moves": NotRequired[Sequence[str]],
    "goals": NotRequired[Sequence[GoalSpec]],
    "gravity": NotRequired[Direction],
    "grid": NotRequired[Grid],
    "ground": NotRequired[Rows | None],
    "groups": NotRequired[Mapping[str, Sequence[Cell] | GroupSpec]],
    "include": NotRequired[str | Mapping[str, Any] | Sequence[str | Mapping[str, Any]]],
    "kinds": NotRequired[int],
    "legend": NotRequired[Mapping[str, Word]],
    "makes": NotRequired[Sequence[RecipeSpec]],
    "medals": NotRequired[Medals],
    "meta": NotRequired[Any],
    "min": NotRequired[int],
    "name": NotRequired[str],
    "portals": NotRequired[Sequence[PortalSpec]],
    "preset": NotRequired[Literal["refill", "boosters"]],
    "reshuffles": NotRequired[int | None],
    "rows": NotRequired[int | None],
    "rules": NotRequired[Sequence[RuleSpec]],
    "scoring": NotRequired[Scoring],
    "shapes": NotRequired[Mapping[str, Rows]],
    "spawners": NotRequired[Sequence[SpawnerSpec]],
    "specials": NotRequired[Specials],
    "stages": NotRequired[Sequence[StageSpec]],
    "top_spawners": NotRequired[bool],
    "weights": NotRequired[Sequence[int] | None],
    "window": NotRequired[int | WindowSpec | None],
})
"""A level of tap-to-blast."""


SamegameBlastLevel = TypedDict("SamegameBlastLevel", {
    "game": Literal["blast"],
    "preset": Literal["samegame"],
    "$schema": NotRequired[str],
    "board": NotRequired[Rows | None],
    "bonus": NotRequired[int],
    "cols": NotRequired[int | None],
    "empty": NotRequired[int],
    "end": NotRequired[End],
    "kinds": NotRequired[int],
    "medals": NotRequired[Medals],
    "meta": NotRequired[Any],
    "name": NotRequired[str],
    "rows": NotRequired[int | None],
})
"""A level of SameGame."""


BlastLevel: TypeAlias = GameBlastLevel | SamegameBlastLevel


ChainLevel = TypedDict("ChainLevel", {
    "game": Literal["chain"],
    "$schema": NotRequired[str],
    "board": NotRequired[Rows | None],
    "buried": NotRequired[Sequence[BuriedSpec]],
    "cols": NotRequired[int | None],
    "conveyors": NotRequired[Sequence[Sequence[Cell]]],
    "counters": NotRequired[Mapping[str, int | CounterSpec]],
    "cover": NotRequired[Rows | None],
    "currents": NotRequired[Rows | None],
    "diagonals": NotRequired[bool],
    "edges": NotRequired[Mapping[str, Sequence[str]]],
    "elements": NotRequired[Mapping[str, ElementSpec]],
    "empty": NotRequired[int],
    "end": NotRequired[End],
    "exits": NotRequired[Sequence[Cell] | None],
    "first_moves": NotRequired[Sequence[str]],
    "goals": NotRequired[Sequence[GoalSpec]],
    "gravity": NotRequired[Direction],
    "grid": NotRequired[Grid],
    "ground": NotRequired[Rows | None],
    "groups": NotRequired[Mapping[str, Sequence[Cell] | GroupSpec]],
    "include": NotRequired[str | Mapping[str, Any] | Sequence[str | Mapping[str, Any]]],
    "kinds": NotRequired[int],
    "legend": NotRequired[Mapping[str, Word]],
    "makes": NotRequired[Sequence[RecipeSpec]],
    "medals": NotRequired[Medals],
    "meta": NotRequired[Any],
    "min": NotRequired[int],
    "name": NotRequired[str],
    "portals": NotRequired[Sequence[PortalSpec]],
    "reshuffles": NotRequired[int | None],
    "rows": NotRequired[int | None],
    "rules": NotRequired[Sequence[RuleSpec]],
    "scoring": NotRequired[Scoring],
    "shapes": NotRequired[Mapping[str, Rows]],
    "spawners": NotRequired[Sequence[SpawnerSpec]],
    "specials": NotRequired[Specials],
    "stages": NotRequired[Sequence[StageSpec]],
    "top_spawners": NotRequired[bool],
    "weights": NotRequired[Sequence[int] | None],
    "window": NotRequired[int | WindowSpec | None],
})
"""A level of chain."""


ColumnsLevel = TypedDict("ColumnsLevel", {
    "game": Literal["columns"],
    "$schema": NotRequired[str],
    "board": NotRequired[Rows | None],
    "cols": NotRequired[int | None],
    "diagonals": NotRequired[bool],
    "empty": NotRequired[int],
    "end": NotRequired[End],
    "entry": NotRequired[int | None],
    "fastest_ms": NotRequired[int],
    "interval_ms": NotRequired[int],
    "kinds": NotRequired[int],
    "level_pieces": NotRequired[int],
    "magic": NotRequired[int],
    "medals": NotRequired[Medals],
    "meta": NotRequired[Any],
    "name": NotRequired[str],
    "points": NotRequired[int],
    "queue": NotRequired[Sequence[Sequence[int]]],
    "rows": NotRequired[int | None],
    "speedup": NotRequired[int],
})
"""A level of Columns."""


Difficulty: TypeAlias = Literal["easy", "normal", "hard"]
"""How hard a link deal is to clear without a reshuffle. Every deal can be cleared."""


LinkLayer: TypeAlias = Literal["piece", "cover"]


class LinkElement(TypedDict):
    """A tile, a blocker or a cover."""
    countdown: NotRequired[int | None]
    """Moves until a tile loses the level, where a grid does not say."""
    countdown_ms: NotRequired[int | None]
    """Milliseconds until a tile loses the level, where a grid does not say."""
    gives_ms: NotRequired[int]
    """Milliseconds that clearing a tile adds to the level's time."""
    hides: NotRequired[bool]
    """Whether a cover hides its tile."""
    hit_by: NotRequired[Sequence[str] | None]
    """What hits a cover or a blocker: \"neighbour\", a pair cleared beside it, which is the default; \"pair\", any pair; or the name of a tile element, each such tile that is cleared."""
    hp: NotRequired[int | None]
    """How many hits destroy a cover or a blocker, where a grid does not say. 1 by default."""
    layer: NotRequired[LinkLayer]
    matches: NotRequired[bool]
    """Whether a piece is a tile, which has a kind and leaves in a pair. If not it is a blocker, which stands like a wall."""
    points: NotRequired[int]
    """Points for clearing a tile, or for each hit on a cover or a blocker."""


Shift: TypeAlias = Literal["none", "down", "up", "left", "right", "to_middle_row", "from_middle_row", "to_middle_col", "from_middle_col"]
"""Where the tiles of a link board go after each pair. Walls split a line into stretches that shift separately."""


class LinkScoring(TypedDict):
    """What wins points. A key that is left out keeps its default."""
    combo: NotRequired[int]
    """More points for each earlier pair of a combo."""
    combo_ms: NotRequired[int]
    """A combo ends when this much time passes with no pair."""
    max_combo: NotRequired[int]
    """The most earlier pairs that count."""
    pair: NotRequired[int]
    """Points for a pair."""
    second: NotRequired[int]
    """Points for each whole second that is left at a win."""


LinkLevel = TypedDict("LinkLevel", {
    "game": Literal["link"],
    "$schema": NotRequired[str],
    "board": NotRequired[Rows | None],
    "classes": NotRequired[Sequence[Sequence[int]]],
    "cols": NotRequired[int | None],
    "cover": NotRequired[Rows | None],
    "difficulty": NotRequired[Difficulty],
    "elements": NotRequired[Mapping[str, LinkElement]],
    "empty": NotRequired[int],
    "end": NotRequired[End],
    "gravities": NotRequired[Sequence[Shift]],
    "gravity": NotRequired[Shift],
    "include": NotRequired[str | Mapping[str, Any] | Sequence[str | Mapping[str, Any]]],
    "kinds": NotRequired[int],
    "legend": NotRequired[Mapping[str, Word]],
    "medals": NotRequired[Medals],
    "meta": NotRequired[Any],
    "name": NotRequired[str],
    "outside": NotRequired[bool],
    "pairs_per_gravity": NotRequired[int | None],
    "reshuffles": NotRequired[int | None],
    "rows": NotRequired[int | None],
    "scoring": NotRequired[LinkScoring],
    "turns": NotRequired[int],
})
"""A level of link pairs."""


Level2048 = TypedDict("Level2048", {
    "game": Literal["2048"],
    "$schema": NotRequired[str],
    "board": NotRequired[Rows | None],
    "cols": NotRequired[int | None],
    "empty": NotRequired[int],
    "end": NotRequired[End],
    "medals": NotRequired[Medals],
    "meta": NotRequired[Any],
    "name": NotRequired[str],
    "rows": NotRequired[int | None],
    "spawn": NotRequired[Mapping[str, int]],
    "start": NotRequired[int],
    "stop_at_target": NotRequired[bool],
    "target": NotRequired[int],
})
"""A level of 2048."""


class Arrivals(TypedDict):
    """Pieces that arrive on random empty cells."""
    count: NotRequired[int]
    every_ms: NotRequired[int]


MergePreset: TypeAlias = Literal["cats", "town", "drop"]


class MergeScoring(TypedDict):
    """What wins points. The last entry of each list holds for all later ones."""
    chain: NotRequired[Sequence[int]]
    """The percentage that each merge of a chain earns."""
    levels: NotRequired[Sequence[int]]
    """Points for each piece that goes into a merge, by its level from 1."""


MergeLevel = TypedDict("MergeLevel", {
    "game": Literal["merge"],
    "$schema": NotRequired[str],
    "arrive": NotRequired[Arrivals | None],
    "board": NotRequired[Rows | None],
    "cols": NotRequired[int | None],
    "empty": NotRequired[int],
    "end": NotRequired[End],
    "medals": NotRequired[Medals],
    "meta": NotRequired[Any],
    "min": NotRequired[int | None],
    "name": NotRequired[str],
    "preset": NotRequired[MergePreset],
    "queue": NotRequired[Sequence[int]],
    "rows": NotRequired[int | None],
    "scoring": NotRequired[MergeScoring],
    "start": NotRequired[int],
    "stash": NotRequired[bool],
    "weights": NotRequired[Sequence[int]],
    "wild": NotRequired[int],
})
"""A merge level. A key that is left out has the preset's value."""


GomokuPreset: TypeAlias = Literal["freestyle", "standard", "renju"]


GomokuLevel = TypedDict("GomokuLevel", {
    "game": Literal["gomoku"],
    "$schema": NotRequired[str],
    "board": NotRequired[Rows | None],
    "cols": NotRequired[int | None],
    "empty": NotRequired[int],
    "end": NotRequired[End],
    "increment_ms": NotRequired[int],
    "meta": NotRequired[Any],
    "name": NotRequired[str],
    "out_of_turn": NotRequired[bool],
    "preset": NotRequired[GomokuPreset],
    "rows": NotRequired[int | None],
    "turn": NotRequired[int | None],
})
"""A level of Gomoku."""


Repetition: TypeAlias = Literal["automatic", "claim"]
"""What a third occurrence of a position does, and the count of moves with no capture."""


XiangqiLevel = TypedDict("XiangqiLevel", {
    "game": Literal["xiangqi"],
    "$schema": NotRequired[str],
    "draws": NotRequired[bool],
    "empty": NotRequired[int],
    "end": NotRequired[End],
    "fen": NotRequired[str],
    "increment_ms": NotRequired[int],
    "meta": NotRequired[Any],
    "name": NotRequired[str],
    "out_of_turn": NotRequired[bool],
    "repetition": NotRequired[Repetition],
})
"""A level of Xiangqi."""


ChessLevel = TypedDict("ChessLevel", {
    "game": Literal["chess"],
    "$schema": NotRequired[str],
    "draws": NotRequired[bool],
    "empty": NotRequired[int],
    "end": NotRequired[End],
    "fen": NotRequired[str],
    "increment_ms": NotRequired[int],
    "meta": NotRequired[Any],
    "name": NotRequired[str],
    "out_of_turn": NotRequired[bool],
    "repetition": NotRequired[Repetition],
})
"""A level of chess."""


Leaps: TypeAlias = Literal["both", "across"]
"""Which ways the tiger leaps the river."""


JungleLevel = TypedDict("JungleLevel", {
    "game": Literal["jungle"],
    "$schema": NotRequired[str],
    "draws": NotRequired[bool],
    "empty": NotRequired[int],
    "end": NotRequired[End],
    "fen": NotRequired[str],
    "increment_ms": NotRequired[int],
    "meta": NotRequired[Any],
    "name": NotRequired[str],
    "out_of_turn": NotRequired[bool],
    "repetition": NotRequired[Repetition],
    "tiger_leaps": NotRequired[Leaps],
})
"""A level of Jungle."""


Level: TypeAlias = Match3Level | BlastLevel | ChainLevel | ColumnsLevel | LinkLevel | Level2048 | MergeLevel | GomokuLevel | XiangqiLevel | ChessLevel | JungleLevel
"""A level. Only `game` is required."""


GameName: TypeAlias = Literal["match3", "blast", "chain", "columns", "link", "2048", "merge", "gomoku", "xiangqi", "chess", "jungle"]
"""The name of a game."""


class Observed(TypedDict):
    """How players have fared on a level."""
    level: Level | GameName
    """A level, or a game's name for its default level."""
    attempts: int
    """Their games, won or lost."""
    wins: int
    """Those that they won."""


Seed: TypeAlias = int | str
"""A whole number from 0; beyond 2^53, a decimal string."""


class ModelTerm(TypedDict):
    """One feature of a level. It adds `weight * (value - mean)`."""
    name: str
    """Which feature."""
    weight: float
    """How much it counts."""
    mean: float
    """Its mean on the fitted levels."""
    low: float
    """Its lowest value on them."""
    high: float
    """Its highest value on them."""


class ModelFormula(TypedDict):
    """A linear formula for `asin(sqrt(win rate))`."""
    intercept: float
    """Its value on the average level."""
    terms: Sequence[ModelTerm]
    """What it adds to that."""
    scatter: float
    """The standard deviation of what levels differ by, beyond what the terms explain."""
    covariance: Sequence[float]
    """The covariance of the intercept and the weights, row by row."""


class ModelProbe(TypedDict):
    """A level, and what came of a few games of it."""
    level: str
    """The level's rules, as JSON text."""
    results: str
    """A hash of the games' results."""


class ModelBots(TypedDict):
    """How the bots played when a model was fitted."""
    games: int
    """The games of each bot on each level."""
    seed: Seed
    """The number that the games' seeds were made from."""
    max_moves: int
    """The moves after which a game was stopped."""
    think_ms: int
    """The time that a move cost."""
    probes: Sequence[ModelProbe]
    """A few of the fitted levels, which are played again to see whether the bots have changed."""


class PlayerModel(TypedDict):
    """What `calibrate` has learnt of a studio's players. Keep it as JSON, and hand it back as it is."""
    players_format: int
    """The version of this format."""
    release: str
    """The release of gridrules that fitted it."""
    games: Sequence[str]
    """The games of the fitted levels."""
    elements: Sequence[str]
    """The elements that the fitted levels start with."""
    formula: ModelFormula
    """The fitted formula."""
    bots: ModelBots
    """How the bots played."""


class Accuracy(TypedDict):
    """How near predicted win rates came to the observed ones."""
    error: float
    """The mean absolute error: 0.03 is 3 points."""
    rank_correlation: float | None
    """Spearman's correlation, which is 1 if the levels are in the right order. There is none if all rank alike."""


class FeatureEffect(TypedDict):
    """What one feature of a level does to the prediction."""
    name: str
    """The feature's name in the model."""
    about: str
    """The same in words."""
    gain: float
    """What the average level's win rate gains when the feature alone is one standard deviation higher."""
    gain_ci: list[float]
    """The 95% interval of that gain."""


class FittedLevel(TypedDict):
    """A level's observed win rate beside its prediction."""
    level: str
    """The level's name, or else its game's."""
    attempts: int
    """The players' games."""
    observed: float
    """The share of them that was won."""
    predicted: float
    """What a fit without this level predicted."""
    predicted_ci: list[float]
    """The 95% interval of that prediction."""
    is_outlier: bool
    """Whether the two are further apart than the interval and the luck of the attempts explain."""


class Calibration(TypedDict):
    """A model of players, and how good it is. Each level was predicted by a fit that had not seen it."""
    players: PlayerModel
    """The model, fitted on all the levels."""
    model: Accuracy
    """How near its predictions came."""
    casual: Accuracy
    """The same for taking `casual`'s win rate as the players'."""
    average: Accuracy
    """The same for taking the average of the other levels."""
    luck: float
    """The error that a perfect prediction would show, from the luck in the observed attempts."""
    coverage: float
    """The share of the levels whose observed rate lay in the 95% interval, once that luck is allowed for."""
    effects: list[FeatureEffect]
    """What the model goes by, the strongest first."""
    levels: list[FittedLevel]
    """The levels that were fitted, the one with the largest miss first."""
    warnings: list[str]
    """What was left out, and what speaks against the model."""


class CheckedLevel(TypedDict):
    """A level that can be played."""
    level: Level
    """The level, with its preset and every default written out."""
    warnings: list[str]
    """What is allowed, but probably not meant."""


Reason: TypeAlias = Literal["quit", "timeout", "score", "goals", "no_vacancy", "no_merge", "bomb", "no_moves", "out_of_moves", "checkmate", "stalemate", "repetition", "perpetual_check", "perpetual_chase", "no_progress", "insufficient_material", "line", "den", "rule", "agreement"]
"""Why a game ended."""


class IncludedFile(TypedDict):
    """A shared file that a level needs."""
    path: str
    """The way to it from the level's folder, with `/` between the names."""
    place: str
    """Where it is named, to put in front of a message."""


class Includes(TypedDict):
    """What the text of a file needs before it can be read as a level."""
    is_shared: bool
    """Whether it is a shared file itself, and no level."""
    missing: NotRequired[IncludedFile]
    """The first shared file that `files` lacks. It is left out when none is lacking."""


Shape: TypeAlias = Literal["horizontal", "vertical", "diagonal", "L", "T", "cross", "square", "other"]
"""The outline of a group."""


class Group(TypedDict):
    """Pieces that match together."""
    kind: int
    """Their kind."""
    cells: list[Cell]
    """Their cells, in reading order."""
    shape: Shape
    """Their outline."""


class GameInfo(TypedDict):
    """A game that this build can play."""
    name: GameName
    """Its name in levels."""
    presets: list[str]
    """The presets that its levels may name."""
    revision: int
    """The version of its rules."""


Bot: TypeAlias = Literal["random", "casual", "greedy", "strong", "skill-1", "skill-2", "skill-3", "skill-4", "skill-5", "skill-6", "skill-7", "skill-8", "skill-9", "skill-10"]
"""A way of choosing moves."""


TemplatePart: TypeAlias = Literal["shape", "pieces", "goals", "kinds", "moves"]
"""A part of a template that every level has just as the template has it."""


Fit: TypeAlias = Literal["reached", "skipped", "too_easy", "too_hard", "nothing_to_win"]
"""Whether a limit on moves or time gives the wanted win rate."""


class GeneratedLevel(TypedDict):
    """A level that the generator has made and checked."""
    index: int
    """Its place in the campaign, from 0."""
    name: str
    """Its name, which the level has too."""
    level: Level
    """The level, with no default written out. It needs no shared file."""
    target: float
    """The win rate that was asked for."""
    win_rate: float
    """Its win rate on seeds that the search did not use: the bot's, or with players their predicted one."""
    win_rate_ci: list[float]
    """The 95% interval of that."""
    games: int
    """The games of the check. `simulate` with as many and the same seed repeats it."""
    verdict: Fit
    """`reached` if that is within 5 points of the target. Otherwise it is the nearest level that was found."""
    moves: int
    """Its move limit; in link, its pairs."""
    elements: list[str]
    """The elements that the generator put on it."""
    introduces: list[str]
    """Those of them that no earlier level has."""
    warnings: list[str]
    """With players, why their prediction may be further off than its interval says."""


class HammerBooster(TypedDict):
    """Hits one cell, as a blast would."""
    hammer: Cell


class FreeSwapBooster(TypedDict):
    """Swaps two neighbours, whether or not they match."""
    free_swap: Sequence[Cell]


Special: TypeAlias = Literal["row", "column", "diagonal", "antidiagonal", "blast", "rainbow", "seeker", "armed"]
"""A piece that clears more than its own cell."""


class PlaceBoosterPlace(TypedDict):
    special: Special
    """What it becomes."""
    cell: NotRequired[Cell | None]
    """Which piece; `None` picks one at random."""


class PlaceBooster(TypedDict):
    """Turns an ordinary piece into a special, before the first move."""
    place: PlaceBoosterPlace


Booster: TypeAlias = Literal["shuffle"] | HammerBooster | FreeSwapBooster | PlaceBooster
"""A tool that the player uses."""


Layer: TypeAlias = Literal["buried", "ground", "piece", "cover", "right_edge", "bottom_edge"]
"""Where in a cell something lies, from the bottom up."""


class Placement(TypedDict):
    """One cell of an `Edit`."""
    cell: Cell
    """Which cell."""
    to: str | int
    """What to put there, written as in a level's grids: `3`, `2+row`, `jelly:2`, or `.` for nothing."""
    layer: NotRequired[Layer | None]
    """Which layer; by default the one that `to` belongs to, and for `.` the piece."""


class Edit(TypedDict):
    """Sets cells, then hits cells, then lets the board resolve."""
    hit: NotRequired[Sequence[Cell]]
    """Cells to hit once, as a blast would."""
    set: NotRequired[Sequence[Placement]]
    """What to put where."""


class Grant(TypedDict):
    """More of what the level limits."""
    bomb_turns: NotRequired[int]
    """Moves to add to every countdown on the board."""
    ease: NotRequired[int | None]
    """How much luck favours the player from now on, from -100 to 100. A game starts at 0."""
    moves: NotRequired[int]
    """Moves to add."""
    reshuffles: NotRequired[int]
    """Reshuffles to add."""
    time_ms: NotRequired[int]
    """Milliseconds to add."""
    weights: NotRequired[Sequence[int] | None]
    """How likely each kind is from now on, starting with kind 1."""


class Counter(TypedDict):
    """A number that a level's rules keep: for the game, for a group of cells, or on an element."""
    name: str
    """Its name. That of a group's counter is `group.name`."""
    value: int
    """Where it stands."""
    max: NotRequired[int]
    """The most that it holds, if the level says."""


class Cover(TypedDict):
    """A cover that travels with its piece."""
    element: str
    """The name of its element."""
    hp: int
    """How many hits remove it."""
    counters: NotRequired[list[Counter]]
    """The counters of its element."""


class Piece(TypedDict):
    """What a piece looks like."""
    kind: int
    """Its kind, or 0 if it has none."""
    special: Special | None
    """What it does when it fires."""
    hp: int
    """How many hits destroy it."""
    closed: NotRequired[bool]
    """Whether it is shut, and takes no damage in the next move."""
    countdown: NotRequired[int]
    """Moves until it goes off."""
    counters: NotRequired[list[Counter]]
    """The counters of its element."""
    cover: NotRequired[Cover]
    """A cover that travels with it."""
    element: NotRequired[str]
    """The name of its element, such as `crate`; `None` for an ordinary piece."""
    hidden: NotRequired[bool]
    """Whether a cover hides it. Its other keys then say nothing of it."""
    side: NotRequired[int]
    """In a two-player game, whose it is: 1 or 2."""
    size: NotRequired[list[int]]
    """The rows and columns that it fills, if it is larger than a cell."""
    wild: NotRequired[bool]
    """Whether it joins a group of any kind."""


Cause: TypeAlias = Literal["swap", "place", "move", "capture", "slide", "merge", "clock", "trigger", "match", "blast", "fall", "conveyor", "exit", "turn", "element", "no_moves", "max_waves", "shuffle", "bonus", "help", "undo", "redo", "skipped", "rule"]
"""Why something happened."""


class Origin(TypedDict):
    """A piece that had a part in an event. It may have left the board earlier in the same step."""
    id: int
    """Its id, or 0 if the cell held no piece."""
    cell: Cell
    """Where it stood."""


class Waypoint(TypedDict):
    """A point on a path. Between two points a piece goes straight, at an even speed."""
    cell: Cell
    """Where the piece is."""
    at: int
    """When it is there, in sub-steps from the start of the step. A fall of one cell takes one."""
    jump: NotRequired[bool]
    """Whether it gets here without crossing the cells between, as through a portal."""


class SpawnEvent(TypedDict):
    """A new piece comes to rest on `cell`, by way of `path` if it falls in."""
    step: int
    """Steps play one after another, from 0. The events of one step play together."""
    type: Literal["spawn"]
    id: int
    cell: Cell
    piece: Piece
    cause: Cause
    formed_from: NotRequired[list[Origin]]
    """The pieces that made it."""
    path: NotRequired[list[Waypoint]]


MoveEvent = TypedDict("MoveEvent", {
    "step": int,
    "type": Literal["move"],
    "id": int,
    "from": Cell,
    "to": Cell,
    "cause": Cause,
    "path": list[Waypoint],
})
"""A piece goes to another cell. Moves that follow each other in one step happen at once."""


class RemoveEvent(TypedDict):
    """A piece leaves the board."""
    step: int
    """Steps play one after another, from 0. The events of one step play together."""
    type: Literal["remove"]
    id: int
    cell: Cell
    piece: Piece
    cause: Cause
    order: int
    """0 for a match, or else the `order` of the blast."""
    by: NotRequired[Origin]
    """The piece that destroyed or absorbed it."""
    to: NotRequired[Cell]
    """In a merge, the cell that it slides to as it leaves."""


class ChangeEvent(TypedDict):
    """A piece stays where it is and becomes something else, or loses a hit point."""
    step: int
    """Steps play one after another, from 0. The events of one step play together."""
    type: Literal["change"]
    id: int
    cell: Cell
    piece: Piece
    cause: Cause
    order: int


class LayerEvent(TypedDict):
    """Something under or over a piece appears, changes or, at `hp` 0, is gone."""
    step: int
    """Steps play one after another, from 0. The events of one step play together."""
    type: Literal["layer"]
    layer: Layer
    """Never `Layer::Piece`."""
    cell: Cell
    """Its cell; for a buried item, the top left one."""
    element: str
    """The name of its element, such as `jelly`."""
    hp: int
    """How many hits remove it. In an event, 0 says that it is gone."""
    order: int
    closed: NotRequired[bool]
    """Whether it is shut, and takes no damage in the next move."""
    counters: NotRequired[list[Counter]]
    """The counters of its element."""
    size: NotRequired[list[int]]
    """The rows and columns of a buried item."""


class MatchEvent(TypedDict):
    """A group was found. Its removals follow."""
    step: int
    """Steps play one after another, from 0. The events of one step play together."""
    type: Literal["match"]
    wave: int
    kind: int
    shape: Shape
    cells: list[Cell]


class LinkEvent(TypedDict):
    """Two tiles link along a path, given as its ends and corners, or a chain is drawn. Their removals follow."""
    step: int
    """Steps play one after another, from 0. The events of one step play together."""
    type: Literal["link"]
    path: list[Cell]


FireEvent = TypedDict("FireEvent", {
    "step": int,
    "type": Literal["fire"],
    "wave": int,
    "by": Origin,
    "cell": Cell,
    "special": Special | None,
    "cells": list[Cell],
    "order": int,
    "with": NotRequired[Special],
})
"""A special, or an element that explodes, goes off at `cell` and reaches `cells`."""


class RuleEvent(TypedDict):
    """One of the level's rules acts. What it does follows, with the same `order`."""
    step: int
    """Steps play one after another, from 0. The events of one step play together."""
    type: Literal["rule"]
    name: str
    when: Trigger
    cells: list[Cell]
    """The cells of what set it off."""
    order: int
    by: NotRequired[Origin]
    """Where that element stands."""
    owner: NotRequired[str]
    """The element or group that has the rule, unless the level itself does."""


class CounterEvent(TypedDict):
    """The counter at `index` in the view has changed."""
    step: int
    """Steps play one after another, from 0. The events of one step play together."""
    type: Literal["counter"]
    index: int
    value: int
    change: int
    order: int


class SpawnerFixture(TypedDict):
    """New pieces enter here."""
    type: Literal["spawner"]
    cell: Cell


class ExitFixture(TypedDict):
    """Ingredients leave here."""
    type: Literal["exit"]
    cell: Cell


class GapFixture(TypedDict):
    """A wall that pieces fall through."""
    type: Literal["gap"]
    cell: Cell


PortalFixture = TypedDict("PortalFixture", {
    "type": Literal["portal"],
    "from": Cell,
    "to": Cell,
})
"""Pieces fall out of `from` and into `to`."""


class ConveyorFixture(TypedDict):
    """After each move, what is on each cell goes to the next, and from the last to the first."""
    type: Literal["conveyor"]
    cells: list[Cell]


class TerrainFixture(TypedDict):
    """A cell with rules of its own: `water`, `trap` or `den` in Jungle, `palace` or a `bank` of the river in Xiangqi."""
    type: Literal["terrain"]
    cell: Cell
    name: str


class CurrentFixture(TypedDict):
    """A cell with a direction of fall of its own."""
    type: Literal["current"]
    cell: Cell
    direction: Direction


class GroupFixture(TypedDict):
    """Cells that the level's rules know by a name, such as a path."""
    type: Literal["group"]
    name: str
    cells: list[Cell]


Fixture: TypeAlias = SpawnerFixture | ExitFixture | GapFixture | PortalFixture | ConveyorFixture | TerrainFixture | CurrentFixture | GroupFixture
"""A part of the board that is not played with."""


class BoardWindow(TypedDict):
    """The rows of a board that are in play. All else stands still."""
    top: int
    """The first of them."""
    rows: int
    """How many."""


class SceneEvent(TypedDict):
    """The gravity has turned or the window has moved, and with them where pieces enter and leave."""
    step: int
    """Steps play one after another, from 0. The events of one step play together."""
    type: Literal["scene"]
    fixtures: list[Fixture]
    gravity: NotRequired[Direction]
    window: NotRequired[BoardWindow]


class ScoreEvent(TypedDict):
    """Points were won, at `cell` if they belong to one."""
    step: int
    """Steps play one after another, from 0. The events of one step play together."""
    type: Literal["score"]
    points: int
    total: int
    cause: Cause
    cell: NotRequired[Cell]


GoalEvent = TypedDict("GoalEvent", {
    "step": int,
    "type": Literal["goal"],
    "index": int,
    "left": int,
    "from": NotRequired[list[Origin]],
})
"""The goal at `index` in the view now has `left` to do."""


class ShuffleEvent(TypedDict):
    """The board is rearranged. The moves follow."""
    step: int
    """Steps play one after another, from 0. The events of one step play together."""
    type: Literal["shuffle"]
    cause: Cause


Medal: TypeAlias = Literal["bronze", "silver", "gold", "rainbow"]
"""The highest score threshold reached."""


class StatusEvent(TypedDict):
    """The counters as they now stand."""
    step: int
    """Steps play one after another, from 0. The events of one step play together."""
    type: Literal["status"]
    score: int
    """Points so far."""
    moves: int
    """Moves made."""
    moves_left: int | None
    """`None` with no move limit."""
    time_left_ms: int | None
    """`None` with no time limit."""
    reshuffles_left: int | None
    """`None` with no limit on reshuffles."""
    medal: Medal | None
    """The best medal that the score has earned."""
    combo: NotRequired[int]
    """In a game with combos, the moves in the running one."""
    level: NotRequired[int]
    """In a game that gets faster, its level from 1."""
    opponent_time_left_ms: NotRequired[int]
    """In a two-player game with clocks, the time of the side that is not to move."""
    turn: NotRequired[int]
    """In a two-player game, who is to move: 1 is the side that opens a normal game, 2 the other."""


class Falling(TypedDict):
    """A column of pieces on its way down."""
    cell: Cell
    """The cell of its top piece. Above the board the row is negative."""
    pieces: list[Piece]
    """From top to bottom."""


class HandEvent(TypedDict):
    """The pieces that are not on the board yet, as they now stand."""
    step: int
    """Steps play one after another, from 0. The events of one step play together."""
    type: Literal["hand"]
    next: list[Piece]
    """What comes next: a piece, or a triple from top to bottom."""
    falling: NotRequired[Falling]
    """What the player is steering."""
    stash: NotRequired[Piece]
    """The piece that has been put aside."""


Standing: TypeAlias = Literal["win", "loss", "draw"]
"""Won, lost or neither."""


class Outcome(TypedDict):
    """How a game ended."""
    result: Standing
    """As the only player sees it, or the side that opens a normal game."""
    reason: Reason
    """The first condition that held."""
    revivable: NotRequired[bool]
    """Whether a `Grant` can bring the game back. JSON leaves it out when false."""


class EndEvent(TypedDict):
    """The game is over."""
    step: int
    """Steps play one after another, from 0. The events of one step play together."""
    type: Literal["end"]
    outcome: Outcome


class ResumeEvent(TypedDict):
    """A game that was over goes on, after an undo or a revive."""
    step: int
    """Steps play one after another, from 0. The events of one step play together."""
    type: Literal["resume"]


GameEvent: TypeAlias = SpawnEvent | MoveEvent | RemoveEvent | ChangeEvent | LayerEvent | MatchEvent | LinkEvent | FireEvent | RuleEvent | CounterEvent | SceneEvent | ScoreEvent | GoalEvent | ShuffleEvent | StatusEvent | HandEvent | EndEvent | ResumeEvent
"""Something that happened."""


Input: TypeAlias = Literal["swap", "pair", "tap", "slide", "steer", "move", "path"]
"""How the player makes a move, so that one host can serve every game."""


Board: TypeAlias = list[list[Literal["#", "*"] | int]]
"""Rows from the top. A cell is a kind, 0 if it is empty, `#` for a wall or `*` for a wild piece."""


class PlacedPiece(TypedDict):
    """A piece on the board."""
    id: int
    """The same number from its spawn to its removal, through undo and saves."""
    cell: Cell
    """Its cell; for a large piece, the top left one."""
    kind: int
    """Its kind, or 0 if it has none."""
    special: Special | None
    """What it does when it fires."""
    hp: int
    """How many hits destroy it."""
    closed: NotRequired[bool]
    """Whether it is shut, and takes no damage in the next move."""
    countdown: NotRequired[int]
    """Moves until it goes off."""
    counters: NotRequired[list[Counter]]
    """The counters of its element."""
    cover: NotRequired[Cover]
    """A cover that travels with it."""
    element: NotRequired[str]
    """The name of its element, such as `crate`; `None` for an ordinary piece."""
    hidden: NotRequired[bool]
    """Whether a cover hides it. Its other keys then say nothing of it."""
    side: NotRequired[int]
    """In a two-player game, whose it is: 1 or 2."""
    size: NotRequired[list[int]]
    """The rows and columns that it fills, if it is larger than a cell."""
    wild: NotRequired[bool]
    """Whether it joins a group of any kind."""


class Coating(TypedDict):
    """Something under or over the pieces. It has no id, because it is known by its cell and layer."""
    layer: Layer
    """Never `Layer::Piece`."""
    cell: Cell
    """Its cell; for a buried item, the top left one."""
    element: str
    """The name of its element, such as `jelly`."""
    hp: int
    """How many hits remove it. In an event, 0 says that it is gone."""
    closed: NotRequired[bool]
    """Whether it is shut, and takes no damage in the next move."""
    counters: NotRequired[list[Counter]]
    """The counters of its element."""
    size: NotRequired[list[int]]
    """The rows and columns of a buried item."""


GoalKind: TypeAlias = Literal["score", "collect", "clear", "spread", "bring_down", "reach", "counter"]
"""What a `Goal` asks for."""


class Goal(TypedDict):
    """One thing that a level asks for."""
    type: GoalKind
    """What to do."""
    left: int
    """How much is still to do. The goal is met at 0."""
    total: int
    """How much the level asks for. Where elements grow back, `left` may be more."""
    kind: NotRequired[int]
    """The kind to do it to, if it is about a kind."""
    name: NotRequired[str]
    """The element, special or counter to do it to, if it is about one."""


class GivenMove(TypedDict):
    """The move that a level asks for."""
    move: str
    """The move."""
    cells: list[Cell]
    """The cells to highlight."""


class Hand(TypedDict):
    """Pieces that are not on the board yet. They have no ids."""
    next: list[Piece]
    """What comes next: a piece, or a triple from top to bottom."""
    falling: NotRequired[Falling]
    """What the player is steering."""
    stash: NotRequired[Piece]
    """The piece that has been put aside."""


class Maker(TypedDict):
    """A group that would leave something on the cell where it is tapped."""
    cells: list[Cell]
    """Its cells, in reading order."""
    makes: Piece
    """What it would leave."""


class View(TypedDict):
    """All that a host needs to redraw a game."""
    game: GameName
    """The game's name, such as `match3`."""
    input: Input
    """How the player makes a move."""
    grid: Grid
    """Square or hex."""
    board: Board
    """The kind in each cell. A piece with no kind, such as a crate, shows only in `pieces`."""
    pieces: list[PlacedPiece]
    """Every piece, in reading order."""
    layers: list[Coating]
    """What lies under and over the pieces, by layer and then in reading order."""
    fixtures: list[Fixture]
    """Parts of the board that change only with the gravity or the window."""
    goals: list[Goal]
    """What the level asks for."""
    score: int
    """Points so far."""
    moves: int
    """Moves made."""
    moves_left: int | None
    """`None` with no move limit."""
    time_left_ms: int | None
    """`None` with no time limit."""
    reshuffles_left: int | None
    """`None` with no limit on reshuffles."""
    medal: Medal | None
    """The best medal that the score has earned."""
    elapsed_ms: int
    """The game's clock: the sum of its ticks."""
    hash: str
    """A hash of the position alone, without ids, score or counters."""
    outcome: Outcome | None
    """How the game ended, if it has."""
    check: NotRequired[bool]
    """Whether the side to move is in check."""
    combo: NotRequired[int]
    """In a game with combos, the moves in the running one."""
    counters: NotRequired[list[Counter]]
    """The level's own counters."""
    fen: NotRequired[str]
    """The position as a FEN, in Xiangqi, chess and Jungle."""
    given_move: NotRequired[GivenMove]
    """The only move that is taken now, in a level whose first moves are given."""
    gravity: NotRequired[Direction]
    """Where pieces fall, in games where they do."""
    hand: NotRequired[Hand]
    """In a game where the player puts pieces on the board, those pieces."""
    level: NotRequired[int]
    """In a game that gets faster, its level from 1."""
    makers: NotRequired[list[Maker]]
    """In a game where groups are tapped, those that would make something."""
    medals: NotRequired[Medals]
    """The score that earns each medal, if the level has any."""
    opponent_time_left_ms: NotRequired[int]
    """In a two-player game with clocks, the time of the side that is not to move."""
    turn: NotRequired[int]
    """In a two-player game, who is to move: 1 is the side that opens a normal game, 2 the other."""
    window: NotRequired[BoardWindow]
    """The rows that are in play, on a board that scrolls or has stages."""
    winning_score: NotRequired[int]
    """The score that wins at once, if there is one."""


class Update(TypedDict):
    """What a move, an undo or help did."""
    events: list[GameEvent]
    """What to animate."""
    view: View
    """Where that leads."""


class Hint(TypedDict):
    """A suggested move."""
    move: str
    """The move."""
    cells: list[Cell]
    """The cells to highlight."""
    pieces: list[Origin]
    """The pieces that it would clear, as `preview` gives them."""


class BoosterHelp(TypedDict):
    """A tool that the player uses."""
    booster: Booster


class GrantHelp(TypedDict):
    """More of what the level limits. It revives a game whose ending it cures."""
    grant: Grant


class EditHelp(TypedDict):
    """Any change to the board."""
    edit: Edit


Help: TypeAlias = BoosterHelp | GrantHelp | EditHelp
"""Something that the host does to a game beside the player's moves. It costs no move."""


class Prediction(TypedDict):
    """How players will fare on a level."""
    win_rate: float
    """The share of their attempts that they will win."""
    win_rate_ci: list[float]
    """The 95% interval of that share, with the scatter between levels that the model cannot explain."""
    warnings: list[str]
    """Why it may be further off than the interval says."""


class Preview(TypedDict):
    """The first wave of a move, as far as luck has no say in it."""
    pieces: list[Origin]
    """The pieces that would leave, each with the cell that it is on now, in reading order."""
    makes: list[Piece]
    """The specials that their matches would make."""


class SeedRating(TypedDict):
    """How a bot fares on one seed."""
    seed: int
    """The seed to start a game with."""
    win_rate: float
    """Of 100 games that had no part in choosing the seed."""
    win_rate_ci: list[float]
    """The 95% Wilson interval of the win rate."""
    mean_score: float
    """The mean score of those games."""


class SeedRanking(TypedDict):
    """What `rank_seeds` found."""
    easy: list[SeedRating]
    """The easiest first."""
    hard: list[SeedRating]
    """The hardest first."""
    win_rate: float
    """The win rate over all the seeds that were tried."""
    mean_score: float
    """The mean score over them."""


class Reshuffled(TypedDict):
    """A board that can be cleared, and the proof."""
    board: Board
    """The new board."""
    solution: list[str]
    """Moves that clear it. Each names the cells where its tiles stand by then."""


class Risk(TypedDict):
    """How dangerous a move is."""
    move: str
    """The move."""
    risk: float
    """The share of random games after it that ran into a deadlock."""


RecordVerb: TypeAlias = Literal["quit", "undo", "redo", "hint"]


class RecordEntry(TypedDict):
    """A line of a record: the game's clock, and one of `move`, `help` and `do`."""
    at: NotRequired[int]
    do: NotRequired[RecordVerb | None]
    help: NotRequired[Help | None]
    move: NotRequired[str | None]
    """A move in its game's notation, such as `3,4-3,5`. The game reads it when it is played."""


class Usage(TypedDict):
    """How much of each kind of help a game used, or how much a server allows. JSON leaves out the zeros."""
    bomb_turns: NotRequired[int]
    """Granted bomb turns."""
    ease: NotRequired[int]
    """The highest setting of `ease`."""
    edit: NotRequired[int]
    """Edits."""
    free_swap: NotRequired[int]
    """Free swaps."""
    hammer: NotRequired[int]
    """Hammers."""
    hint: NotRequired[int]
    """Hints."""
    moves: NotRequired[int]
    """Granted moves."""
    negative_ease: NotRequired[int]
    """How far below 0 `ease` was set."""
    place: NotRequired[int]
    """Specials placed before the first move."""
    reshuffles: NotRequired[int]
    """Granted reshuffles."""
    revive: NotRequired[int]
    """Grants that brought an ended game back. What they granted is counted too."""
    shuffle: NotRequired[int]
    """Shuffle boosters."""
    time_ms: NotRequired[int]
    """Granted milliseconds."""
    undo: NotRequired[int]
    """Undos."""
    weights: NotRequired[int]
    """Changes of the spawn weights."""


class Opponent(TypedDict):
    """The bot that plays one side of a two-player game. A save keeps it, so that a host can resume the same match."""
    bot: Bot
    """Who plays."""
    side: int
    """The side that the bot plays: 1 or 2."""


class Save(TypedDict):
    """A whole game as plain data, to store, to load again or to send to a server."""
    format: int
    revision: int
    level: Level
    seed: Seed
    record: Sequence[RecordEntry]
    elapsed_ms: int
    level_hash: str
    hash: str
    score: int
    used: Usage
    help: NotRequired[Sequence[Help]]
    opponent: NotRequired[Opponent | None]
    outcome: NotRequired[Outcome | None]
    snapshot: NotRequired[Any]


class SearchProgress(TypedDict):
    """How far a search has come."""
    move: str
    """The best move so far, which is always legal. To stop the search, play it."""
    done: bool
    """Whether the bot has made up its mind."""
    depth: int
    """The plies that it has searched in full."""
    nodes: int
    """The positions that it has looked at, in all slices."""


class Settled(TypedDict):
    """A board at rest, and how it got there."""
    board: Board
    """The board when nothing falls or matches."""
    waves: list[list[Group]]
    """The groups of each wave, in the cells where they matched."""


class Spread(TypedDict):
    """How a figure is spread over games. Above 255 the percentiles are rounded, by 0.4% at most."""
    min: int
    """The lowest."""
    p10: int
    """A tenth of the games are at or below this."""
    median: int
    """Half of them are."""
    p90: int
    """Nine tenths are."""
    max: int
    """The highest."""
    mean: float
    """The mean."""


class LimitRate(TypedDict):
    """A win rate at a move limit."""
    moves: int
    """The limit."""
    win_rate: float
    """Wins as a share of all games."""


class GoalSummary(TypedDict):
    """How a goal fared in the games that were lost."""
    goal: Goal
    """The goal as a game starts."""
    missed: int
    """Lost games that did not meet it."""
    mean_left: float
    """How much of it those games left, on average."""


class HeatMap(TypedDict):
    """For each cell, the share of lost games that left something on it which had to be cleared."""
    grid: Grid
    """Square or hex."""
    rows: list[list[float | None]]
    """The shares, top row first. A wall has none."""


class SummaryMedals(TypedDict):
    bronze: NotRequired[int]
    gold: NotRequired[int]
    rainbow: NotRequired[int]
    silver: NotRequired[int]


class SummaryWinMedals(TypedDict):
    bronze: NotRequired[int]
    gold: NotRequired[int]
    rainbow: NotRequired[int]
    silver: NotRequired[int]


class Examples(TypedDict):
    """Games by their numbers from 0, with which each can be played again and saved."""
    win: int | None
    """The first that was won."""
    loss: int | None
    """The first that was lost."""
    best: int | None
    """The one with the highest score."""
    worst: int | None
    """The one with the lowest score."""


class Summary(TypedDict):
    """What a bot made of a level. A bot's win rate is not a player's; it serves to compare levels."""
    level: str
    """The level's name, or else its game's."""
    game: str
    """The level's game."""
    bot: Bot
    """Who played."""
    opponent: Bot | None
    """In a two-player game, who played the second side. Wins are the first side's."""
    winnable: bool
    """Whether the level has anything to win. One that has not is judged by its score."""
    games: int
    """Games played."""
    wins: int
    """Games won."""
    losses: int
    """Games lost."""
    draws: int
    """Games drawn, which is how a level with nothing to win ends."""
    unfinished: int
    """Games stopped by `max_moves`."""
    win_rate: float
    """Wins as a share of all games."""
    win_rate_ci: list[float]
    """The 95% Wilson interval of the win rate."""
    reasons: dict[str, int]
    """How many games ended for each reason."""
    moves_total: int
    """Moves in all games."""
    move_limit: int | None
    """The moves that a game starts with."""
    win_moves: Spread | None
    """The moves that wins needed."""
    overtime: int
    """The moves by which games that ran out of them were played on."""
    extra_moves: Spread | None
    """Of the games that were won only in overtime, the moves that they lacked."""
    win_rate_by_moves: list[LimitRate]
    """The share of all games that was won within so many moves, overtime included, wherever it rises."""
    loss_progress: Spread | None
    """How much of their goals lost games had met, in percent."""
    goals: list[GoalSummary]
    """The level's goals, and then the score that wins, if there is one."""
    uncleared: HeatMap | None
    """What lost games left uncleared. It is `None` if they left nothing."""
    mean_score: float
    """The mean score."""
    scores: Spread | None
    """The scores of all games."""
    medals: SummaryMedals
    """How many games had each medal as their best."""
    win_medals: SummaryWinMedals
    """The same for the games that were won."""
    reshuffles_total: int
    """Reshuffles in all games."""
    reshuffled_games: int
    """Games with at least one reshuffle."""
    waves_total: int
    """Waves in all games."""
    cascades: list[int]
    """How many moves set off one wave, two waves, and so on."""
    examples: Examples
    """Games to look at."""
    warnings: list[str]
    """What is allowed in the level, but probably not meant."""
    earlier_win_rate: NotRequired[float]
    """The win rate in the earlier run that this one was compared with. JSON leaves it out where there is none."""
    earlier_win_rate_ci: NotRequired[list[float]]
    """The 95% interval of that."""
    ease: NotRequired[int]
    """The setting of ease that the games started with. JSON leaves it out if the playtest set none."""
    moved: NotRequired[bool]
    """Whether the two intervals lie apart."""
    player_win_rate: NotRequired[float]
    """The share of their attempts that players are predicted to win. JSON leaves it out without a model of them."""
    player_win_rate_ci: NotRequired[list[float]]
    """The 95% interval of that prediction."""
    target_win_rate: NotRequired[float]
    """The win rate that the level is meant to have. JSON leaves it out where none was given."""


class SketchedPiece(TypedDict):
    """A piece as a grid gives it."""
    cell: Cell
    """Its cell; for a large piece, the top left one."""
    piece: Piece
    """What it is."""
    dealt: bool
    """Whether the deal chooses its kind."""


class WrittenGrid(TypedDict):
    """A grid of the level, or of one of its stages."""
    name: str
    """`board`, `ground`, `cover` or `currents`."""
    path: list[Any]
    """The keys and indexes that lead to it in the level."""
    origin: Cell
    """The cell of the whole board on which its first word lies."""
    rows: int
    """The rows that it is to have."""
    cols: int
    """The columns that it is to have."""
    blank: str
    """The word for a cell on which it puts nothing of its own."""
    words: list[list[str]]
    """Its rows as they are written, which may be too few, too many or of other lengths."""


class WrittenPart(TypedDict):
    """Something that names cells outside the grids, such as a portal."""
    path: list[Any]
    """The keys and indexes that lead to it in the level."""
    cells: list[Cell]
    """Its cells, which may be walls or off the board."""
    least: int
    """The fewest cells that it can have."""
    list: NotRequired[list[Any]]
    """The path of the list of those cells, if it can do with fewer."""


class PaletteWord(TypedDict):
    """A word that the level understands."""
    word: str
    """As it is written, such as `3`, `#` or `crate`."""
    layer: Layer
    """Where it goes. Every edge has `right_edge`."""
    dealt: bool
    """Whether the deal chooses its kind."""
    takes_hits: bool
    """Whether a number of hits after a colon means anything for it."""
    goal: NotRequired[GoalKind]
    """The goal that suits it, if any does."""
    piece: NotRequired[Piece]
    """What it looks like. A wall and an empty cell have no look."""


class BoardSketch(TypedDict):
    """A level's board as it is written. What cannot be read is left out."""
    rows: int
    """Its rows, of all stages together."""
    cols: int
    """Its columns."""
    walls: list[Cell]
    """The cells that are no part of it, gaps too."""
    pieces: list[SketchedPiece]
    """The pieces, in reading order."""
    layers: list[Coating]
    """What lies under, over and between the pieces, with all that a view would hide."""
    fixtures: list[Fixture]
    """The fixtures that the level writes. The default spawners and exits are not among them."""
    unreadable: list[Cell]
    """The cells for which a grid has a word that does not belong there."""
    grids: list[WrittenGrid]
    """Each grid that the level has or could have."""
    parts: list[WrittenPart]
    """Everything else in the level that names cells."""
    palette: list[PaletteWord]
    """What can be put on this board."""
    window: NotRequired[BoardWindow]
    """The rows that are in play at the start, if not all are."""


class Sketch(TypedDict):
    """What an editor needs of a level. A level with errors has one too."""
    level: Level
    """The level with its preset and every default written out, and without the keys that cannot be read."""
    written: Any
    """The level as it is written, errors too, with its keys in lower case and what it uses of shared files put in."""
    board: BoardSketch
    """Its board."""


class Slid(TypedDict):
    """A board after a slide."""
    board: Board
    """The board, with no new tile."""
    score: int
    """The sum of the tiles that merges made."""
    moved: bool
    """Whether anything changed. If not, the move is illegal."""


Solvability: TypeAlias = Literal["solvable", "unsolvable", "unknown"]
"""Whether a board can be cleared."""


class Solution(TypedDict):
    """What `Game::solve` found."""
    verdict: Solvability
    """The answer."""
    moves: list[str]
    """The moves, in the order to play them."""
    score: NotRequired[int]
    """In SameGame, the score after the moves. They are the best that were found, even if they leave pieces."""


class Tick(TypedDict):
    """What the passing of time did."""
    events: list[GameEvent]
    """What to animate; in most frames nothing."""
    view: NotRequired[View]
    """Where that leads. It is left out when there is no event."""


class TuningMedals(TypedDict):
    bronze: NotRequired[int]
    gold: NotRequired[int]
    rainbow: NotRequired[int]
    silver: NotRequired[int]


class TimeRate(TypedDict):
    """A win rate at a time limit."""
    time_ms: int
    """The limit."""
    win_rate: float
    """Wins as a share of all games."""


Change = TypedDict("Change", {
    "path": list[str | int],
    "from": Any,
    "to": Any,
    "says": str,
})
"""One edit to a level."""


class Tuning(TypedDict):
    """What `tune` proposes."""
    verdict: Fit
    """Whether the target is met."""
    message: str
    """The same in a sentence, with the reason where it is not."""
    moves: int | None
    """The move limit that comes nearest to the target."""
    time_ms: int | None
    """The same for a level with a time limit and no move limit, in place of `moves`."""
    medals: TuningMedals
    """Scores that nearly all, half, and 15% of the wins reach; of all games, in a level with nothing to win. There are none if the scores do not vary."""
    tried: list[LimitRate]
    """The limits near `moves` that were measured, each with its win rate: the players', if they are the target."""
    tried_times: list[TimeRate]
    """The same for `time_ms`."""
    changes: list[Change]
    """Every edit that is proposed, with those of the limit and the medals."""
    check: Summary
    """A playtest of the level with these changes, on seeds that the search did not use."""


class PlayerSave(TypedDict):
    """A player's save. It names its level by a hash, so it opens and verifies only beside that level."""
    format: int
    revision: int
    game: str
    level_hash: str
    seed: Seed
    record: Sequence[RecordEntry]
    elapsed_ms: int
    hash: str
    score: int
    used: Usage
    help: NotRequired[Sequence[Help]]
    outcome: NotRequired[Outcome | None]


class Expect(TypedDict):
    """What a server holds a save to."""
    allow: NotRequired[Usage]
    """The most of each kind of help. Hints are free unless named. Without it, undos are free too."""
    level: NotRequired[Level | GameName]
    """The level that was to be played."""
    min_move_ms: NotRequired[int]
    """The least time on the game's clock before each move."""
    seed: NotRequired[Seed]
    """The seed that the server issued."""


Verdict: TypeAlias = Literal["valid", "consistent", "other_revision", "invalid"]
"""Whether a save can be believed."""


class Verification(TypedDict):
    """What `verify` found."""
    verdict: Verdict
    """The answer."""
    view: View | None
    """The game as far as the record could be replayed. Take the score from here."""
    used: Usage
    """The help in the replayed record."""
    elapsed_ms: int
    """The game's clock after the replay."""
    where: NotRequired[str]
    """The part of the save that is at fault, such as `seed` or `record[3]`."""
    why: NotRequired[str]
    """What is wrong with it."""
