import signal

import pytest

from touchline.runtime.jit.warmup import compile_missing
from touchline.wiring import compiled

DRILLS = "touchline.trainer.players.entries", "touchline.trainer.ground.entries"
MATCHES = "touchline.matches.fast", "touchline.learning.judgement.notes"
SCRIPTING = "touchline.agents.scripting.performing", "touchline.agents.scripting.observing"


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart(session):
    """Before several workers start, compile on all cores what each would compile for itself."""
    if session.config.getoption("numprocesses") and not hasattr(session.config, "workerinput"):
        parts = DRILLS[0], *compiled.FAST_PARTS, *compiled.MATCH, DRILLS[1], *SCRIPTING
        compile_missing([*dict.fromkeys([*parts, *MATCHES])], print)


@pytest.fixture(autouse=True, scope="session")
def children_hear_ctrl_c():
    """A shell's background job ignores SIGINT, and would hand that down to what the tests start."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
