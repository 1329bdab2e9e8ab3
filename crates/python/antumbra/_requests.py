"""Arguments, as the native module takes them. It checks their values."""

import json
import numbers
import os
from collections.abc import Collection
from typing import Any, TypeAlias

from antumbra._errors import ArgumentError
from antumbra._native import Board

Level: TypeAlias = int | str
"""A name, such as `"dawn"`, `"novice2"`, `"skill3"` or `"eclipse"`, or a depth from 1 to 60."""

Position: TypeAlias = Board | str
"""A board, or any text that `Board` takes."""

StrPath: TypeAlias = str | os.PathLike[str]


def _plain(value: object) -> object:
    if isinstance(value, Board):
        return value.transcript
    # NumPy's numbers, and any collection of moves.
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real):
        return float(value)
    if isinstance(value, Collection) and not isinstance(value, bytes):
        return list(value)
    raise TypeError(f"{value!r:.80} is of no type that it takes")


def _json(value: object) -> str:
    text = json.dumps(value, default=_plain, ensure_ascii=False)
    if text in ("NaN", "Infinity", "-Infinity") or (text.isdigit() and int(text) >= 2**64):
        raise ValueError(f"{text:.80} is out of range")
    # A lone surrogate cannot be encoded.
    return text.encode().decode()


def request(**keys: object) -> str:
    """Write a request of the JSON API."""
    parts = []
    for key, value in keys.items():
        if value is not None:
            try:
                parts.append(f'"{key}":{_json(value)}')
            except (TypeError, ValueError, RecursionError) as error:
                raise ArgumentError(f"{key}: {error}") from None
    return "{" + ",".join(parts) + "}"


def position(board: object) -> Position:
    """Check that `board` is a position, since the API would take none for the start."""
    if not isinstance(board, Board | str):
        raise ArgumentError(f"expected a Board or a position as text, not {board!r:.80}")
    return board


def path(name: str, value: Any) -> str:
    """Check that an argument is a path."""
    try:
        return os.fsdecode(os.fsencode(value))
    except (TypeError, ValueError):
        raise ArgumentError(f"{name}: expected a path, not {value!r:.80}") from None


def whole(name: str, value: object, least: int, most: int) -> int:
    """Check that an argument is a whole number in a range."""
    if isinstance(value, numbers.Integral) and least <= int(value) <= most:
        return int(value)
    raise ArgumentError(
        f"{name}: expected a whole number from {least} to {most}, not {value!r:.80}"
    )
