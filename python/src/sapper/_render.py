"""Draws an observation, as text or as a picture."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._board import HIDDEN, Observation, to_rows

Frame = str | NDArray[np.uint8]

# The digits 1 to 8, each three dots wide, and their usual colours.
_DIGITS = [
    " #  ### ### # # ### ### ### ###",
    "##    #   # # # #   #     # # #",
    " #  ###  ## ### ### ###   # ###",
    " #  #     #   #   # # #   # # #",
    "### ### ###   # ### ###   # ###",
]
_COLOURS = ["0000ff", "008000", "e00000", "000080", "800000", "008080", "000000", "606060"]
_DOTS = 10  # along the side of a cell
_PIXELS_PER_DOT = 2


def metadata(*modes: str) -> dict[str, Any]:
    return {"render_modes": list(modes), "render_fps": 4}


def checked_mode(mode: str | None, modes: list[str]) -> str | None:
    if mode is not None and mode not in modes:
        raise ValueError(f"render_mode must be None or one of {modes}, not {mode!r}")
    return mode


def draw(squares: Observation, mode: str) -> Frame:
    if mode != "rgb_array":
        return "".join(row + "\n" for row in to_rows(squares))
    height, width = squares.shape
    side = _DOTS * _PIXELS_PER_DOT
    return _tiles()[squares].swapaxes(1, 2).reshape(height * side, width * side, 3)


@functools.cache
def _tiles() -> NDArray[np.uint8]:
    """Return the picture of each square. That of a hidden cell is the last, so that -1 finds it."""
    tiles = np.full((10, _DOTS, _DOTS, 3), 235, np.uint8)
    tiles[HIDDEN] = 170
    tiles[:, -1, :] = tiles[:, :, -1] = 120
    font = np.array([list(row) for row in _DIGITS]) == "#"
    for i, colour in enumerate(_COLOURS):
        tiles[i + 1, 2:7, 3:6][font[:, 4 * i : 4 * i + 3]] = list(bytes.fromhex(colour))
    return tiles.repeat(_PIXELS_PER_DOT, axis=1).repeat(_PIXELS_PER_DOT, axis=2)
