import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from support import random_legal, wins_of_run

import sapper


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("options", [{"odds": True, "best": True}, {"certain": True}, {"max_episode_steps": 3}])
def test_it_returns_what_gymnasiums_own_vector_does(mode, options):
    options = {"id": "sapper:Sapper-v0", "num_envs": 3, "board": "5x4x3", "render_mode": "ansi", **options}
    ours = gymnasium.make_vec(autoreset_mode=mode, **options)
    theirs = gymnasium.make_vec(vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **options)
    assert isinstance(ours, sapper.VectorEnv)
    assert ours.metadata["autoreset_mode"] is mode
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)

    random = np.random.default_rng(1)
    for seed in 5, None, [9, None, 2]:
        assert data_equivalence(ours.reset(seed=seed), theirs.reset(seed=seed), exact=True)
        for _ in range(40):
            actions = random.integers(20, size=3)
            result = ours.step(actions)
            assert data_equivalence(result, theirs.step(actions), exact=True)
            assert ours.render() == theirs.render()
            if mode is AutoresetMode.DISABLED and (ended := result[2] | result[3]).any():
                with pytest.raises(ResetNeeded):
                    ours.step(actions)
                got, want = (envs.reset(options={"reset_mask": ended}) for envs in (ours, theirs))
                assert data_equivalence(got, want, exact=True)
    ours.close()
    theirs.close()


def test_one_seed_shares_out_the_games_of_a_run(tmp_path):
    envs = sapper.VectorEnv(7, board="8x8x13", best=True, solver="greedy", workers=3)
    _, info = envs.reset(seed=4, options={"one_seed": True})
    assert envs.deal_seeds == [4] * 7
    won = {}
    while info["game"].min() < 50:
        _, rewards, terminated, _, info = envs.step(info["best_action"])
        won.update(zip(info["game"][terminated], rewards[terminated], strict=True))
    want = wins_of_run(tmp_path, "--board=8x8x13", "--solver=greedy", "--seed=4", "--games=50")
    assert [won[game] for game in range(50)] == want


def test_results_are_the_callers_own():
    envs, random = sapper.VectorEnv(4, board="8x8x10", odds=True), np.random.default_rng(1)
    _, info = envs.reset(seed=1)
    *arrays, info = envs.step(random_legal(random, info["action_mask"]))
    arrays += info.values()
    for array in arrays:
        array[...] = 1
    assert not envs.step(np.zeros(4, int))[2].all()
    assert all((array == 1).all() for array in arrays)


def test_a_bad_call_is_named_and_moves_no_game():
    with pytest.raises(ValueError, match="num_envs"):
        sapper.VectorEnv(0)
    envs = sapper.VectorEnv(3, board="4x4x10")
    with pytest.raises(ResetNeeded, match="every environment"):
        envs.reset(options={"reset_mask": np.array([True, False, True])})
    with pytest.raises(ValueError, match="list of 3"):
        envs.reset(seed=[1, 2])
    envs.reset(seed=1)
    with pytest.raises(ValueError, match="environment 2: action 16"):
        envs.step([0, 0, 16])
    with pytest.raises(ValueError, match=r"shape \(3,\)"):
        envs.step([0, 0])
    with pytest.raises(TypeError, match="float64"):
        envs.step(np.zeros(3))
    assert (envs.step([5, 5, 5])[0] >= 0).sum() == 3
