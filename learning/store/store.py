"""A store is a folder that keeps a team's knowledge from one match to the next.

Readers need no lock, since a file is only ever replaced whole. Writers take turns, each adding
what it has learned to the store as it finds it then, so runs that share a store lose nothing.
"""

import contextlib
import fcntl
import os
from collections.abc import Callable, Iterator
from pathlib import Path

import attrs

from touchline.agents.policy.policy import Policy
from touchline.agents.policy.team_files import BUILT_IN_TEAMS
from touchline.learning.store.documents import load_document, save_document
from touchline.learning.store.history import Edited
from touchline.learning.store.knowledge import Knowledge, Outing, converter
from touchline.runtime.errors import UserError
from touchline.runtime.files import trying_to

STORE_FILE, PAST_FOLDER = "store.msgpack", "past"
KEPT_REVISIONS = 50  # the latest so many can be restored, and every 50th before them


def read_store(folder: Path) -> Knowledge | None:
    """None if nothing has been stored there yet."""
    stems = (path.stem for path in folder.glob(f"{PAST_FOLDER}/*.msgpack"))
    newest = max((int(stem) for stem in stems if stem.isdecimal()), default=0)
    remedy = f"; the revision before it is {_past(folder, newest)}, to copy into its place"
    if not (newest or os.path.lexists(folder / STORE_FILE)):
        return None  # revision 0 may be there, since it is written first
    try:
        return _read(folder / STORE_FILE)
    except UserError as error:
        raise UserError(f"{error}{remedy * bool(newest)}") from error


def read_revision(folder: Path, revision: int | None = None) -> Knowledge:
    """The latest, by default."""
    if revision is not None and _past(folder, revision).exists():
        return _read(_past(folder, revision))
    if (latest := read_store(folder)) is None:
        raise UserError(f"{folder} is not a store: it has no {STORE_FILE}")
    if revision is None or revision == latest.revision:
        return latest
    kept = f"the last {KEPT_REVISIONS} up to {latest.revision}, and every {KEPT_REVISIONS}th"
    raise UserError(f"{folder} has no revision {revision}; it keeps {kept}")


def check_writable(folder: Path) -> None:
    """So that a match is not played for nothing."""
    with _turn_to_write(folder):
        if not os.access(folder, os.W_OK):
            raise UserError(f"cannot write to {folder}: Permission denied")


def create_store(folder: Path, knowledge: Knowledge) -> None:
    with _turn_to_write(folder):
        if os.path.lexists(folder / STORE_FILE):
            raise UserError(f"{folder} holds a store already")
        _write(folder / STORE_FILE, knowledge)


def add_to_store(folder: Path, start: Knowledge, outing: Outing) -> Knowledge:
    """`start` is what the team knew before, in case the store is new. Returns what it now holds."""
    with _turn_to_write(folder):
        stored = read_store(folder) or start
        return _revise(folder, stored, stored.after(outing))


def change_policy(
    folder: Path, start: Policy, change: Callable[[Policy], Policy], note: str
) -> Knowledge:
    """Replace the latest policy, or `start` if the store is new. `note` goes into the history."""
    with _turn_to_write(folder):
        stored = read_store(folder) or Knowledge(start)
        history = (*stored.history, Edited(note))
        return _revise(folder, stored, Knowledge(change(stored.policy), stored.lines, history))


def roll_back(folder: Path, revision: int) -> Knowledge:
    """Make an earlier revision the latest. That is a revision too, so it can be undone."""
    earlier = read_revision(folder, revision)
    with _turn_to_write(folder):
        stored = read_revision(folder)
        history = (*stored.history, Edited(f"rolled back to revision {revision}"))
        return _revise(folder, stored, attrs.evolve(earlier, history=history))


def _revise(folder: Path, old: Knowledge, new: Knowledge) -> Knowledge:
    (folder / PAST_FOLDER).mkdir(exist_ok=True)
    _write(_past(folder, old.revision), old)
    _write(folder / STORE_FILE, new)
    if (stale := old.revision - KEPT_REVISIONS) % KEPT_REVISIONS:
        _past(folder, stale).unlink(missing_ok=True)
    for draft in (*folder.glob(f".{STORE_FILE}.*"), *folder.glob(f"{PAST_FOLDER}/.*.msgpack.*")):
        draft.unlink()  # left by a writer that was killed
    return new


def _past(folder: Path, revision: int) -> Path:
    return folder / PAST_FOLDER / f"{revision}.msgpack"


def _read(path: Path) -> Knowledge:
    return load_document(path, "store", lambda plain: converter.structure(plain, Knowledge))


def _write(path: Path, knowledge: Knowledge) -> None:
    save_document(path, "store", converter.unstructure(knowledge))


@contextlib.contextmanager
def _turn_to_write(folder: Path) -> Iterator[None]:
    if str(folder).lower() in BUILT_IN_TEAMS and not folder.exists():
        raise UserError(f"as a TEAM, {folder} means the built-in one; give the store another name")
    with trying_to(f"write to {folder}"):
        folder.mkdir(parents=True, exist_ok=True)
        lock = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield
        finally:
            os.close(lock)
