import pytest

from touchline.agents.policy.policy import Policy, playbook_of
from touchline.agents.policy.team_files import load_team
from touchline.runtime.jit.warmup import warm_up


@pytest.fixture(scope="session")
def book():
    warm_up(["touchline.matches.fast"])
    return playbook_of(Policy(load_team("hand-set")))
