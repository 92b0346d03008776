"""Our wiring for real servers, tried on the arena in memory and on virtual time."""

import pytest
import trio

from touchline.arena.server.server import Server
from touchline.arena.server.shell import serve
from touchline.arena.setup import MATCH_SETTINGS
from touchline.runtime.actors import joining
from touchline.runtime.actors.supervisor import Ending
from touchline.runtime.errors import UserError
from touchline.runtime.protocol.client.handshake import Post
from touchline.runtime.transport.memory import HOST_NAME, MemoryNetwork
from touchline.trainer.scenes import BallPlace, Scene
from touchline.wiring.cast import Lineup
from touchline.wiring.session import Session
from touchline.wiring.wire import ELEVEN, WHOLE_TEAM, Venue, play_on_server

ADDRESS = HOST_NAME, 6000
SHORT = {"server::half_time": 2, "server::connect_wait": 10, "server::game_over_wait": 20}


@pytest.fixture
def network():
    return MemoryNetwork()


@pytest.fixture
def start_server(network, nursery):
    def start(**options):
        named = {f"server::{name}": value for name, value in options.items()}
        no_logs = {"server::game_logging": False, "server::text_logging": False}
        server = Server(network.host(), {**MATCH_SETTINGS, **SHORT, **no_logs, **named}, 1)
        nursery.start_soon(serve, server)
        return server

    return start


@pytest.fixture
def join(network, knowledge):
    async def join(posts=WHOLE_TEAM, scenes=(), announce=lambda _: None):
        session = Session([Lineup("Ours", knowledge)], 0, None, scenes)
        await play_on_server(session, network.host(), Venue(ADDRESS), posts, announce)
        return session

    return join


@pytest.mark.parametrize("synch_mode", [True, False])
@pytest.mark.parametrize("admits_trainer", [True, False])
async def test_a_team_plays_to_the_end_and_leaves(
    autojump_clock, start_server, join, synch_mode, admits_trainer
):
    server = start_server(synch_mode=synch_mode, coach_w_referee=admits_trainer)
    session = await join()
    await trio.sleep(0.2)
    assert (session.report().ending, session.cycle) == (Ending.OVER, 40)
    assert len(session.actors) == 12 + admits_trainer
    assert not server.venue.arena.players["present"].any()


async def test_a_team_waits_for_its_server_and_says_so(autojump_clock, start_server, join, nursery):
    async def start_late():
        await trio.sleep(10)
        start_server()

    said = []
    nursery.start_soon(start_late)
    assert (await join(announce=said.append)).report().ending is Ending.OVER
    assert said == ["Waiting for a server at memory:6000"]


async def test_with_no_server_it_gives_up(autojump_clock, join):
    with pytest.raises(UserError, match="no server answers at memory:6000 after 30 s"):
        await join()


async def test_a_full_team_is_named_and_those_who_joined_leave(autojump_clock, start_server, join):
    server = start_server(connect_wait=300)
    with pytest.raises(UserError, match="the team is full"):
        await join([*ELEVEN, Post.PLAYER])
    await trio.sleep(2)
    assert not server.venue.arena.players["present"].any()


async def test_scenes_name_the_option_that_the_server_lacks(autojump_clock, start_server, join):
    start_server()
    with pytest.raises(UserError, match="coach_w_referee"):
        await join(scenes=[Scene(BallPlace(0, 0))])


async def test_a_server_that_refuses_a_version_is_asked_for_the_next(
    autojump_clock, start_server, join, monkeypatch
):
    monkeypatch.setattr(joining, "VERSIONS", (20, 18))
    server = start_server()
    report = (await join()).report()
    assert (report.ending, report.dropped_datagrams) == (Ending.OVER, 0)
    assert server.venue.arena.players["version"][:11].tolist() == [18] * 11


async def test_roles_follow_the_servers_replies_whoever_comes_first(
    autojump_clock, start_server, join
):
    start_server()
    field_player, goalie = (await join([Post.PLAYER, Post.GOALIE])).actors
    assert (field_player.name, goalie.name) == ("left-1", "left-2")
    assert not field_player.minds[0].world.players[0].goalie
    assert goalie.minds[0].world.players[1].goalie


async def test_a_coach_waits_for_his_team(autojump_clock, start_server, network, nursery, join):
    start_server(connect_wait=300)

    async def join_late():
        await trio.sleep(3)
        await join([Post.GOALIE])

    nursery.start_soon(join_late)
    with joining.Party(network.host()) as party:
        member = await party.join((HOST_NAME, 6002), Post.COACH, "Ours", 30)
    assert member.welcome.side == 1
    assert trio.current_time() >= 3
