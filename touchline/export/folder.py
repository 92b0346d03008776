"""Writes the team folder: scripts, policy, Python and machine code."""

import platform
import shutil
import stat
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import attrs

from touchline.agents.policy.policy import Policy
from touchline.agents.scripting.adviser import COMPILED_MODULES, prepare
from touchline.export.bundle import bundle_python
from touchline.export.imports import imports_of
from touchline.learning.store.policies import save_policy
from touchline.runtime.errors import UserError
from touchline.runtime.files import new_run_folder
from touchline.runtime.protocol.client.handshake import check_team_name
from touchline.wiring import compiled

TEMPLATES = Path(__file__).with_name("templates")
SCRIPTS = ("start", "kill", "run")
POLICY_FILE = "team.policy"
COMPILE = "import sys; from touchline.runtime.jit.warmup import warm_up; warm_up(sys.argv[1:])"
LOAD_FUNCTIONS = f"""
from touchline.agents.scripting.adviser import prepare
from touchline.learning.store.policies import load_policy
prepare(load_policy("{POLICY_FILE}").team.scripts)
"""


def export_team(
    folder: Path, name: str, policy: Policy, announce: Callable[[str], None] = lambda _: None
) -> None:
    """Fill `folder`, which must be new or empty. A failure leaves it empty."""
    check_team_name(name)
    if sys.platform != "linux":
        raise UserError("a team can be exported only on Linux, since it carries this Python")
    prepare(policy.team.scripts)
    new_run_folder("export", folder)
    try:
        write_scripts(folder, name)
        save_policy(folder / POLICY_FILE, without_paths(policy))
        announce("Copying Python and the libraries.")
        bundle_python(folder, imports_of(policy.team.scripts))
        announce("Compiling to machine code that runs on any processor of this kind.")
        skills = COMPILED_MODULES if policy.team.scripts else ()
        modules = dict.fromkeys((*compiled.PLAYER, *compiled.COACH, *skills))
        subprocess.run([folder.absolute() / "run", "-c", COMPILE, *modules], check=True)
        if policy.team.scripts:
            _check_functions_load(folder)
        _open_to_all(folder)
    except BaseException as error:
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(exist_ok=True)
        if isinstance(error, OSError):
            raise UserError(f"cannot export to {folder}: {error.strerror or error}") from error
        raise


def without_paths(policy: Policy) -> Policy:
    """Else its functions would find files on this machine that the tournament's does not have."""
    scripts = [attrs.evolve(each, file=Path(each.file).name) for each in policy.team.scripts]
    return attrs.evolve(policy, team=attrs.evolve(policy.team, scripts=tuple(scripts)))


def write_scripts(folder: Path, name: str) -> None:
    facts = {"NAME": name, "MACHINE": platform.machine(), "LIBC": " ".join(platform.libc_ver())}
    for file in (*SCRIPTS, "README"):
        text = (TEMPLATES / file).read_text()
        for key, fact in facts.items():
            text = text.replace(f"@{key}@", fact)
        (folder / file).write_text(text)
        (folder / file).chmod(0o755 if file in SCRIPTS else 0o644)


def _check_functions_load(folder: Path) -> None:
    command = [str(folder.absolute() / "run"), "-c", LOAD_FUNCTIONS]
    if (done := subprocess.run(command, capture_output=True, text=True)).returncode:
        cause = done.stderr.strip().rpartition("\n")[2]
        raise UserError(f"your functions do not load in the exported team: {cause}")


def _open_to_all(folder: Path) -> None:
    """A tournament runs the team as another user."""
    for path in (folder, *folder.rglob("*")):
        path.chmod(0o755 if path.stat().st_mode & stat.S_IXUSR else 0o644)
