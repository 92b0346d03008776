import pytest
import trio

from touchline.runtime.errors import UserError
from touchline.runtime.transport.memory import MemoryNetwork
from touchline.runtime.transport.udp import UdpHost


@pytest.fixture(params=["udp", "memory"])
def hosts(request):
    make = UdpHost if request.param == "udp" else MemoryNetwork().host
    server, team = make(), make()
    yield server, team
    server.close()
    team.close()


async def next_ready(host):
    with trio.fail_after(5):
        while not (ready := await host.ready()):
            pass
    return list(ready)


async def test_a_server_answers_from_a_new_port(hosts):
    server, team = hosts
    door, client = server.open(), team.open()
    client.send_to(b"init", door.address)
    assert await next_ready(server) == [door]
    assert door.drain_from() == [(b"init", client.address)]

    line = server.open()
    line.connect(client.address)
    line.send(b"welcome")
    assert await next_ready(team) == [client]
    assert client.drain_from() == [(b"welcome", line.address)]

    client.connect(line.address)
    client.send(b"turn")
    assert await next_ready(server) == [line]
    assert line.drain() == [b"turn"]
    assert not server.poll()


async def test_a_closed_peer_is_noticed(hosts):
    server, team = hosts
    line, client = server.open(), team.open()
    client.connect(line.address)
    line.close()
    client.send(b"anybody there?")
    assert await next_ready(team) == [client]
    assert client.drain() == []
    assert client.peer_gone


def test_a_busy_port_is_named(hosts):
    server, team = hosts
    port = server.open().address[1]
    with pytest.raises(UserError, match=f"port {port}: Address already in use"):
        team.open(port)


async def test_datagrams_sent_together_arrive_apart_and_in_order(hosts):
    server, team = hosts
    line, client = server.open(), team.open()
    line.connect(client.address)
    datagrams = [bytes([index]) * size for index, size in enumerate([400, 9, 8, 8192, 8, 5, 5, 7])]
    line.send_all(datagrams)
    await next_ready(team)
    assert client.drain() == datagrams
