"""A strong, fast Othello engine, with its weights and opening book inside.

>>> import antumbra
>>> board = antumbra.Board("f5d6")
>>> board.push(antumbra.Engine().play(board, level="skill3").move)

Moves are strings such as `"f5"` and `"pass"`. Scores are final margins in discs, for the side to
move. Every error is an `antumbra.Error`.
"""

from antumbra._arrays import legal_masks, planes
from antumbra._book import Book, BookMove
from antumbra._engine import Engine, review
from antumbra._errors import (
    ArgumentError,
    EngineError,
    Error,
    FileError,
    MoveError,
    PositionError,
)
from antumbra._games import Game, read_games
from antumbra._native import VERSION as __version__
from antumbra._native import Board
from antumbra._results import Analysis, Choice, Line, Review, ReviewedMove, ReviewedSide

__all__ = [
    "Analysis",
    "ArgumentError",
    "Board",
    "Book",
    "BookMove",
    "Choice",
    "Engine",
    "EngineError",
    "Error",
    "FileError",
    "Game",
    "Line",
    "MoveError",
    "PositionError",
    "Review",
    "ReviewedMove",
    "ReviewedSide",
    "__version__",
    "legal_masks",
    "planes",
    "read_games",
    "review",
]
