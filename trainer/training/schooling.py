"""Whole courses: several runs from different seeds, in stages, with a checkpoint to resume from."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import attrs
import cattrs
import numpy as np

from touchline.agents.policy.learned import DrillPolicy
from touchline.learning.lessons import Student
from touchline.learning.store.documents import load_document, save_document
from touchline.learning.store.drill_policies import load_drill_policy, save_drill_policy
from touchline.runtime.errors import UserError
from touchline.trainer.ground.ground import Ground
from touchline.trainer.ground.scoring import Score, play_episodes
from touchline.trainer.players.choosing import Chooser
from touchline.trainer.training.lessons import teach
from touchline.trainer.training.students import Course, enrol

KIND, CHECKPOINT = "drill training", "checkpoint.msgpack"
MAX_CHECKPOINT_BYTES = 1 << 30
# A stage is a point on the curves. It lasts long enough for the longest episodes, and not so long
# that progress and checkpoints become rare.
USUAL_STAGES, LEAST_EPISODES_IN_A_STAGE, MAX_STAGE_STEPS = 20, 2, 500_000
CHECKPOINT_PERIOD = 20.0  # seconds
TRIAL_EPISODES = 4096  # by which the best run is chosen
LESSON_STREAM, TRIAL_STREAM = 1, 2  # apart from those that `touchline drill` scores on

_converter = cattrs.Converter(detailed_validation=False)


@attrs.frozen
class Stage:
    score: Score  # of its episodes, exploration included
    best_values: float


@attrs.define
class Transcript:
    """`terms` is all that decides the result. A run is finished once it has its trial."""

    terms: dict[str, Any]
    stages: list[list[Stage]] = attrs.field(factory=list)  # of each run
    trials: list[Score] = attrs.field(factory=list)
    student: list[tuple[str, tuple[int, ...], bytes]] = attrs.field(factory=list)  # his arrays


def read_transcript(folder: Path) -> Transcript | None:
    if not (path := folder / CHECKPOINT).exists():
        return None
    return load_document(
        path, KIND, lambda plain: _converter.structure(plain, Transcript), MAX_CHECKPOINT_BYTES
    )


class School:
    """Each stage starts from fresh pitches, so a resumed run gives the very same policy."""

    def __init__(self, ground: Ground, course: Course, folder: Path, terms: dict[str, Any]) -> None:
        """`terms` has at least `seed` and `runs`."""
        terms = terms | {name: repr(value) for name, value in attrs.asdict(course).items()}
        self.transcript = read_transcript(folder) or Transcript(terms)
        stored = self.transcript.terms
        if differing := [name for name in terms | stored if terms.get(name) != stored.get(name)]:
            was = f"{differing[0]} was {stored.get(differing[0])!s:.80}"
            raise UserError(f"{folder} holds another training run: its {was}")
        self.lessons = max(course.steps // course.lesson_steps, 1)
        self._ground, self._course, self._folder = ground, course, folder
        self._saved = time.monotonic()

    def hold(self, report: Callable[[int, Stage], None]) -> None:
        """Teach what is left. `report` gets each new stage, and the number of its run."""
        transcript, ground, seed = self.transcript, self._ground, self.transcript.terms["seed"]
        if not transcript.stages:
            self._save(None)
        for run in range(len(transcript.trials), transcript.terms["runs"]):
            student = enrol(ground.drill, self._course, seed * transcript.terms["runs"] + run)
            if len(transcript.stages) == run:
                transcript.stages.append([])
            else:
                student.restore([_array(*stored) for stored in transcript.student])
            stages, count = transcript.stages[run], self._stage_count()
            for number in range(len(stages), count):
                lessons = range(*(end * self.lessons // count for end in (number, number + 1)))
                score = teach(
                    ground, student, lessons, self.lessons, LESSON_STREAM, seed, run, number
                )
                stages.append(Stage(score, student.best_values()))
                if time.monotonic() - self._saved > CHECKPOINT_PERIOD:
                    self._save(student)
                report(run + 1, stages[-1])
            save_drill_policy(self.policy_file(run), policy := student.policy())
            (chooser := Chooser(len(ground.drill.actions))).adopt(policy)
            transcript.trials.append(
                play_episodes(ground, chooser, TRIAL_EPISODES, TRIAL_STREAM, seed)
            )
            self._save(None)

    def policy_file(self, run: int) -> Path:
        return self._folder / f"run-{run + 1}.policy"

    def best_policy(self) -> DrillPolicy:
        """That of the run whose trial had most successes over failures."""
        leads = [it.counts["success"] - it.counts["failure"] for it in self.transcript.trials]
        return load_drill_policy(self.policy_file(leads.index(max(leads))))

    def _stage_count(self) -> int:
        steps, ground = self._course.steps, self._ground
        least_steps = LEAST_EPISODES_IN_A_STAGE * ground.drill.max_cycles * len(ground.all)
        wanted = max(USUAL_STAGES, steps // MAX_STAGE_STEPS)
        return max(min(wanted, steps // max(least_steps, 1), self.lessons), 1)

    def _save(self, student: Student | None) -> None:
        arrays = student.save() if student else []
        self.transcript.student = [(it.dtype.str, it.shape, it.tobytes()) for it in arrays]
        save_document(
            self._folder / CHECKPOINT,
            KIND,
            _converter.unstructure(self.transcript),
            MAX_CHECKPOINT_BYTES,
        )
        self._saved = time.monotonic()


def _array(dtype: str, shape: tuple[int, ...], content: bytes) -> np.ndarray:
    return np.frombuffer(content, dtype).reshape(shape)
