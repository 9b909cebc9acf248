"""Generating a campaign of levels, here or on a cluster."""

import json
import numbers
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from . import _native
from . import types as t
from ._engine import Engine, to_json
from ._error import bad_params, needing
from ._levels import checked_encoding, read_level
from ._tables import CurveTable, Frame, read_curve
from ._trial import Meter

if TYPE_CHECKING:
    from distributed import Client

_USUAL_COUNT = 10
_USUAL_WIN_RATE = 0.5


def generate(
    game: t.GameName,
    *,
    count: int | None = None,
    win_rate: float | None = None,
    curve: CurveTable | Iterable[float] | None = None,
    out: str | os.PathLike[str] | None = None,
    resume: bool = False,
    prefix: str | None = None,
    rows: int | None = None,
    cols: int | None = None,
    moves: int | Sequence[int] | None = None,
    elements: Sequence[str] | None = None,
    include: str | os.PathLike[str] | Mapping[str, Any] | None = None,
    template: t.Level | str | os.PathLike[str] | None = None,
    keep: "Sequence[t.TemplatePart] | None" = None,
    bot: t.Bot | None = None,
    players: t.PlayerModel | None = None,
    seed: t.Seed | None = None,
    games: int | None = None,
    think_ms: int | None = None,
    threads: int | None = None,
    encoding: str | None = None,
    cluster: "Client | str | None" = None,
    progress: bool | Callable[[int, int], object] = True,
) -> "list[t.GeneratedLevel]":
    """Makes levels of match3, blast, chain or link, as the command does. They are the same wherever they are made.

    count, win_rate: So many levels, 10 by default, each to this win rate, 0.5 by default.
    curve: In their place, a win rate for each level: a list, a dict by name, or a table with `level` and `win_rate`.
    out: A folder, which gets `NAME.json` as each level is finished. No file is replaced.
    resume: Whether to make only the levels that have no file in `out`, in place of refusing.
    moves: The move limit or its range, or in link the pairs; `(15, 40)` by default.
    elements: Those to use, in the order in which they come in.
    include: A shared file or object with your own elements.
    template, keep: A level or its file, which every level starts from, and the parts of it that are held fixed.
    cluster: A Dask client, or a scheduler's address. With none, the levels are made here on `threads`.
    progress: Whether to count the levels on standard error; or a function of the levels made and those wanted.
    """
    label = checked_encoding(encoding)
    params = {
        "game": game,
        **_targets(count, win_rate, curve, label),
        "prefix": prefix,
        "rows": rows,
        "cols": cols,
        "moves": [moves, moves] if isinstance(moves, numbers.Integral) else moves,
        "elements": elements,
        "include": json.loads(_native.read_shared(include, label))
        if isinstance(include, str | os.PathLike)
        else include,
        "template": read_level(template, encoding=label) if isinstance(template, str | os.PathLike) else template,
        "keep": keep,
        "bot": bot,
        "players": players,
        "seed": seed,
        "games": games,
        "think_ms": think_ms,
        # A cluster has its own threads, and gives a level to each.
        "threads": threads if cluster is None else 1,
    }
    text = to_json("the parameters of generate", params)
    campaign = _native.Campaign(text)
    files = None if out is None else _native.LevelFiles(out, campaign.names, label)
    indexes = files.prepare(resume) if files else list(range(len(campaign.names)))
    made: list[t.GeneratedLevel] = []

    with Meter(progress, "levels") as meter:
        meter.planned = len(indexes)

        def take(finished: list[str]) -> None:
            levels = [json.loads(level) for level in finished]
            for level in levels:
                if files:
                    files.write(level["index"], json.dumps(level["level"]))
            made.extend(levels)
            meter.count(len(levels))

        if cluster is None:
            try:
                campaign.make(indexes, lambda _: take(campaign.take_finished()))
            finally:
                take(campaign.take_finished())
        else:
            with needing("dask"):
                from ._cluster import map_on
            with closing(map_on(cluster, partial(_make_one, text), indexes)) as finished:
                for _, levels in finished:
                    take(levels)
    return sorted(made, key=lambda level: level["index"])


def _make_one(params: str, index: int) -> list[str]:
    """Runs on a worker."""
    made = Engine().call("generate", {**json.loads(params), "indexes": [index]})
    return [json.dumps(level) for level in made]


def _targets(count: object, win_rate: object, curve: Any, encoding: str) -> dict[str, object]:
    if curve is None:
        count = _USUAL_COUNT if count is None else count
        if not isinstance(count, numbers.Integral) or not 1 <= int(count) <= _native.MAX_GENERATED_LEVELS:
            raise bad_params(f"count is {count!r}; give a whole number from 1 to {_native.MAX_GENERATED_LEVELS}")
        return {"win_rates": [_USUAL_WIN_RATE if win_rate is None else win_rate] * int(count)}
    if count is not None or win_rate is not None:
        raise bad_params("a curve stands in place of count and win_rate; leave those out")
    is_series = getattr(curve, "ndim", None) == 1
    if is_series or (isinstance(curve, Iterable) and not isinstance(curve, str | Mapping | Frame)):
        curve = list(curve)
        if all(isinstance(entry, numbers.Real) for entry in curve):
            return {"win_rates": curve}
    rows, _ = read_curve(cast("CurveTable", curve), encoding)
    names = [_native.LevelFiles.level_name(name) for name, _ in rows]
    return {"names": names, "win_rates": [rate for _, rate in rows]}
