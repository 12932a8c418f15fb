import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
from support import solve

import sapper

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", (DOCS / page).read_text())


def test_the_agent_learns_and_is_compared(tmp_path):
    script = str(DOCS / "examples" / "agent.py")
    report = subprocess.check_output([sys.executable, script, "500", "50"], cwd=tmp_path, text=True)
    assert "agent (B) against greedy (A)" in report

    solve("positions", "--difficulty=beginner", "--games=50", "--out", tmp_path / "test.jsonl")
    agent, test = runpy.run_path(script), sapper.load_positions(tmp_path / "test.jsonl")
    with np.load(tmp_path / "agent.npz") as saved:
        log_odds = agent["forward"](list(saved.values()), agent["windows"](test.observation))[-1][:, 0]
    assert np.corrcoef(log_odds, test.mine_probability[test.observation < 0])[0, 1] > 0.7


def test_the_pages_code_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    solve("positions", "--difficulty=beginner", "--games=10", "--out=train.jsonl")
    names = {}
    for code in blocks("python.md", "python"):
        if "sapper.serve" in code:
            Path("policy.py").write_text(code)
        else:
            exec(code, names)
    assert names["found"].best_action == 7
    bot = "exec:" + shlex.join([sys.executable, "policy.py"])
    command = [sys.executable, "-m", "sapper", "watch", "--solver", bot, "--board=5x5x3", "--plain"]
    assert "5x5x3" in subprocess.check_output(command, text=True)


def test_the_recipe_for_a_test_set_does_not_leak(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (recipe,) = (block for block in blocks("positions.md", "sh") if "--exclude" in block)
    for line in re.sub(r"--games \S+", "--games 100", recipe).splitlines():
        solve(*line.split()[1:])
    train, test = (sapper.load_positions(name).observation for name in ("train.jsonl", "test.jsonl"))
    images = {np.rot90(side, k).tobytes() for board in train for side in (board, board.T) for k in range(4)}
    assert len(test) > 100 and not any(board.tobytes() in images for board in test)
