import random
import subprocess
import sys

import antumbra
import numpy as np
import pytest
from antumbra import Board

ACTIONS = [column + row for row in "12345678" for column in "abcdefgh"] + ["pass"]


@pytest.fixture
def boards():
    rng, board = random.Random(1), Board()
    boards = [Board("d3c3b3b2f5a3a1c1"), Board()]
    while not board.is_over:
        board.push(rng.choice(board.legal_moves))
        boards.append(board.copy())
    return boards


def arrays(boards):
    return np.array([(it.mover, it.opponent) for it in boards], np.uint64).T


def test_each_row_has_what_a_search_of_its_position_gives(boards, engine):
    scores = antumbra.Engine(threads=3, hash_mb=8).score_moves(*arrays(boards), level=4)
    assert (scores.shape, scores.dtype) == ((len(boards), 65), np.float32)
    for board, row in zip(boards, scores, strict=True):
        found = {it.move: it.score for it in engine.analyze(board, 4, best="all")}
        expected = [found.get(action, np.nan) for action in ACTIONS]
        np.testing.assert_allclose(row, expected, atol=0.006)


def test_masks_planes_and_evaluations_match_the_boards(boards, engine):
    boards *= 150
    mover, opponent = arrays(boards)
    masks, planes = antumbra.legal_masks(mover, opponent), antumbra.planes(mover, opponent)
    values = engine.static_eval(mover, opponent)
    for at in range(0, len(boards), 97):
        board = boards[at]
        assert [ACTIONS[it] for it in np.flatnonzero(masks[at])] == board.legal_moves
        assert planes[at, 0].ravel().tolist() == [it == board.side for it in board]
        assert planes[at, 1].sum() == board.opponent.bit_count()
    assert values[-1] == boards[-1].result * (1 if boards[-1].side == "black" else -1)
    assert values.shape == (len(boards),) and 0 < abs(values[1]) < 4


def test_any_array_of_whole_numbers_will_do(boards, engine):
    mover, opponent = arrays(boards)
    expected = antumbra.planes(mover, opponent)
    assert (antumbra.planes(mover.tolist(), opponent.astype(">u8")) == expected).all()
    assert (antumbra.planes(mover[::-1], opponent[::-1]) == expected[::-1]).all()
    assert engine.score_moves([], []).shape == (0, 65)
    assert antumbra.legal_masks([], []).shape == (0, 65)


@pytest.mark.parametrize(
    ("mover", "opponent", "cause"),
    [
        ([1, 2], [4], "mover has 2 positions, but opponent has 1"),
        ([1, 6], [2, 2], "position 1: both sides have b1"),
        (np.ones(1), [2], "mover: .* not float64"),
        ([1], np.array([-2]), "opponent: a number is negative"),
        ([2**64], [2], "mover: expected whole numbers"),
        (np.ones((1, 1), np.uint64), [2], r"shape \(1, 1\)"),
        (None, None, "mover"),
    ],
)
def test_a_bad_array_is_explained(engine, mover, opponent, cause):
    for function in engine.score_moves, engine.static_eval, antumbra.planes, antumbra.legal_masks:
        with pytest.raises(antumbra.Error, match=cause):
            function(mover, opponent)


def test_only_arrays_need_numpy():
    script = """
import sys
sys.modules["numpy"] = None
import antumbra
print(antumbra.Engine().play("f5", 1).move)
antumbra.planes([1], [2])
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.strip() in Board("f5").legal_moves and "need NumPy" in done.stderr
