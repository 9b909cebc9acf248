"""The environment for two players."""

import pickle
from typing import Any

import pytest
from pettingzoo.test import api_test, seed_test

from gridrules import GridrulesError
from gridrules.pettingzoo import Env
from samples import FOR_TWO


@pytest.mark.filterwarnings(
    "ignore:Observation numpy array is all zeros", "ignore:Action mask numpy array is all zeros"
)
@pytest.mark.parametrize("name", FOR_TWO)
def test_the_api(name: Any) -> None:
    api_test(Env(name), num_cycles=200)
    seed_test(lambda: Env(name), num_cycles=10)


def after(moves: str, **options: Any) -> Env:
    env = Env("chess", **options)
    env.reset()
    for move in moves.split():
        env.step(env.moves.index(move))
    return env


def endings(env: Env) -> dict[str, Any]:
    found = {}
    for agent in env.agent_iter():
        found[agent] = env.last()[1:4]
        env.step(None)
    return found


def test_the_winner_gets_one() -> None:
    env = after("f2f3 e7e5 g2g4 d8h4")
    assert endings(env) == {"player_0": (-1, True, False), "player_1": (1, True, False)}
    with pytest.raises(GridrulesError, match="call reset"):
        env.step(0)


def test_a_long_game_is_truncated() -> None:
    assert endings(after("e2e4 e7e5", max_steps=2)) == {"player_0": (0, False, True), "player_1": (0, False, True)}


def test_an_illegal_action_says_why_and_changes_nothing() -> None:
    env = after("e2e4")
    with pytest.raises(GridrulesError, match=r'"d2d4".*other side') as caught:
        env.step(env.moves.index("d2d4"))
    assert (caught.value.reason, env.agent_selection, env.game().history()) == ("not_yours", "player_1", ["e2e4"])
    assert [env.observe(agent)["action_mask"].sum() for agent in env.agents] == [0, 20]


def test_it_renders_and_pickles() -> None:
    env = pickle.loads(pickle.dumps(after("e2e4", render_mode="ansi")))
    assert env.render().splitlines()[4].split() == list("....P...")
    assert after("", render_mode="rgb_array").render().shape == (256, 256, 3)


def test_a_game_for_one_is_refused() -> None:
    with pytest.raises(GridrulesError, match=r"use gridrules\.gymnasium"):
        Env("2048")
