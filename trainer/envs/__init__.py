"""Gymnasium and PettingZoo environments. Importing this registers the former."""

from touchline.runtime.errors import UserError

try:
    import gymnasium
    import pettingzoo  # noqa: F401
except ModuleNotFoundError as error:
    raise UserError("the environments need the extra rl: pip install '.[rl]'") from error

from touchline.trainer.envs.parallel import TeamEnv, half_field_env, match_env
from touchline.trainer.envs.single import DrillEnv
from touchline.trainer.envs.vector import DrillVectorEnv

__all__ = ["DrillEnv", "DrillVectorEnv", "TeamEnv", "half_field_env", "match_env"]

for _drill in ("lane", "duel", "penalty", "half-field"):
    gymnasium.register(
        f"touchline/{_drill.title().replace('-', '')}-v0",
        entry_point=f"{__name__}:DrillEnv",
        vector_entry_point=f"{__name__}:DrillVectorEnv",
        kwargs={"drill": _drill},
    )
