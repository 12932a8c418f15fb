"""Measures VectorEnv on 8x8x10 with random legal actions: python benchmark.py [STEPS]. It needs Linux or macOS.

The time is the CPU time of Python and the engine together, and includes choosing the actions. A step that only starts
the next game is not counted.
"""

import resource
import sys

import numpy as np

import sapper

PROCESSES = resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN


def cpu_seconds() -> float:
    return sum(usage.ru_utime + usage.ru_stime for usage in map(resource.getrusage, PROCESSES))


def steps_a_second(steps: int, odds: bool) -> float:
    started, random = cpu_seconds(), np.random.default_rng(1)
    envs = sapper.VectorEnv(num_envs=256, board="8x8x10", odds=odds)
    _, info = envs.reset(seed=1)
    made, ended = 0, 0
    while made < steps:
        masks = info["action_mask"]
        _, _, terminated, _, info = envs.step((random.random(masks.shape, np.float32) * masks).argmax(axis=1))
        made, ended = made + envs.num_envs - ended, int(terminated.sum())
    envs.close()  # a child's time is counted once it has ended
    return made / (cpu_seconds() - started)


if __name__ == "__main__":
    for with_odds in False, True:
        rate = steps_a_second(int(float(sys.argv[1])) if sys.argv[1:] else 1_000_000, with_odds)
        print(f"odds={with_odds}: {rate:,.0f} steps a second")
