import os
import shutil
import subprocess
import sys
from pathlib import Path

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


def test_editing_a_callee_in_another_file_never_runs_stale_code(tmp_path):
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

    assert [run(2), run(2), run(3)] == [["compiling", "20"], ["20"], ["compiling", "30"]]
