"""Reads the position lines of docs/positions.md into arrays."""

import dataclasses
import io
import json
import os
import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._board import Observation, action_mask, from_grid, from_rows


@dataclasses.dataclass(frozen=True, eq=False)
class Positions:
    """The lines of a file. Every array has a row for each position, and -1 or NaN where its line gives no value."""

    observation: Observation  # N by height by width, as in an environment; a flag is a hidden cell
    mine_total: NDArray[np.int64]
    game: NDArray[np.int64]
    played: NDArray[np.int64]  # as an action, y * width + x
    exact: NDArray[np.bool_]  # whether mine_probability is given, and is exact
    mine_probability: NDArray[np.float64]  # in the shape of observation, with 0 for an open cell
    win_probability: NDArray[np.float64]  # likewise; only `solve positions --solved` gives it

    @property
    def action_mask(self) -> NDArray[np.int8]:
        return action_mask(self.observation)

    def __len__(self) -> int:
        return len(self.observation)


def load_positions(path: str | os.PathLike[str]) -> Positions:
    """Read a file of position lines, whose boards must have one width and height. A bad line is a ValueError."""
    read: list[dict[str, Any]] = []
    with open(path, "rb") as file:
        text = io.TextIOWrapper(file, json.detect_encoding(file.peek(4)[:4]), errors="replace")
        with text:
            for number, line in enumerate(text, 1):
                try:
                    if line.strip():
                        read.append(_read(json.loads(line), read[0]["observation"].shape if read else None))
                except json.JSONDecodeError as problem:
                    raise ValueError(f"{os.fspath(path)}: line {number}: it is not JSON: {problem.msg}") from None
                except (ValueError, TypeError) as problem:
                    raise ValueError(f"{os.fspath(path)}: line {number}: {problem}") from None
    if not read:
        raise ValueError(f"{os.fspath(path)} has no positions")
    return Positions(**{key: np.array([values[key] for values in read]) for key in read[0]})


def _read(line: Any, shape: tuple[int, ...] | None) -> dict[str, Any]:
    """Return one row of each field of Positions. The shape, if there is one, is that of the earlier lines."""
    if not isinstance(line, dict) or "board" not in line or not isinstance(line.get("rows"), list):
        raise ValueError('a position line needs "board" and "rows"')
    board = re.fullmatch(r"(\d+)x(\d+)(?:x(\d+))?", str(line["board"]).lower().replace(" ", ""))
    if board is None:
        raise ValueError(f"{line['board']!r} is not a board size: write WxHxM, such as 10x10x20")
    width, height, mines = map(int, board.groups(-1))
    squares = from_rows(line["rows"])
    if squares.shape != (height, width):
        raise ValueError(f"board {board[0]} needs {height} rows of {width} cells")
    if shape not in (None, squares.shape):
        raise ValueError(f"board {board[0]} has another width or height than the first, so they fit no one array")

    played = -1
    if line.get("played") is not None:
        x, y = line["played"]
        if x not in range(width) or y not in range(height):
            raise ValueError(f'"played" must be a cell of the board, not {line["played"]}')
        played = int(y * width + x)
    whole = line.get("total_known") is not False and not line.get("open_edges")
    values = {
        "observation": squares,
        "mine_total": mines if whole else -1,
        "game": -1 if line.get("game") is None else int(line["game"]),
        "played": played,
        "exact": line.get("exact") is True and line.get("mine_probability") is not None,
    }
    for key in "mine_probability", "win_probability":
        values[key] = np.broadcast_to(np.nan, squares.shape) if line.get(key) is None else from_grid(line[key], squares)
    return values
