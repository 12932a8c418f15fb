"""A position as an array, and as rows of text."""

import operator
from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

Observation: TypeAlias = NDArray[np.int8]  # height by width: 0 to 8, or HIDDEN
Info: TypeAlias = dict[str, Any]

HIDDEN = -1
FLAGGED = -2

_LETTERS = np.frombuffer(b"012345678FH", np.uint8)  # a negative square counts from the end
_NO_SQUARE = 127
_SQUARES = np.full(256, _NO_SQUARE, np.int8)
_SQUARES[_LETTERS[:9]] = range(9)
_SQUARES[list(b"Hhm?IiFfMOo")] = HIDDEN  # the letters of a .mine file; a flag proves nothing


def to_rows(squares: NDArray[np.integer[Any]]) -> list[str]:
    return [row.tobytes().decode() for row in _LETTERS[squares]]


def from_rows(rows: Sequence[str]) -> Observation:
    if len(set(map(len, rows))) != 1:
        raise ValueError("the rows must all have the same length")
    squares: Observation = _SQUARES[np.frombuffer("".join(rows).encode(), np.uint8)]
    if (squares == _NO_SQUARE).any():
        raise ValueError("a cell must be 0 to 8, H (hidden) or F (flagged)")
    return squares.reshape(len(rows), -1)


def as_action(choice: SupportsIndex) -> int:
    try:
        return operator.index(choice)
    except TypeError:
        raise TypeError(f"an action must be one integer, y * width + x, not {choice!r}") from None


def action_mask(squares: Observation) -> NDArray[np.int8]:
    """Return 1 for each hidden cell and 0 for each open one, flat, as Gymnasium's `sample(mask)` wants it."""
    hidden: NDArray[np.bool_] = squares == HIDDEN
    return hidden.view(np.int8).reshape(*squares.shape[:-2], -1)


def from_grid(grid: Sequence[Sequence[float | None]], squares: NDArray[np.integer[Any]]) -> NDArray[np.float64]:
    """Read chances from JSON. An open cell gets 0, as in an environment's info, and any other null is NaN."""
    chances = np.array(grid, np.float64)
    if chances.shape != squares.shape:
        raise ValueError("a grid of chances must have the shape of the board")
    chances[squares >= 0] = 0
    if ((chances < 0) | (chances > 1)).any():
        raise ValueError("a chance must be from 0 to 1")
    return chances
