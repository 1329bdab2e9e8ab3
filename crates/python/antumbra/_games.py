"""Files of games."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from antumbra._errors import ArgumentError, PositionError
from antumbra._native import Board, GameReader
from antumbra._requests import StrPath
from antumbra._requests import path as checked_path


@dataclass(frozen=True)
class Game:
    """A game from a file. What the file does not say is `None`. It iterates over `moves`."""

    black: str | None
    """Black's name."""
    white: str | None
    """White's name."""
    event: str | None
    """The tournament."""
    round: str | None
    """The round."""
    place: str | None
    """The server, program or town."""
    date: str | None
    """When it was played, as the file spells it."""
    result: int | None
    """Black's final margin."""
    winner: Literal["black", "white"] | None
    """The winner; `None` for a draw too."""
    start: str = field(repr=False)
    """The board string of the first position."""
    moves: list[str] = field(hash=False, repr=False)
    """The moves, passes included."""
    pgn: str = field(repr=False)
    """The game as PGN."""

    def board(self) -> Board:
        """Return a new board at the end of the game."""
        return Board(self.pgn)

    def __iter__(self) -> Iterator[str]:
        return iter(self.moves)


def read_games(
    path: StrPath, *, encoding: str | None = None, skip_bad: bool = False
) -> Iterator[Game]:
    """Read the games of a file in any format, one at a time. It may be packed by gzip or zip.

    The `encoding` is guessed unless it is given. A bad game raises `PositionError`, unless
    `skip_bad` is set. A file that cannot be read, or holds no game, raises `FileError`.
    """
    if not (encoding is None or (isinstance(encoding, str) and encoding.isascii())):
        raise ArgumentError(f"encoding: expected a name, not {encoding!r:.80}")
    return _games(GameReader(checked_path("path", path), encoding), skip_bad)


def _games(reader: GameReader, skip_bad: bool) -> Iterator[Game]:
    while True:
        try:
            yield from (Game(**fields) for fields in reader)
            return
        except PositionError:
            if not skip_bad:
                raise
