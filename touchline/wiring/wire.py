"""Playing on a server over UDP: a whole team, or any part of one."""

import contextlib
from collections.abc import Callable, Sequence

import attrs

from touchline.runtime.actors.joining import Party
from touchline.runtime.actors.supervisor import Pace
from touchline.runtime.errors import UserError
from touchline.runtime.game.pitch import TEAM_SIZE
from touchline.runtime.protocol.client.handshake import Post
from touchline.runtime.transport.interface import Address, Host
from touchline.wiring.session import Session

# Roles follow the numbers that the server gives out in order of arrival, so the goalie goes first.
ELEVEN = (Post.GOALIE, *[Post.PLAYER] * (TEAM_SIZE - 1))
WHOLE_TEAM = (*ELEVEN, Post.COACH, Post.TRAINER)
# Seconds to wait for the trainer's port, which a firewall may close.
TRAINER_PATIENCE = 1.0


@attrs.frozen
class Venue:
    """`address` is the first post's. The coach's and trainer's ports are as the server says."""

    address: Address
    patience: float = 30.0  # seconds to wait for the server to come up
    coach_port: int | None = None


async def play_on_server(
    session: Session,
    host: Host,
    venue: Venue,
    posts: Sequence[Post] = WHOLE_TEAM,
    announce: Callable[[str], None] = lambda _: None,
    on_ready: Callable[[], None] = lambda: None,
) -> None:
    """Join, play to the end, say goodbye and close `host`. Cancelling does the last two too."""
    team = session.lineups[0].name
    with Party(host, announce) as party:
        for post in posts:
            await _join(party, venue, post, team, wanted=bool(session.scenes))
        await party.gather_parameters()
        synch_mode = party.parameters.rules.server.synch_mode
        pace = Pace.SYNCH if synch_mode else Pace.REAL_TIME
        await session.perform(host, party, pace, on_ready)


async def _join(party: Party, venue: Venue, post: Post, team: str, *, wanted: bool) -> None:
    """`wanted` is whether the run is pointless without a trainer."""
    if post in ELEVEN or not party.members:
        await party.join(venue.address, post, team, venue.patience)
        return
    await party.gather_parameters()
    server, machine = party.parameters.rules.server, venue.address[0]
    if post is Post.COACH:
        port = venue.coach_port or int(server.olcoach_port)
        await party.join((machine, port), post, team, venue.patience)
    elif server.coach_w_referee or server.coach:
        with contextlib.nullcontext() if wanted else contextlib.suppress(UserError):
            await party.join((machine, int(server.coach_port)), post, "", TRAINER_PATIENCE)
    elif wanted:
        raise UserError("the server admits no trainer: it needs server::coach_w_referee=true")
