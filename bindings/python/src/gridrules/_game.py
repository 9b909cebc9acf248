"""A whole game."""

from collections.abc import Callable, Sequence
from typing import Any, Self

from . import types as t
from ._calls import GameCalls
from ._engine import Engine
from ._picture import Picture


class Game(GameCalls):
    """A game in progress. It can be copied and pickled, and in a notebook it draws itself."""

    def __init__(
        self, level: t.Level | t.GameName, *, seed: t.Seed = 0, help: Sequence[t.Help] | t.Help | None = None
    ) -> None:
        """Deals a game. The same level and seed give the same game on every platform.

        help: Help to start with, which no undo takes back.
        """
        self._open("new", {"level": level, "seed": seed, "help": help})

    @classmethod
    def load(cls, save: t.Save) -> Self:
        """Opens a saved game."""
        game = cls.__new__(cls)
        game._open("load", {"save": save})
        return game

    def _open(self, method: str, params: dict[str, Any]) -> None:
        # Each game has an engine to itself, so it is freed like any object and holds up no other thread.
        self._engine = Engine()
        opened = self._engine.call(method, params)
        self._id = opened["id"]
        self._trusted_snapshot: bool = opened.get("trusted_snapshot", False)

    @property
    def trusted_snapshot(self) -> bool:
        """Whether `load` took the position from the save's snapshot, which nothing can check."""
        return self._trusted_snapshot

    def __copy__(self) -> Self:
        game = type(self).__new__(type(self))
        game.__dict__.update(self.__dict__, _engine=self._engine._fork(self._id))
        return game

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.__copy__()

    def __reduce__(self) -> tuple[Callable[[t.Save], Self], tuple[t.Save]]:
        return type(self).load, (self.save(),)

    def __repr__(self) -> str:
        view = self.view()
        ending = f", {outcome['result']} by {outcome['reason']}" if (outcome := view["outcome"]) else ""
        return f"<Game of {view['game']}: {view['moves']} moves, score {view['score']}{ending}>"

    def __str__(self) -> str:
        return str(Picture(self.view()))

    def _repr_svg_(self) -> str:
        return Picture(self.view()).svg()
