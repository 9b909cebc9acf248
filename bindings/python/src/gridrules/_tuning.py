"""Tuning many levels along a curve, here or on a cluster."""

import json
import os
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from . import _native
from . import types as t
from ._engine import Engine, to_json
from ._error import GridrulesError, bad_params, needing
from ._levels import Found, Source, checked_encoding, find_levels, name_of
from ._output import write_report
from ._players import checked_players
from ._tables import CurveTable, read_targets
from ._trial import Meter

if TYPE_CHECKING:
    from distributed import Client


@dataclass(frozen=True)
class TunedLevels:
    """What `tune_levels` proposes."""

    tunings: list[t.Tuning]
    """One for each level, as `tune` gives it, in the order of the levels."""
    levels: list[t.Level]
    """Those levels: with their changes if they meet the target, and else as they were."""
    problems: list[str]
    """The levels that could not be read, played or written, and why."""
    notes: list[str]
    """What was skipped in the curve, and how many levels it leaves out."""
    written: list[Path]
    """The files that were changed."""

    def html(self) -> str:
        """The web page that the command writes with `--report`."""
        return _native.report_tunings(to_json("the tunings", self.tunings), self.problems)

    def write_html(self, path: str | os.PathLike[str]) -> None:
        """Writes `html()` in one step. It replaces an earlier report, and raises `FileExistsError` for another file."""
        write_report(path, self.html(), _native.is_report_page)

    def __repr__(self) -> str:
        met = sum(tuning["verdict"] == "reached" for tuning in self.tunings)
        return f"<TunedLevels: {met} of {len(self.tunings)} meet their targets, with {len(self.problems)} problems>"


def tune_levels(
    levels: Source | Iterable[Source],
    curve: CurveTable | None = None,
    *,
    win_rate: float | None = None,
    adjust: bool = True,
    move_range: tuple[int, int] | None = None,
    write: bool = False,
    bot: t.Bot | None = None,
    games: int | None = None,
    seed: t.Seed | None = None,
    max_moves: int | None = None,
    think_ms: int | None = None,
    threads: int | None = None,
    players: t.PlayerModel | None = None,
    encoding: str | None = None,
    cluster: "Client | str | None" = None,
    progress: bool | Callable[[int, int], object] = True,
) -> TunedLevels:
    """Runs `tune` for each level. The proposals are the same wherever the games are played.

    levels: Levels, files, `.jsonl` files and folders. A bad one goes to the result's `problems`.
    curve: A CSV or `.xlsx` file, a `DataFrame` or dicts, with `level` and `win_rate`; or a win rate for each name.
    win_rate: One target for all levels, in place of a curve.
    adjust: Whether goals, layers, kinds and weights may change, where no sensible limit will do.
    move_range: The lowest and the highest move limit that are sensible; about 15 to 40 by default.
    write: Whether to put the changes into the file of each level that meets its target, as soon as it does.
    players: A model from `calibrate` or `read_players`. The target is then their predicted win rate.
    encoding: That of the files, as in `read_level`.
    cluster: A Dask client, or a scheduler's address. Each level goes to one thread of a worker.
    progress: Whether to count the levels on standard error; or a function of the levels tuned and those in all.
    """
    label = checked_encoding(encoding)
    problems: list[str] = []
    found = find_levels(levels, label, problems)
    targets, notes = _targets(found, curve, win_rate, label, problems)
    found = [found[place] for place in targets]
    files = _open_files(found, label) if write else {}
    terms = {
        "adjust": adjust,
        "move_range": move_range,
        "bot": bot,
        "games": games,
        "seed": seed,
        "max_moves": max_moves,
        "think_ms": think_ms,
        "threads": threads if cluster is None else 1,
        "players": None if players is None else checked_players(players),
    }
    calls = [{"level": own.level, "win_rate": rate, **terms} for own, rate in zip(found, targets.values(), strict=True)]

    tunings: dict[int, t.Tuning] = {}
    failures: dict[int, str] = {}
    written: set[Path] = set()
    with Meter(progress, "levels") as meter, closing(_answers(calls, cluster)) as answers:
        meter.planned = len(calls)
        for place, answer in answers:
            level, _, path, line = found[place]
            try:
                if isinstance(answer, GridrulesError):
                    raise answer
                tunings[place] = answer
                if path in files and (changes := _changes(answer)):
                    files[path].rewrite(line, to_json("the changes", changes))
                    written.add(path)
            except GridrulesError as error:
                if error.kind == "invalid_params":
                    raise
                failures[place] = f"{name_of(level)}: {error}"
            meter.count(1)

    places = sorted(tunings)
    return TunedLevels(
        tunings=[tunings[place] for place in places],
        levels=[_changed(found[place].level, tunings[place]) for place in places],
        problems=problems + [failures[place] for place in sorted(failures)],
        notes=notes,
        written=[path for path in files if path in written],
    )


def _targets(
    found: list[Found], curve: CurveTable | None, win_rate: float | None, encoding: str, problems: list[str]
) -> tuple[dict[int, float], list[str]]:
    """The win rates by the place of the level, and notes."""
    if curve is not None and win_rate is None:
        return read_targets(curve, found, encoding, problems)
    if curve is None and win_rate is not None:
        return dict.fromkeys(range(len(found)), win_rate), []
    raise bad_params("give exactly one of curve and win_rate")


def _open_files(found: list[Found], encoding: str) -> dict[Path, _native.LevelFile]:
    """Finds out before the search whether each level has a file that can be written."""
    files = {}
    for level, _, path, _ in found:
        if path is None:
            raise bad_params(f"{name_of(level)} has no file to write; leave write out, and take the result's levels")
        if path not in files:
            files[path] = _native.LevelFile(path, encoding)
    return files


def _answers(
    calls: list[dict[str, Any]], cluster: "Client | str | None"
) -> Generator[tuple[int, t.Tuning | GridrulesError]]:
    """Each with the place of its call, as they finish."""
    if cluster is None:
        yield from enumerate(map(_tune, calls))
        return
    with needing("dask"):
        from ._cluster import map_on
    yield from map_on(cluster, _tune, calls)


def _tune(params: Mapping[str, Any]) -> t.Tuning | GridrulesError:
    """A level's fault is returned, so that a cluster's can be told from it."""
    try:
        return cast("t.Tuning", Engine().call("tune", params))
    except GridrulesError as error:
        return error


def _changes(tuning: t.Tuning) -> "list[t.Change]":
    return tuning["changes"] if tuning["verdict"] == "reached" else []


def _changed(level: t.Level, tuning: t.Tuning) -> t.Level:
    text = _native.changed_level(to_json("the level", level), to_json("the changes", _changes(tuning)))
    return cast("t.Level", json.loads(text))
