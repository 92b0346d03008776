"""Writing files so that a crash, a full disk or a second run loses nothing."""

import contextlib
import itertools
import os
import time
import uuid
from collections.abc import Iterator
from pathlib import Path

from touchline.runtime.errors import UserError

RUNS_FOLDER = Path("runs")


@contextlib.contextmanager
def trying_to(action: str) -> Iterator[None]:
    """Turn the system's refusal into one line: cannot `action`, and why."""
    try:
        yield
    except OSError as error:
        raise UserError(f"cannot {action}: {error.strerror}") from error


def write_atomically(path: Path, content: bytes) -> None:
    """Replace `path` with `content`: a reader finds the old file or the new, never a part."""
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex}")
    try:
        with trying_to(f"write {path}"):
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    finally:
        if os.path.lexists(draft):
            draft.unlink()


def new_run_folder(kind: str, chosen: Path | None) -> Path:
    """An empty, writable folder for a run's output: `chosen`, or a new one under `runs/`."""
    with trying_to(f"write to {chosen or RUNS_FOLDER}"):
        if chosen is None:
            return _unused_folder(f"{kind}-{time.strftime('%Y%m%d-%H%M%S')}")
        chosen.mkdir(parents=True, exist_ok=True)
        if any(chosen.iterdir()):
            raise UserError(f"{chosen} is not empty, and nothing overwrites an earlier run")
    if not os.access(chosen, os.W_OK):
        raise UserError(f"cannot write to {chosen}: Permission denied")
    return chosen


def _unused_folder(name: str) -> Path:
    RUNS_FOLDER.mkdir(exist_ok=True)
    folder, copies = RUNS_FOLDER / name, itertools.count(2)
    while True:
        try:
            folder.mkdir()
        except FileExistsError:
            folder = RUNS_FOLDER / f"{name}-{next(copies)}"
        else:
            return folder
