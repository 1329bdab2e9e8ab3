import subprocess
import sys
from pathlib import Path

import antumbra
import numpy as np

EXAMPLES = Path(__file__).parent.parent / "examples"


def run(name, *words):
    command = [sys.executable, EXAMPLES / name, *words]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_the_bot_plays_a_whole_game():
    board = antumbra.Board(run("api_bot.py", "dawn", "6").splitlines()[0])
    assert board.result < 0


def test_the_player_is_refereed(command):
    player = f'gtp:"{sys.executable}" "{EXAMPLES / "gtp_player.py"}"'
    report = command("match", player, "self:--level dawn", "--games", "10", "--json")
    assert "forfeit" not in report.replace('"forfeits":0', "").replace('"forfeit":null', "")
    assert '"games":10' in report


def test_positions_are_labelled(tmp_path):
    run("label_positions.py", tmp_path / "set.npz", "20000", "1")
    with np.load(tmp_path / "set.npz") as data:
        assert data["planes"].shape == (20_000, 2, 8, 8)
        assert data["legal"][np.arange(20_000), data["policy"]].all()
        assert np.isfinite(data["value"]).all()
