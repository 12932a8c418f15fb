import json

import numpy as np
import pytest
from support import solve

import sapper

H, F = -1, -2


def test_analyze():
    found = sapper.analyze([[0, 0, 1, H], [0, 0, 2, H], [0, 0, 1, H]], 2)
    assert found.mine_probability.tolist() == [[0, 0, 0, 1], [0, 0, 0, 0], [0, 0, 0, 1]]
    assert (found.best_action, found.exact, found.win_probability, found.warnings) == (7, True, 1, [])
    assert np.flatnonzero(found.safe).tolist() == [7]
    assert np.flatnonzero(found.mines).tolist() == [3, 11]


def test_analyze_passes_on_what_is_known():
    board = np.array([[1, F, H], [H, H, H]])
    assert sapper.analyze(board, 2).mine_probability[0, 1] == pytest.approx(1 / 3)
    assert sapper.analyze(board, 2, trust_flags=True).safe[1, 0]
    assert sapper.analyze(board, 2, odds_only=True).best_action is None
    assert sapper.analyze(board, 2, first_click="xp", start=(0, 0)).json["start"] == [0, 0]
    for found in (
        sapper.analyze(board, None),
        sapper.analyze(board, 2, no_guess=True),
        sapper.analyze(board, None, open_edges=["top", "left"]),
    ):
        assert not found.exact and found.warnings


@pytest.mark.parametrize(
    ("board", "options", "message"),
    [
        ([1, H], {}, "height by width"),
        ([[9, H]], {}, "0 to 8"),
        ([[0.5, H]], {}, "whole number"),
        ([[3, H]], {}, "0,0"),
        ([[1, H]], {"first_click": "saef"}, "saef"),
        ([[1, H]], {"solver": "gredy"}, "greedy"),
    ],
)
def test_analyze_names_what_is_wrong(board, options, message):
    with pytest.raises(ValueError, match=message):
        sapper.analyze(board, 1, **options)
    assert sapper.analyze([[1, H]], 1).exact


def test_load_positions(tmp_path):
    path = tmp_path / "solved.jsonl"
    solve("positions", "--board=6x4x6", "--games=10", "--solved", "--out", path)
    lines, positions = list(map(json.loads, path.read_text().splitlines())), sapper.load_positions(path)
    assert positions.observation.shape == (len(lines), 4, 6) and positions.observation.dtype == np.int8
    assert positions.exact.all() and (positions.mine_total == 6).all()
    for i, line in enumerate(lines):
        x, y = line["played"]
        assert (positions.played[i], positions.game[i]) == (y * 6 + x, line["game"])
        assert positions.action_mask[i, positions.played[i]] == 1
        assert positions.win_probability[i, y, x] == line["win_probability"][y][x]
        found = sapper.analyze(positions.observation[i], 6, odds_only=True)
        np.testing.assert_allclose(positions.mine_probability[i], found.mine_probability)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_bare_line_as_windows_saves_it(tmp_path, encoding):
    path = tmp_path / "bare.jsonl"
    path.write_text('\n{"board": "3X1", "rows": ["1FH"], "note": "é"} \n\n', encoding, newline="\r\n")
    positions = sapper.load_positions(path)
    assert positions.observation.tolist() == [[[1, -1, -1]]]
    assert (positions.mine_total[0], positions.played[0], positions.exact[0]) == (-1, -1, False)
    assert np.isnan(positions.mine_probability).all()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"board": "2x1x1"', "not JSON"),
        ("[]", "needs"),
        ('{"board": "2x1x1", "rows": ["1X"]}', "a cell must be"),
        ('{"board": "2x1x1", "rows": ["1HH"]}', "1 rows of 2"),
        ('{"board": "1x2x1", "rows": ["1", "H"]}', "another width"),
        ('{"board": "2x1x1", "rows": ["1H"], "played": [2, 0]}', "played"),
        ('{"board": "2x1x1", "rows": ["1H"], "mine_probability": [1]}', "shape of the board"),
        ('{"board": "2x1x1", "rows": ["1H"], "mine_probability": [[null, 50]]}', "from 0 to 1"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, message):
    path = tmp_path / "bad.jsonl"
    path.write_text('{"board": "2x1x1", "rows": ["1H"]}\n' + line)
    with pytest.raises(ValueError, match=f"bad.jsonl: line 2: .*{message}"):
        sapper.load_positions(path)
