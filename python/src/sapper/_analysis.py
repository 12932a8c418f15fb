"""The odds and the best move of one position."""

import dataclasses
import json
import threading
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._board import FLAGGED, from_grid, to_rows
from ._program import Child, as_flags


@dataclasses.dataclass(frozen=True, eq=False)
class Analysis:
    """What `solve analyze` says of a position. Each array is height by width."""

    mine_probability: NDArray[np.float64]  # 0 for an open cell, and NaN where an estimate is not fit to show
    exact: bool
    safe: NDArray[np.bool_]  # the hidden cells that are proved safe
    mines: NDArray[np.bool_]  # and those that are proved to be mines
    best_action: int | None  # y * width + x; None with odds_only, or if no safe cell is left
    win_probability: float | None  # with best play, where the search could finish
    warnings: list[str]  # all that qualifies the answer
    json: dict[str, Any] = dataclasses.field(repr=False)  # the whole answer, as in docs/analysis.md


def analyze(
    observation: ArrayLike,
    mines: int | None,
    *,
    first_click: str = "safe",
    start: tuple[int, int] | None = None,
    no_guess: bool = False,
    open_edges: Sequence[str] | str | None = None,
    trust_flags: bool = False,
    odds_only: bool = False,
    solver: str | None = None,
    effort: int | None = None,
) -> Analysis:
    """Analyse an array of 0 to 8, -1 for a hidden cell and -2 for a flag, on a board with a total of `mines`.

    If the total is None, the odds are estimates, and the proofs hold for every total. The other arguments are the keys
    of a position line and the flags of `solve analyze`. A position that no layout fits is a ValueError.
    """
    given = np.asarray(observation)
    if given.ndim != 2 or given.size == 0:
        raise ValueError(f"a position must be an array of height by width, not of shape {given.shape}")
    if given.dtype.kind not in "iuf" or not np.isin(given, range(FLAGGED, 9)).all():
        raise ValueError("each cell must be a whole number from 0 to 8, or -1 if it is hidden, or -2 if it is flagged")
    squares = given.astype(np.int8)
    height, width = squares.shape
    line = {
        "board": f"{width}x{height}" + ("" if mines is None else f"x{mines}"),
        "rows": to_rows(squares),
        "first_click": first_click,
        "start": None if start is None else np.asarray(start).tolist(),
        "no_guess": no_guess,
        "trust_flags": trust_flags,
    }
    flags = as_flags({"open_edges": open_edges or None, "odds_only": odds_only, "solver": solver, "effort": effort})
    answer = _ask(flags, line)
    if "error" in answer:
        raise ValueError(answer["error"])

    def marked(cells: list[list[int]]) -> NDArray[np.bool_]:
        grid = np.zeros(squares.shape, np.bool_)
        for x, y in cells:
            grid[y, x] = True
        return grid

    best = answer["best"]
    return Analysis(
        mine_probability=from_grid(answer["mine_probability"], squares),
        exact=answer["exact"],
        safe=marked(answer["safe"]),
        mines=marked(answer["mines"]),
        best_action=best["y"] * width + best["x"] if best else None,
        win_probability=best["win_probability"] if best else None,
        warnings=[warning["message"] for warning in answer["warnings"]],
        json=answer,
    )


class _Analysers(threading.local):
    """Each thread keeps `solve analyze --lines` running for the last few sets of flags, to spare the start-up."""

    MOST = 4

    def __init__(self) -> None:
        self.by_flags: dict[tuple[str, ...], Child] = {}


_analysers = _Analysers()


def _ask(flags: list[str], line: dict[str, Any]) -> dict[str, Any]:
    running = _analysers.by_flags
    child = running.pop(tuple(flags), None)  # it goes back only if it answers, so a dead one raises just once
    if child is None or child.abandoned:
        child = Child(["analyze", "--lines", "--workers=1", *flags])
    answer: dict[str, Any] = json.loads(child.ask(json.dumps(line).encode() + b"\n"))
    running[tuple(flags)] = child
    if len(running) > _Analysers.MOST:
        running.pop(next(iter(running))).close()
    return answer
