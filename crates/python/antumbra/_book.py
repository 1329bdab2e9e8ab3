"""Opening books."""

import json
from dataclasses import dataclass, field
from typing import Any

from antumbra import _requests
from antumbra._native import NativeBook
from antumbra._requests import Position, StrPath
from antumbra._results import build


@dataclass(frozen=True)
class BookMove:
    """A move that a book has a value for."""

    move: str
    """The move."""
    score: float
    """Its value, for the side that plays it."""
    exact: bool
    """Whether that value is proven."""
    depth: int
    """The depth of the search behind it."""
    leaves_book: bool
    """Whether the position after it is outside the book."""
    name: str | None
    """The name of the position after it."""
    pv: list[str] = field(hash=False)
    """The move, and the book's best play after it."""


@dataclass(frozen=True)
class Book:
    """An opening book: the file at `path`, or else the built-in one.

    `board in book` says whether it holds a position.
    """

    path: StrPath | None = None
    """The book's file."""
    _native: NativeBook = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        path = None if self.path is None else _requests.path("path", self.path)
        object.__setattr__(self, "path", path)
        object.__setattr__(self, "_native", NativeBook(path))

    def moves(self, board: Position) -> list[BookMove]:
        """Return the book's moves in a position, best first; none if it lacks the position."""
        return [build(BookMove, move) for move in self._probe(board)["moves"]]

    def score(self, board: Position) -> float | None:
        """Return the value of a position for the side to move, if the book holds it."""
        score: float | None = self._probe(board)["score"]
        return score

    def _probe(self, board: Position) -> Any:
        request = _requests.request(op="book", position=_requests.position(board))
        return json.loads(self._native.ask(request))

    def __contains__(self, board: Position) -> bool:
        return self.score(board) is not None

    def __reduce__(self) -> tuple[type["Book"], tuple[StrPath | None]]:
        return type(self), (self.path,)
