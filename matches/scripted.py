"""A fast match in which some players have a user's functions."""

from collections.abc import Sequence

from touchline.agents.policy.playbook import Playbook
from touchline.agents.policy.sheet import Script
from touchline.agents.scripting.adviser import hire_adviser
from touchline.arena.setup import MATCH_SETTINGS, Settings
from touchline.matches.fast import FastMatch
from touchline.runtime.errors import UserCodeError
from touchline.runtime.game.pitch import PLAYERS, TEAM_SIZE
from touchline.runtime.jit.records import Array

SIDES = ("left", "right")


class ScriptedMatch(FastMatch):
    """The compiled loop returns after each cycle, for the paused decisions to be finished."""

    def __init__(
        self,
        books: Sequence[Array[Playbook]],
        scripts: Sequence[Sequence[Script]],
        seed: int,
        settings: Settings = MATCH_SETTINGS,
    ) -> None:
        """`books` and `scripts` are the left team's and the right team's."""
        super().__init__(books, seed, settings)
        self._seed = seed
        self._advisers = {}
        for seat in range(PLAYERS):
            team = seat // TEAM_SIZE
            if adviser := hire_adviser(scripts[team], self.minds, seat, books[team]):
                self._advisers[seat] = adviser

    def run(self, cycles: int) -> bool:
        if not self._advisers:
            return super().run(cycles)
        for _ in range(cycles):
            if not super().run(1):
                return False
            for seat, adviser in self._advisers.items():
                try:
                    adviser.finish_decision()
                except UserCodeError as error:
                    player = f"{SIDES[seat // TEAM_SIZE]}-{seat % TEAM_SIZE + 1}"
                    when = f"cycle {self.arena.time} of the match with seed {self._seed}"
                    raise UserCodeError(f"{player} crashed at {when}\n{error}") from None
        return True
