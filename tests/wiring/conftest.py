import pytest
import trio

from touchline.learning.store.knowledge import Knowledge
from touchline.learning.store.policies import load_policy
from touchline.runtime.jit.warmup import warm_up
from touchline.wiring import compiled
from touchline.wiring.cast import Lineup
from touchline.wiring.embedded import EmbeddedMatch
from touchline.wiring.session import Session


@pytest.fixture(scope="session")
def knowledge():
    warm_up(compiled.MATCH)
    return Knowledge(load_policy("default"))


@pytest.fixture(scope="session")
def play(knowledge):
    """Plays a short embedded match and returns it."""

    def play(
        seed, recording=None, *, learns=False, half_seconds=10, left=knowledge, scenes=(), budget=0
    ):
        lineups = Lineup("Left", left, learns, budget=budget), Lineup("Right", knowledge)
        session = Session(lineups, seed, recording, scenes)
        match = EmbeddedMatch(session, {"server::half_time": half_seconds})
        trio.run(match.play)
        return match

    return play
