"""What the tests share. Run as a program, it serves `safest` as a bot."""

import csv
import io
import subprocess
import sys

import numpy as np

import sapper


def solve(*arguments):
    return subprocess.check_output([sapper.program(), *map(str, arguments)], text=True)


def wins_of_run(folder, *flags):
    """Return whether each game of a `solve run` was won."""
    solve("run", "--out", folder / "a.run", "--force", *flags)
    return [row["won"] in ("1", "true") for row in csv.DictReader(io.StringIO(solve("export", folder / "a.run")))]


def safest(observation, info):
    return int(np.where(info["action_mask"], info["mine_probability"].ravel(), np.inf).argmin())


def play(env, policy, seed, games):
    """Return the return of each of a seed's first games."""
    returns = []
    for game in range(games):
        observation, info = env.reset(seed=seed if game == 0 else None)
        total, ended = 0, False
        while not ended:
            observation, reward, terminated, truncated, info = env.step(policy(observation, info))
            total, ended = total + reward, terminated or truncated
        returns.append(total)
    return returns


def random_legal(random, masks):
    return (random.random(masks.shape) * masks).argmax(axis=-1)


if __name__ == "__main__":

    def talkative(observation, info):
        print("thinking")
        return safest(observation, info)

    sapper.serve(talkative, certain="certain" in sys.argv)
