"""All that a team has learned, and how it becomes plain data."""

import functools
import statistics
from collections.abc import Sequence
from typing import Any

import attrs
import cattrs
import numpy as np

from touchline.agents.policy.learned import DrillPolicy
from touchline.agents.policy.playbook import DUEL_TABLE_SHAPE
from touchline.agents.policy.policy import Policy
from touchline.agents.policy.sheet import TACTICS, TeamSheet, outdated_genes, with_genome
from touchline.agents.policy.team_files import HAND_SET_TEAM, load_team
from touchline.learning.evolution.lines import Findings, Line, replaced
from touchline.learning.store.history import Edited, Played
from touchline.learning.tabular.duels import with_visits_added
from touchline.learning.tabular.qlearning import Table

STORED_FLOAT = np.dtype("<f8")


@attrs.frozen
class Outing:
    """What one match adds to a team's knowledge."""

    played: Played
    policy: Policy  # at kick-off
    table: Table = attrs.field(eq=False, repr=False)  # at the end
    findings: tuple[Findings, ...] = ()


@attrs.frozen
class Knowledge:
    """`policy` has the latest champion's genes. `lines` are by opponent, the latest last."""

    policy: Policy
    lines: dict[str, Line] = attrs.field(factory=dict)
    history: tuple[Played | Edited, ...] = ()

    @property
    def revision(self) -> int:
        return len(self.history)

    @property
    def matches(self) -> list[Played]:
        return [entry for entry in self.history if isinstance(entry, Played)]

    def line_against(self, opponent: str) -> Line:
        """A new opponent's line goes on from the latest champion and challenger."""
        genes, latest = self.policy.team.genes, next(reversed(self.lines.values()), None)
        start = (latest.parent, latest.pairs) if latest else (genes, 0)
        return self.lines.get(opponent) or Line.founded(genes, *start)

    def policy_against(self, opponent: str) -> Policy:
        return self.policy.with_genome(self.line_against(opponent).champion)

    def with_sheet(self, sheet: TeamSheet) -> Knowledge:
        """The genes stay, but for those that were bred for a formation or a tactic that changes."""
        given = {at: sheet.genes[at] for at in outdated_genes(self.policy.team, sheet)}
        team = with_genome(sheet, replaced(self.policy.team.genes, given))
        lines = {opponent: line.with_genes(given) for opponent, line in self.lines.items()}
        return Knowledge(attrs.evolve(self.policy, team=team), lines, self.history)

    def after(self, outing: Outing) -> Knowledge:
        """Other outings may have been added since this one began. What they learned stays."""
        known = self.with_sheet(outing.policy.team)
        played, lines, champion = outing.played, dict(known.lines), known.policy.team.genes
        if outing.findings:
            before = known.line_against(played.opponent)
            line = functools.reduce(Line.after, outing.findings, before)
            lines.pop(played.opponent, None)
            lines[played.opponent], champion = line, line.champion
            played = _with_findings(played, outing.findings, before, line)
        table = with_visits_added(self.policy.duel_q, outing.policy.duel_q, outing.table)
        policy = attrs.evolve(known.policy.with_genome(champion), duel_q=table)
        return Knowledge(policy, lines, (*self.history, played))


def _with_findings(
    played: Played, findings: Sequence[Findings], before: Line, after: Line
) -> Played:
    trials = [champion for found in findings for _, champion in found.tests]
    halves = [attrs.astuple(found.half) for found in findings]
    return attrs.evolve(
        played,
        generation=after.generation,
        champion_changes=len(after.lineage) - len(before.lineage),
        margin=statistics.fmean(*zip(*halves)),
        trial_margin=statistics.fmean(trials) if trials else None,
        model=findings[-1].model if played.trial_cycles else "",
    )


converter = cattrs.Converter(detailed_validation=False)


@converter.register_unstructure_hook
def _from_policy(policy: Policy) -> dict[str, Any]:
    table = policy.duel_q.astype(STORED_FLOAT).tobytes()
    team, learned = converter.unstructure(policy.team), converter.unstructure(policy.learned)
    return {"team": team, "duel_q": table, "learned": learned}


@converter.register_structure_hook
def _to_policy(plain: dict[str, Any], _kind: type) -> Policy:
    table = np.frombuffer(plain["duel_q"], STORED_FLOAT).reshape(DUEL_TABLE_SHAPE)
    team = plain["team"]
    if missing := set(TACTICS) - set(team["tactics"]):  # added since the policy was stored
        shipped = load_team(HAND_SET_TEAM).tactics
        team["tactics"] |= {name: shipped[name] for name in missing}
    learned = converter.structure(plain["learned"], dict[str, DrillPolicy])
    return Policy(converter.structure(team, TeamSheet), table.astype(float), learned)
