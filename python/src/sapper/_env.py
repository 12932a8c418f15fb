"""One game at a time, as a Gymnasium environment."""

import dataclasses
from typing import Any, SupportsIndex, Unpack

import gymnasium
import numpy as np
from numpy.typing import NDArray

from . import _render
from ._board import Info, Observation, as_action
from ._games import Games, known_options, random_seed
from ._options import Options

ENV_ID = "Sapper-v0"


class Env(gymnasium.Env[Observation, SupportsIndex]):
    """Minesweeper. An action opens the cell y * width + x, and an observation has 0 to 8, or -1 for a hidden cell.

    By default the reward is 1 for a win and otherwise 0. `Options` lists the keyword arguments.
    """

    metadata = _render.metadata("ansi", "rgb_array", "human")

    def __init__(self, *, render_mode: str | None = None, **options: Unpack[Options]) -> None:
        self.render_mode = _render.checked_mode(render_mode, self.metadata["render_modes"])
        self._games = Games(1, options)
        self.observation_space = self._games.observation_space()
        self.action_space = gymnasium.spaces.Discrete(self._games.cells)
        if type(self) is Env:  # Gymnasium's tools use the spec to make another like it
            self.spec = dataclasses.replace(gymnasium.spec(ENV_ID), kwargs={"render_mode": render_mode, **options})

    @property
    def deal_seed(self) -> int | None:
        """The seed whose games are being played, for `solve --seed`. It is None before the first reset."""
        return self._games.seeds()[0] if self._games.seeded[0] else None

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observation, Info]:
        """Start game 0 of a seed, or without one the next game. `options={"game": n}` goes to game n instead."""
        options = known_options(options, "game")
        super().reset(seed=seed)
        if seed is not None or not self._games.seeded[0]:
            self._games.seed(0, random_seed(self.np_random) if seed is None else seed)
        if "game" in options:
            self._games.go_to(0, options["game"])
        self._games.deal(np.ones(1, np.bool_))
        return self._show()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        """Open a cell. If it is open already, nothing changes."""
        reward, terminated, truncated = self._games.step([as_action(action)], autoreset=False)
        observation, info = self._show()
        return observation, float(reward[0]), bool(terminated[0]), bool(truncated[0]), info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return the action mask as booleans, under the name that Stable-Baselines3's MaskablePPO looks for."""
        return self._games.observe()[0].ravel() < 0

    def render(self) -> Any:
        """Return the position as text or as a picture, or print it in the mode "human"."""
        if self.render_mode is None:
            return None
        frame = _render.draw(self._games.observe()[0][0], self.render_mode)
        if self.render_mode != "human":
            return frame
        print(frame)
        return None

    def close(self) -> None:
        self._games.close()

    def _show(self) -> tuple[Observation, Info]:
        if self.render_mode == "human":
            self.render()
        observations, infos = self._games.observe()
        return observations[0], {key: rows[0] if rows.ndim > 1 else rows.item() for key, rows in infos.items()}
