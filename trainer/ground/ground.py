"""Many pitches side by side, each with one episode of the same drill."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import attrs
import numpy as np

from touchline.agents.actor.client import field_of
from touchline.agents.mind import Mind
from touchline.agents.policy.playbook import Playbook
from touchline.agents.start import start_player
from touchline.arena.setup import MATCH_SETTINGS, Settings, join_teams, new_arena
from touchline.arena.state import Arena, players_of
from touchline.runtime.errors import UserError
from touchline.runtime.game.chance import seed_chance
from touchline.runtime.game.modes import Call
from touchline.runtime.game.pitch import LEFT, NEUTRAL, PLAYERS
from touchline.runtime.jit.records import Array, dtype_of, new_array
from touchline.runtime.jit.warmup import warm_up
from touchline.trainer.drills.drill import Drill, Outcome
from touchline.trainer.drills.episode import Episode, seat_of
from touchline.trainer.drills.judging import MAX_DRAWS, judge_of
from touchline.trainer.ground.entries import advance
from touchline.trainer.players.casting import cast_part, orders_of
from touchline.trainer.players.choosing import Chooser, choose
from touchline.trainer.players.entries import act, take_in
from touchline.trainer.players.part import Guide, Part

PLAYER_MODULES = ("touchline.trainer.players.entries", "touchline.trainer.players.choosing")
GROUND_MODULES = (PLAYER_MODULES[0], "touchline.trainer.ground.entries", PLAYER_MODULES[1])
DRILL_SETTINGS: Settings = {
    "server::coach": True,  # no referee: the drill judges
    "player::allow_mult_default_type": True,
}
LOOK_AROUND_CYCLES = 8  # for which players with noisy vision are held at the start

Indices = Any  # an array of int64


@attrs.frozen
class Troupe:
    """The players of one pitch. `guides` has one for each, the defenders first."""

    guides: tuple[Guide, ...]
    noisy: bool = False
    raw: bool = False  # for those whose moves are given


def side_by_side(defenders: Array[Playbook], attackers: Array[Playbook]) -> Array[Playbook]:
    books = new_array(Playbook, 2)
    books[0], books[1] = defenders[0], attackers[0]
    return books


class Ground:
    """After `restart` or `step`, the arrays below hold the news for the pitches concerned."""

    def __init__(
        self,
        drill: Drill,
        pitches: int,
        troupes: Sequence[Troupe],
        books: Sequence[Array[Playbook]],
        settings: Mapping[str, float] = {},
        announce: Callable[[str], None] = lambda _: None,
    ) -> None:
        """The pitches take the troupes in turn. `books` are the defenders' and the attackers'."""
        warm_up(GROUND_MODULES, announce)
        self.drill, self.all = drill, np.arange(pitches)
        self._troupes, self._judge = troupes, judge_of(drill)
        self._settings = {**(MATCH_SETTINGS if drill.refereed else DRILL_SETTINGS), **settings}
        self._lead_in = LOOK_AROUND_CYCLES if any(troupe.noisy for troupe in troupes) else 1
        self._books = side_by_side(*books)
        self.orders: Any = orders_of(drill.actions)
        # `seed` fills these, so they need no defaults, which are slow to write.
        self.arenas: Any = np.zeros(pitches, dtype_of(Arena))
        self.minds: Any = np.zeros(pitches * drill.players, dtype_of(Mind))
        self._rules = field_of(self.arenas[:1], "rules")
        self.episodes: Any = new_array(Episode, pitches)
        self.parts: Any = new_array(Part, pitches * drill.players)
        self._fresh = [] if drill.refereed else [self._new_pitch(troupe, 0) for troupe in troupes]

        self.actions: Any = np.zeros((pitches, drill.players), np.int64)
        self.observations: Any = np.zeros((pitches, drill.players, drill.features), np.float32)
        self.rewards: Any = np.zeros(pitches)  # the defenders'
        self.outcomes: Any = np.zeros(pitches, np.int64)
        self._flat_actions, self._flat_observations = (
            self.actions.ravel(),
            self.observations.ravel(),
        )

    def seed(self, pitch: int, *seed: int) -> None:
        """Make a pitch as new, so that all that follows on it depends on `seed` alone."""
        turn, players = pitch % len(self._troupes), self.drill.players
        if self.drill.refereed:
            number = int(np.random.SeedSequence(seed).generate_state(1)[0])
            arenas, minds, parts = self._new_pitch(self._troupes[turn], number)
        else:
            arenas, minds, parts = self._fresh[turn]
        own = slice(pitch * players, (pitch + 1) * players)
        for target, source in ((self.arenas[pitch:][:1], arenas), (self.minds[own], minds)):
            target.view(np.uint8)[:] = source.view(np.uint8)  # far quicker than field by field
        self.parts[own] = parts
        arena, episode = self.arenas[pitch], self.episodes[pitch]
        episode.truth = episode.start = self.drill.empty_picture()
        chances = [episode.chance, arena.chance, *(part.chance for part in self.parts[own])]
        for seat in arena.roster[: arena.roster_size]:
            chances += [arena.players[seat].senses, arena.players[seat].opening_senses]
        for stream, chance in enumerate(chances):
            seed_chance(chance, stream, *seed)

    def seed_all(self, *seed: int) -> None:
        for pitch in range(len(self.all)):
            self.seed(pitch, pitch, *seed)

    def restart(self, which: Indices) -> None:
        """Begin new episodes. A refereed match must be seeded afresh first."""
        if self.drill.refereed:
            self._play(0, which)
            return
        for _ in range(MAX_DRAWS):
            if not self._judge.draw_starts(self.episodes, self._rules, which):
                break
            for lead_in in range(self._lead_in, 0, -1):
                if lead_in < self._lead_in:
                    self._act(which)
                self._play(lead_in, which)
            if not len(which := which[self.outcomes[which] != Outcome.PLAYING.value]):
                return
        raise UserError(f"drill {self.drill.name}: every start is already decided")

    def step(self, which: Indices) -> None:
        """Play a cycle, with `actions` for the parts whose moves are given."""
        self._act(which)
        self._play(0, which)

    def choose(self, chooser: Chooser, which: Indices) -> None:
        """Fill in the learner's `actions`."""
        rows = which * self.drill.players + self.drill.learner
        seen, actions = self._flat_observations, self._flat_actions
        choose(chooser.methods, chooser.weights, self.parts, seen, actions, rows)

    def _act(self, which: Indices) -> None:
        actions = self._flat_actions
        act(self.minds, self.parts, self.episodes, self._books, self.orders, actions, which)

    def _play(self, lead_in: int, which: Indices) -> None:
        episodes, judge = self.episodes, self._judge
        advance(self.arenas, self.minds, self.parts, episodes, lead_in, which)
        take_in(self.minds, self.parts, episodes, which)
        if lead_in <= 1:
            judge.judge(episodes, self.drill.max_cycles, self.outcomes, self.rewards, which)
            judge.observe(episodes, self.parts, self._flat_observations, which)

    def _new_pitch(self, troupe: Troupe, seed: int) -> tuple[Any, Any, Any]:
        drill, picture = self.drill, self.drill.empty_picture()
        arenas = new_arena(seed, self._settings)
        minds, parts, arena = (
            new_array(Mind, drill.players),
            new_array(Part, drill.players),
            arenas[0],
        )
        join_teams(arena)
        seats = [int(seat_of(picture, index, LEFT)) for index in range(drill.players)]
        arena.roster_size, arena.roster[: len(seats)] = len(seats), tuple(sorted(seats))
        for seat in range(PLAYERS):
            arena.players[seat].present = seat in seats
        for index, seat in enumerate(seats):
            player, mind = arena.players[seat], minds[index]
            side, unum, mode = int(player.side), int(player.unum), Call.BEFORE_KICK_OFF
            player.hears_words = players_of(side)
            start_player(mind, arena.rules, side, unum, unum == 1, mode, NEUTRAL)
            cast_part(drill, index, troupe.guides[index], parts[index], mind, noisy=troupe.noisy)
            parts[index].raw = troupe.raw and troupe.guides[index] is Guide.GIVEN
        return arenas, minds, parts
