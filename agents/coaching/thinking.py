"""The coach's entry point."""

from touchline.agents.coaching.coach import coach_cycle
from touchline.agents.coaching.mind import CoachMind
from touchline.agents.policy.playbook import Playbook
from touchline.runtime.jit.decorators import entry
from touchline.runtime.jit.records import Array


@entry
def coach_think(minds: Array[CoachMind], index: int, books: Array[Playbook]) -> None:
    """One cycle of `minds[index]`, under `books[0]`."""
    coach_cycle(minds[index], books[0])
