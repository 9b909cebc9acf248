"""Tables with a row for each level. Every kind of table goes through the reader that the command has."""

import csv
import io
import os
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, Protocol, TypeAlias, runtime_checkable

from . import _native
from ._error import GridrulesError, at, bad_params
from ._levels import Found, name_of, read_bytes

_CURVE_COLUMNS = ("level", "win_rate")


@runtime_checkable
class Frame(Protocol):
    """A pandas `DataFrame`."""

    def to_csv(self) -> str: ...


Table: TypeAlias = str | os.PathLike[str] | Frame | Iterable[Mapping[str, Any]]
# A table with the columns `level` and `win_rate`, or a win rate for each name.
CurveTable: TypeAlias = Table | Mapping[str, float | str]


def read_attempts(data: Table, levels: list[Found], encoding: str) -> tuple[dict[int, list[int]], list[str]]:
    """The attempts and the wins by the place of the level, and notes on the table."""
    with _naming(data, "data"):
        return _native.read_attempts(*_contents(data, ("level", "attempts", "wins"), encoding), _names(levels))


def read_curve(curve: CurveTable, encoding: str) -> tuple[list[tuple[str, float]], list[str]]:
    """Each row's name and win rate, and notes on the table. The levels need not exist."""
    with _naming(curve, "curve"):
        return _native.read_curve(*_contents(_as_rows(curve), _CURVE_COLUMNS, encoding))


def read_targets(
    curve: CurveTable, levels: list[Found], encoding: str, problems: list[str]
) -> tuple[dict[int, float], list[str]]:
    """The win rates by the place of the level, in that order, and notes. `problems` are the unreadable levels."""
    try:
        with _naming(curve, "curve"):
            rows, notes = _native.read_targets(*_contents(_as_rows(curve), _CURVE_COLUMNS, encoding), _names(levels))
    except GridrulesError as error:
        # A level's fault may be why its name is unknown.
        raise (bad_params(f"{error}. This could not be read: {problems[0]}") if problems else error) from None
    if len(rows) < len(levels):
        notes.append(f"the curve has {len(rows)} of the {len(levels)} levels")
    return dict(sorted(rows)), notes


def _naming(table: object, parameter: str) -> AbstractContextManager[None]:
    return at(table if isinstance(table, str | os.PathLike) else f"{parameter}, with its headings as line 1")


def _names(levels: list[Found]) -> list[tuple[str, str | None]]:
    return [(name_of(found.level), found.file) for found in levels]


def _as_rows(curve: CurveTable) -> Table:
    if isinstance(curve, Mapping):
        return [{"level": level, "win_rate": win_rate} for level, win_rate in curve.items()]
    return curve


def _contents(table: Table, columns: tuple[str, ...], encoding: str) -> tuple[bytes, str]:
    """The table as a file would hold it, and its encoding."""
    if isinstance(table, str | os.PathLike):
        return read_bytes(Path(table)), encoding
    if isinstance(table, Frame):
        return table.to_csv().encode(), "utf-8"
    rows = list(table) if isinstance(table, Iterable) else [table]
    if not all(isinstance(row, Mapping) for row in rows):
        keys = ", ".join(columns)
        raise bad_params(f"give a CSV file, a workbook, a DataFrame, or a list of dicts with the keys {keys}")
    text = io.StringIO()
    headings = list(dict.fromkeys(key for row in rows for key in row)) or columns
    writer = csv.DictWriter(text, headings, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode(), "utf-8"
