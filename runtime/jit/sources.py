"""Where a module's compiled code is cached: a folder named after all the source behind it.

Numba's own cache watches only a function's file, so an edited callee or constant would leave the
caller running old code. This module imports no Numba, so that asking is cheap.
"""

import functools
import hashlib
import importlib.util
import os
import platform
import re
import sys
from importlib.metadata import version
from pathlib import Path

IMPORT = re.compile(rb"^(?:from|import) (touchline\.[\w.]+)", re.MULTILINE)
# Numba settings that change the machine code but are not part of Numba's own cache key.
CODE_SETTINGS = ("NUMBA_BOUNDSCHECK", "NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES", "NUMBA_OPT")


def cache_root() -> Path:
    """`TOUCHLINE_CACHE` if set, else the user's cache folder."""
    if chosen := os.environ.get("TOUCHLINE_CACHE"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "touchline"


def cache_folder(module: str) -> Path:
    """The folder for `module`'s entry points, as its sources now stand."""
    return cache_root() / f"{module}-{source_digest(module)}"


@functools.cache
def source_digest(*modules: str) -> str:
    """A digest of `modules`, of every project module behind them, and of the toolchain."""
    digest = hashlib.sha256(_toolchain().encode())
    for name in sorted(_imported_by(modules)):
        digest.update(_source(name))
    return digest.hexdigest()[:20]


def _imported_by(modules: tuple[str, ...]) -> set[str]:
    found, waiting = {*modules}, [*modules]
    while waiting:
        names = {name.decode() for name in IMPORT.findall(_source(waiting.pop()))}
        waiting += names - found
        found |= names
    return found


@functools.cache
def _source(module: str) -> bytes:
    """A package counts with all its modules, since `from package import module` may name any."""
    spec = importlib.util.find_spec(module)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(module)
    file = Path(spec.origin)
    files = sorted(file.parent.glob("*.py")) if file.name == "__init__.py" else [file]
    return b"".join(each.read_bytes() for each in files)


@functools.cache
def _toolchain() -> str:
    settings = [os.environ.get(name) for name in CODE_SETTINGS]
    libraries = [version("numba"), version("numpy")]
    return repr((sys.version_info[:2], platform.machine(), libraries, settings))
