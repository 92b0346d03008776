"""The server on a clock, and as a program."""

import contextlib
import json
import signal
import socket
import subprocess
import sys

import pytest
import trio

from touchline.arena.server.options import read_options
from touchline.arena.server.server import Server
from touchline.arena.server.shell import serve
from touchline.cli.app import run
from touchline.runtime.transport.udp import LOOPBACK, UdpHost


async def serve_for(match, seconds):
    with trio.move_on_after(seconds):
        await serve(match.server)


async def test_real_time_steps_ten_times_a_second(ground, autojump_clock):
    match = ground(synch_mode=False)
    old = match.join("(init A (version 14))")
    await serve_for(match, 2.99)
    messages = [message.split()[0] for message in old.read()]
    assert (messages.count("(sense_body"), messages.count("(see")) == (30, 20)
    assert "(think)" not in messages


async def test_a_silent_client_holds_up_twenty_cycles_and_no_more(ground, autojump_clock):
    match = ground(1, 1, auto_mode=True, half_time=5, start_goal_l=1, game_over_wait=1)
    match.stage(0j)
    await serve(match.server)
    assert match.server.result().cycles == 100
    assert trio.current_time() == pytest.approx(20 * 1.25 + 100 * 0.05, abs=0.2)


@pytest.mark.parametrize("unheard_steps", [0, 1, 2])
def test_a_client_who_closes_at_once_has_his_last_words_logged(ground, tmp_path, unheard_steps):
    port, options = free_ports()
    options += [f"server::text_log_dir={tmp_path}", "server::game_logging=false"]
    with contextlib.closing(UdpHost()) as host:
        server = Server(host, read_options(options), seed=1)
        with socket.socket(type=socket.SOCK_DGRAM) as player:
            player.sendto(b"(init A (version 19))\0", (LOOPBACK, port))
            server.receive_all()
            _, own_port = player.recvfrom(8192)
            for command in (b"(turn 10)\0", b"(bye)\0"):
                player.sendto(command, own_port)
        for _ in range(unheard_steps):
            server.step()
        for _ in range(2):
            server.receive_all()
        server.close()
    assert server.result().command_log.read_text().endswith("A_1: (bye)\n")


def free_ports():
    sockets = [socket.socket(type=socket.SOCK_DGRAM) for _ in range(3)]
    for each in sockets:
        each.bind(("127.0.0.1", 0))
    ports = [each.getsockname()[1] for each in sockets]
    for each in sockets:
        each.close()
    names = ("port", "coach_port", "olcoach_port")
    return ports[0], [f"server::{name}={port}" for name, port in zip(names, ports)]


def test_a_busy_port_is_one_line_and_exit_2(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    port, options = free_ports()
    with socket.socket(type=socket.SOCK_DGRAM) as squatter:
        squatter.bind(("127.0.0.1", port))
        assert run(["serve", *options]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert f"port {port}" in line
    assert not list(tmp_path.iterdir())


def test_the_program_serves_until_a_signal_and_keeps_its_logs(ground, tmp_path):
    port, options = free_ports()
    command = [sys.executable, "-m", "touchline", "serve", "--seed", "7", "--json", *options]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, text=True, **pipes) as server:
        try:
            assert "127.0.0.1" in server.stderr.readline()
            with socket.socket(type=socket.SOCK_DGRAM) as player:
                player.settimeout(30)
                player.sendto(b"(init A (version 19))\0", ("127.0.0.1", port))
                reply, (_, own_port) = player.recvfrom(8192)
        finally:
            server.send_signal(signal.SIGINT)
        result = json.loads(server.communicate()[0])
    assert (reply, server.returncode) == (b"(init l 1 before_kick_off)\0", 0)
    assert own_port != port
    assert (result["seed"], result["teams"]) == (7, ["A", ""])
    assert (tmp_path / result["game_log"]).read_text().startswith("ULG6\n")
