"""Finding a drill by its name, and checking that a policy is one for it."""

import functools
import re
from pathlib import Path

from touchline.agents.policy.learned import DrillPolicy
from touchline.agents.policy.sheet import Script, SheetError
from touchline.agents.scripting.sources import own_traceback, read_script, run_source
from touchline.runtime.errors import UserCodeError, UserError
from touchline.trainer.drills.drill import Drill
from touchline.trainer.drills.duel import DUEL
from touchline.trainer.drills.half_field import half_field
from touchline.trainer.drills.lane import LANE
from touchline.trainer.drills.penalty import PENALTY

ONE_ON_ONE = {drill.name: drill for drill in (LANE, DUEL, PENALTY)}
HALF_FIELD = re.compile(r"half-field(?:-([1-9]\d?)v(\d\d?))?")


def drill_named(name: str | Drill) -> Drill:
    return name if isinstance(name, Drill) else find_drill(name)[0]


def built_in_drill(name: str) -> Drill:
    if found := HALF_FIELD.fullmatch(name.lower()):
        return half_field(*(int(count) for count in found.groups() if count))
    if name.lower() not in ONE_ON_ONE:
        known = ", ".join([*ONE_ON_ONE, "half-field", "half-field-3v2 and the like"])
        raise UserError(f"there is no drill {name!r}; there are {known}, and FILE.py:FUNCTION")
    return ONE_ON_ONE[name.lower()]


def find_drill(name: str) -> tuple[Drill, Script | None]:
    """A built-in drill, or what `FILE.py:FUNCTION` returns; then also with that file's text."""
    if ":" not in name:
        return built_in_drill(name), None
    try:
        source = read_script("drill", name, Path(), compiled=False)
    except SheetError:
        raise UserError(f"the drill {name!r} must look like mine.py:chase") from None
    return drill_from(source), source


@functools.cache
def drill_from(source: Script) -> Drill:
    function = getattr(run_source(source), source.function)
    try:
        drill = function()
    except UserError:
        raise
    except Exception as error:
        raise UserCodeError(f"{source.function} failed\n{own_traceback(error)}") from None
    if not isinstance(drill, Drill):
        raise UserError(f"{source.function} in {source.file} must return a Drill")
    return drill


def check_fit(policy: DrillPolicy, drill: Drill, origin: object) -> None:
    """`origin` names the policy in the refusal."""
    if policy.drill != drill.name:
        raise UserError(
            f"{origin} is a policy for the drill {policy.drill!r:.60}, not {drill.name}"
        )
    has = policy.tabular, policy.widths[0], policy.widths[-1]
    needs = bool(drill.states), drill.states or drill.features, len(drill.actions)
    if has != needs:
        shapes = [
            f"{inputs} {'states' if tabular else 'inputs'} and {actions} actions"
            for tabular, inputs, actions in (has, needs)
        ]
        raise UserError(f"{origin} has {shapes[0]}, but {drill.name} has {shapes[1]}")
