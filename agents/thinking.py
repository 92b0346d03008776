"""The brain's entry point. Every way of running calls it, so the brain is compiled once."""

from touchline.agents.brain import decide, perceive
from touchline.agents.mind import Mind, Pause
from touchline.agents.policy.playbook import Playbook
from touchline.runtime.jit.decorators import entry
from touchline.runtime.jit.records import Array


@entry
def think(minds: Array[Mind], index: int, books: Array[Playbook]) -> None:
    """One cycle of `minds[index]`, under `books[0]`."""
    if minds[index].hooks.pause != Pause.DECLINED:
        perceive(minds[index])
    decide(minds[index], books[0])
