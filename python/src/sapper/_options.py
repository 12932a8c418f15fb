"""The keyword arguments that both kinds of environment take."""

import difflib
import os
from typing import TypedDict, get_type_hints


class EngineOptions(TypedDict, total=False):
    """Each of these is the flag of `solve env` that has the same name, and has the same default."""

    board: str | None  # "WxHxM"
    difficulty: str | None
    first_click: str | None
    start: tuple[int, int] | str | None  # the first click, as (x, y)
    boards: str | os.PathLike[str] | None  # a board list, which is played round and round
    read_as: str | None
    no_guess: bool
    no_guess_kind: str | None
    no_guess_level: str | None

    odds: bool  # info gains mine_probability, exact and regret
    best: bool  # info gains best_action
    solver: str | None  # who chooses that action
    certain: bool  # the engine makes the first click and the certain moves
    workers: int | None  # the engine's threads, which change no result


class Options(EngineOptions, total=False):
    """The keyword arguments of Env and VectorEnv."""

    strict: bool  # opening an open cell is an error, and not a wasted step
    win_reward: float  # 1 by default; the others are 0
    loss_reward: float
    safe_reward: float  # for a move after which the game goes on
    wasted_reward: float


_TYPES = get_type_hints(Options)


def check_options(options: Options) -> None:
    """Refuse the mistakes that the engine would not see. It checks the values itself."""
    for name, value in options.items():
        if name not in _TYPES:
            nearest = difflib.get_close_matches(name, _TYPES, n=1)
            advice = f"did you mean {nearest[0]!r}?" if nearest else f"the options are {', '.join(_TYPES)}"
            raise TypeError(f"there is no option {name!r}: {advice}")
        if _TYPES[name] is bool and value not in (True, False):
            raise TypeError(f"{name} must be True or False, not {value!r}")
        if _TYPES[name] is float and not hasattr(value, "__float__"):
            raise TypeError(f"{name} must be a number, not {value!r}")
