"""Playing, analysing and reviewing."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any, Literal

from antumbra import _arrays, _requests
from antumbra._book import Book
from antumbra._errors import ArgumentError
from antumbra._games import Game
from antumbra._native import NativeEngine
from antumbra._requests import Level, Position, StrPath, request, whole
from antumbra._results import Analysis, Choice, Line, Review, ReviewedMove, ReviewedSide, build

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


def _analysis(text: str) -> Analysis:
    answer = json.loads(text)
    return build(Analysis, answer, moves=[build(Line, line) for line in answer["moves"]])


class Engine:
    """A player and analyst.

    `threads` is every core by default, and `hash_mb` is the size of the transposition table. With
    a `seed` and one thread, everything that no `move_time` limits repeats exactly. `book` is the
    built-in book, another `Book`, or `False`. `weights` is a file to evaluate with.

    The limits of a search are `level`, `nodes` and `move_time`, in seconds, and the first one
    reached ends it. Other threads run during a search, and Ctrl-C interrupts it. Calls from
    several threads run side by side, each with a table of its own. A copy or a pickle of an engine
    is a new one with the same arguments.
    """

    def __init__(
        self,
        threads: int | None = None,
        hash_mb: int = 128,
        seed: int | None = None,
        book: Book | bool = True,
        weights: StrPath | None = None,
    ) -> None:
        if not isinstance(book, Book | bool):
            raise ArgumentError(f"book: expected a Book, True or False, not {book!r:.80}")
        self._arguments: dict[str, Any] = {
            "threads": None if threads is None else whole("threads", threads, 1, 1024),
            "hash_mb": whole("hash_mb", hash_mb, 1, 2**24),
            "seed": None if seed is None else whole("seed", seed, 0, 2**64 - 1),
            "book": book,
            "weights": None if weights is None else _requests.path("weights", weights),
        }
        chosen = Book() if book is True else book
        native = None if chosen is False else chosen._native
        arguments: dict[str, Any] = self._arguments | {"book": native}
        self._native = NativeEngine(**arguments)

    def play(
        self,
        board: Position,
        level: Level | None = None,
        *,
        nodes: int | None = None,
        move_time: float | None = None,
        seed: int | None = None,
        book: bool = True,
    ) -> Choice:
        """Choose a move as `level` plays, or as `"eclipse"` does if there is no limit.

        A `seed` makes this one choice repeatable. The board is not changed.
        """
        line = request(
            op="move",
            position=_requests.position(board),
            level=level,
            nodes=nodes,
            move_time=move_time,
            seed=seed,
            book=book,
        )
        return build(Choice, json.loads(self._native.ask(line, None)))

    def analyze(
        self,
        board: Position,
        level: Level | None = None,
        *,
        nodes: int | None = None,
        move_time: float | None = None,
        best: int | Literal["all"] | None = None,
        only: Collection[str] | None = None,
        wld: bool = False,
        progress: Callable[[Analysis], object] | None = None,
    ) -> Analysis:
        """Score the `best` moves, with no book. With no limit, the level is `"eclipse"`.

        `best` is 1 by default, or all the moves of `only`, which are then the only ones searched.
        With `wld`, a solve proves only win, draw or loss. `progress` is called at each depth, and
        an exception from it ends the search.
        """
        if progress is not None and not callable(progress):
            raise ArgumentError(f"progress: expected a function, not {progress!r:.80}")
        line = request(
            op="analyze",
            position=_requests.position(board),
            level=level,
            nodes=nodes,
            move_time=move_time,
            best=best,
            only=only,
            wld=wld,
            progress=progress is not None,
        )
        listen = None if progress is None else lambda text: progress(_analysis(text))
        return _analysis(self._native.ask(line, listen))

    def solve(
        self,
        board: Position,
        *,
        best: int | Literal["all"] = 1,
        wld: bool = False,
        progress: Callable[[Analysis], object] | None = None,
    ) -> Analysis:
        """Find the result of perfect play. Above 36 empties, that can take hours or years."""
        return self.analyze(board, 60, best=best, wld=wld, progress=progress)

    def review(
        self,
        game: Game | Position,
        level: Level | None = None,
        *,
        nodes: int | None = None,
        move_time: float | None = None,
    ) -> Review:
        """Find where a game was won and lost. The limits are for each position.

        With no limit, it searches at level 12, and exactly from 22 empties.
        """
        text = game.pgn if isinstance(game, Game) else _requests.position(game)
        line = request(op="review", game=text, level=level, nodes=nodes, move_time=move_time)
        answer = json.loads(self._native.ask(line, None))
        return build(
            Review,
            answer,
            black=build(ReviewedSide, answer["black"]),
            white=build(ReviewedSide, answer["white"]),
            moves=[build(ReviewedMove, move) for move in answer["moves"]],
        )

    def score_moves(
        self,
        mover: ArrayLike,
        opponent: ArrayLike,
        level: Level | None = None,
        *,
        nodes: int | None = None,
        move_time: float | None = None,
    ) -> NDArray[np.float32]:
        """Score every move of many positions, in shape `(n, 65)`, with NaN where one is illegal.

        The arguments are `uint64` arrays of each side's discs. Bit 0 is a1, bit 7 is h1, and
        action 64 is the pass. The limits are for each position. With none, the level is 4.
        """
        if level is None and nodes is None and move_time is None:
            level = 4
        limits = request(level=level, nodes=nodes, move_time=move_time)
        data = self._native.score_moves(*_arrays.boards(mover, opponent), limits)
        scores: NDArray[np.float32] = _arrays.rows(data, "float32", _arrays.ACTIONS)
        return scores

    def static_eval(self, mover: ArrayLike, opponent: ArrayLike) -> NDArray[np.float32]:
        """Estimate the score of many positions with no search, in shape `(n,)`.

        The arguments are those of `score_moves`.
        """
        data = self._native.static_eval(*_arrays.boards(mover, opponent))
        scores: NDArray[np.float32] = _arrays.rows(data, "float32")
        return scores

    def __repr__(self) -> str:
        given = (f"{key}={value!r}" for key, value in self._arguments.items() if value is not None)
        return f"Engine({', '.join(given)})"

    def __reduce__(self) -> tuple[type[Engine], tuple[Any, ...]]:
        return type(self), tuple(self._arguments.values())


def review(
    game: Game | Position,
    level: Level | None = None,
    *,
    nodes: int | None = None,
    move_time: float | None = None,
) -> Review:
    """Review a game with a new one-thread engine, as `Engine.review` does."""
    return Engine(threads=1).review(game, level, nodes=nodes, move_time=move_time)
