"""The folder of a series or a training: its plan, its teams, and each result as it comes."""

import contextlib
import fcntl
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import ClassVar, Protocol

import attrs
import cattrs

from touchline.matches.fixtures import OwnTeam, Team
from touchline.matches.series.plan import Result
from touchline.runtime.errors import SHAPE_ERRORS, UserError
from touchline.runtime.files import new_run_folder, trying_to, write_atomically

VERSION = 1
RESULTS_FILE, LOGS_FOLDER = "results.jsonl", "logs"
MAX_PLAN_BYTES = 1 << 20
DAMAGE = (*SHAPE_ERRORS, RecursionError)

_converter = cattrs.Converter(detailed_validation=False)


class AnyPlan(attrs.AttrsInstance, Protocol):
    """What makes a run the run that it is. Each field has the metadata of `differs_by`."""

    KIND: ClassVar[str]


def read_plan[P: AnyPlan](folder: Path, kind: type[P]) -> P | None:
    """None if no such run has been started there."""
    path = folder / f"{kind.KIND}.json"
    if not os.path.exists(path):
        return None
    try:
        with trying_to(f"read {path}"), path.open("rb") as file:
            stored = json.loads(file.read(MAX_PLAN_BYTES))
        if stored["kind"] != f"touchline {kind.KIND}":
            raise ValueError(stored["kind"])
        if stored["version"] != VERSION:
            raise UserError(f"{path} is not of format version {VERSION}, which this one reads")
        return _converter.structure(stored, kind)
    except DAMAGE as error:
        raise UserError(f"{path} is damaged, or not a Touchline {kind.KIND}") from error


def holds_run(folder: Path, plan: AnyPlan) -> bool:
    """False if it holds none. Another run there is an error."""
    stored = read_plan(folder, type(plan))
    for field in attrs.fields(type(plan)):
        if stored and getattr(stored, field.name) != getattr(plan, field.name):
            difference = field.metadata["difference"]
            raise UserError(f"{folder} holds another {plan.KIND}, with {difference}")
    return stored is not None


def logs_name(result: Result) -> str:
    return f"{result.seed}-contender-{result.contender}" if result.contender else str(result.seed)


def read_results(folder: Path) -> Iterator[Result]:
    """In the order in which they came. A last line that a kill cut short is no result."""
    path = folder / RESULTS_FILE
    with contextlib.suppress(FileNotFoundError), path.open("rb") as file:
        for number, line in enumerate(file, start=1):
            if line.endswith(b"\n") and line.strip():
                try:
                    yield _converter.structure(json.loads(line), Result)
                except DAMAGE as error:
                    raise UserError(f"{path} is damaged at line {number}") from error


def write_logs(folder: Path, files: Mapping[str, bytes]) -> Path | None:
    """Returns the game log's path, if there is one."""
    for name, content in files.items():
        write_atomically(folder / name, content)
    return next((folder / name for name in files if ".rcg" in name), None)


class Ledger:
    """The one writer of a run's folder, which is new or holds the same run."""

    def __init__(self, folder: Path | None, plan: AnyPlan, teams: Sequence[Team]) -> None:
        resumed = folder is not None and holds_run(folder, plan)
        self._existed = folder is not None and os.path.exists(folder)
        self.folder = folder if folder and resumed else new_run_folder(plan.KIND, folder)
        self._started: list[Path] = []
        with contextlib.ExitStack() as unless_open, self._writing():
            self._lock = os.open(self.folder, os.O_RDONLY)
            unless_open.callback(os.close, self._lock)
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if not resumed:
                header = {"kind": f"touchline {plan.KIND}", "version": VERSION} | attrs.asdict(plan)
                text = json.dumps(header, indent=2)
                self._begin(self.folder / f"{plan.KIND}.json", text.encode())
            for number, team in enumerate(teams, start=1):
                if isinstance(team, OwnTeam):
                    self._begin(self.folder / f"team-{number}.policy", team.policy_file)
            self.played = {(each.contender, each.seed) for each in read_results(self.folder)}
            self._drop_cut_line()
            unless_open.pop_all()

    def add(self, result: Result, files: Mapping[str, bytes]) -> Result:
        """Returns the result as it was stored."""
        with self._writing():
            if files:
                logs = self.folder / LOGS_FOLDER / logs_name(result)
                logs.mkdir(parents=True, exist_ok=True)
                if game_log := write_logs(logs, files):
                    result = attrs.evolve(result, game_log=str(game_log.relative_to(self.folder)))
            with (self.folder / RESULTS_FILE).open("a") as file:
                file.write(json.dumps(attrs.asdict(result)) + "\n")
                file.flush()
                os.fsync(file.fileno())
        self.played.add((result.contender, result.seed))
        return result

    def close(self) -> None:
        """A run that never got a result leaves its folder free for a corrected command."""
        if not (self.folder / RESULTS_FILE).exists():
            for path in reversed(self._started):
                path.unlink(missing_ok=True)
            if not self._existed and not any(self.folder.iterdir()):
                self.folder.rmdir()
        os.close(self._lock)

    def _begin(self, path: Path, content: bytes) -> None:
        if not path.exists():
            write_atomically(path, content)
            self._started.append(path)

    def _drop_cut_line(self) -> None:
        with (
            contextlib.suppress(FileNotFoundError),
            (self.folder / RESULTS_FILE).open("r+b") as file,
        ):
            file.truncate(sum(len(line) for line in file if line.endswith(b"\n")))

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        with trying_to(f"write to {self.folder}"):
            try:
                yield
            except BlockingIOError as error:
                cause = f"{self.folder} is in use by a command that is still running"
                raise UserError(cause) from error
