"""The parts of a running playtest that do not depend on where it runs."""

import sys
import time
from collections.abc import Callable, Mapping
from typing import Self

from . import _native
from ._engine import to_json
from ._error import GridrulesError

_SECONDS_BETWEEN_LINES = 0.5


class Meter:
    """Counts games or levels, and tells whoever watches."""

    def __init__(self, progress: bool | Callable[[int, int], object], unit: str = "games") -> None:
        self.planned = 0
        self._unit = unit
        self._played = 0
        self._watcher = progress if callable(progress) else self._print if progress else None
        self._last_time = time.monotonic()
        self._has_printed = False

    def count(self, games: int) -> None:
        self._played += games
        self.show(0)

    def show(self, uncounted: int) -> None:
        if self._watcher:
            self._watcher(self._played + uncounted, self.planned)

    def _print(self, played: int, planned: int) -> None:
        is_last = self._has_printed and played == planned
        if is_last or time.monotonic() - self._last_time >= _SECONDS_BETWEEN_LINES:
            print(f"\r{played:,} of {planned:,} {self._unit}", end="", file=sys.stderr, flush=True)
            self._last_time, self._has_printed = time.monotonic(), True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._has_printed:
            print(file=sys.stderr)


class Trial:
    """One level, bot and ease. It goes in rounds, since with a `precision` the games so far decide how many follow."""

    def __init__(self, params: Mapping[str, object]) -> None:
        self.params = to_json("the parameters of playtest", params)
        self._failures: dict[int, GridrulesError] = {}
        try:
            self.run = _native.Run(self.params)
        except GridrulesError as error:
            # A first game that cannot be dealt is its level's fault. Anything else is wrong for every level.
            if error.kind != "invalid_level":
                raise
            self._failures[0] = error

    def next_round(self, meter: Meter) -> range:
        """The games to play next, by their numbers; none once it is complete or has failed."""
        games = range(0) if self._failures else range(*self.run.next_games())
        meter.planned += len(games)
        return games

    def fail(self, games: range, error: GridrulesError) -> None:
        self._failures[games.start] = error

    @property
    def failure(self) -> GridrulesError | None:
        """That of the first game which failed, however the games were split."""
        return self._failures[min(self._failures)] if self._failures else None
