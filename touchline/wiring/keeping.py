"""What a team starts a run with, and where what it has learned goes."""

from pathlib import Path

import attrs

from touchline.agents.policy.policy import Policy
from touchline.agents.policy.team_files import DEFAULT_TEAM
from touchline.coach.budget import DEFAULT_BUDGET
from touchline.learning.store.knowledge import Knowledge
from touchline.learning.store.policies import load_policy, opponent_label
from touchline.learning.store.store import add_to_store, check_writable, read_store
from touchline.runtime.errors import UserError
from touchline.wiring.cast import Lineup
from touchline.wiring.session import Session

OWN_STORE = "store"


@attrs.frozen
class Learning:
    """How a team is to learn. Without `on` it only reads the `store`."""

    on: bool = True
    store: Path | None = None
    opponent: str = ""  # whose champion plays; empty leaves it to the server to name him
    budget: int = DEFAULT_BUDGET

    @property
    def has_trials(self) -> bool:
        return self.on and self.budget > 0


FROZEN = Learning(on=False)


def lineup_of(name: str, team: str | Policy | None, learning: Learning = FROZEN) -> Lineup:
    """From the store, if it holds any. A `team` then supplies formations, roles and tactics."""
    store, opponent = learning.store, opponent_label(learning.opponent)
    knowledge = read_store(store) if store else None
    given = team if isinstance(team, Policy) else load_policy(team or DEFAULT_TEAM)
    if knowledge is None:
        if store and not learning.on:
            raise UserError(f"{store} holds no store, and --no-learn would not start one")
        knowledge = Knowledge(given)
    elif team is not None:
        knowledge = knowledge.with_sheet(given.team)
    if store and learning.on:
        check_writable(store)
    knowledge = attrs.evolve(knowledge, policy=knowledge.policy_against(opponent))
    return Lineup(name, knowledge, learning.on, opponent, learning.budget)


def keep_knowledge(session: Session, store: Path | None, folder: Path) -> Path | None:
    """Returns the store that was written, if anything was learned: `store`, or one in `folder`."""
    if session.student is None or (outing := session.outing()) is None:
        return None
    store = store or folder / OWN_STORE
    add_to_store(store, session.student.knowledge, outing)
    return store
