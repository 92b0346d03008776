"""The modules whose entry points each way of running needs, largest first, for `warm_up`."""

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
MATCH = ("touchline.arena.server.entries", *TEAM)
