"""Have compiled code ready before a match starts.

Compiling happens in child processes: it takes far more memory than playing does, and Python would
never give that back.
"""

import contextlib
import importlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from touchline.runtime.errors import UserError
from touchline.runtime.jit.sources import cache_folder, cache_root

READY_MARK = "ready"
KEPT_SECONDS = 30 * 24 * 3600


def warm_up(modules: Sequence[str], announce: Callable[[str], None] = lambda _: None) -> None:
    """Import `modules` and load their entry points, first compiling any that are not cached.

    List the largest module first, since several compile at once.
    """
    compile_missing(modules, announce)
    for module in modules:
        _load(module)


def compile_missing(modules: Sequence[str], announce: Callable[[str], None]) -> None:
    """Fill the cache for other processes, loading nothing into this one."""
    missing = [module for module in modules if not (cache_folder(module) / READY_MARK).exists()]
    if missing and os.environ.get("NUMBA_DISABLE_JIT", "0") == "0":
        _check_cache()
        announce("Compiling to machine code. This happens once and takes a minute or two.")
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(_compile_in_child, missing))
        for module in missing:
            _drop_unused_builds(module)


def _check_cache() -> None:
    try:
        cache_root().mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=cache_root()).close()
    except OSError as error:
        cause = f"cannot keep compiled code in {cache_root()}: {error.strerror}"
        raise UserError(f"{cause}; set TOUCHLINE_CACHE to a writable folder") from error


def _drop_unused_builds(module: str) -> None:
    """Each edit leaves one behind. Recent ones stay, for other checkouts and environments."""
    for folder in cache_root().glob(f"{module}-*"):
        with contextlib.suppress(OSError):  # another run may be dropping it too
            last_read = max(file.stat().st_atime for file in [*folder.iterdir()] or [folder])
            if time.time() - last_read > KEPT_SECONDS:
                (folder / READY_MARK).unlink(missing_ok=True)
                shutil.rmtree(folder)


def _compile_in_child(module: str) -> None:
    # -P: a file in the user's working folder must not shadow a library.
    subprocess.run([sys.executable, "-P", "-m", __name__, module], check=True)


def _load(module: str) -> None:
    from touchline.runtime.jit.decorators import load_entries

    importlib.import_module(module)
    load_entries(module)


if __name__ == "__main__":
    _load(sys.argv[1])
    cache_folder(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    (cache_folder(sys.argv[1]) / READY_MARK).touch()
