"""Label a million positions for a training set, with a score for every legal move.

Usage: python label_positions.py OUT.npz [POSITIONS [LEVEL]]
"""

import random
import sys
from collections.abc import Iterator
from itertools import islice

import antumbra
import numpy as np


def positions(rng: random.Random) -> Iterator[tuple[int, int]]:
    """Give the mover's discs and the opponent's, from random games without end."""
    while True:
        board = antumbra.Board()
        while not board.is_over:
            yield board.mover, board.opponent
            board.push(rng.choice(board.legal_moves))


def main(out: str, count: str = "1000000", level: str = "2") -> None:
    """Save the boards as planes, with a value and a best move for each."""
    pairs = islice(positions(random.Random(1)), int(count))
    mover, opponent = np.fromiter(pairs, np.dtype((np.uint64, 2))).T
    scores = antumbra.Engine().score_moves(mover, opponent, level=level)
    np.savez(
        out,
        planes=antumbra.planes(mover, opponent),
        legal=antumbra.legal_masks(mover, opponent),
        value=np.nanmax(scores, axis=1),
        policy=np.nanargmax(scores, axis=1).astype(np.uint8),
    )
    print(f"{len(scores):,} positions in {out}")


if __name__ == "__main__":
    main(*sys.argv[1:])
