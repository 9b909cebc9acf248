"""Levels as a workbook and back, as the commands `export` and `import` do it."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from . import _native
from ._error import bad_params
from ._levels import Source, checked_encoding


@dataclass(frozen=True)
class Exported:
    """What `export_levels` did."""

    levels: int
    """How many the workbook holds."""
    notes: list[str]
    """What it leaves out."""


@dataclass(frozen=True)
class Imported:
    """What `import_levels` did."""

    written: list[Path]
    """The levels' files, and then the shared ones."""
    unchanged: list[Path]
    """The files that held the same already, and were not touched."""
    notes: list[str]
    """What was skipped or might have been meant otherwise, and the levels' warnings."""


def export_levels(
    levels: Source | Iterable[Source],
    book: str | os.PathLike[str],
    *,
    replace: bool = False,
    encoding: str | None = None,
) -> Exported:
    """Writes levels as an `.xlsx` workbook. Each is a file, a folder, a game's name or a level itself.

    replace: Whether a workbook that is there may be written over.
    encoding: That of the levels' files, as for `read_level`.
    """
    is_one = isinstance(levels, str | os.PathLike | Mapping)
    sources = [_text_of(source) for source in cast("Iterable[Source]", [levels] if is_one else levels)]
    return Exported(*_native.export_levels(sources, os.fspath(book), replace, checked_encoding(encoding)))


def import_levels(
    book: str | os.PathLike[str],
    folder: str | os.PathLike[str],
    *,
    replace: bool = False,
    encoding: str | None = None,
) -> Imported:
    """Writes the levels of a workbook into a folder. If anything is wrong, nothing is written.

    replace: Whether files that differ from the workbook may be written over.
    encoding: That of the levels' files, as for `read_level`.
    """
    return Imported(*_native.import_levels(os.fspath(book), os.fspath(folder), replace, checked_encoding(encoding)))


def _text_of(source: Source) -> str:
    if isinstance(source, str | os.PathLike):
        return os.fspath(source)
    try:
        return json.dumps(source, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise bad_params(f"a level must be JSON: {error}") from None
