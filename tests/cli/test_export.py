import subprocess
import sys

from touchline.agents.scripting.sources import read_script
from touchline.export.bundle import copy_packages
from touchline.export.imports import Imports, imports_of

FILES = {
    "striker.py": "import math, helper\ndef striker(world):\n    from tables.shots import BEST",
    "helper.py": "import helper, touchline, sniffio\ntry: import nowhere\nexcept ImportError: pass",
    "tables/shots.py": "from . import other\nimport iniconfig\nBEST = 7",
    "tables/other.py": "",
    "tables/weights.csv": "1,2",
    "unused.py": "import pytest",
}


def imports_in(folder):
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return imports_of([read_script("centre_forward", "striker.py:striker", folder, compiled=False)])


def test_imports_are_followed_into_functions_and_neighbours(tmp_path):
    own = {tmp_path / "helper.py", tmp_path / "tables"}
    assert imports_in(tmp_path) == Imports(own, {"sniffio", "iniconfig"})


def test_what_the_functions_import_runs_from_the_copy_alone(tmp_path, monkeypatch):
    monkeypatch.setattr("importlib.metadata.requires", lambda _: [])  # ours are 400 MB
    copy_packages(imports_in(tmp_path / "mine"), copy := tmp_path / "packages")
    command = [sys.executable, "-S", "-c", "from tables.shots import BEST; print(BEST)"]
    assert subprocess.check_output(command, cwd=copy) == b"7\n"
    assert (copy / "tables/weights.csv").exists()
    assert not (copy / "unused.py").exists()
