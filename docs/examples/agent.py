"""Trains a small agent with NumPy alone, and compares it with greedy: python agent.py [STEPS [GAMES]]

The engine makes the certain moves, and the agent guesses. It is a network that estimates a cell's chance of a mine from
the 5x5 window around it, and opens the cell that it thinks safest. It learns from exact odds, but plays without them.
"""

import itertools
import os
import shlex
import subprocess
import sys

os.environ.setdefault("OMP_NUM_THREADS", "1")  # on matrices this small, NumPy's threads only get in the way

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

import sapper

Floats = NDArray[np.float32]
Network = list[Floats]  # the weights and the bias of each layer in turn

BOARD = "9x9x10"
TRAINING_SEED = 1_000_000  # far from seed 1, on which the agent is compared
WEIGHTS = "agent.npz"
WINDOW = 5
KINDS = 11  # of square: 0 to 8, off the board, and hidden
OFF_BOARD = 9
LAYERS = [WINDOW * WINDOW * KINDS, 128, 64, 1]
BATCH = 256  # windows for each step of training


def windows(observations: NDArray[np.int8]) -> NDArray[np.int8]:
    """Return the window around each hidden cell of some boards."""
    edge = (WINDOW // 2, WINDOW // 2)
    padded = np.pad(observations, [(0, 0), edge, edge], constant_values=OFF_BOARD)
    return sliding_window_view(padded, (WINDOW, WINDOW), axis=(1, 2))[observations < 0]


def forward(network: Network, squares: NDArray[np.int8]) -> list[Floats]:
    """Return the values of every layer for some windows. The last are the log-odds of a mine."""
    values = [np.eye(KINDS, dtype=np.float32)[squares].reshape(len(squares), -1)]
    for layer in range(0, len(network), 2):
        sums = values[-1] @ network[layer] + network[layer + 1]
        values.append(sums if layer == len(network) - 2 else np.maximum(sums, 0))
    return values


def gradients(network: Network, squares: NDArray[np.int8], odds: NDArray[np.float64]) -> Network:
    """Return the gradient of the cross-entropy between the network's estimates and the exact odds."""
    *inputs, log_odds = forward(network, squares)
    error = ((1 + np.tanh(log_odds / 2)) / 2 - odds[:, None]).astype(np.float32) / np.float32(len(odds))
    found: Network = []
    for weights, values in zip(network[-2::-2], inputs[::-1], strict=True):
        found = [values.T @ error, error.sum(axis=0), *found]
        if values is not inputs[0]:
            error = error @ weights.T * (values > 0)
    return found


def choose(network: Network, observation: NDArray[np.int8]) -> int:
    """Return the action that looks safest."""
    log_odds = forward(network, windows(observation[None]))[-1]
    return int(np.flatnonzero(observation < 0)[log_odds.argmin()])


def train(steps: int) -> Network:
    random = np.random.default_rng(TRAINING_SEED)
    network: Network = []
    for inputs, outputs in itertools.pairwise(LAYERS):
        weights = random.normal(0, (2 / inputs) ** 0.5, (inputs, outputs))
        network += [weights.astype(np.float32), np.zeros(outputs, np.float32)]
    means, squares = [0 * part for part in network], [0 * part for part in network]  # of the gradients, for Adam

    envs = sapper.VectorEnv(num_envs=32, board=BOARD, odds=True, certain=True)
    observations, info = envs.reset(seed=TRAINING_SEED)
    for step in range(1, steps + 1):
        odds, hidden = info["mine_probability"], observations < 0
        batch = random.integers(hidden.sum(), size=BATCH)
        slopes = gradients(network, windows(observations)[batch], odds[hidden][batch])
        rate = 0.005 * min(step / 100, 1 - step / steps)
        for part, slope, mean, square in zip(network, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            part -= rate * mean / (np.sqrt(square) + 1e-8)

        # The games go on with the safest cell. A little noise breaks the ties, so that the positions vary.
        risks = np.where(hidden, odds + 1e-6 * random.random(odds.shape), np.inf)
        observations, _, _, _, info = envs.step(risks.reshape(envs.num_envs, -1).argmin(axis=1))
        if step % 5000 == 0:
            print(f"trained for {step:,} of {steps:,} steps", file=sys.stderr)
    envs.close()
    return network


def main(steps: str = "15000", games: str = "2000") -> None:
    np.savez(WEIGHTS, *train(int(steps)))
    bot = "exec:" + shlex.join([sys.executable, __file__, "--serve"])
    flags = ["--board", BOARD, "--games", games, "--label", "greedy", "--label", "agent"]
    subprocess.run([sapper.program(), "compare", "greedy", bot, *flags], check=True)


def serve() -> None:
    network = list(np.load(WEIGHTS).values())
    sapper.serve(lambda observation, _: choose(network, observation), odds=False, certain=True)


if __name__ == "__main__":
    if sys.argv[1:] == ["--serve"]:
        serve()
    else:
        main(*sys.argv[1:])
