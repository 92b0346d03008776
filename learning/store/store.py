"""A store is a folder that keeps a team's knowledge from one match to the next."""

import contextlib
import fcntl
from collections.abc import Iterator
from pathlib import Path

from touchline.learning.store.documents import load_document, save_document
from touchline.learning.store.knowledge import Knowledge, converter
from touchline.runtime.errors import UserError

STORE_FILE = "store.msgpack"
LOCK_FILE = "store.lock"


def read_store(folder: Path) -> Knowledge | None:
    """None if nothing has been stored there yet."""
    if not (folder / STORE_FILE).exists():
        return None
    return load_document(
        folder / STORE_FILE, "store", lambda it: converter.structure(it, Knowledge)
    )


def write_store(folder: Path, knowledge: Knowledge) -> None:
    save_document(folder / STORE_FILE, "store", converter.unstructure(knowledge))


@contextlib.contextmanager
def holding_store(folder: Path) -> Iterator[None]:
    """Keep other learners out, since the later to finish would undo the other's work."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = (folder / LOCK_FILE).open("ab")
    except OSError as error:
        raise UserError(f"cannot write to {folder}: {error.strerror}") from error
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise UserError(f"another run is learning in the store {folder}") from error
        yield
