"""An exact, deterministic and fast rules engine for grid games.

There are functions on a plain board, such as `find_matches`; whole games, as `Game`; and playtests by bots.
The environments are in `gridrules.gymnasium` and `gridrules.pettingzoo`.
"""

from . import _native, types
from ._calls import (
    check_level,
    end_reason,
    find_includes,
    find_line,
    find_link,
    find_matches,
    find_pairs,
    find_swaps,
    forbidden_points,
    games,
    pack,
    predict,
    rank_seeds,
    reshuffle,
    reshuffle_matches,
    settle,
    simulate,
    simulated_game,
    sketch_level,
    slide,
    tune,
    verify,
)
from ._engine import Engine
from ._error import GridrulesError
from ._game import Game
from ._generate import generate
from ._levels import read_level
from ._picture import Picture
from ._players import Calibration, calibrate, read_players
from ._playtest import playtest
from ._report import Report
from ._tuning import TunedLevels, tune_levels
from ._workbooks import Exported, Imported, export_levels, import_levels

__version__ = _native.VERSION

__all__ = [
    "Calibration",
    "Engine",
    "Exported",
    "Game",
    "GridrulesError",
    "Imported",
    "Picture",
    "Report",
    "TunedLevels",
    "calibrate",
    "check_level",
    "end_reason",
    "export_levels",
    "find_includes",
    "find_line",
    "find_link",
    "find_matches",
    "find_pairs",
    "find_swaps",
    "forbidden_points",
    "games",
    "generate",
    "import_levels",
    "pack",
    "playtest",
    "predict",
    "rank_seeds",
    "read_level",
    "read_players",
    "reshuffle",
    "reshuffle_matches",
    "settle",
    "simulate",
    "simulated_game",
    "sketch_level",
    "slide",
    "tune",
    "tune_levels",
    "types",
    "verify",
]

# Pickles and tracebacks name a class by its module, and only this one is promised.
for _class in (Calibration, Engine, Exported, Game, GridrulesError, Imported, Picture, Report, TunedLevels):
    _class.__module__ = __name__
