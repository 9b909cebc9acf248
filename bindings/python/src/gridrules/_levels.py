"""Levels in files and folders, found and named as the command does."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, cast

from . import _native
from . import types as t
from ._calls import check_level, games
from ._error import GridrulesError, at

Source: TypeAlias = t.Level | str | os.PathLike[str]


class Found(NamedTuple):
    """A level, and where it is."""

    level: t.Level
    file: str | None = None
    """Its file's path, or its place in a `.jsonl` file, as a table may name it."""
    path: Path | None = None
    place: int | None = None
    """Among the levels of a `.jsonl` file, from 1."""


def read_level(path: str | os.PathLike[str], *, encoding: str | None = None) -> t.Level:
    """Reads and checks a level file, which may have comments. With no name of its own, it is called after the file.

    What it uses of the shared files that it includes is put into it, so the result needs no file.

    encoding: That of a file which is not UTF-8 and has no byte order mark: a WHATWG label, such as "gbk".
    """
    path = Path(path)
    label = checked_encoding(encoding)
    with at(path):
        return _parse(read_text(path, label), path.stem, path, label)


def checked_encoding(encoding: object) -> str:
    label = "utf-8" if encoding is None else str(encoding)
    _native.decode(b"", label)
    return label


def read_text(path: Path, encoding: str) -> str:
    return _native.decode(read_bytes(path), encoding)


def read_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_native.MAX_INPUT_BYTES + 1)


def _parse(text: str, name: str, path: Path, encoding: str) -> t.Level:
    return cast("t.Level", json.loads(_native.whole_level(text, name, path, encoding)))


def _is_no_level(path: Path, encoding: str) -> bool:
    try:
        return path.suffix.lower() != ".jsonl" and _native.is_kept_beside_levels(read_bytes(path), encoding)
    except OSError:
        # Reading it as a level says what is wrong.
        return False


def _checked(level: Any) -> t.Level:
    check_level(level)
    return cast("t.Level", {"game": level} if isinstance(level, str) else level)


def name_of(level: t.Level) -> str:
    keys = {key.lower(): value for key, value in level.items()}
    return str(keys.get("name") or keys["game"])


def find_levels(levels: Any, encoding: str, problems: list[str]) -> list[Found]:
    """Every level in a source or several. One that cannot be read goes to `problems`, and does not hide the others."""
    is_one = isinstance(levels, str | os.PathLike | Mapping) or not isinstance(levels, Iterable)
    sources = cast("Iterable[Source]", [levels] if is_one else levels)
    return [found for source in sources for found in _in_source(source, encoding, problems)]


def _in_source(source: Source, encoding: str, problems: list[str]) -> Iterator[Found]:
    try:
        if isinstance(source, str) and any(game["name"] == source.lower() for game in games()):
            yield Found(_checked(source))
        elif isinstance(source, str | os.PathLike):
            yield from _on_disk(Path(source), encoding, problems)
        else:
            yield Found(_checked(source))
    except GridrulesError as error:
        is_named = isinstance(source, dict) and "name" in source
        problems.append(f"{cast('Any', source)['name']}: {error}" if is_named else str(error))
    except (OSError, ValueError) as error:
        problems.append(f"{source}: {getattr(error, 'strerror', None) or error}")


def _on_disk(path: Path, encoding: str, problems: list[str]) -> Iterator[Found]:
    if path.is_dir():
        files = list(_level_files(path))
        levels = [file for file in files if not _is_no_level(file, encoding)]
        if not files:
            problems.append(f"{path} holds no .json or .jsonl file")
        elif not levels:
            problems.append(f"{path} holds only shared files, and no level")
        for file in levels:
            yield from _in_source(file, encoding, problems)
    elif path.suffix.lower() == ".jsonl":
        yield from _lines(path, encoding, problems)
    elif not path.exists() and path.name == path.stem == str(path):
        with at(f"there is no file {path}"):
            yield Found(_checked(path.name))
    else:
        yield Found(read_level(path, encoding=encoding), str(path), path)


def _lines(path: Path, encoding: str, problems: list[str]) -> Iterator[Found]:
    with at(path):
        lines = _native.json_lines(read_text(path, encoding))
    for place, (number, line) in enumerate(lines, start=1):
        name = f"{path.stem}:{place}"
        try:
            yield Found(_parse(line, name, path, encoding), name, path, place)
        except GridrulesError as error:
            problems.append(f"{path}, line {number}: {error}")


def _level_files(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir(), key=_natural_key):
        if path.name.startswith(".") or path.name.endswith((".save.json", ".schema.json")):
            continue
        # Links to folders are not followed, since they can form a circle.
        if path.is_dir() and not path.is_symlink():
            yield from _level_files(path)
        elif path.is_file() and path.suffix.lower() in (".json", ".jsonc", ".jsonl"):
            yield path


def _natural_key(path: Path) -> list[tuple[float, bytes]]:
    """Puts `level-2` before `level-10`."""
    runs = re.findall(rb"\d+|\D+", os.fsencode(path.name))
    return [(len(run) if run.isdigit() else float("inf"), run) for run in runs]
