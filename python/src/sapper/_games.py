"""A batch of games in the engine. Env and VectorEnv are two of Gymnasium's faces on it."""

import json
import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import error, spaces
from numpy.typing import ArrayLike, NDArray

from ._board import HIDDEN, Info, Observation, action_mask
from ._options import EngineOptions, Options, check_options
from ._program import Child, EngineError, as_flags

# The protocol is described in cmd/internal/env/protocol.go.
_PROTOCOL = 1
_ORDER = np.dtype([("seed", "<u8"), ("game", "<u8"), ("cell", "<i4")])
_DEAL, _WAIT = -1, -2
_RECORD_HEAD = [("regret", "<f8"), ("best", "<i4"), ("mines", "<i4"), ("outcome", "u1"), ("exact", "?")]
_DEALT, _SURVIVED, _WASTED, _WON, _LOST = range(5)

# An episode is truncated after this many wasted steps in a row. A policy that ignores the mask might never end it.
MOST_WASTED = 100

Mask = NDArray[np.bool_]


class Games:
    """Each slot of the batch plays a series of the games of one seed."""

    def __init__(self, count: int, options: Options, max_steps: int | None = None) -> None:
        check_options(options)
        self.count, self.max_steps = count, max_steps
        self._odds, self._best, self._strict = options.get("odds"), options.get("best"), options.get("strict")
        self._rewards = np.zeros(5)
        self._rewards[_SURVIVED] = options.get("safe_reward", 0)
        self._rewards[_WASTED] = options.get("wasted_reward", 0)
        self._rewards[_WON] = options.get("win_reward", 1)
        self._rewards[_LOST] = options.get("loss_reward", 0)

        self._flags = as_flags({k: v for k, v in options.items() if k in EngineOptions.__annotations__})
        self._child: Child | None = None
        self._closed = False
        self._dealt = False  # whether the child has a game in every slot
        greeting = self._start()
        self.shape: tuple[int, int] = greeting["height"], greeting["width"]
        self.cells = self.shape[0] * self.shape[1]
        self.listed: int = greeting["listed"]
        grids = [("squares", "i1", self.shape), ("risks", "<f8", self.shape)]
        self._record = np.dtype([*_RECORD_HEAD, *grids[: 2 if self._odds else 1]])
        self._records = np.zeros(count, self._record)
        self._records["squares"] = HIDDEN

        self._orders = np.zeros(count, _ORDER)
        self._next_game = np.zeros(count, np.uint64)
        self._stride = np.ones(count, np.uint64)
        self._steps = np.zeros(count, np.int64)
        self._wasted = np.zeros(count, np.int64)
        self.seeded = np.zeros(count, np.bool_)
        self.ended = np.zeros(count, np.bool_)  # the slot's episode has been terminated or truncated

    def observation_space(self) -> spaces.Box:
        return spaces.Box(HIDDEN, 8, self.shape, np.int8)

    def seed(self, slot: int, seed: int) -> None:
        """Make a slot play the games of a seed, from game 0."""
        if not 0 <= seed < 2**64:
            raise ValueError(f"a seed must be from 0 to 2**64 - 1, not {seed}")
        self._orders["seed"][slot], self.seeded[slot] = seed, True
        self.go_to(slot, 0)

    def go_to(self, slot: int, game: int, stride: int = 1) -> None:
        """Make a slot play the games game, game + stride, and so on."""
        if not 0 <= operator.index(game) < 2**63:
            raise ValueError(f"a game's number must be from 0 to 2**63 - 1, not {game}")
        self._next_game[slot], self._stride[slot] = game, stride

    def seeds(self) -> Sequence[int]:
        return [int(seed) for seed in self._orders["seed"]]

    def deal(self, slots: Mask) -> None:
        """Start the next game in some slots."""
        if slots.all() and not self._closed and (self._child is None or self._child.abandoned):
            self._start()
        if not self._dealt and not slots.all():
            raise error.ResetNeeded("the first reset must be of every environment")
        child = self._running_child()
        self._exchange(child, np.full(self.count, _WAIT), slots)
        self._dealt = True
        child.pass_on_warnings()

    def step(self, actions: ArrayLike, autoreset: bool) -> tuple[NDArray[np.float64], Mask, Mask]:
        """Open a cell in each slot, and return the rewards, terminations and truncations.

        With autoreset, a slot whose episode has ended starts its next game, and its action is ignored.
        """
        child = self._running_child()
        if not self._dealt:
            raise error.ResetNeeded("call reset() before step()")
        if not autoreset and self.ended.any():
            raise error.ResetNeeded(f"{self._name(self.ended)}the episode is over: call reset()")
        self._exchange(child, self._checked(actions), self.ended)

        outcome = self._records["outcome"]
        self._steps += outcome != _DEALT
        self._wasted = (self._wasted + 1) * (outcome == _WASTED)
        terminated, truncated = outcome >= _WON, self._wasted >= MOST_WASTED
        if self.max_steps is not None:
            truncated |= self._steps >= self.max_steps
        self.ended = terminated | truncated
        return self._rewards[outcome], terminated, truncated

    def observe(self) -> tuple[Observation, Info]:
        """Return new arrays, which have a row for each slot."""
        records = self._records
        squares = records["squares"].copy()
        info = {
            "action_mask": action_mask(squares),
            "mine_total": records["mines"].astype(np.int64),
            "game": self._orders["game"].astype(np.int64),
            "is_success": records["outcome"] == _WON,
        }
        if self._odds:
            info["mine_probability"] = records["risks"].copy()
            info["exact"] = records["exact"].copy()
            info["regret"] = records["regret"].copy()
        if self._best:
            info["best_action"] = records["best"].astype(np.int64)
        return squares, info

    def close(self) -> None:
        self._closed = True
        if self._child is not None:
            self._child.close()

    def __getstate__(self) -> dict[str, Any]:
        """A copy keeps its place in each series, but not the games in progress, which only the engine has."""
        return self.__dict__ | {"_child": None}

    def _start(self) -> dict[str, int]:
        self._dealt = False
        self._child = Child(["env", f"--envs={self.count}", *self._flags])
        greeting: dict[str, int] = json.loads(self._child.ask(b""))
        if greeting["protocol"] != _PROTOCOL:
            self._child.close()
            raise EngineError("the program is of another release than this package: see whether SAPPER_SOLVE is set")
        self._child.pass_on_warnings()
        return greeting

    def _running_child(self) -> Child:
        if self._closed:
            raise error.ClosedEnvironmentError("the environment is closed")
        if self._child is None or self._child.abandoned:
            raise error.ResetNeeded("a game does not survive a copy, a fork or an interrupted call: call reset()")
        return self._child

    def _exchange(self, child: Child, cells: NDArray[Any], deal: Mask) -> None:
        games = self._next_game % np.uint64(self.listed) if self.listed else self._next_game
        self._orders["cell"] = cells
        np.copyto(self._orders["cell"], _DEAL, where=deal)
        np.copyto(self._orders["game"], games, where=deal)
        self._records = np.frombuffer(child.ask(self._orders.tobytes(), self._records.nbytes), self._record)
        self._next_game += self._stride * deal
        kept = ~deal
        self._steps *= kept
        self._wasted *= kept
        self.ended = self.ended & kept

    def _checked(self, actions: ArrayLike) -> NDArray[Any]:
        cells = np.asarray(actions)
        if cells.shape != (self.count,):
            raise ValueError(f"the actions must have the shape ({self.count},), not {cells.shape}")
        if cells.dtype.kind not in "iu":
            raise TypeError(f"an action must be an integer, y * width + x, not of type {cells.dtype}")
        outside = ((cells < 0) | (cells >= self.cells)) & ~self.ended
        if outside.any():
            action, last = cells[outside][0], self.cells - 1
            raise ValueError(f"{self._name(outside)}action {action} is off the board, whose cells are 0 to {last}")
        if self._strict:
            squares = self._records["squares"].reshape(self.count, -1)
            is_open = (squares[np.arange(self.count), np.where(self.ended, 0, cells)] != HIDDEN) & ~self.ended
            if is_open.any():
                raise ValueError(f"{self._name(is_open)}action {cells[is_open][0]} is a cell that is already open")
        return cells

    def _name(self, slots: Mask) -> str:
        """Begin a message about the first of some slots."""
        return f"environment {slots.argmax()}: " if self.count > 1 else ""


def random_seed(generator: np.random.Generator) -> int:
    """Return a seed for an environment that was given none. Any reader of JSON keeps 53 bits exact."""
    return int(generator.integers(2**53))


def known_options(options: dict[str, Any] | None, *names: str) -> dict[str, Any]:
    """Return the options of a reset, once it is sure that they have no other names."""
    for name in options or {}:
        if name not in names:
            raise ValueError(f"reset() has no option {name!r}: it takes {' and '.join(map(repr, names))}")
    return options or {}
