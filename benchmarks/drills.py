"""Steps a second on one core, for each way of running a drill.

python benchmarks/drills.py [SEED]
"""

import os
import sys
import time
from collections.abc import Callable

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import gymnasium
import numpy as np

from touchline.trainer.envs import half_field_env, match_env
from touchline.trainer.kit import run_drill

DRILLS = ("lane", "duel", "penalty", "half-field")
VECTOR_SIZE, SECONDS = 128, 1.5


def rate(work: Callable[[], int]) -> str:
    """`work` returns how many steps it took."""
    work()
    steps, start = 0, time.process_time()
    while time.process_time() - start < SECONDS:
        steps += work()
    return f"{steps / (time.process_time() - start):>11,.0f}"


def compiled(drill: str, seed: int, **choices: str) -> str:
    steps_each = run_drill(drill, episodes=256, seed=seed, **choices).steps / 256
    episodes = round((1e6 if choices.keys() <= {"defender"} else 2e5) / steps_each)
    start = time.process_time()
    steps = run_drill(drill, episodes=episodes, seed=seed, **choices).steps
    return f"{steps / (time.process_time() - start):>11,.0f}"


def name_of(drill: str) -> str:
    return f"touchline/{drill.title().replace('-', '')}-v0"


def vector(drill: str, seed: int) -> str:
    envs = gymnasium.make_vec(name_of(drill), VECTOR_SIZE)
    envs.reset(seed=seed)
    actions = [envs.action_space.sample() for _ in range(200)]
    return rate(lambda: sum(len(envs.step(each)[1]) for each in actions))


def single(drill: str, seed: int) -> str:
    env = gymnasium.make(name_of(drill))
    env.reset(seed=seed)
    actions = [env.action_space.sample() for _ in range(2000)]

    def work() -> int:
        for action in actions:
            if any(env.step(action)[2:4]):
                env.reset()
        return len(actions)

    return rate(work)


def parallel(make: Callable[[], gymnasium.Env], seed: int) -> str:
    env, rng = make(), np.random.default_rng(seed)
    env.reset(seed=seed)

    def work() -> int:
        for row in rng.integers(env.action_space(env.agents[0]).n, size=(500, 22)).tolist():
            env.step(dict(zip(env.agents, row)))
            if not env.agents:
                env.reset()
        return 500

    return rate(work)


def main(seed: int = 0) -> None:
    ways = {
        "compiled, default defender": compiled,
        "compiled, random defender": lambda *it: compiled(*it, defender="random"),
        "compiled, match attacker": lambda *it: compiled(*it, attacker="match"),
        "compiled, noisy vision": lambda *it: compiled(*it, vision="noisy"),
        f"vector environment of {VECTOR_SIZE}": vector,
        "single environment": single,
    }
    print(" " * 28, *(f"{drill:>11}" for drill in DRILLS))
    for label, way in ways.items():
        print(f"{label:28}", *(way(drill, seed) for drill in DRILLS), flush=True)
    for make in (half_field_env, match_env):
        print(f"{make.__name__:28}", parallel(make, seed))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
