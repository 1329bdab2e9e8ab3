"""Arrays of positions. NumPy is imported only when one is used."""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING, Any

from antumbra import _native
from antumbra._errors import ArgumentError, Error

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

ACTIONS = 65
"""The 64 squares from a1 to h8, and then the pass."""


class _NoNumPyError(Error, ImportError):
    pass


def _numpy() -> Any:
    try:
        import numpy
    except ImportError as error:
        raise _NoNumPyError("arrays of positions need NumPy: pip install numpy") from error
    return numpy


def _bits(name: str, values: Any) -> bytes:
    numpy = _numpy()
    try:
        # Left to itself, NumPy turns a list with both large and small numbers into floats.
        if isinstance(values, list | tuple):
            values = numpy.array([operator.index(it).to_bytes(8, "little") for it in values], "S8")
            values = values.view("<u8")
        array = numpy.asarray(values)
    except (TypeError, ValueError, OverflowError):
        raise ArgumentError(f"{name}: expected whole numbers from 0 to 2**64 - 1") from None
    if array.ndim != 1:
        raise ArgumentError(f"{name}: expected an array of one dimension, not shape {array.shape}")
    if array.dtype.kind not in "ui":
        raise ArgumentError(f"{name}: expected an array of uint64, not {array.dtype}")
    if array.dtype.kind == "i" and (array < 0).any():
        raise ArgumentError(f"{name}: a number is negative; for signed bits, use .view('uint64')")
    return bytes(array.astype(numpy.uint64, copy=False).tobytes())


def boards(mover: ArrayLike, opponent: ArrayLike) -> tuple[bytes, bytes]:
    """Check two arrays of bitboards, and return their bytes."""
    return _bits("mover", mover), _bits("opponent", opponent)


def rows(data: bytearray, dtype: str, *shape: int) -> Any:
    """View `data` as an array with one row of `shape` for each position."""
    return _numpy().frombuffer(data, dtype).reshape(-1, *shape)


def legal_masks(mover: ArrayLike, opponent: ArrayLike) -> NDArray[np.bool_]:
    """Return which actions are legal in each position, in shape `(n, 65)`.

    The arguments are `uint64` arrays of each side's discs. Bit 0 is a1, bit 7 is h1, and action 64
    is the pass.
    """
    masks: NDArray[np.bool_] = rows(_native.legal_masks(*boards(mover, opponent)), "bool", ACTIONS)
    return masks


def planes(mover: ArrayLike, opponent: ArrayLike) -> NDArray[np.uint8]:
    """Return each position as zeros and ones, in shape `(n, 2, 8, 8)`: side, row and column.

    The mover's discs come first. The arguments are those of `legal_masks`.
    """
    discs: NDArray[np.uint8] = rows(_native.planes(*boards(mover, opponent)), "uint8", 2, 8, 8)
    return discs
