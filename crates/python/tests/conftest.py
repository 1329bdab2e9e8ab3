import json
import os
import subprocess
import sysconfig

import antumbra
import pytest


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("ANTUMBRA_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)


@pytest.fixture
def engine():
    return antumbra.Engine(threads=1, hash_mb=8, seed=1)


@pytest.fixture
def command():
    def run(*words, input=""):
        words = ["antumbra", *words, "-t", "1", "--hash", "8"]
        return subprocess.run(words, input=input, text=True, capture_output=True, check=True).stdout

    return run


@pytest.fixture
def objects(command):
    return lambda *words, **keys: [json.loads(it) for it in command(*words, **keys).splitlines()]
