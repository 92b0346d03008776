"""The program of a local worker: fixtures in, outcomes out, on the channel that it is given."""

import contextlib
import os
import signal
import sys
import threading
from multiprocessing.connection import Connection

from touchline.matches.playing import play
from touchline.runtime.errors import UserError


def _leave_with_the_pool() -> None:
    os.read(sys.stdin.fileno(), 1)
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)


def _unwind(number: int, _frame: object) -> None:
    signal.signal(number, signal.SIG_IGN)
    sys.exit(128 + number)


def main(channel: Connection) -> None:
    signal.signal(signal.SIGTERM, _unwind)
    threading.Thread(target=_leave_with_the_pool, daemon=True).start()
    while True:
        fixture = channel.recv()
        try:
            channel.send(play(fixture))
        except UserError as error:
            channel.send(error)


if __name__ == "__main__":
    # Named, so that it is never finalised: the pool's signal would be reported from in there.
    connection = Connection(int(sys.argv[1]))
    with contextlib.suppress(EOFError, ConnectionError, SystemExit):
        main(connection)
    # There is nothing to flush, and tearing down Numba takes as long as a short match.
    os._exit(0)
