"""A bot that plays any level through the JSON API. It needs only the `antumbra` command.

Usage: python api_bot.py [BLACK'S LEVEL [WHITE'S LEVEL]]
"""

import json
import subprocess
import sys
from typing import Any


class Client:
    """Asks one question at a time."""

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            ["antumbra", "api"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def ask(self, **request: object) -> Any:
        """Send a request, and wait for its answer."""
        assert self.process.stdin and self.process.stdout
        print(json.dumps(request), file=self.process.stdin, flush=True)
        answer = json.loads(self.process.stdout.readline())
        if "error" in answer:
            sys.exit(answer["error"]["message"])
        return answer


def main(black: str = "skill3", white: str = "skill6") -> None:
    """Play one game, and print its moves and its result."""
    client, moves = Client(), ""
    while not (position := client.ask(op="position", position=moves))["over"]:
        level = black if position["side"] == "black" else white
        moves += client.ask(op="move", position=moves, level=level)["move"]
    print(moves)
    print(f"{black} {position['black']}, {white} {position['white']}")


if __name__ == "__main__":
    main(*sys.argv[1:])
