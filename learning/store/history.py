"""The entries of a store's history. Each is one revision."""

import attrs


@attrs.frozen
class Played:
    """A match that the team learned in. Margins are dense ones, in goals a match."""

    opponent: str
    seed: int
    goals: tuple[int, int]  # for, against
    cycles: int
    finished: bool
    q_updates: int
    trial_cycles: int
    # The rest is filled in as the match is stored.
    generation: int = 0
    champion_changes: int = 0
    margin: float | None = None  # in the match itself
    trial_margin: float | None = None  # the champion's, against the model team
    model: str = ""


@attrs.frozen
class Edited:
    """A change other than by a match: a drill, say, or a rollback."""

    note: str
