"""The one question that a player in real time asks of his brain before it thinks."""

from touchline.agents.mind import Mind, expects_sight
from touchline.runtime.jit.decorators import entry
from touchline.runtime.jit.records import Array


@entry
def awaits_sight(minds: Array[Mind]) -> bool:
    """Whether this cycle's `see` is still to come."""
    return not minds[0].percept.has_sight and expects_sight(minds[0])
