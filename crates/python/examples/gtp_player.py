"""A player of your own, which `antumbra match` can referee because it speaks GTP.

Usage: antumbra match 'gtp:python gtp_player.py' 'self:--level dusk' --games 20
"""

import sys

import antumbra

CORNERS = {"a1", "h1", "a8", "h8"}
COMMANDS = ["name", "protocol_version", "list_commands", "boardsize", "clear_board", "komi"]
COMMANDS += ["version", "play", "genmove", "quit"]


def choose(board: antumbra.Board) -> str:
    """Take a corner, offer none, and leave the opponent few moves. Put your own ideas here."""

    def worth(move: str) -> int:
        board.push(move)
        replies = board.legal_moves
        board.pop()
        return 20 * (move in CORNERS) - 10 * len(CORNERS.intersection(replies)) - len(replies)

    return max(board.legal_moves, key=worth)


def main() -> None:
    """Answer GTP commands until the input ends."""
    board = antumbra.Board()
    for line in sys.stdin:
        reply = "="
        match line.lower().split():
            case []:
                continue
            case ["name"]:
                reply = "= Example"
            case ["protocol_version"]:
                reply = "= 2"
            case ["list_commands"]:
                reply = "= " + "\n".join(COMMANDS)
            case ["clear_board"]:
                board = antumbra.Board()
            case ["play", _, move]:
                board.push(move)
            case ["genmove", color]:
                # The referee does not announce forced passes.
                if board.side[0] != color[0]:
                    board.push("pass")
                board.push(choose(board))
                reply = f"= {board.moves[-1]}"
            case [command, *_] if command not in COMMANDS:
                reply = "? unknown command"
        print(reply, end="\n\n", flush=True)
        if line.strip() == "quit":
            break


if __name__ == "__main__":
    main()
