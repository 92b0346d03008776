"""Regression tests from recordings: the same inputs must still give the same commands."""

import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path

import attrs

from touchline.learning.store.knowledge import Knowledge
from touchline.learning.store.policies import load_policy
from touchline.runtime.files import write_atomically
from touchline.runtime.jit.warmup import warm_up
from touchline.runtime.recording.frames import Recording
from touchline.runtime.recording.layout import SUFFIX
from touchline.trainer.scenes import Scene
from touchline.wiring import compiled
from touchline.wiring.cast import Lineup, cast_of, header_of
from touchline.wiring.embedded import TEAM_NAMES, EmbeddedMatch
from touchline.wiring.replaying import record_again, replay
from touchline.wiring.session import Report, Session

HOW_TO_ACCEPT = "If that is intended, run pytest with --touchline-accept."


@attrs.frozen
class Replays:
    """The `replays` fixture. With `accept`, recordings are rewritten in place of being checked."""

    folder: Path
    accept: bool = False

    def check(self, name: str | Path) -> None:
        """Replay a recording of any run. A relative path is within `folder`."""
        path = self.folder / name
        if self.accept:
            with _draft() as draft:
                crashes = record_again(Recording(path), draft)
                _require(not crashes, "a crash cannot be accepted:\n" + "".join(crashes[:1]))
                write_atomically(path, draft.read_bytes())
        _require_same(Recording(path))

    async def scene(
        self,
        name: str,
        *scenes: Scene,
        seed: int = 0,
        left: str | Path = "default",
        right: str | Path = "default",
    ) -> Report:
        """Play `scenes` in the arena, check them against the recording `name`, and report."""
        warm_up(compiled.MATCH)
        knowledge = (Knowledge(load_policy(team)) for team in (left, right))
        lineups = tuple(map(Lineup, TEAM_NAMES, knowledge))
        path = self.folder / (name + SUFFIX)
        with _draft() as draft:
            session = Session(lineups, seed, draft if self.accept else None, scenes)
            await EmbeddedMatch(session).play()
            report = session.report()
            _require(not report.crashes, f"crashes with seed {seed}: {report.crashes}")
            if self.accept:
                self.folder.mkdir(parents=True, exist_ok=True)
                write_atomically(path, draft.read_bytes())
        _require(path.exists(), f"{path} does not exist yet. {HOW_TO_ACCEPT}")
        recording = Recording(path)
        cast = cast_of(recording.header)
        same = (cast.seed, cast.scenes) == (seed, scenes)
        _require(same, f"{path} is of another scene or seed. {HOW_TO_ACCEPT}")
        # The teams as they are now must answer the recorded inputs, so a changed team file counts.
        recording.header = header_of(attrs.evolve(cast, lineups=lineups))
        _require_same(recording)
        return report


@contextlib.contextmanager
def _draft() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder) / f"draft{SUFFIX}"


def _require_same(recording: Recording) -> None:
    verdict = replay(recording)
    if difference := verdict.difference:
        beliefs = next(each.explain() for each in verdict.actors if each.name == difference.actor)
        crash = "".join(verdict.tracebacks[-1:])
        raise AssertionError(f"{recording.path}: {difference}\n{beliefs}\n{crash}{HOW_TO_ACCEPT}")


def _require(condition: bool, complaint: str) -> None:
    if not condition:
        raise AssertionError(complaint)
