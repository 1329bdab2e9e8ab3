import dataclasses
import json
import os
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import antumbra
import jsonschema
import pytest
from antumbra import Board, Book, Engine

ENDING = "--OX-OO---OOOO-X-OOOO-OX-OOOOOXXXOOXXOXX-OOOOOOXXOXX-O-XO--XXXXX X"
MIDGAME = "f5d6c3d3c4f4f6f3e6e7d7g6d8c5c6c7"
WIPE_OUT = "d3c3b3d2e1d6d7e3f4"


def test_an_ending_is_solved(engine):
    found = engine.solve(Board(ENDING), best=3)
    assert [(it.move, it.score) for it in found] == [("g7", 32), ("b2", 28), ("e7", 22)]
    assert (found.score, found.exact, Board(f"{ENDING} {' '.join(found.pv)}").result) == (
        32,
        True,
        32,
    )
    assert engine.solve(ENDING, wld=True).outcome == "win"
    assert [it.move for it in engine.analyze(ENDING, 60, only={"e7", "b2"})] == ["b2", "e7"]
    assert engine.play(WIPE_OUT, 3).move is None


def test_results_and_engines_are_values(engine):
    results = engine.play("f5", "dawn"), engine.analyze("f5", 3), engine.review(WIPE_OUT, 1), Book()
    for result in results:
        again = pickle.loads(pickle.dumps(result))
        assert again == result and hash(again) == hash(result)
    again = pickle.loads(pickle.dumps(engine))
    assert repr(again) == "Engine(threads=1, hash_mb=8, seed=1, book=True)"
    assert again.play("f5", "dawn") == results[0]


def without_time(answer):
    dropped = {"seconds", "id", "done", "file", "index"}
    if isinstance(answer, dict):
        return {k: without_time(v) for k, v in answer.items() if k not in dropped and v is not None}
    return [without_time(it) for it in answer] if isinstance(answer, list) else answer


def test_python_the_api_and_the_command_line_agree(engine, objects, command):
    def api(**request):
        return without_time(objects("api", input=json.dumps(request))[0])

    def plain(result):
        return without_time(dataclasses.asdict(result))

    shown = without_time(objects("analyze", MIDGAME, "-l", "9", "--best", "3", "--json")[-1])
    assert api(op="analyze", position=MIDGAME, level=9, best=3) == shown
    assert plain(engine.analyze(MIDGAME, 9, best=3)) == shown

    shown = without_time(objects("review", MIDGAME, "-l", "4", "--json")[0])
    assert api(op="review", game=MIDGAME, level=4) == shown
    assert plain(engine.review(MIDGAME, 4)).items() <= shown.items()

    shown = without_time(objects("book", "show", "f5d6", "--json")[0])
    assert api(op="book", position="f5d6") == shown
    assert [plain(it) for it in Book().moves("f5d6")] == shown["moves"]

    for seed, level in enumerate(["dawn", "dusk", "skill3", "2", "4", "12", "eclipse"]):
        typed = "play b f5\ngenmove w\n"
        move = command("gtp", "-l", level, "--seed", str(seed), input=typed).split()[-1].lower()
        assert api(op="move", position="f5", level=level, seed=seed)["move"] == move
        assert engine.play("f5", level, seed=seed).move == move
        assert Engine(threads=1, hash_mb=8, seed=seed).play("f5", level).move == move


def test_the_schema_tells_good_lines_from_bad(command, objects):
    schema = json.loads(command("api", "--schema"))
    requests, answers = (
        jsonschema.Draft202012Validator({"$defs": schema["$defs"], "$ref": f"#/$defs/{name}"})
        for name in ["Request", "Answer"]
    )
    good = [
        {"op": "position"},
        {"op": "move", "id": "a", "level": "dawn", "seed": 1, "book": False},
        {"op": "analyze", "position": ENDING, "level": 60, "best": "all", "progress": True},
        {"op": "review", "game": WIPE_OUT, "nodes": 100, "move_time": 0.5, "progress": True},
        {"op": "book", "position": "f5"},
        {"op": "cancel", "target": 7},
    ]
    bad = [
        {},
        {"op": "x"},
        {"op": "book", "level": 1},
        {"op": "review"},
        {"op": "move", "nodes": 0},
    ]
    assert [requests.is_valid(it) for it in good + bad] == [it in good for it in good + bad]
    given = objects("api", input="\n".join(map(json.dumps, good + bad)))
    assert sum("error" in answer for answer in given) == len(bad)
    for answer in given:
        answers.validate(answer)
        assert not answers.is_valid(answer | {"surprise": 1})


def test_the_book_knows_its_positions():
    assert "f5d6" in Book() and Board(ENDING) not in Book()
    assert Book().score("f5") == Book().moves("f5")[0].score
    assert Engine(threads=1, book=Book()).play("f5", 12).nodes == 0
    assert Engine(threads=1, book=False).play("f5", 12).nodes > 0


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (lambda engine: engine.play("f5", "skill11"), "level: a level is"),
        (lambda engine: engine.play("f5", object()), "level: <object"),
        (lambda engine: engine.play("f5", nodes=-1), "nodes: expected"),
        (lambda engine: engine.play("f5", move_time=float("nan")), "move_time"),
        (lambda engine: engine.play("f5", seed=2**64), "seed"),
        (lambda engine: engine.play(None), "not None"),
        (lambda engine: engine.play("f5f5"), "move 2"),
        (lambda engine: engine.analyze("f5", "skill3"), "cannot analyse"),
        (lambda engine: engine.analyze("f5", best=0), "best: expected"),
        (lambda engine: engine.analyze("f5", only=["a1"]), "White cannot play a1"),
        (lambda _: Engine(threads=0), "threads"),
        (lambda _: Engine(hash_mb=10**30), "hash_mb"),
        (lambda _: Engine(weights=__file__), "cannot use the weights"),
        (lambda _: Book(__file__), Path(__file__).name),
        (lambda _: Book("\0"), ""),
    ],
)
def test_a_bad_argument_is_named(engine, act, cause):
    with pytest.raises(antumbra.Error, match=cause or None):
        act(engine)


def test_an_exception_from_progress_ends_the_search(engine):
    def progress(found):
        if found.depth == 3:
            raise StopIteration

    with pytest.raises(StopIteration):
        engine.solve(Board(), progress=progress)
    assert engine.solve(ENDING).score == 32


def test_threads_share_an_engine_and_run_during_a_search(engine):
    begun, ended = threading.Event(), threading.Event()

    def progress(_):
        begun.set()
        assert ended.wait(60)

    with ThreadPoolExecutor(5) as pool:
        slow = pool.submit(engine.analyze, MIDGAME, 6, progress=progress)
        assert begun.wait(60)
        assert [it.score for it in pool.map(engine.solve, [ENDING] * 12)] == [32] * 12
        ended.set()
        assert slow.result().depth == 6


def python(script):
    prefix = "import antumbra, os, signal, threading\nengine = antumbra.Engine(threads=2)\n"
    return subprocess.run([sys.executable, "-c", prefix + script], capture_output=True, timeout=60)


@pytest.mark.parametrize(
    "search",
    ["engine.solve('f5')", "engine.score_moves([0x810000000] * 99, [0x1008000000] * 99, 60)"],
)
def test_ctrl_c_interrupts_a_search(search):
    done = python(f"""
import numpy
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
try:
    {search}
except KeyboardInterrupt:
    print(engine.solve('{ENDING}').score)
""")
    assert done.stdout.strip() == b"32", done.stderr


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
def test_a_child_forked_in_mid_search_can_search_and_has_its_own_luck():
    done = python(f"""
begun = threading.Event()
endless = lambda: engine.solve('f5', progress=lambda _: begun.set())
threading.Thread(target=endless, daemon=True).start()
begun.wait()
engine.play('f5', 'dawn')
for _ in range(2):
    if os.fork() == 0:
        moves = [engine.play('', 'dawn').move for _ in range(30)]
        print(engine.solve('{ENDING}').score, *moves, flush=True)
        os._exit(0)
    os.wait()
""")
    first, second = done.stdout.splitlines()
    assert first[:2] == second[:2] == b"32" and first != second
    assert done.returncode == 0, done.stderr


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
def test_a_forked_child_does_not_wait_for_its_parents_helpers():
    done = python("""
engine = antumbra.Engine(threads=2)
engine.analyze('f5', level=16)
if os.fork() == 0:
    print(engine.analyze('f5d6', level=16).depth, flush=True)
    os._exit(0)
os.wait()
""")
    assert done.stdout.split() == [b"16"], done.stderr


@pytest.mark.skipif(os.name == "nt", reason="there are no signals")
def test_the_command_stops_on_ctrl_c_and_knows_its_own_path(command):
    with subprocess.Popen(["antumbra", "solve", "--position", "f5"], stderr=subprocess.PIPE) as it:
        assert b"warning" in it.stderr.readline()
        it.send_signal(signal.SIGINT)
        assert it.wait(60) == 130
    assert command("nboard", "--setup").splitlines()[-1].split()[1:3] == ["antumbra", "nboard"]
    assert antumbra.__version__ in command("--version")
