"""The fast match: the arena and the brains in one compiled loop, with no text and no actors."""

from collections.abc import Sequence

import attrs

from touchline.agents.coaching.mind import CoachMind
from touchline.agents.coaching.tally import chances_of, dense_margin
from touchline.agents.coaching.thinking import coach_think
from touchline.agents.mind import Mind
from touchline.agents.policy.playbook import Playbook
from touchline.agents.start import start_coach, start_player
from touchline.agents.thinking import think
from touchline.arena.setup import MATCH_SETTINGS, Settings, digest_text, join_teams, new_arena
from touchline.arena.state import Arena, players_of
from touchline.matches.exchange import exchange
from touchline.runtime.game.modes import Call
from touchline.runtime.game.pitch import LEFT, NEUTRAL, PLAYERS, RIGHT, TEAM_SIZE
from touchline.runtime.jit.decorators import entry
from touchline.runtime.jit.records import Array, new_array

CHUNK_CYCLES = 1000  # compiled code cannot be interrupted, so it returns this often


@attrs.frozen
class FastResult:
    goals: tuple[int, int]
    cycles: int
    digest: str
    dense_margin: float  # the left team's


@entry
def run_cycles(
    arenas: Array[Arena],
    minds: Array[Mind],
    coaches: Array[CoachMind],
    left: Array[Playbook],
    right: Array[Playbook],
    cycles: int,
) -> bool:
    """False once the match is over."""
    for _ in range(cycles):
        if not exchange(arenas, minds, coaches):
            return False
        for seat in range(PLAYERS):
            if arenas[0].players[seat].present:
                think(minds, seat, left if seat < TEAM_SIZE else right)
        for team in range(len(coaches)):
            coach_think(coaches, team, right if team else left)
    return True


class FastMatch:
    """A match that can be stopped at any cycle, to look at `arena` and `minds` or change them."""

    def __init__(
        self, books: Sequence[Array[Playbook]], seed: int, settings: Settings = MATCH_SETTINGS
    ) -> None:
        """`books` are the left team's and the right team's."""
        self.left, self.right = books
        self.arenas = new_arena(seed, settings)
        self.arena = self.arenas[0]
        self.minds, self.coaches = new_array(Mind, PLAYERS), new_array(CoachMind, 2)
        join_teams(self.arena)
        rules, mode = self.arena.rules, Call.BEFORE_KICK_OFF
        for team, side in enumerate((LEFT, RIGHT)):
            start_coach(self.coaches[team], rules, side, mode, NEUTRAL)
            for unum in range(1, TEAM_SIZE + 1):
                mind = self.minds[team * TEAM_SIZE + unum - 1]
                start_player(mind, rules, side, unum, unum == 1, mode, NEUTRAL)
                # As a player's actor does with `(ear (off opp))`.
                self.arena.players[team * TEAM_SIZE + unum - 1].hears_words = players_of(side)

    def run(self, cycles: int) -> bool:
        """Play up to `cycles`, stopped ones included. False once the match is over."""
        return run_cycles(self.arenas, self.minds, self.coaches, self.left, self.right, cycles)

    def finish(self) -> FastResult:
        while self.run(CHUNK_CYCLES):
            pass
        return self.result()

    def result(self) -> FastResult:
        """Of the match so far."""
        goals = int(self.arena.squads[0].goals), int(self.arena.squads[1].goals)
        margin = dense_margin(chances_of(self.coaches[0].tally), goals)
        return FastResult(goals, int(self.arena.time), digest_text(self.arena), round(margin, 3))
