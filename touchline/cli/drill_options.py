"""What `touchline drill` and the drills' `train` commands share."""

import sys
import time
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from touchline.cli.options import announce

if TYPE_CHECKING:
    from touchline.agents.policy.learned import DrillPolicy
    from touchline.agents.policy.policy import Policy
    from touchline.trainer.ground.scoring import Score

NEWS_PERIOD = 1.0 if sys.stderr.isatty() else 10.0  # seconds


class Vision(StrEnum):
    FULL = "full"
    NOISY = "noisy"


DrillName = Annotated[
    str,
    typer.Argument(
        metavar="DRILL",
        help="lane, duel, penalty, half-field, half-field-3v2 and the like, or FILE.py:FUNCTION.",
    ),
]


class News:
    """Passes on a line of progress now and then."""

    def __init__(self) -> None:
        self.started = self._told = time.monotonic()

    def tell(self, line: str) -> None:
        if time.monotonic() - self._told >= NEWS_PERIOD:
            self._told = time.monotonic()
            announce(line)

    def rate(self, count: int) -> str:
        return f"{count / (time.monotonic() - self.started):,.0f}"


def outcomes_in_words(score: Score) -> str:
    return ", ".join(f"{name} {share:.1%}" for name, share in score.outcomes.items())


def stored_policy(store: Path | None, *, to_be_written: bool) -> Policy | None:
    from touchline.learning.store.store import check_writable, read_store

    if store and to_be_written:
        check_writable(store)
    knowledge = read_store(store) if store else None
    return knowledge.policy if knowledge else None


def keep_in_store(store: Path, policy: DrillPolicy) -> None:
    from touchline.agents.policy.team_files import DEFAULT_TEAM
    from touchline.learning.store.policies import load_policy
    from touchline.learning.store.store import change_policy

    note = f"learned the drill {policy.drill}"
    change_policy(store, load_policy(DEFAULT_TEAM), lambda it: it.having_learned(policy), note)
