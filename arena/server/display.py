"""The match as monitors and the game log get it: one `show` for each cycle."""

import itertools
import time

from touchline.arena.server.entries import write_frame
from touchline.arena.server.venue import Venue
from touchline.runtime.protocol.server.calls import MODE_NUMBERS
from touchline.runtime.protocol.server.parameters import MONITOR_VERSION

GRAPHIC_TILES_PER_CYCLE = 32


class Display:
    def __init__(self, venue: Venue) -> None:
        self._venue = venue
        self._log_version = int(venue.options["server::game_log_version"])
        self._started = time.strftime("%Y%m%d%H%M")
        self._mode = self._logged_mode = self._logged_teams = ""
        self._teams = self._describe_teams()
        if venue.game_log:
            lines = [b"ULG%d" % self._log_version, *venue.parameters(MONITOR_VERSION), b""]
            venue.game_log.write(b"\n".join(lines))

    def refresh(self) -> None:
        """Take note of the play mode and the teams, which change only with some announcement."""
        self._mode, self._teams = self._venue.mode_word, self._describe_teams()

    def show(self, logged: bool) -> None:
        venue = self._venue
        if logged and venue.game_log:
            if self._mode != self._logged_mode:
                self._logged_mode = self._mode
                venue.game_log.write(f"(playmode {venue.time} {self._mode})\n".encode())
            if self._teams != self._logged_teams:
                self._log_teams()
            objects = venue.mail(write_frame(venue.desks, self._log_version - 1))
            venue.game_log.write(b"(show %d%b)\n" % (venue.time, objects))
        for monitor in list(venue.monitors):
            start = f"(show {venue.time} (pm {MODE_NUMBERS[self._mode]}) (tm {self._teams})"
            objects = venue.mail(write_frame(venue.desks, monitor.version))
            monitor.send(b"%b%b)\0" % (start.encode(), objects))
            unsent = itertools.islice(venue.graphics.values(), monitor.tiles_sent, None)
            for tile in itertools.islice(unsent, GRAPHIC_TILES_PER_CYCLE):
                venue.reply(monitor, tile)
                monitor.tiles_sent += 1
            if monitor.endpoint.peer_gone:
                venue.drop(monitor)

    def finish(self) -> None:
        """End the game log as rcssserver does."""
        self.refresh()
        self._venue.log_message(f"(result {self._started} {self.title()})")
        self._log_teams()

    def title(self) -> str:
        """Teams and score, such as `A_1-vs-B_0`."""
        arena, parts = self._venue.arena, []
        shot_out = all(squad.penalties_taken for squad in arena.squads)
        for squad, name, coach in zip(arena.squads, self._venue.names, self._venue.coach_names):
            score = f"{squad.goals}_{squad.penalties_scored}" if shot_out else f"{squad.goals}"
            parts.append("_".join(filter(None, (name, coach, score))) if squad.joined else "null")
        return "-vs-".join(parts)

    def _log_teams(self) -> None:
        self._logged_teams = self._teams
        if log := self._venue.game_log:
            log.write(f"(team {self._venue.time} {self._teams})\n".encode())

    def _describe_teams(self) -> str:
        left, right = squads = self._venue.arena.squads
        items = [*(name or "null" for name in self._venue.names), left.goals, right.goals]
        if left.penalties_taken or right.penalties_taken:
            for squad in squads:
                items += [squad.penalties_scored, squad.penalties_taken - squad.penalties_scored]
        return " ".join(map(str, items))
