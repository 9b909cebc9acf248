"""Fitting a model of players to a table of their attempts and wins."""

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from . import _calls, _native
from . import types as t
from ._engine import to_json
from ._error import at, bad_params
from ._levels import Source, checked_encoding, find_levels, read_text
from ._output import write_report
from ._tables import Table, read_attempts


@dataclass(frozen=True)
class Calibration:
    """A model of players, and how good it is."""

    figures: t.Calibration
    """What the command prints with `--json`: the errors, the effects, each level's fit, and the `warnings`."""

    @property
    def players(self) -> t.PlayerModel:
        """The model, for `predict`, `simulate`, `tune` and `playtest`."""
        return self.figures["players"]

    def html(self) -> str:
        """The web page that the command writes with `--report`."""
        return _native.report_calibration(to_json("the calibration", self.figures))

    def write_html(self, path: str | os.PathLike[str]) -> None:
        """Writes `html()` in one step. It replaces an earlier report, and raises `FileExistsError` for another file."""
        write_report(path, self.html(), _native.is_report_page)

    def write_players(self, path: str | os.PathLike[str]) -> None:
        """Writes the model as `--out` does. It replaces an earlier one; another file raises `FileExistsError`."""
        write_report(path, _native.player_model(to_json("the players", self.players)), _native.is_player_model)

    def __repr__(self) -> str:
        levels, warnings = len(self.figures["levels"]), len(self.figures["warnings"])
        points = self.figures["model"]["error"] * 100
        return f"<Calibration on {levels} levels, {points:.1f} points off, with {warnings} warnings>"


def calibrate(
    levels: Source | Iterable[Source],
    data: Table,
    *,
    games: int | None = None,
    seed: t.Seed | None = None,
    max_moves: int | None = None,
    think_ms: int | None = None,
    threads: int | None = None,
    encoding: str | None = None,
) -> Calibration:
    """Fits a model that predicts players' win rates from the bots'.

    levels: Levels, files, `.jsonl` files and folders, as players played them.
    data: A CSV or `.xlsx` file, a `DataFrame` or dicts, with `level` (its name, or its file's), `attempts` and `wins`.
    games: Games for each level and each of eight bots, now and in every prediction; 400 by default.
    encoding: That of the files, as in `read_level`.
    """
    label = checked_encoding(encoding)
    problems: list[str] = []
    found = find_levels(levels, label, problems)
    if problems:
        raise bad_params(problems[0])
    counts, notes = read_attempts(data, found, label)
    rows: list[t.Observed] = [
        {"level": found[place].level, "attempts": attempts, "wins": wins} for place, (attempts, wins) in counts.items()
    ]
    figures = _calls.calibrate(rows, games=games, seed=seed, max_moves=max_moves, think_ms=think_ms, threads=threads)
    figures["warnings"][:0] = notes
    return Calibration(figures)


def read_players(path: str | os.PathLike[str]) -> t.PlayerModel:
    """Reads and checks the file that the command `calibrate` or `Calibration.write_players` wrote."""
    with at(path):
        return cast("t.PlayerModel", json.loads(_native.player_model(read_text(Path(path), "utf-8"))))


def checked_players(players: object) -> t.PlayerModel:
    with at("players"):
        return cast("t.PlayerModel", json.loads(_native.player_model(to_json("the players", players))))
