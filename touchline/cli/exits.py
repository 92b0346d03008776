"""The commands' exit codes, other than 0."""

import signal

EXIT_FAILED, EXIT_BAD_INPUT, EXIT_CRASHED = 1, 2, 3
SIGNAL_EXIT_BASE = 128
EXIT_INTERRUPTED = SIGNAL_EXIT_BASE + signal.SIGINT


def exit_code(signal_code: int, *, failed: bool, crashed: bool) -> int:
    return signal_code or (EXIT_FAILED if failed else EXIT_CRASHED if crashed else 0)
