"""Long calls let other threads run, and Ctrl-C ends them. Each of these would otherwise take far longer."""

import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import pytest

import gridrules

THREADS = Path("/proc/self/task")
pytestmark = pytest.mark.skipif(not THREADS.exists(), reason="native threads are found by way of /proc")


def is_working() -> bool:
    for thread in THREADS.iterdir():
        with suppress(OSError):
            if (thread / "comm").read_text() == "gridrules\n":
                return True
    return False


def wait_until(holds: Callable[[], bool]) -> None:
    # The limit only keeps a failure from hanging.
    for _ in range(12_000):
        if holds():
            return
        time.sleep(0.01)
    pytest.fail("it never came about")


def interrupt(call: Callable[[], object]) -> None:
    def press() -> None:
        wait_until(is_working)
        signal.raise_signal(signal.SIGINT)

    wait_until(lambda: not is_working())
    # A process that was started in the background ignores the signal.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=press).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            call()
    finally:
        signal.signal(signal.SIGINT, handler)
    wait_until(lambda: not is_working())


@pytest.mark.parametrize(
    "call",
    [
        lambda: gridrules.simulate("match3", bot="strong", games=10**4),
        lambda: gridrules.playtest("match3", games=10**15, progress=False),
        lambda: gridrules.tune({"game": "match3", "goals": [{"score": 9000}]}, 0.5, bot="strong", games=10**4),
        lambda: gridrules.rank_seeds("match3", bot="strong", games=10**4),
    ],
    ids=["simulate", "playtest", "tune", "rank_seeds"],
)
def test_a_playtest_stops(call: Callable[[], object]) -> None:
    interrupt(call)


def test_a_solver_and_a_hint_stop_and_leave_the_game_as_it_was() -> None:
    game = gridrules.Game({"game": "blast", "preset": "samegame"})
    before = game.save()
    interrupt(lambda: game.solve(budget=20_000_000))
    interrupt(lambda: game.hint(bot="strong"))
    assert game.save() == before
