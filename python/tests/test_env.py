import copy
import itertools
import json
import shlex
import sys

import gymnasium
import numpy as np
import pytest
import support
from gymnasium.error import ClosedEnvironmentError, ResetNeeded
from gymnasium.utils.env_checker import check_env
from support import play, random_legal, safest, solve, wins_of_run

import sapper
from sapper._program import as_flags


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"board": "9x7x10", "odds": True, "best": True, "render_mode": "rgb_array"},
        {"difficulty": "beginner", "certain": True, "odds": True, "render_mode": "ansi"},
        {"board": "8x8x10", "no_guess": True, "render_mode": "human"},
    ],
)
def test_gymnasiums_checker_has_no_complaint(options):
    with sapper.Env(**options) as env:
        check_env(env)
    with gymnasium.make("sapper:Sapper-v0", **options) as env:
        check_env(env.unwrapped)


@pytest.mark.parametrize(
    ("options", "certain"),
    [
        ({"board": "8x6x9"}, False),
        ({"board": "8x6x9", "first_click": "xp"}, False),
        ({"board": "5x5x5", "first_click": "none", "start": (2, 1)}, False),
        ({"board": "12x9x22", "first_click": "xp"}, True),
        ({"board": "9x9x10", "first_click": "opening"}, True),
    ],
)
def test_a_policy_wins_the_same_games_as_a_bot(tmp_path, options, certain):
    bot = "exec:" + shlex.join([sys.executable, support.__file__, *["certain"] * certain])
    want = wins_of_run(tmp_path, "--solver", bot, "--seed", 7, "--games", 100, "--workers", 1, *as_flags(options))
    with sapper.Env(odds=True, certain=certain, **options) as env:
        assert play(env, safest, 7, 100) == want
    assert 0 < sum(want) < 100


@pytest.mark.parametrize("certain", [False, True])
def test_following_best_wins_its_games(tmp_path, certain):
    with sapper.Env(board="8x8x13", best=True, certain=certain) as env:
        got = play(env, lambda _, info: info["best_action"], 3, 60)
    assert got == wins_of_run(tmp_path, "--board", "8x8x13", "--seed", 3, "--games", 60)


@pytest.mark.parametrize(
    "options",
    [
        {"first_click": "opening", "start": (1, 2)},
        {"no_guess": True},
        {"no_guess_kind": "repaired"},
        {"no_guess_level": "two-numbers"},
    ],
)
def test_a_seed_deals_what_solve_deals(tmp_path, options):
    options = {"board": "8x7x11", **options}
    seed, path = 2**64 - 1, tmp_path / "boards.list"
    solve("deal", "--seed", seed, "--games", 4, "--out", path, *as_flags(options))
    boards = [line.split()[2] for line in path.read_text().splitlines() if line.startswith("8x7")]
    assert len(boards) == 4
    with sapper.Env(**options) as dealt, sapper.Env(boards=path) as listed:
        for env, game in itertools.product([dealt, listed], range(4)):
            mined = np.array(list(boards[game])) == "1"
            observation, info = env.reset(seed=seed if game == 0 else None)
            assert info["game"] == game
            while (left := np.flatnonzero((observation.ravel() < 0) & ~mined)).size:
                observation, reward, terminated, _, _ = env.step(left[0])
                assert terminated == bool(reward)
            assert reward == 1
        assert listed.reset()[1]["game"] == 0


def test_an_unseeded_game_can_be_dealt_again():
    with sapper.Env(board="16x16x60", start=(8, 8), first_click="opening") as env, copy.deepcopy(env) as other:
        env.reset()
        second, _ = env.reset()
        other.reset()
        assert other.deal_seed != env.deal_seed
        assert np.array_equal(other.reset(seed=env.deal_seed, options={"game": 1})[0], second)


def count_layouts(observation, mines):
    """Return each cell's chance of a mine, by trying every layout."""
    height, width = observation.shape
    found = []
    for cells in itertools.combinations(np.flatnonzero(observation < 0), mines):
        layout = np.zeros(observation.shape)
        layout.flat[list(cells)] = 1
        padded = np.pad(layout, 1)
        numbers = sum(padded[y : y + height, x : x + width] for y in range(3) for x in range(3))
        if ((numbers == observation) | (observation < 0)).all():
            found.append(layout)
    return np.mean(found, axis=0)


def test_info_follows_from_the_observation_alone():
    random, regrets = np.random.default_rng(1), []
    with sapper.Env(board="4x3x3", odds=True) as env:
        for seed in range(15):
            observation, info = env.reset(seed=seed)
            terminated = False
            while not terminated:
                odds = count_layouts(observation, 3)
                assert info["exact"] is True
                np.testing.assert_allclose(info["mine_probability"], odds, atol=1e-12)
                assert np.array_equal(info["action_mask"], observation.ravel() == -1)
                assert np.array_equal(info["action_mask"], env.action_masks())
                action = random_legal(random, info["action_mask"])
                regrets.append(odds.flat[action] - odds[observation < 0].min())
                observation, _, terminated, _, info = env.step(action)
                assert info["regret"] == pytest.approx(regrets[-1], abs=1e-12)
    assert max(regrets) > 0.5


def test_odds_on_a_no_guess_board_are_not_called_exact():
    with sapper.Env(board="8x8x10", no_guess=True, odds=True) as env:
        assert env.reset(seed=1)[1]["exact"] is False
    check = "import sapper; sapper.serve(lambda o, info: -1 if info['exact'] else info['action_mask'].argmax())"
    bot = "exec:" + shlex.join([sys.executable, "-c", check])
    report = json.loads(solve("--solver", bot, "--no-guess", "--board=8x8x10", "--games=3", "--workers=1", "--json"))
    assert report["games"] == 3


def test_certain_leaves_only_guesses_and_counts_every_game():
    def guess(observation, info):
        assert info["mine_probability"][observation < 0].min() > 0
        return safest(observation, info)

    with sapper.Env(board="9x9x12", certain=True, odds=True) as env:
        assert 0 < sum(play(env, guess, 1, 50)) < 50
    with sapper.Env(board="9x9x12", certain=True, no_guess=True) as env:
        assert (env.reset(seed=1)[0] == -1).all()  # the board is cleared already, and that would show its mines
        assert env.step(0)[1:3] == (1, True)


def test_rewards_and_wasted_steps():
    rewards = {"win_reward": 5, "loss_reward": -3, "safe_reward": 0.5, "wasted_reward": -0.25}
    with sapper.Env(board="3x3x7", **rewards) as env:
        assert set(play(env, lambda _, info: info["action_mask"].argmax(), 1, 60)) == {5.5, -2.5}
        assert play(env, lambda *_: 0, 1, 1) == [0.5 - 0.25 * 100]
    with sapper.Env(board="3x3x7", strict=True) as env:
        env.reset()
        env.step(4)
        with pytest.raises(ValueError, match="4 is a cell that is already open"):
            env.step(4)


def test_rendering():
    with gymnasium.make("sapper:Sapper-v0", board="4x3x10", start=(3, 0), render_mode="ansi") as env:
        observation, _ = env.reset(seed=1)
        assert env.render() == f"HHH{observation[0, 3]}\nHHHH\nHHHH\n"
    with gymnasium.make("sapper:Sapper-v0", board="4x3x10", render_mode="rgb_array_list") as env:
        env.reset(seed=1)
        env.step(3)
        before, after = env.render()
        rows, columns = np.nonzero((before != after).any(axis=2))
        assert after.shape == (60, 80, 3)
        assert rows.max() < 20 and columns.min() >= 60


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"board": "9x9"}, ValueError, "^board: .*9x9"),
        ({"board": "3x3x9"}, ValueError, "mines"),
        ({"first_click": "saef"}, ValueError, "^first_click: .*safe"),
        ({"start": (99, 0)}, ValueError, "99,0"),
        ({"no_guess_level": "x"}, ValueError, "^no_guess_level"),
        ({"best": True, "solver": "gredy"}, ValueError, "greedy"),
        ({"boards": "missing.list"}, sapper.EngineError, "missing.list"),
        ({"render_mode": "svg"}, ValueError, "render_mode"),
        ({"firstclick": "xp"}, TypeError, "did you mean 'first_click'"),
        ({"odds": "no"}, TypeError, "odds must be True or False"),
        ({"win_reward": "1"}, TypeError, "win_reward must be a number"),
    ],
)
def test_a_bad_option_is_named(options, error, message):
    with pytest.raises(error, match=message):
        sapper.Env(**options)


def test_a_bad_call_is_named_and_costs_nothing():
    env = sapper.Env(board="3x3x8")
    with pytest.raises(ResetNeeded):
        env.step(0)
    with pytest.raises(ValueError, match="seed"):
        env.reset(seed=2**64)
    with pytest.raises(ValueError, match="no option 'gaem'"):
        env.reset(options={"gaem": 1})
    env.reset(seed=1)
    for action in 9, -1, -2, 2**32:
        with pytest.raises(ValueError, match=f"action {action} is off the board"):
            env.step(action)
    for action in 1.5, (1, 2), "3", None:
        with pytest.raises(TypeError, match="integer"):
            env.step(action)
    assert env.step(np.array(4))[1:3] == (1, True)
    with pytest.raises(ResetNeeded, match="over"):
        env.step(0)
    env.close()
    with pytest.raises(ClosedEnvironmentError):
        env.reset()
