"""Playtests of many levels, here or on a cluster."""

import json
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from . import types as t
from ._calls import predict
from ._engine import to_json
from ._error import GridrulesError, at, bad_params, needing
from ._levels import Source, checked_encoding, find_levels, name_of, read_bytes
from ._players import checked_players
from ._report import Report
from ._tables import CurveTable, read_targets
from ._trial import Meter, Trial

if TYPE_CHECKING:
    from distributed import Client


def playtest(
    levels: Source | Iterable[Source],
    *,
    bot: t.Bot | Sequence[t.Bot] = "greedy",
    opponent: t.Bot | None = None,
    ease: int | Sequence[int] | None = None,
    games: int | None = None,
    precision: float | None = None,
    overtime: int | None = None,
    seed: t.Seed | None = None,
    help: Sequence[t.Help] | t.Help | None = None,
    max_moves: int | None = None,
    think_ms: int | None = None,
    threads: int | None = None,
    players: t.PlayerModel | None = None,
    curve: CurveTable | None = None,
    compare: Report | str | os.PathLike[str] | None = None,
    encoding: str | None = None,
    cluster: "Client | str | None" = None,
    progress: bool | Callable[[int, int], object] = True,
) -> Report:
    """Runs `simulate` for each level, bot and ease. The figures are the same wherever the games are played.

    levels: Levels, names of games, files, `.jsonl` files and folders. A bad one goes to the report's `problems`.
    ease: How much luck favours the bot, from -100 to 100; or several settings to compare.
    players: A model from `calibrate` or `read_players`, which adds their win rate. Its games are played here.
    curve: Target win rates to show beside the measured ones, as `tune_levels` takes them.
    compare: An earlier report, or a file of what the command printed with `--json`. The report names what `moved`.
    encoding: That of the files, as in `read_level`.
    cluster: A Dask client, or a scheduler's address. With none, the games are played here on `threads`.
    progress: Whether to count the games on standard error; or a function of the games played and those planned so far.
    """
    bots = [bot] if isinstance(bot, str) or not isinstance(bot, Iterable) else list(bot)
    if not bots:
        raise bad_params("bot is an empty list; name at least one, such as 'greedy'")
    eases: list[int | None] = [ease] if isinstance(ease, str) or not isinstance(ease, Iterable) else list(ease)
    if not eases:
        raise bad_params("ease is an empty list; give at least one setting, or leave it out")
    terms = {
        "opponent": opponent,
        "games": games,
        "precision": precision,
        "overtime": overtime,
        "seed": seed,
        "help": help,
        "max_moves": max_moves,
        "think_ms": think_ms,
        # A cluster has its own threads, and gives a part to each.
        "threads": threads if cluster is None else 1,
    }

    label = checked_encoding(encoding)
    model = None if players is None else checked_players(players)
    problems: list[str] = []
    listed = find_levels(levels, label, problems)
    found = [each.level for each in listed]
    targets, notes = ({}, []) if curve is None else read_targets(curve, listed, label, problems)
    earlier = None if compare is None else _read_earlier(compare, label)
    variants = [{"bot": each, "ease": setting, **terms} for each in bots for setting in eases]
    rows = [[Trial({"level": level, **variant}) for variant in variants] for level in found]
    trials = [trial for row in rows for trial in row]
    with Meter(progress) as meter:
        if cluster is None:
            _play_here(trials, meter)
        else:
            with needing("dask"):
                from ._cluster import play_on
            play_on(cluster, trials, meter)

    summaries: list[t.Summary] = []
    for place, (level, row) in enumerate(zip(found, rows, strict=True)):
        own: list[t.Summary] = []
        try:
            for trial in row:
                if trial.failure:
                    raise trial.failure
                own.append(json.loads(trial.run.summary()))
            if model:
                _add_predictions(own, level, model, {"help": help, "threads": threads})
        except GridrulesError as error:
            problems.append(f"{name_of(level)}: {error}")
        for summary in own if place in targets else []:
            summary["target_win_rate"] = targets[place]
        summaries += own
    if earlier is not None:
        summaries = json.loads(_native.compare(to_json("the summaries", summaries), earlier))
        if lacking := sum(summary["winnable"] and "moved" not in summary for summary in summaries):
            notes.append(
                f"the earlier run lacks {lacking} of these playtests; it must have the same name, bot and ease"
            )
    return Report(summaries, problems, notes)


def _read_earlier(earlier: Report | str | os.PathLike[str], encoding: str) -> str:
    """Its text, which is checked before any game is played."""
    if not isinstance(earlier, Report | str | os.PathLike):
        raise bad_params("compare must be an earlier Report, or a file of what the command printed with --json")
    with at("compare" if isinstance(earlier, Report) else earlier):
        if isinstance(earlier, Report):
            text = to_json("the summaries", earlier.summaries)
        else:
            text = _native.decode_printed(read_bytes(Path(earlier)), encoding)
        _native.compare("[]", text)
    return text


def _add_predictions(
    summaries: list[t.Summary], level: t.Level, players: t.PlayerModel, terms: Mapping[str, Any]
) -> None:
    """A prediction is the same for every bot, so each setting of ease gets one."""
    eases = {summary.get("ease") for summary in summaries}
    predictions = {ease: predict(level, players, ease=ease, **terms) for ease in eases}
    for summary in summaries:
        if prediction := predictions[summary.get("ease")]:
            summary["player_win_rate"] = prediction["win_rate"]
            summary["player_win_rate_ci"] = prediction["win_rate_ci"]
            summary["warnings"] += prediction["warnings"]


def _play_here(trials: list[Trial], meter: Meter) -> None:
    for trial, games in [(trial, trial.next_round(meter)) for trial in trials]:
        while games:
            try:
                trial.run.merge(trial.run.play(games.start, games.stop, meter.show))
            except GridrulesError as error:
                trial.fail(games, error)
            meter.count(len(games))
            games = trial.next_round(meter)
