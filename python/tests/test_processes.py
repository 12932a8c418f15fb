import multiprocessing
import os
import select
import signal
import subprocess
import sys

import pytest
from gymnasium.error import ResetNeeded
from support import play, safest

import sapper

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these tests use Unix's signals")

SLOW_DEAL = {"board": "30x16x200", "no_guess_kind": "uniform"}  # it would take years


def test_a_dead_engine_is_an_error():
    with sapper.Env(board="8x8x10") as env:
        env.reset()
        os.kill(env._games._child._process.pid, signal.SIGKILL)
        for call in lambda: env.step(0), env.reset:
            with pytest.raises(sapper.EngineError, match="killed by signal 9"):
                call()


def test_a_missing_program_is_an_error(monkeypatch):
    monkeypatch.setenv("SAPPER_SOLVE", "no/solve")
    with pytest.raises(sapper.EngineError, match="no program at no/solve"):
        sapper.Env()


def test_an_interrupted_call_leaves_no_stale_reply():
    env = sapper.Env(**SLOW_DEAL)
    engine = env._games._child._process
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    with pytest.raises(KeyboardInterrupt):
        env.reset()
    signal.signal(signal.SIGALRM, previous)
    assert engine.poll() is not None
    with pytest.raises(ResetNeeded, match="interrupted"):
        env.step(0)


# The parent has an idle engine, a busy one, a busy analysis, and a fork of itself that lives on. Each engine inherits
# the pipe whose number is the argument, so the test sees the end of that pipe once they have all gone.
PARENT = f"""
import functools, os, subprocess, sys, threading
import numpy as np, sapper
witness = int(sys.argv[1])
subprocess.Popen = functools.partial(subprocess.Popen, pass_fds=[witness])
idle, busy = sapper.VectorEnv(2), sapper.Env(**{SLOW_DEAL})
if os.fork() == 0:
    os.close(witness)
    try:
        sys.stdin.read()
    finally:
        os._exit(0)
search = functools.partial(sapper.analyze, np.full((5, 5), -1), 7, solver="deep", effort=16)
threading.Thread(target=search, daemon=True).start()
threading.Timer(0.5, lambda: print(flush=True)).start()
busy.reset()
"""


@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT"])
def test_no_engine_outlives_its_parent(name):
    watched, witness = os.pipe()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", PARENT, str(witness)], pass_fds=[witness], **pipes) as parent:
        os.close(witness)
        assert parent.stdout.readline() == b"\n"
        parent.send_signal(getattr(signal, name))
        gone = select.select([watched], [], [], 20)[0]
    os.close(watched)
    assert gone


def play_in_worker(env, results):
    results.put((play(env, safest, 2, 10), sapper.analyze([[1, -1]], 1).mines.tolist()))


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")  # NumPy may have threads
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_another_process_gets_an_engine_of_its_own(method):
    context = multiprocessing.get_context(method)
    with sapper.Env(board="6x6x6", odds=True) as env:
        want = play(env, safest, 2, 10), sapper.analyze([[1, -1]], 1).mines.tolist()
        env.reset(seed=1)
        results = context.Queue()
        worker = context.Process(target=play_in_worker, args=(env, results))
        worker.start()
        assert results.get(timeout=60) == want
        worker.join()
        *_, info = env.step(0)
        assert info["game"] == 0 and info["action_mask"][0] == 0
