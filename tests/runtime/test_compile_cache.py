import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

import touchline.runtime

CALLEE = """
from touchline.runtime.jit.decorators import kernel
@kernel
def factor(): return {}
"""
CALLER = """
from touchline.runtime.callee import factor
from touchline.runtime.jit.decorators import entry
@entry
def scaled(value: int) -> int: return value * factor()
"""
PROGRAM = """
from touchline.runtime.jit.warmup import warm_up
warm_up(["touchline.runtime.caller"], lambda _: print("compiling"))
from touchline.runtime.caller import scaled
print(scaled(10))
"""


@pytest.fixture
def run(tmp_path):
    """Edits the callee, and gives what the program then prints."""
    package = tmp_path / "touchline"
    shutil.copytree(Path(touchline.runtime.__file__).parent / "jit", package / "runtime" / "jit")
    shutil.copy(Path(touchline.runtime.__file__).with_name("errors.py"), package / "runtime")
    (package / "__init__.py").touch()
    (package / "runtime" / "__init__.py").touch()
    (package / "runtime" / "caller.py").write_text(CALLER)
    settings = {"PYTHONPATH": str(tmp_path), "TOUCHLINE_CACHE": str(tmp_path / "cache")}
    environment = os.environ | settings | {"PYTHONDONTWRITEBYTECODE": "1", "NUMBA_DISABLE_JIT": "0"}

    def run(factor):
        (package / "runtime" / "callee.py").write_text(CALLEE.format(factor))
        command = [sys.executable, "-P", "-c", PROGRAM]
        return subprocess.check_output(command, env=environment, text=True).split()

    return run


def test_editing_a_callee_in_another_file_never_runs_stale_code(run):
    assert [run(2), run(2), run(3)] == [["compiling", "20"], ["20"], ["compiling", "30"]]


def test_compiling_drops_only_the_builds_that_are_long_unused(run, tmp_path):
    old, recent = (tmp_path / f"cache/touchline.runtime.caller-{name}/ready" for name in "12")
    consent = tmp_path / "cache/trusted/1"
    for file in (old, recent, consent):
        file.parent.mkdir(parents=True)
        file.touch()
        os.utime(file, (time.time() if file == recent else 0, 0))
    run(2)
    assert (old.parent.exists(), recent.exists(), consent.exists()) == (False, True, True)
