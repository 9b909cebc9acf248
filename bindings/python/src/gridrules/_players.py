"""Fitting a model of players to a table of their attempts and wins."""

import csv
import io
import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, TypeAlias, cast, runtime_checkable

from . import _calls, _native
from . import types as t
from ._engine import to_json
from ._error import at, bad_params
from ._levels import Source, checked_encoding, find_levels, name_of, read_text
from ._output import write_report

_COLUMNS = ("level", "attempts", "wins")


@runtime_checkable
class Frame(Protocol):
    """A pandas `DataFrame`."""

    def to_csv(self) -> str: ...


Table: TypeAlias = str | os.PathLike[str] | Frame | Iterable[Mapping[str, Any]]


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
    data: A CSV file, a `DataFrame` or dicts, with `level` (its name, or its file's), `attempts` and `wins`.
    games: Games for each level and each of eight bots, now and in every prediction; 400 by default.
    encoding: That of the files, as in `read_level`.
    """
    label = checked_encoding(encoding)
    problems: list[str] = []
    found = find_levels(levels, label, problems)
    if problems:
        raise bad_params(problems[0])
    with at(data if isinstance(data, str | os.PathLike) else "data, with its headings as line 1"):
        counts, notes = _native.read_attempts(_as_csv(data, label), [(name_of(level), file) for level, file in found])
    rows: list[t.Observed] = [
        {"level": found[place][0], "attempts": attempts, "wins": wins} for place, (attempts, wins) in counts.items()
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


def _as_csv(data: Table, encoding: str) -> str:
    """Every kind of table goes through the one reader."""
    if isinstance(data, str | os.PathLike):
        return read_text(Path(data), encoding)
    if isinstance(data, Frame):
        return data.to_csv()
    rows = list(data) if isinstance(data, Iterable) else [data]
    if not all(isinstance(row, Mapping) for row in rows):
        raise bad_params(f"give a CSV file, a DataFrame, or a list of dicts with the keys {', '.join(_COLUMNS)}")
    text = io.StringIO()
    writer = csv.DictWriter(
        text, list(dict.fromkeys(key for row in rows for key in row)) or _COLUMNS, lineterminator="\n"
    )
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()
