"""Learning matches against one opponent, one after another: embedded, or on a server."""

from collections.abc import Callable
from pathlib import Path

import attrs
import trio

from touchline.learning.store.knowledge import Knowledge
from touchline.learning.store.policies import load_policy, save_policy
from touchline.matches.fixtures import Fixture, LearningTeam, Outcome, OwnTeam
from touchline.matches.playing import play
from touchline.matches.series.ledger import LOGS_FOLDER, write_logs
from touchline.matches.series.plan import Result, result_of, seated
from touchline.runtime.errors import UserCodeError
from touchline.runtime.files import trying_to
from touchline.wiring import compiled
from touchline.wiring.cast import Lineup
from touchline.wiring.embedded import TEAM_NAMES, EmbeddedMatch
from touchline.wiring.entrants import compile_for, policy_of, team_named
from touchline.wiring.keeping import Learning, keep_knowledge, lineup_of
from touchline.wiring.session import Session

TEAM_FILE = "team.policy"


class Season:
    """The opponent and the `team` stay as they were at the start, whatever their files become."""

    def __init__(
        self,
        team: str | None,
        learning: Learning,
        server: str | None,
        half_time: int | None,
        folder: Path,
        announce: Callable[[str], None],
    ) -> None:
        self._learning, self._folder = learning, folder
        self._team = None if team is None else load_policy(team)
        self._opponent = team_named(learning.opponent)
        self._embedded = isinstance(self._opponent, OwnTeam) and not server
        lineup_of(TEAM_NAMES[0], self._team, learning)  # refuses a bad store at once
        flags = [f"--store={learning.store}", f"--opponent={learning.opponent}"]
        flags += [f"--budget={learning.budget}"]
        if self._team and not self._embedded:
            save_policy(folder / TEAM_FILE, self._team)
            flags += [f"--policy={folder / TEAM_FILE}"]
        self._fixture = Fixture(LearningTeam(tuple(flags)), self._opponent, 0, half_time, server)
        modules = compiled.MATCH if self._embedded else compiled.TEAM
        compiled.warm_up_for(modules, announce, trials=learning.has_trials)
        if not self._embedded:
            compile_for([self._fixture], announce)

    def play(self, seed: int, side: str) -> Result:
        """The store has the match by the time that this returns."""
        outcome = (self._play_embedded if self._embedded else self._play_on_server)(seed, side)
        return result_of(0, seed, side, outcome)

    def _play_embedded(self, seed: int, side: str) -> Outcome:
        assert isinstance(self._opponent, OwnTeam)
        ours, theirs = seated(*TEAM_NAMES, side)
        student = lineup_of(ours, self._team, self._learning)
        lineups = seated(student, Lineup(theirs, Knowledge(policy_of(self._opponent))), side)
        session = Session(lineups, seed, None)
        trio.run(EmbeddedMatch(session, self._fixture.options).play)
        keep_knowledge(session, self._learning.store, self._folder)
        if crashes := session.report().crashes:
            when = f"at cycle {crashes[0].cycle} of the match with seed {seed}"
            raise UserCodeError(f"{crashes[0].actor} crashed {when}, so the season ends here")
        return Outcome(session.goals, session.cycle, None)

    def _play_on_server(self, seed: int, side: str) -> Outcome:
        left, right = seated(self._fixture.left, self._fixture.right, side)
        outcome = play(attrs.evolve(self._fixture, left=left, right=right, seed=seed))
        logs = self._folder / LOGS_FOLDER / str(seed)
        with trying_to(f"write to {logs}"):
            logs.mkdir(parents=True)
        write_logs(logs, outcome.files)
        return outcome
