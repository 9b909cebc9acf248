"""PettingZoo environments for the two-player games."""

from typing import Any

from . import types as t
from ._error import GridrulesError, needing
from ._game import Game

with needing("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv

    from ._arena import RENDER_MODES, Environment, Observation, checked_seed

__all__ = ["Env"]

_AGENTS = ("player_0", "player_1")


class Env(Environment, AECEnv[str, Observation, int | np.integer[Any] | None]):
    """A game in which `player_0` has the side that opens a normal one. The winner gets 1, and the loser -1."""

    def __init__(
        self,
        level: t.Level | t.GameName,
        *,
        think_ms: int = 1000,
        max_steps: int = 10_000,
        render_mode: str | None = None,
    ) -> None:
        """Makes the environment of a level.

        think_ms: The time that passes after each move, on the clock of the side that is then to move.
        max_steps: The moves of both sides after which an episode is truncated.
        """
        self._set_up(level, 2, 1, think_ms, max_steps, render_mode)
        self.metadata = {"name": "gridrules", "render_modes": RENDER_MODES, "render_fps": 2, "is_parallelizable": False}
        self.possible_agents = list(_AGENTS)
        self.observation_spaces = {
            agent: self._observation_space("observation", action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8))
            for agent in _AGENTS
        }
        self.action_spaces = {agent: spaces.Discrete(len(self.moves)) for agent in _AGENTS}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """The board, the counters and the mask."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """A number for each of `moves`."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Sets up the level's position."""
        self._deal(0, checked_seed(seed))
        self._is_reset = True
        self.agents = list(_AGENTS)
        self.infos = {agent: {} for agent in _AGENTS}
        self._conclude(*self._arena.native.standing())

    def step(self, action: int | np.integer[Any] | None) -> None:
        """Plays `moves[action]`. An illegal action raises a `GridrulesError` that says why, and changes nothing."""
        self._need_reset()
        if not self.agents:
            raise GridrulesError("the episode is over; call reset()", "game_over")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
        elif action is None:
            raise GridrulesError(f"{self.agent_selection} is to move; None is for an ended game", "invalid_params")
        else:
            self._conclude(*self._arena.native.play(action))

    def _conclude(self, _points: float, terminated: bool, truncated: bool, _illegal: bool, result: int) -> None:
        self._seen = self._observe()
        self._mover = self.agent_selection = _AGENTS[int(self._seen[1][self.counters.index("turn")]) - 1]
        self.rewards = dict(zip(_AGENTS, (float(result), float(-result)), strict=True))
        # Only the last move has a reward, so there is nothing to add up.
        self._cumulative_rewards = dict(self.rewards)
        self.terminations, self.truncations = dict.fromkeys(_AGENTS, terminated), dict.fromkeys(_AGENTS, truncated)
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        """Both agents see the board the same way up. The one that is not to move has no legal action."""
        self._need_reset()
        board, counters, mask = self._seen
        return {"observation": board.copy(), "counters": counters.copy(), "action_mask": mask * (agent == self._mover)}

    def game(self) -> Game:
        """The episode so far, played again as a game of its own: for hints, saves and events."""
        return self._replay(0)

    def render(self) -> Any:
        """Text for `ansi` and pixels for `rgb_array`; `human` prints the text."""
        return self._draw(0)

    def close(self) -> None:
        """Does nothing: an environment holds only memory."""
