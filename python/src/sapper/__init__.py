"""Minesweeper for Gymnasium, with fair deals, exact odds and a strong baseline.

The package has no rules of its own: Sapper's Go program deals, floods and counts, in a child process. The manual is
docs/python.md in Sapper's repository.
"""

import gymnasium

from ._analysis import Analysis, analyze
from ._bot import Policy, serve
from ._env import ENV_ID, Env
from ._options import Options
from ._positions import Positions, load_positions
from ._program import EngineError, program
from ._vector import VectorEnv

__all__ = [
    "Analysis",
    "EngineError",
    "Env",
    "Options",
    "Policy",
    "Positions",
    "VectorEnv",
    "analyze",
    "load_positions",
    "program",
    "serve",
]

gymnasium.register(ENV_ID, entry_point="sapper:Env", vector_entry_point="sapper:VectorEnv")
