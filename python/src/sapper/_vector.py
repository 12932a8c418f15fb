"""Many games at once, as a Gymnasium vector environment."""

import operator
from collections.abc import Sequence
from typing import Any, Unpack

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _render
from ._board import Info, Observation
from ._games import Games, Mask, known_options, random_seed
from ._options import Options


class VectorEnv(gymnasium.vector.VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """A batch of `Env`, which takes one round trip to the engine for a step of them all.

    It returns what Gymnasium's SyncVectorEnv would, given the same seeds and actions.
    """

    metadata = _render.metadata("ansi", "rgb_array") | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        **options: Unpack[Options],
    ) -> None:
        self.closed = True  # Gymnasium closes an environment as it is collected, even one that failed to start
        self.num_envs = operator.index(num_envs)
        if self.num_envs < 1:
            raise ValueError(f"num_envs must be at least 1, not {num_envs}")
        if max_episode_steps is not None and max_episode_steps < 1:
            raise ValueError(f"max_episode_steps must be at least 1, not {max_episode_steps}")
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        self.render_mode = _render.checked_mode(render_mode, self.metadata["render_modes"])
        self._games = Games(self.num_envs, options, max_episode_steps)
        self.closed = False
        self.single_observation_space = self._games.observation_space()
        self.single_action_space = gymnasium.spaces.Discrete(self._games.cells)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._all = np.ones(self.num_envs, np.bool_)

    @property
    def deal_seeds(self) -> Sequence[int] | None:
        """The seed whose games each environment plays, for `solve --seed`. It is None before the first reset."""
        return self._games.seeds() if self._games.seeded.all() else None

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Start a game in every environment, or in those of `options={"reset_mask": mask}`.

        Environment i plays the games of seed + i, or of seed[i]. With `options={"one_seed": True}` they share out the
        games of the one seed, as they always do those of a board list: i plays games i, i + num_envs, and so on.
        """
        options = known_options(options, "reset_mask", "one_seed")
        slots = np.asarray(options.get("reset_mask", self._all))
        if slots.shape != self._all.shape or slots.dtype != np.bool_ or not slots.any():
            raise ValueError(f"reset_mask must be {self.num_envs} booleans, of which at least one is true")
        one_seed = bool(options.get("one_seed"))
        seeds = self._seed_each(seed, one_seed)
        for i in map(int, np.flatnonzero(slots)):
            own = seeds[i]
            if own is not None or not self._games.seeded[i]:
                self._games.seed(i, random_seed(self.np_random) if own is None else operator.index(own))
                if one_seed or self._games.listed:
                    self._games.go_to(i, i, stride=self.num_envs)
        self._games.deal(slots)
        observations, infos = self._games.observe()
        return observations, _with_masks(infos, slots)

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[np.float64], Mask, Mask, Info]:
        """Open a cell in each environment."""
        results = self._games.step(actions, autoreset=self.autoreset_mode == AutoresetMode.NEXT_STEP)
        observations, infos = self._games.observe()
        ended, final = self._games.ended, {}
        if self.autoreset_mode == AutoresetMode.SAME_STEP and ended.any():
            last = np.full(self.num_envs, None, object)
            for i in np.flatnonzero(ended):
                last[i] = observations[i]
            final = {"final_obs": last, "final_info": _with_masks(infos, ended)}
            final |= {"_final_obs": ended.copy(), "_final_info": ended.copy()}
            self._games.deal(ended)
            observations, infos = self._games.observe()
        return observations, *results, _with_masks(infos, self._all) | final

    def render(self) -> tuple[Any, ...] | None:
        """Return a frame for each environment."""
        if self.render_mode is None:
            return None
        return tuple(_render.draw(squares, self.render_mode) for squares in self._games.observe()[0])

    def close_extras(self, **kwargs: Any) -> None:
        self._games.close()

    def _seed_each(self, seed: int | Sequence[int | None] | None, one_seed: bool) -> Sequence[int | None]:
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            return [int(seed) + (0 if one_seed else i) for i in range(self.num_envs)]
        if one_seed:
            raise ValueError("one_seed needs a seed that is one integer")
        if seed is None:
            return [None] * self.num_envs
        if np.shape(np.array(seed, object)) != (self.num_envs,):
            raise ValueError(f"seed must be an integer, or a list of {self.num_envs}, not {seed!r}")
        return seed


def _with_masks(infos: Info, slots: Mask) -> Info:
    """Follow Gymnasium's layout: beside each key, _key says which environments have it, and the others have zeros."""
    if not slots.all():
        for rows in infos.values():
            rows[~slots] = 0
    return infos | {"_" + key: slots.copy() for key in infos}
