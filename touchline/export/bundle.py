"""Copies this Python, and all that Touchline needs of it, into a folder."""

import compileall
import py_compile
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

import touchline
from touchline.export.imports import Imports

PYTHON, PACKAGES, LIBRARIES = "python", "packages", "libraries"  # as `templates/run` has them
SUBPACKAGES = ("agents", "arena", "coach", "learning", "matches", "runtime", "trainer")
UNUSED_STDLIB = ("site-packages", "dist-packages", "test", "config-*", "idlelib", "_tkinter*")
UNUSED_FOLDERS = ("__pycache__", "..")
# These belong to the host's kernel and loader, and cannot be carried.
HOST_LIBRARY = re.compile(r"lib(c|m|dl|rt|util|pthread|resolv|mvec)\.so")
NEEDED_LIBRARY = re.compile(r"^\s*(\S+) => (/.*) \(0x", re.MULTILINE)
REQUIREMENT_NAME = re.compile(r"[\w.-]+")


def bundle_python(folder: Path, imports: Imports) -> None:
    _copy_interpreter(folder / PYTHON)
    _copy_touchline(folder / PACKAGES / "touchline")
    copy_packages(imports, folder / PACKAGES)
    _copy_shared_libraries(folder)
    # Checked by hash, since copying the folder changes the files' times.
    by_hash = py_compile.PycInvalidationMode.CHECKED_HASH
    compileall.compile_dir(folder, quiet=2, stripdir=folder, invalidation_mode=by_hash)


def copy_packages(imports: Imports, target: Path) -> None:
    """The libraries that Touchline needs, and all that the user's functions import."""
    wanted = [*(metadata.requires("touchline") or ()), *sorted(imports.distributions)]
    for distribution in _with_requirements(wanted, {"touchline"}):
        _copy_distribution(distribution, target)
    for own in imports.own:
        if own.is_dir():
            shutil.copytree(own, target / own.name, ignore=shutil.ignore_patterns(*UNUSED_FOLDERS))
        else:
            shutil.copy(own, target)


def _copy_interpreter(home: Path) -> None:
    (home / "bin").mkdir(parents=True)
    shutil.copy(sys.executable, home / "bin" / "python")
    stdlib = Path(sysconfig.get_path("stdlib"))
    ignore = shutil.ignore_patterns(*UNUSED_STDLIB, *UNUSED_FOLDERS)
    target = home / sys.platlibdir / stdlib.name
    shutil.copytree(stdlib, target, ignore=ignore, ignore_dangling_symlinks=True)


def _copy_touchline(target: Path) -> None:
    """In a checkout the sub-packages lie beside the package, not inside it."""
    ignore = shutil.ignore_patterns(*UNUSED_FOLDERS)
    root = Path(touchline.__file__).parent
    shutil.copytree(root, target, ignore=shutil.ignore_patterns(*UNUSED_FOLDERS, *SUBPACKAGES))
    for name in SUBPACKAGES:
        source = root / name if (root / name).is_dir() else root.parent / name
        shutil.copytree(source, target / name, ignore=ignore)


def _with_requirements(wanted: Iterable[str], seen: set[str]) -> Iterator[metadata.Distribution]:
    """Without extras. What is not installed is for another platform."""
    for requirement in wanted:
        needed = REQUIREMENT_NAME.findall(requirement)[0].lower().replace("_", "-")
        if "extra" in requirement.partition(";")[2] or needed in seen:
            continue
        seen.add(needed)
        for distribution in list(metadata.distributions(name=needed))[:1]:
            yield distribution
            yield from _with_requirements(distribution.requires or (), seen)


def _copy_distribution(distribution: metadata.Distribution, target: Path) -> None:
    # NumPy's testing helpers, which SciPy imports, need NumPy's tests.
    unused = {*UNUSED_FOLDERS} if distribution.name == "numpy" else {*UNUSED_FOLDERS, "tests"}
    for file in distribution.files or ():
        if unused.isdisjoint(file.parts) and file.name != "direct_url.json":
            (target / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(str(file.locate()), target / file)


def _copy_shared_libraries(folder: Path) -> None:
    """Those that the interpreter and the extension modules take from this machine."""
    binaries = [Path(sys.executable), *folder.rglob("*.so")]
    listing = subprocess.run(["ldd", *binaries], capture_output=True, text=True).stdout
    (folder / LIBRARIES).mkdir()
    for name, path in dict(NEEDED_LIBRARY.findall(listing)).items():
        carried = Path(path).resolve().is_relative_to(folder.resolve())
        if not carried and not HOST_LIBRARY.match(name) and "/" not in name:
            shutil.copy(path, folder / LIBRARIES / name)
