"""idlers.py PORT NAME COUNT [CYCLE]: a team that stands still. Its last player leaves at CYCLE."""

import contextlib
import select
import socket
import sys
import time

port, name, count, *leaving = sys.argv[1:]
players = []
for _ in range(int(count)):
    players.append(socket.socket(type=socket.SOCK_DGRAM))
    players[-1].sendto(f"(init {name} (version 18))\0".encode(), ("127.0.0.1", int(port)))
    players[-1].connect(players[-1].recvfrom(8192)[1])
quitter = players[-1]
if len(players) < 11:
    time.sleep(1.5)
    sys.exit()
with contextlib.suppress(ConnectionRefusedError):
    while players:
        for player in select.select(players, [], [])[0]:
            message = player.recv(8192).decode()
            if message.startswith("(think)"):
                player.send(b"(done)\0")
            elif "referee time_over" in message or (
                player is quitter and leaving and message.startswith(f"(sense_body {leaving[0]} ")
            ):
                player.send(b"(bye)\0")
                players.remove(player)
