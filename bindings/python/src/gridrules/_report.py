"""What comes of a playtest of many levels."""

import os
from dataclasses import dataclass, field
from typing import Any

from . import _native
from . import types as t
from ._engine import to_json
from ._output import write_report


@dataclass(frozen=True)
class Report:
    """The figures of a playtest."""

    summaries: list[t.Summary]
    """One for each level, bot and ease, as `simulate` gives them, in the order of the levels."""
    problems: list[str]
    """The levels that could not be read or played, and why."""
    notes: list[str] = field(default_factory=list)
    """What was skipped in a curve, and what a curve or an earlier run lacks."""

    def moved(self) -> list[t.Summary]:
        """Those whose win rates moved beyond their intervals since the run that `playtest` compared with."""
        return [summary for summary in self.summaries if summary.get("moved")]

    def records(self) -> list[dict[str, Any]]:
        """A flat row for each summary, for `pandas.DataFrame`. Curves, goals and heat maps are only in `summaries`."""
        return [_record(summary) for summary in self.summaries]

    def html(self) -> str:
        """The web page that the command writes with `--report`."""
        return _native.report_html(to_json("the summaries", self.summaries), self.problems)

    def csv(self) -> str:
        """The table that the command writes with `--csv`."""
        return _native.report_csv(to_json("the summaries", self.summaries))

    def write_html(self, path: str | os.PathLike[str]) -> None:
        """Writes `html()` in one step. It replaces an earlier report, and raises `FileExistsError` for another file."""
        write_report(path, self.html(), _native.is_report_page)

    def write_csv(self, path: str | os.PathLike[str]) -> None:
        """Writes `csv()` in one step. It replaces an earlier table, and raises `FileExistsError` for another file."""
        write_report(path, self.csv(), _native.is_report_table)

    def __repr__(self) -> str:
        return f"<Report of {len(self.summaries)} playtests, with {len(self.problems)} problems>"


_SPREADS = ("scores", "win_moves", "extra_moves", "loss_progress")
_TABLES = ("reasons", "medals", "win_medals", "examples")


def _record(summary: t.Summary) -> dict[str, Any]:
    record: dict[str, Any] = {}
    value: Any
    for key, value in summary.items():
        if key.endswith("_ci"):
            rate = key.removesuffix("_ci")
            record[f"{rate}_low"], record[f"{rate}_high"] = value
        elif key in _SPREADS:
            record.update({f"{key}_{part}": value and value[part] for part in t.Spread.__annotations__})
        elif key in _TABLES:
            record.update({f"{key}_{part}": number for part, number in value.items()})
        elif key != "uncleared" and not isinstance(value, list | dict):
            record[key] = value
    return record
