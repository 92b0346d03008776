import json
import subprocess
import sys
import time

import pytest

from touchline.cli.app import run

PATIENCE = 120  # seconds, enough for a cold compile


class Series:
    """`touchline series` with short halves."""

    def __init__(self, folder, capfd):
        self.folder, self._capfd = folder, capfd

    def words(self, *words, out="series"):
        return ["series", "--half-time=5", f"--out={self.folder / out}", *words]

    def text(self, *words, out="series"):
        code = run(self.words(*words, out=out))
        printed = self._capfd.readouterr()
        assert code == 0, printed.err
        return printed.out

    def json(self, *words, out="series"):
        return json.loads(self.text(*words, "--json", out=out))

    def refusal(self, *words, out="series"):
        assert run(self.words(*words, out=out)) == 2
        printed = self._capfd.readouterr()
        (line,) = [line for line in printed.err.splitlines() if not line.startswith("Compiling")]
        assert printed.out == ""
        return line

    def in_background(self, *words, out="series"):
        command = [sys.executable, "-m", "touchline", *self.words(*words, out=out)]
        return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def saved(self, out="series"):
        path = self.folder / out / "results.jsonl"
        return path.read_bytes().count(b"\n") if path.exists() else 0

    @staticmethod
    def scores(report):
        return [(each["seed"], each["goals"], each["digest"]) for each in report["matches"]]


@pytest.fixture
def series(tmp_path, capfd):
    return Series(tmp_path, capfd)


@pytest.fixture
def wait_until():
    def wait(condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)

    return wait
