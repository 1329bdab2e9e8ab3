import gzip
import inspect
import pickle

import antumbra
import pytest

GAME = '[Black "Zoë"]\n[White "South"]\n[Round "2"]\n1. d3 c3 2. b3 d2 3. e1 d6 4. d7 e3 5. f4\n\n'


def test_games_are_read_with_their_names(tmp_path):
    path = tmp_path / "games.pgn.gz"
    path.write_bytes(gzip.compress((GAME * 2).encode("latin-1")))
    first, second = antumbra.read_games(path)
    assert (first.black, first.white, first.round, first.date) == ("Zoë", "South", "2", None)
    assert (first.moves[:2], first.result, first.winner) == (["d3", "c3"], 64, "black")
    assert first.board().moves == list(first)
    assert {first, second, pickle.loads(pickle.dumps(first))} == {first}
    review = antumbra.review(first, level=3)
    assert (review.white.name, review.result, len(review.moves)) == ("South", "64-0", 9)
    assert review.white.loss > review.black.loss


def test_a_bad_game_is_placed_or_skipped(tmp_path):
    path = tmp_path / "games.txt"
    path.write_text("f5\nf5a1\nc4\n")
    with pytest.raises(antumbra.PositionError, match=r"games\.txt:2: game 2, move 2"):
        list(antumbra.read_games(path))
    assert [it.moves for it in antumbra.read_games(path, skip_bad=True)] == [["f5"], ["c4"]]
    with pytest.raises(OSError, match="missing"):
        antumbra.read_games(tmp_path / "missing")
    with pytest.raises(antumbra.ArgumentError, match="encoding"):
        antumbra.read_games(path, encoding="klingon")


def test_everything_public_has_a_docstring():
    for name in set(antumbra.__all__) - {"__version__"}:
        item = getattr(antumbra, name)
        members = [it for key, it in vars(item).items() if not key.startswith("_") and it]
        assert all(inspect.getdoc(it) for it in [item, *members]), name
