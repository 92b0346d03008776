"""A store's content, as lines or as JSON."""

from collections.abc import Iterator
from typing import Any

import attrs

from touchline.learning.store.history import Edited, Played
from touchline.learning.store.knowledge import Knowledge

SHOWN_REVISIONS = 20


def facts_of(knowledge: Knowledge) -> dict[str, Any]:
    opponents = {
        name: attrs.asdict(line, filter=attrs.filters.exclude("lead", "gaps"))
        | {"champion": line.champion, "standing": line.standing}
        for name, line in knowledge.lines.items()
    }
    history = [
        {"revision": revision} | attrs.asdict(entry)
        for revision, entry in enumerate(knowledge.history, start=1)
    ]
    return _totals(knowledge) | {"opponents": opponents, "history": history}


def lines_of(knowledge: Knowledge) -> Iterator[str]:
    yield "Revision {revision}; matches: {matches}; Q-updates: {q_updates}".format(
        **_totals(knowledge)
    )
    for name, line in knowledge.lines.items():
        model = f", with {line.model} as the model" if line.model else ""
        yield f"\nAgainst {name!r}{model}"
        news = {reign.generation: reign.reason for reign in line.lineage}
        for generation, reason in (news | {line.generation: line.standing}).items():
            yield f"  generation {generation}: {reason}"
    if knowledge.history:
        yield "\nHistory" + f", the last {SHOWN_REVISIONS}" * (knowledge.revision > SHOWN_REVISIONS)
    for revision, entry in [*enumerate(knowledge.history, start=1)][-SHOWN_REVISIONS:]:
        yield f"{revision:>6}  {entry.note if isinstance(entry, Edited) else spelt(entry)}"


def spelt(match: Played) -> str:
    parts = [
        "{}:{} against {!r}".format(*match.goals, match.opponent),
        "" if match.finished else f"stopped at cycle {match.cycles}",
        f"seed {match.seed}",
        f"{match.q_updates} Q-updates",
        f"generation {match.generation}" if match.generation else "",
        "a new champion" if match.champion_changes else "",
    ]
    return ", ".join(filter(None, parts))


def _totals(knowledge: Knowledge) -> dict[str, Any]:
    matches = knowledge.matches
    updates = sum(match.q_updates for match in matches)
    return {"revision": knowledge.revision, "matches": len(matches), "q_updates": updates}
