import copy
import pickle
import random
from xml.etree import ElementTree

import antumbra
import pytest
from antumbra import Board

STUCK = "d3c3b3b2f5a3a1c1"
WIPE_OUT = "d3c3b3d2e1d6d7e3f4"


def test_a_board_plays_and_takes_back():
    board = Board("f5d6")
    assert board.legal_moves == ["c3", "c4", "c5", "c6", "c7"]
    board.push("C3")
    assert (board.side, board.black, board.white, board.empties) == ("white", 5, 2, 57)
    assert (board["c3"], board["d6"], board["a1"]) == ("black", "white", None)
    assert list(board).count("black") == 5
    assert (board.pop(), board.moves, board.result) == ("c3", ["f5", "d6"], None)
    assert (Board(WIPE_OUT).is_over, Board(WIPE_OUT).result) == (True, 64)
    assert Board("tiger").opening == "Tiger"


def test_a_forced_pass_may_be_played_or_left_out():
    spoken, silent = Board(STUCK), Board(STUCK)
    assert spoken.legal_moves == ["pass"]
    spoken.push("pass")
    for board in spoken, silent:
        board.push("e3")
        assert board.moves[-2:] == ["pass", "e3"]


def test_bit_0_is_a1_and_bit_7_is_h1():
    board = Board.from_bitboards(1, 1 << 7, "white")
    assert (board["a1"], board["h1"], board.side) == ("white", "black", "white")
    assert (board.mover, board.opponent) == (1, 1 << 7)


def test_boards_are_equal_by_position():
    first, second = Board("f5d6c3d3c4"), Board("f5d6c4d3c3")
    assert first == second and len({first, second, Board(first.position), Board()}) == 2
    assert first != "f5d6c3d3c4"


def test_every_board_survives_copying_pickling_and_repr():
    rng = random.Random(1)
    for start in "", STUCK, Board(STUCK).position:
        board = Board(start)
        while True:
            copies = board.copy(), copy.deepcopy(board), pickle.loads(pickle.dumps(board))
            for other in *copies, eval(repr(board)):
                assert (other, other.moves) == (board, board.moves) and other is not board
            if board.is_over:
                break
            assert Board(str(board)) == board
            board.push(rng.choice(board.legal_moves))


def test_the_picture_has_each_disc_and_legal_move():
    circles = ElementTree.fromstring(Board("f5")._repr_svg_()).findall("{*}circle")
    assert sorted(int(it.get("r")) for it in circles) == [3, 4, 4, 4, 15, 15, 15, 15, 15]


@pytest.mark.parametrize(
    ("act", "kind", "cause"),
    [
        (lambda _: Board("f5a1"), antumbra.PositionError, "move 2: White cannot play a1"),
        (lambda _: Board("\ud800\0"), antumbra.PositionError, "neither text"),
        (lambda _: Board(5), antumbra.ArgumentError, "not 5"),
        (lambda _: Board.from_bitboards(1, 1), antumbra.PositionError, "a1"),
        (lambda _: Board.from_bitboards(-1, 1), antumbra.ArgumentError, "not -1"),
        (lambda board: board.push("a1"), antumbra.MoveError, "Black cannot play a1"),
        (lambda board: board.push("pass"), antumbra.MoveError, "not allowed"),
        (lambda board: board.push("z9"), antumbra.MoveError, "z9"),
        (lambda board: board.push(None), antumbra.ArgumentError, "None"),
        (lambda board: board.pop(), antumbra.MoveError, "no move"),
        (lambda board: board[3], antumbra.ArgumentError, "square"),
    ],
)
def test_an_error_says_what_was_wrong_and_changes_nothing(act, kind, cause):
    board = Board()
    with pytest.raises(kind, match=cause):
        act(board)
    assert board == Board() and issubclass(kind, antumbra.Error)
