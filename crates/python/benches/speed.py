"""Time the JSON API and the Python package.

Usage: python speed.py [THE ANTUMBRA PROGRAM]
"""

import json
import random
import statistics
import subprocess
import sys
import time

import antumbra


def random_boards(count: int) -> list[antumbra.Board]:
    """Give the positions of random games."""
    rng, board, boards = random.Random(1), antumbra.Board(), list[antumbra.Board]()
    while len(boards) < count:
        board = antumbra.Board() if board.is_over else board
        boards.append(antumbra.Board(board.position))
        board.push(rng.choice(board.legal_moves))
    return boards


def time_api(program: str, boards: list[antumbra.Board]) -> None:
    """Time a level-1 move, and a cancel, from the write to the last answer."""
    with subprocess.Popen([program, "api"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as api:

        def ask(answers: int, **request: object) -> float:
            assert api.stdin and api.stdout
            line, start = json.dumps(request).encode() + b"\n", time.perf_counter()
            api.stdin.write(line)
            api.stdin.flush()
            lines = [api.stdout.readline() for _ in range(answers)]
            elapsed = time.perf_counter() - start
            assert all(b'"done":true' in line and b"error" not in line for line in lines)
            return 1000 * elapsed

        trips = [ask(1, op="move", position=it.position, level=1) for it in boards[:10_000]]
        median, slow = statistics.median(trips), statistics.quantiles(trips, n=100)[-1]
        print(f"level-1 move: {median:.3f} ms at the median; 99% take under {slow:.3f} ms")
        waits = []
        for board in boards[10:30]:
            ask(0, id=1, op="analyze", position=board.position, level=60)
            time.sleep(0.2)
            waits.append(ask(2, op="cancel", target=1))
        print(f"cancel: {max(waits):.1f} ms at worst, in {len(waits)} tries")


def time_batch(program: str, boards: list[antumbra.Board]) -> None:
    """Time the same searches from Python and from the command line."""
    mover, opponent = [it.mover for it in boards], [it.opponent for it in boards]
    text = "".join(f"{board.position}\n" for board in boards).encode()
    start = time.perf_counter()
    antumbra.Engine().score_moves(mover, opponent, level=4)
    middle = time.perf_counter()
    command = [program, "solve", "-", "--all-moves", "--level", "4", "--json"]
    subprocess.run(command, input=text, capture_output=True, check=True)
    ours, theirs = middle - start, time.perf_counter() - middle
    print(f"{len(boards):,} positions: score_moves {ours:.2f} s, solve --all-moves {theirs:.2f} s")


def main(program: str = "antumbra") -> None:
    """Print each figure."""
    boards = random_boards(100_000)
    time_api(program, boards)
    time_batch(program, boards)


if __name__ == "__main__":
    main(*sys.argv[1:])
