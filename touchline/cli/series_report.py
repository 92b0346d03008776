"""A series' results as a table, JSON or CSV."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import attrs

from touchline.analysis.tables import csv_text
from touchline.matches.series.ledger import read_results
from touchline.matches.series.plan import Plan, Result
from touchline.matches.series.statistics import MEASURES, RATES, Estimate, difference, standing
from touchline.runtime.files import write_atomically

MATCHES_FILE = "matches.csv"
COUNTS = ("games", "wins", "draws", "losses", "invalid")
COLUMN_WIDTH = 28

Summary = dict[str, Any]


def results_of(folder: Path, plan: Plan, seeds: range) -> list[list[Result]]:
    """Each contender's, by seed."""
    stored = [result for result in _stored(folder) if result.seed in seeds]
    return [[it for it in stored if it.contender == n] for n in range(len(plan.contenders))]


def _stored(folder: Path) -> list[Result]:
    by_match = {(result.contender, result.seed): result for result in read_results(folder)}
    return [by_match[key] for key in sorted(by_match)]


def report(folder: Path, plan: Plan, seeds: range, *, as_json: bool, as_csv: bool) -> str:
    """Report on the matches of `seeds`, and list all the folder's in `MATCHES_FILE`."""
    listing = csv_text(_match_rows(plan, _stored(folder)))
    write_atomically(folder / MATCHES_FILE, listing.encode(errors="replace"))
    results = results_of(folder, plan, seeds)
    summaries = [
        {"team": contender.name, "opponent": plan.opponent.name} | attrs.asdict(standing(own))
        for contender, own in zip(plan.contenders, results)
    ]
    gap = [attrs.asdict(difference(*results))] if len(results) > 1 else []
    if as_json:
        first, *compared = (
            summary | {"matches": [_match(folder, result) for result in own]}
            for summary, own in zip(summaries, results)
        )
        comparison = dict(zip(("compared", "difference"), (*compared, *gap)))
        return json.dumps({"seed": plan.seed, "folder": str(folder)} | first | comparison)
    if as_csv:
        return csv_text(_summary_rows([*summaries, *gap])).rstrip("\n")
    where = f"Seeds {seeds[0]} to {seeds[-1]}; every match is listed in {folder / MATCHES_FILE}"
    return "\n".join([*_table(summaries, gap), "", where])


def _match(folder: Path, result: Result) -> dict[str, Any]:
    facts = attrs.asdict(result, filter=attrs.filters.exclude("contender"))
    return facts | {"game_log": result.game_log and str(folder / result.game_log)}


def _table(summaries: Sequence[Summary], gap: Sequence[Summary]) -> Iterable[str]:
    for letter, summary in zip("AB", summaries):
        yield f"{letter}: " * len(gap) + f"{summary['team']} against {summary['opponent']}"
        counts = ", ".join(f"{name} {summary[name]}" for name in COUNTS)
        yield "  {}, goals {}:{}".format(counts, *summary["goals"])
    yield ""
    rows = [["Per match", *(("A", "B", "A - B, paired") if gap else ["mean (95% interval)"])]]
    for name in MEASURES:
        style = ".1%" if name in RATES else ".2f"
        cells = [format(Estimate(**each["intervals"][name]), style) for each in (*summaries, *gap)]
        rows.append([name.replace("_", " "), *cells])
    for label, *cells in rows:
        yield (label.ljust(17) + "".join(cell.ljust(COLUMN_WIDTH) for cell in cells)).rstrip()


def _summary_rows(summaries: Sequence[Summary]) -> Iterable[Sequence[object]]:
    estimates = [(name, part) for name in MEASURES for part in ("mean", "low", "high")]
    yield ["team", "opponent", *COUNTS, "goals_for", "goals_against", *map("_".join, estimates)]
    for each in summaries:
        totals = [*map(each.get, COUNTS), *each.get("goals", (None, None))]
        figures = [each["intervals"][name][part] for name, part in estimates]
        yield [each.get("team", "difference"), each.get("opponent"), *totals, *figures]


def _match_rows(plan: Plan, results: Iterable[Result]) -> Iterable[Sequence[object]]:
    facts = ("cycles", "digest", "invalid", "game_log")
    yield ["team", "opponent", "seed", "side", "goals_for", "goals_against", *facts, "cpu_seconds"]
    for result in results:
        names = plan.contenders[result.contender].name, plan.opponent.name
        score = result.seed, result.side, *(result.goals or (None, None))
        cpu_seconds = round(sum(result.cpu_seconds.values()), 3) or None
        yield [*names, *score, *(getattr(result, fact) for fact in facts), cpu_seconds]
