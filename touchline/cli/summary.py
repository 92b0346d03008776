"""The end of a run: a short summary or one JSON object, and the exit code."""

import json
from collections import Counter
from collections.abc import Mapping

import attrs
import typer

from touchline.cli.exits import exit_code
from touchline.cli.options import announce
from touchline.cli.progress import score_line
from touchline.coach.sparring import MATCH_CYCLES
from touchline.runtime.actors.supervisor import Ending
from touchline.wiring.session import Report, Session

ENDINGS = {
    Ending.OVER: "after",
    Ending.STOPPED: "when stopped after",
    Ending.SERVER_GONE: "when the server went away after",
    Ending.NOBODY_LEFT: "when nobody of ours was left after",
}


def conclude(
    session: Session, facts: Mapping[str, object], signal_code: int, *, as_json: bool
) -> None:
    """Print the result, with `facts` such as the files written, and exit."""
    report = session.report()
    if as_json:
        figures = attrs.asdict(report, filter=attrs.filters.exclude("genome"))
        print(json.dumps({"seed": session.seed} | figures | dict(facts), default=str))
    else:
        print(f"{score_line(session)} {ENDINGS[report.ending]} {report.cycles} cycles")
        lines = {"seed": session.seed} | _remarks(session, report) | dict(facts)
        for label, value in lines.items():
            if value not in (None, ""):
                print(f"  {label.replace('_', ' ') + ':':<12}{value}")
    if report.ending is Ending.SERVER_GONE:
        announce(f"touchline: the server went away at cycle {report.cycles}; everything is saved")
    failed = report.ending is Ending.SERVER_GONE or report.recording_failure
    raise typer.Exit(exit_code(signal_code, failed=bool(failed), crashed=bool(report.crashes)))


def _remarks(session: Session, report: Report) -> dict[str, object]:
    restarts = Counter(crash.actor for crash in report.crashes if crash.restarted)
    return (_lessons(report) if session.student else {}) | {
        "restarts": _tally(restarts),
        "retired": ", ".join(crash.actor for crash in report.crashes if not crash.restarted),
        "dropped": (report.dropped_datagrams and f"{report.dropped_datagrams} bad datagrams")
        or None,
        "rejected": (report.rejected_messages and f"{report.rejected_messages} bad messages")
        or None,
        "complaints": _tally(report.server_complaints),
        "failure": report.recording_failure,
    }


def _lessons(report: Report) -> dict[str, object]:
    counts = {
        "Q-update": report.q_updates,
        "generation swap": report.generation_swaps,
        "champion change": report.champion_changes,
    }
    learned = ", ".join(f"{count} {what}{'s' * (count != 1)}" for what, count in counts.items())
    matches = report.trial_cycles / MATCH_CYCLES
    cost = f"{matches:.0f} matches' worth, {report.trial_cpu_seconds} s of CPU"
    return {
        "learned": learned,
        **{
            f"cycle {news.cycle}": f"generation {news.generation}; {news.reason}"
            for news in report.generations
        },
        "trials": cost if report.trial_cycles else None,
    }


def _tally(counts: dict[str, int]) -> str:
    return ", ".join(f"{name} ({count})" for name, count in counts.items())
