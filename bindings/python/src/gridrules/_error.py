"""The one exception of the package."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from .types import ErrorKind


class GridrulesError(Exception):
    """A refusal. The call that raised it has changed nothing, unless its `kind` is `internal`."""

    def __init__(self, message: str, kind: ErrorKind | Literal["internal"], reason: str | None = None) -> None:
        super().__init__(message, kind, reason)
        self.message = message
        """What went wrong, for people."""
        self.kind = kind
        """The same for programs."""
        self.reason = reason
        """Why a move was refused, as a fixed word such as `no_match`."""

    def __str__(self) -> str:
        return self.message


def bad_params(message: str) -> GridrulesError:
    return GridrulesError(message, "invalid_params")


@contextmanager
def at(place: object) -> Iterator[None]:
    """Says where a refusal lies, in front of its message."""
    try:
        yield
    except GridrulesError as error:
        raise GridrulesError(f"{place}: {error}", error.kind, error.reason) from None


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """Says which extra brings a package that cannot be imported."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f"{error}; install gridrules with its extra, as gridrules[{extra}]"
        raise ModuleNotFoundError(advice, name=error.name) from error
