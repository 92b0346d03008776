"""Touchline: a RoboCup 2D soccer team and laboratory.

Each name here is loaded on first use, so that importing the package costs nothing.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from touchline.agents.policy.policy import Policy as Policy
    from touchline.analysis.frames import GameLog as GameLog
    from touchline.analysis.report import write_report as write_report
    from touchline.analysis.sources import read_log as read_log
    from touchline.api.playing import MatchResult as MatchResult
    from touchline.api.playing import play_match as play_match
    from touchline.api.playing import run_team as run_team
    from touchline.api.series import SeriesResult as SeriesResult
    from touchline.api.series import play_series as play_series
    from touchline.api.teams import Team as Team
    from touchline.api.teams import load_policy as load_policy
    from touchline.api.teams import make_team as make_team
    from touchline.api.teams import save_policy as save_policy
    from touchline.runtime.errors import UserCodeError as UserCodeError
    from touchline.runtime.errors import UserError as UserError
    from touchline.trainer.kit import Score as Score
    from touchline.trainer.kit import load_drill_policy as load_drill_policy
    from touchline.trainer.kit import run_drill as run_drill
    from touchline.trainer.kit import save_drill_policy as save_drill_policy
    from touchline.viewer.program import watch as watch
else:
    _NAMES = {
        "agents.policy.policy": ("Policy",),
        "analysis.frames": ("GameLog",),
        "analysis.report": ("write_report",),
        "analysis.sources": ("read_log",),
        "api.playing": ("MatchResult", "play_match", "run_team"),
        "api.series": ("SeriesResult", "play_series"),
        "api.teams": ("Team", "load_policy", "make_team", "save_policy"),
        "runtime.errors": ("UserCodeError", "UserError"),
        "trainer.kit": ("Score", "load_drill_policy", "run_drill", "save_drill_policy"),
        "viewer.program": ("watch",),
    }
    _HOMES = {name: f"{__name__}.{home}" for home, names in _NAMES.items() for name in names}
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(_HOMES[name]), name)

    def __dir__() -> list[str]:
        return __all__
