"""Somebody else's team in a drill: it joins whole, and a monitor sends off all who have no part."""

import contextlib
import re
from collections.abc import Callable, Collection

import trio

from touchline.matches.external.frames import SHOW, missing_players
from touchline.matches.external.match import GUEST_PATIENCE
from touchline.runtime.errors import UserError
from touchline.runtime.game.pitch import LEFT, RIGHT, TEAM_SIZE
from touchline.runtime.transport.interface import Address, Endpoint, Host

TEAMS = re.compile(rb"\(tm (\S+) (\S+) ")
SIDES = {"left": LEFT, "right": RIGHT}
# Seconds without a newcomer, after which a team is taken to be complete. By then its coach has
# chosen types too: rcssserver crashes if a monitor leaves at that moment.
STRAGGLER_PATIENCE = 3.0


async def admit_guests(
    host: Host, address: Address, team: str, unums: Collection[int], check: Callable[[], None]
) -> None:
    """Wait for `team`, and leave only `unums` of it. `check` raises if it is not coming."""
    with contextlib.closing(host.open()) as monitor:
        monitor.send_to(b"(dispinit version 5)\0", address)
        present: set[int] = set()
        with trio.move_on_after(GUEST_PATIENCE) as patience:
            while True:
                side, now = await _next_roll(monitor, team)
                check()
                if now != present and now >= set(unums):
                    patience.deadline = trio.current_time() + STRAGGLER_PATIENCE
                present = now
        if absent := set(unums) - present:
            late = f"did not join within {GUEST_PATIENCE:g} s"
            raise UserError(f"number {min(absent)} of the team {team} {late}")
        while spare := present - set(unums):
            for unum in spare:
                monitor.send(f"(dispdiscard {side} {unum})\0".encode())
            with trio.move_on_after(GUEST_PATIENCE) as patience:
                side, present = await _next_roll(monitor, team)
            if patience.cancelled_caught:
                raise UserError("the server went away")
        monitor.send(b"(dispbye)\0")


async def _next_roll(monitor: Endpoint, team: str) -> tuple[int, set[int]]:
    """The team's side and its numbers on the pitch, from the server's next frame."""
    while True:
        await monitor.readable()
        for frame, sender in reversed(monitor.drain_from()):
            if SHOW.match(frame) and (names := TEAMS.search(frame)):
                monitor.connect(sender)
                where = dict(zip(names.groups(), SIDES)).get(team.encode())
                if where is None:
                    return 0, set()
                missing = {unum for side, unum in missing_players(frame) if side == where}
                return SIDES[where], set(range(1, TEAM_SIZE + 1)) - missing
