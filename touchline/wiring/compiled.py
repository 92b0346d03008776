"""The modules whose entry points each way of running needs, largest first, for `warm_up`."""

from collections.abc import Callable, Sequence

from touchline.matches.fixtures import load_fast_loop
from touchline.runtime.jit.warmup import compile_missing, warm_up

READER = "touchline.runtime.protocol.client.reader"
PLAYER = (
    "touchline.agents.thinking",
    READER,
    "touchline.runtime.protocol.client.writer",
    "touchline.agents.actor.waiting",
)
COACH = (READER, "touchline.agents.coaching.thinking")
RECORDING = ("touchline.runtime.recording.packing",)
TEAM = tuple(dict.fromkeys((*PLAYER, *COACH, *RECORDING)))
SERVER = "touchline.arena.server.entries"
MATCH = (SERVER, *TEAM)
DRILL_CLIENTS = (*PLAYER[1:], *RECORDING)  # the brain comes with the drill's own modules
FAST_PARTS = (PLAYER[0], "touchline.matches.exchange", COACH[-1])


def warm_up_for(
    modules: Sequence[str], announce: Callable[[str], None], *, trials: bool = False
) -> None:
    """Load `modules`, and with `trials` all that the breeder needs, so that no match stalls."""
    if trials:
        from touchline.coach.sparring import model_playbooks

        # The fast loop links its parts, which compile side by side.
        compile_missing([*dict.fromkeys([*modules[:2], *FAST_PARTS, *modules])], announce)
        load_fast_loop()
        model_playbooks()
    warm_up(modules, announce)
