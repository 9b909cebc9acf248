"""Prints the steps a second of the environments and of tile-match-gym, as JSON.

All play 8×8 with 6 kinds, line, blast and rainbow specials, and 30 moves an episode, on one core. Each step draws a
random legal action from the mask that the last one gave, and that is timed too, as are the resets. A step of the vector
environment that only deals a game again is not counted. The four take turns, and each figure is the best of its rounds.
"""

import json
import random
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
from tile_match_gym.tile_match_env import TileMatchEnv

from gridrules.gymnasium import Env, VectorEnv

LEVEL: Any = {"game": "match3", "preset": "classic", "rows": 8, "cols": 8, "kinds": 6, "end": {"moves": 30}}
GAMES = 256
ROUNDS = 7
SECONDS = 1.0


def episodes(env: Any, legal: Callable[[dict[str, Any]], Any]) -> Callable[[], int]:
    env.reset(seed=1)

    def play() -> int:
        (_, info), steps, is_over = env.reset(), 0, False
        while not is_over:
            actions = legal(info)
            _, _, terminated, truncated, info = env.step(actions[int(random.random() * len(actions))])
            steps, is_over = steps + 1, terminated or truncated
        return steps

    return play


def batches(env: VectorEnv) -> Callable[[], int]:
    luck = np.random.default_rng(1)
    (_, info), were_over = env.reset(seed=1), np.zeros(GAMES, bool)

    def play() -> int:
        nonlocal info, were_over
        mask = info["action_mask"]
        actions = (luck.random(mask.shape, np.float32) + mask).argmax(axis=1)
        _, _, terminated, truncated, info = env.step(actions)
        steps = int((~were_over & ~info["illegal"]).sum())
        were_over = terminated | truncated
        return steps

    return play


def rate(play: Callable[[], int]) -> float:
    steps, start = 0, time.perf_counter()
    while (seconds := time.perf_counter() - start) < SECONDS:
        steps += play()
    return steps / seconds


def main() -> None:
    random.seed(1)
    peer = TileMatchEnv(8, 8, 6, 30, ["cookie"], ["vertical_laser", "horizontal_laser", "bomb"])
    made = gymnasium.make("gridrules/Match3", level=LEVEL)
    players = {
        "peer": episodes(peer, lambda info: info["effective_actions"]),
        "single": episodes(Env(LEVEL), lambda info: info["action_mask"].nonzero()[0]),
        "made": episodes(made, lambda info: info["action_mask"].nonzero()[0]),
        "vector": batches(VectorEnv(LEVEL, GAMES)),
    }
    # The peer compiles itself as it first runs.
    for play in players.values():
        play()
    rounds = [{name: rate(play) for name, play in players.items()} for _ in range(ROUNDS)]
    print(json.dumps({name: max(rates[name] for rates in rounds) for name in players}))


main()
