import subprocess
import sys

import pytest

from touchline.agents.scripting.sources import read_script, run_source, trust
from touchline.export.bundle import copy_packages
from touchline.export.folder import without_paths
from touchline.export.imports import Imports, imports_of
from touchline.learning.store.policies import load_policy
from touchline.runtime.errors import UserCodeError, UserError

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


def test_a_broken_module_is_refused_by_name(tmp_path, monkeypatch):
    monkeypatch.setitem(FILES, "tables/other.py", "def (")
    with pytest.raises(UserError, match=r"is broken.*other\.py, line 1"):
        imports_in(tmp_path)


def test_what_the_functions_import_runs_from_the_copy_alone(tmp_path, monkeypatch):
    monkeypatch.setattr("importlib.metadata.requires", lambda _: [])  # ours are 400 MB
    copy_packages(imports_in(tmp_path / "mine"), copy := tmp_path / "packages")
    command = [sys.executable, "-S", "-c", "from tables.shots import BEST; print(BEST)"]
    assert subprocess.check_output(command, cwd=copy) == b"7\n"
    assert (copy / "tables/weights.csv").exists()
    assert not (copy / "unused.py").exists()


def test_an_exported_function_cannot_reach_back_into_its_folder(tmp_path):
    (tmp_path / "weights.txt").touch()
    code = "open(__file__.replace('mine.py', 'weights.txt')).close()\ndef striker(world): pass"
    (tmp_path / "mine.py").write_text(code)
    (tmp_path / "team.toml").write_text('version = 1\npython.centre_forward = "mine.py:striker"')
    (script,) = without_paths(load_policy(tmp_path / "team.toml")).team.scripts
    trust(script)
    with pytest.raises(UserCodeError, match="FileNotFoundError"):
        run_source(script)
