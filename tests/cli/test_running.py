import logging

import trio
import trio.testing

from touchline.cli.running import CRASH_LOG, run_folder


def test_teams_in_one_process_log_their_crashes_apart(tmp_path):
    async def crash(name):
        with run_folder("team", tmp_path / name):
            await trio.sleep(1)  # until both are open
            logging.getLogger("touchline.actors").error(name)
            await trio.sleep(1)

    async def both():
        async with trio.open_nursery() as nursery:
            for name in ("left", "right"):
                nursery.start_soon(crash, name)

    trio.run(both, clock=trio.testing.MockClock(autojump_threshold=0))
    logs = {path.parent.name: path.read_text() for path in tmp_path.glob(f"*/{CRASH_LOG}")}
    assert logs == {"left": "left\n", "right": "right\n"}
