import contextlib
import io
import json

import pytest

from touchline.cli.app import run


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    """The folder of a short learning match with a goal in it, and the match's JSON."""
    # Without markers or blockers, somebody soon scores.
    team = tmp_path_factory.mktemp("teams") / "idle.toml"
    team.write_text("[tactics]\nmark_range = 0\nblock_range = 0\nkeeper_advance = 0.9\n")
    for seed in range(10):
        folder = tmp_path_factory.mktemp("match")
        arguments = f"--seed={seed}", f"--right={team}", f"--out={folder}"
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            assert run(["match", "--half-time=40", "--budget=0", "--json", *arguments]) == 0
        result = json.loads(printed.getvalue())
        if sum(result["goals"]) and result["q_updates"]:
            return folder, result
    pytest.fail("no match had both a goal and a Q-update")
