"""A match's report: one HTML file that needs nothing else, and the same figures as CSV."""

import contextlib
import html
import itertools
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from touchline.analysis.drawings import chart, heat_map, shot_map
from touchline.analysis.sources import Source
from touchline.analysis.statistics import SIDES, Figure, analyse
from touchline.analysis.tables import csv_text
from touchline.runtime.files import new_run_folder, write_atomically

PAGE_FILE, TABLE_FILE = "report.html", "report.csv"
SHARES = ("possession", "territory")
COUNTS = ("shots", "shots_on_target", "passes", "passes_completed", "corners", "fouls", "offsides")
CARDS = ("yellow_cards", "red_cards")
PLAYER_COLUMNS = {
    "Goals": "player_goals",
    "Shots": "player_shots",
    "Passes": "player_passes",
    "Completed": "player_passes_completed",
    "Metres": "player_metres_run",
    "Lowest stamina": "player_lowest_stamina",
}

Index = defaultdict[tuple[str, str | None], list[Figure]]  # by measure and side


def write_report(match: str | Path, out: str | Path | None = None) -> tuple[Path, Path]:
    """Report on a game log, a recording or a run's folder. Returns the HTML and the CSV file."""
    with contextlib.closing(Source(Path(match))) as source:
        source.read_all()
    figures = analyse(source.frames.game_log(), source.lessons())
    folder = new_run_folder("report", None if out is None else Path(out))
    write_atomically(folder / PAGE_FILE, report_page(figures).encode(errors="replace"))
    table = csv_text([Figure._fields, *figures])
    write_atomically(folder / TABLE_FILE, table.encode(errors="replace"))
    return folder / PAGE_FILE, folder / TABLE_FILE


def report_page(figures: Sequence[Figure]) -> str:
    index: Index = defaultdict(list)
    for figure in figures:
        index[figure.measure, figure.side].append(figure)
    left, right = names = [html.escape(str(index["goals", side][0].team)) for side in SIDES]
    score = " : ".join(_values(index, "goals"))
    (length,) = index["cycles", None]
    cycles = int(length.value or 0)
    facts = f"{cycles} cycles" + f", {length.note}" * bool(length.note)
    if index["shoot_out_goals", SIDES[0]]:
        facts += "; {} : {} on penalties".format(*_values(index, "shoot_out_goals"))
    teams = [(side, f'<span class="{side}">{name}</span>') for side, name in zip(SIDES, names)]
    sections = [
        ("The match", _totals(index)),
        ("Shots", _shots(index)),
        *((f"Where {name} played", heat_map(index["players_share", side])) for side, name in teams),
        ("Where the ball was", heat_map(index["ball_share", None])),
        ("Stamina", _stamina(index, cycles)),
        *((name, _players(index, side)) for side, name in teams),
        *_learning(index, cycles),
    ]
    body = "".join(f"<section><h2>{title}</h2>{content}</section>" for title, content in sections)
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<title>{left} {score} {right}</title><link rel="icon" href="data:,">'
        f"<style>{Path(__file__).with_suffix('.css').read_text()}</style>"
        f"<header><h1>{teams[0][1]}<span>{score}</span>{teams[1][1]}</h1>"
        f"<p>{facts}. {left} attacks to the right.</p></header><main>{body}</main></html>\n"
    )


def _shown(figure: Figure) -> str:
    if figure.value is None:
        return "-"
    return format(figure.value, ".0%" if figure.measure in SHARES else ".0f")


def _values(index: Index, measure: str) -> list[str]:
    return [_shown(index[measure, side][0]) for side in SIDES]


def _totals(index: Index) -> str:
    row = '<tr><td class="left">{1}</td><th>{0}</th><td class="right">{2}</td></tr>'
    rows = (
        row.format(measure.replace("_", " ").capitalize(), *_values(index, measure))
        for measure in (*SHARES, *COUNTS, *CARDS)
    )
    return f'<table class="totals">{"".join(rows)}</table>'


def _shots(index: Index) -> str:
    key = "<p>Large: a goal. Filled: on target. Hollow: wide.</p>"
    for side in SIDES:
        if goals := [str(goal.cycle) for goal in index["goal", side]]:
            key += f'<p class="{side}">Goals, by cycle: {", ".join(goals)}</p>'
    return shot_map([shot for side in SIDES for shot in index["shot", side]]) + key


def _stamina(index: Index, cycles: int) -> str:
    curves = {
        side: [(each.cycle or 0, each.value or 0.0) for each in index["stamina", side]]
        for side in SIDES
    }
    if not any(curves.values()):
        return "<p>A recording does not hold it; the game log does.</p>"
    return chart(curves, cycles) + "<p>The outfield players' mean, by cycle.</p>"


def _players(index: Index, side: str) -> str:
    heads = "".join(f"<th>{head}</th>" for head in ("Number", *PLAYER_COLUMNS))
    rows = (
        f"<tr><td>{row[0].player}</td>{''.join(f'<td>{_shown(cell)}</td>' for cell in row)}</tr>"
        for row in zip(*(index[measure, side] for measure in PLAYER_COLUMNS.values()))
    )
    return f"<table><tr>{heads}</tr>{''.join(rows)}</table>"


def _learning(index: Index, cycles: int) -> list[tuple[str, str]]:
    updates, swaps = index["q_updates", None], index["generation", None]
    if not updates and not swaps:
        return [("What was learned", "<p>No learning is on record for this match.</p>")]
    totals = [*itertools.accumulate((each.value or 0.0 for each in updates), initial=0.0)]
    curve = [*zip([0, *(each.cycle or 0 for each in updates)], totals), (cycles, totals[-1])]
    told = [
        f"<p><b>Cycle {swap.cycle}, generation {swap.value}:</b> {html.escape(swap.note or '')}</p>"
        for swap in swaps
    ]
    counted = f"<p>{totals[-1]:.0f} in all, from the defenders' duels, by cycle.</p>"
    return [
        ("What was learned: Q-updates", chart({"ball": curve}, cycles) + counted),
        ("What was learned: generations", "".join(told) or "<p>There was no swap.</p>"),
    ]
