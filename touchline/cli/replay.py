"""`touchline replay`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from touchline.cli.exits import EXIT_FAILED
from touchline.cli.options import Json, announce


def replay(
    path: Annotated[Path, typer.Argument(metavar="RECORDING", help="A run's match.recording.")],
    actor: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Only this one, such as left-7; show what he believed."),
    ] = None,
    until: Annotated[
        int | None, typer.Option(min=0, metavar="CYCLE", help="Stop after this cycle's decision.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Run the actors of a recording again, and check every command and message."""
    from touchline.runtime.recording.frames import Recording

    recording = Recording(path)  # before the slow imports, so that a bad file is refused at once

    import attrs

    from touchline.wiring import replaying

    other_code = replaying.made_by_other_code(recording)
    if other_code:
        announce("This recording was made by other code, so differences may be intended.")
    verdict = replaying.replay(recording, actor, until, announce)
    difference = verdict.difference
    for traceback in dict.fromkeys(verdict.tracebacks):
        announce(traceback.rstrip())
    shown = difference.actor if difference else None
    everyone = not difference and (actor is not None or until is not None)
    beliefs = {it.name: it.explain() for it in verdict.actors if everyone or it.name == shown}
    if as_json:
        result = {
            "difference": attrs.asdict(difference) if difference else None,
            "actors": [each.name for each in verdict.actors],
            "cycles": verdict.cycles,
            "outputs_checked": verdict.outputs_checked,
            "cut": recording.cut,
            "other_code": other_code,
            "beliefs": beliefs,
        }
        print(json.dumps(result))
    else:
        print(
            difference
            or f"No difference in {verdict.outputs_checked} commands and messages "
            f"up to cycle {verdict.cycles}."
        )
        if recording.cut:
            print("The recording was cut short, as by a crash; it was replayed up to the cut.")
        for name, belief in beliefs.items():
            if belief:
                print(f"\n{name}\n{belief}")
    raise typer.Exit(EXIT_FAILED if difference else 0)
