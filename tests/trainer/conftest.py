import json
from pathlib import Path

import pytest

from touchline.cli.app import run

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def examples():
    return EXAMPLES


@pytest.fixture
def touchline(capsys, tmp_path, monkeypatch):
    """Runs a command that must succeed, and returns its JSON."""
    monkeypatch.chdir(tmp_path)

    def command(*words):
        code = run([*map(str, words), "--json"])
        printed = capsys.readouterr()
        assert code == 0, printed.err
        return json.loads(printed.out)

    return command


@pytest.fixture
def refusal(capsys, tmp_path, monkeypatch):
    """Runs a command that must be refused, and returns the line that says why."""
    monkeypatch.chdir(tmp_path)

    def command(*words):
        assert run([*map(str, words)]) == 2
        return capsys.readouterr().err.splitlines()[-1]

    return command
