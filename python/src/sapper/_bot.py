"""Makes a policy a bot, by the protocol of docs/bot-protocol.md."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from typing import SupportsIndex, TypeAlias

import numpy as np

from ._board import HIDDEN, Info, Observation, action_mask, as_action, from_rows

Policy: TypeAlias = Callable[[Observation, Info], SupportsIndex]


def serve(policy: Policy, *, odds: bool = True, certain: bool = False) -> None:
    """Play for `solve`, which has started this program as 'exec:python FILE', until it has no more games.

    `policy(observation, info)` returns an action, as it would for an `Env` with the same `odds` and `certain`. Its info
    has action_mask and mine_total, and with odds also mine_probability and exact. What it prints goes to stderr.
    """
    if sys.stdin.isatty():
        print(f"This is a bot. Run it with: solve --solver 'exec:python {sys.argv[0]}'", file=sys.stderr)
    replies = sys.stdout
    with contextlib.redirect_stdout(sys.stderr):
        for reply in _answer(sys.stdin, policy, odds, certain):
            print(reply, file=replies, flush=True)


def _answer(lines: Iterator[str], policy: Policy, odds: bool, certain: bool) -> Iterator[str]:
    width = height = mines = 0
    for line in lines:
        match line.split():
            case ["sapper", *_]:
                yield "ready 2" + " odds" * odds + " certain" * certain
            case ["game", board, *_]:
                width, height, mines = map(int, board.split("x"))
            case ["position", *_]:
                observation = from_rows([next(lines).strip() for _ in range(height)])
                info: Info = {"action_mask": action_mask(observation), "mine_total": mines}
                if odds:
                    _, kind, *cells_and_risks = next(lines).split()
                    risks = np.zeros(observation.shape)
                    risks[observation == HIDDEN] = list(map(float, cells_and_risks[1::2]))
                    info |= {"mine_probability": risks, "exact": kind == "exact"}
                y, x = divmod(as_action(policy(observation, info)), width)
                yield f"{x},{y}"  # the host judges whether that is a legal move
            case ["over", *_]:
                yield "ok"
