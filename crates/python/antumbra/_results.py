"""What searches return. The names are the keys of the JSON API."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, Literal, TypeVar

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

T = TypeVar("T", bound="DataclassInstance")


def build(kind: type[T], answer: dict[str, Any], **nested: object) -> T:
    """Make a result from the keys of an answer."""
    values = {key.name: answer.get(key.name) for key in fields(kind)}
    return kind(**(values | nested))


@dataclass(frozen=True)
class Choice:
    """A move that a level plays."""

    move: str | None
    """The move, or `None` if the game is over."""
    score: float | None
    """Its score, unless it came from neither a search nor the book."""
    exact: bool
    """Whether that score is proven."""
    nodes: int
    """The positions entered."""
    seconds: float = field(compare=False)
    """The time taken."""


@dataclass(frozen=True)
class Line:
    """A move, with its score and the play expected to follow."""

    move: str | None
    """The move, or `None` if the game is over."""
    score: float
    """The final margin for the side that plays it. After `wld`, only its sign is known."""
    exact: bool
    """Whether that margin is proven."""
    outcome: Literal["win", "draw", "loss"] | None
    """The outcome, if it is proven."""
    confidence: int | None
    """For a selective solve, its confidence in percent."""
    pv: list[str] = field(hash=False)
    """The expected moves, starting with this one. Passes are included."""


@dataclass(frozen=True)
class Analysis(Line):
    """A searched position. It has the best line's fields, and iterates over `moves`."""

    moves: list[Line] = field(hash=False)
    """The moves asked for, best first."""
    position: str
    """The board string and the side to move."""
    lower: int
    """The least score that is proven."""
    upper: int
    """The most that the score can be."""
    depth: int
    """How many moves ahead the search looked."""
    nodes: int
    """The positions entered."""
    seconds: float = field(compare=False)
    """The time taken."""

    def __iter__(self) -> Iterator[Line]:
        return iter(self.moves)


@dataclass(frozen=True)
class ReviewedMove:
    """A move that was played, compared with the best one."""

    number: int
    """Its number, from 1. Passes are not counted."""
    move: str
    """The square played."""
    color: Literal["black", "white"]
    """The side that played it."""
    best: str
    """The best move."""
    loss: float
    """The discs that it lost."""
    mistake: bool
    """Whether that is 2 or more."""
    score: float
    """The score after it, for Black."""
    exact: bool
    """Whether the best move, the loss and the score are proven."""
    empties: int
    """The empty squares before it."""
    phase: Literal["opening", "midgame", "endgame"]
    """The third of the game that it is in."""
    pv: list[str] = field(hash=False)
    """The best line."""


@dataclass(frozen=True)
class ReviewedSide:
    """How one side played."""

    name: str | None
    """The player, if the game names one."""
    loss: float
    """The discs lost in all."""
    worst: list[int] = field(hash=False)
    """The numbers of the costliest mistakes, worst first."""
    left_book: int | None
    """The number of the move that left the book."""


@dataclass(frozen=True)
class Review:
    """A reviewed game. It iterates over `moves`."""

    black: ReviewedSide
    """How Black played."""
    white: ReviewedSide
    """How White played."""
    result: str | None
    """The final count, such as `"34-30"`, if the game was played out."""
    opening: str | None
    """The name of the opening."""
    decided_after: int | None
    """The number of the move whose loss settled the result."""
    moves: list[ReviewedMove] = field(hash=False, repr=False)
    """Each move. Passes are left out."""

    def __iter__(self) -> Iterator[ReviewedMove]:
        return iter(self.moves)
