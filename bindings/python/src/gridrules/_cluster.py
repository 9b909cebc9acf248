"""Playing the parts of a playtest, and other work on many levels, on the workers of `dask.distributed`."""

import functools
import itertools
import uuid
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from distributed import Client, Future, as_completed

from . import _native
from ._error import GridrulesError, bad_params
from ._trial import Meter, Trial

# Enough parts for all workers to end at about the same time, for progress to show, and for little to be lost with one.
_PARTS_FOR_A_THREAD = 8
_FEWEST_PARTS = 64

_Task = TypeVar("_Task")
_Answer = TypeVar("_Answer")


@contextmanager
def _connected(cluster: Client | str) -> Iterator[Client]:
    if isinstance(cluster, str):
        with Client(cluster, set_as_default=False) as client:
            yield client
        return
    if not isinstance(cluster, Client):
        raise bad_params(f"cluster is a {type(cluster).__name__}; give a Dask client, or a scheduler's address")
    if cluster.asynchronous:
        raise bad_params("the Dask client is asynchronous; give a blocking one, or the scheduler's address")
    yield cluster


def play_on(cluster: Client | str, trials: list[Trial], meter: Meter) -> None:
    with _connected(cluster) as client:
        _share_out(client, trials, meter)


def map_on(
    cluster: Client | str, work: Callable[[_Task], _Answer], tasks: list[_Task]
) -> Generator[tuple[int, _Answer]]:
    """Each answer with the place of its task, as they finish. Closing the iterator cancels the rest."""
    with _connected(cluster) as client:
        running: dict[Future[Any], int] = {}
        try:
            for place, task in enumerate(tasks):
                # Dask looks into dicts and lists for keys of its own, but not into a partial.
                job = functools.partial(_work, _native.VERSION, work, task)
                running[client.submit(job, key=f"gridrules-{uuid.uuid4().hex}")] = place
            for future in as_completed(list(running), loop=client.loop):
                answer = future.result()
                yield running.pop(future), answer
                future.release()
        finally:
            if running and client.status == "running":
                client.cancel(list(running))


def _share_out(client: Client, trials: list[Trial], meter: Meter) -> None:
    wanted = max(_FEWEST_PARTS, _PARTS_FOR_A_THREAD * sum(client.nthreads().values()))
    parts_of_a_round = -(-wanted // max(len(trials), 1))
    running: dict[Future[Any], tuple[Trial, range]] = {}
    parts_left = Counter[Trial]()
    finished = as_completed(loop=client.loop)

    def start_round(trial: Trial) -> None:
        for games in _split(trial.next_round(meter), parts_of_a_round):
            key = f"gridrules-{uuid.uuid4().hex}"
            future = client.submit(_play, _native.VERSION, trial.params, games.start, games.stop, key=key)
            running[future] = trial, games
            parts_left[trial] += 1
            finished.add(future)

    try:
        for trial in trials:
            start_round(trial)
        # Dask plays a lost part again, and yields each future once, so no game is counted twice.
        for future in finished:
            trial, games = running[future]
            totals = future.result()
            del running[future]
            future.release()
            if isinstance(totals, GridrulesError):
                trial.fail(games, totals)
            else:
                trial.run.merge(totals)
            parts_left[trial] -= 1
            if not parts_left[trial]:
                start_round(trial)
            meter.count(len(games))
    finally:
        if running and client.status == "running":
            client.cancel(list(running))


def _split(games: range, parts: int) -> Iterator[range]:
    ends = (games.start + len(games) * part // parts for part in range(parts + 1))
    return (range(start, end) for start, end in itertools.pairwise(ends) if start < end)


def _play(version: str, params: str, start: int, end: int) -> str | GridrulesError:
    """Runs on a worker. A level's fault is returned, and the cluster's is raised."""
    _check_release(version)
    try:
        return _native.Run(params).play(start, end, None)
    except GridrulesError as error:
        return error


def _work(version: str, work: Callable[[_Task], _Answer], task: _Task) -> _Answer:
    _check_release(version)
    return work(task)


def _check_release(version: str) -> None:
    if version != _native.VERSION:
        advice = f"a worker has gridrules {_native.VERSION}, but the client has {version}; install one release on all"
        raise GridrulesError(advice, "unsupported")
