"""The raw call, and Python's data as JSON."""

import json
import threading
from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from . import _native
from ._error import GridrulesError, bad_params

# Calls that may take seconds or more, and so must answer Ctrl-C.
_PLAYTESTS = {"simulate", "simulated_game", "tune", "rank_seeds", "calibrate", "predict", "generate"}
_LONG_CALLS = frozenset({*_PLAYTESTS, "solve", "risks", "hint", "load", "verify", "reshuffle"})


class Array(Protocol):
    """A numpy array, or anything that numpy would take for one."""

    def __array__(self) -> Any: ...


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "__array__"):
        array = value.__array__()
        if array.size > _native.MAX_INPUT_BYTES // 2:
            raise GridrulesError(f"an array of shape {array.shape} is past the limit of a request", "limit")
        return array.tolist()
    if isinstance(value, Sequence) and not isinstance(value, bytes | bytearray):
        return list(value)
    raise TypeError(f"it holds a {type(value).__name__}")


_ENCODER = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=_plain)


def to_json(what: str, value: object) -> str:
    try:
        return _ENCODER.encode(value)
    except (TypeError, ValueError, OverflowError, RecursionError) as error:
        advice = "use dicts, lists, arrays, strings and finite numbers"
        raise bad_params(f"{what} cannot be written as JSON: {error}; {advice}") from None


class Engine:
    """A table of open games that answers any call by its name. Threads that share one take turns."""

    def __init__(self) -> None:
        self._native = _native.Engine()
        self._lock = threading.RLock()

    def call(self, method: str, params: Mapping[str, Any] | None = None) -> Any:
        """Makes a call, and returns its result or raises a `GridrulesError`."""
        if not isinstance(method, str):
            raise GridrulesError("the method must be a string, such as 'find_matches'", "invalid_request")
        request = to_json(
            f"the parameters of {method}", {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        )
        with self._lock:
            if method in _LONG_CALLS:
                reply = json.loads(self._native.call_long(request, _game_of(params)))
            else:
                reply = json.loads(self._native.call(request))
        if error := reply.get("error"):
            raise GridrulesError(error["message"], error["data"]["kind"], error["data"].get("reason"))
        return reply["result"]

    def _fork(self, game: int) -> "Engine":
        """An engine with a copy of one game, under the same id."""
        fork = Engine()
        with self._lock:
            fork._native = self._native.fork(game)
        return fork


def _game_of(params: Any) -> int | None:
    """The game that a call names. What is wrong with an id is for the engine to say."""
    try:
        game = int(params["id"])
    except (LookupError, TypeError, ValueError):
        return None
    return game if 0 <= game < 1 << 64 else None
