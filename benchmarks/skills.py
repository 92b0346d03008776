"""Each skill alone in the arena, with noise: its mean over many starts, and the 95% interval.

python benchmarks/skills.py [TRIALS] [FIRST_SEED]
"""

import sys

import numpy as np
from scipy import stats

from touchline.agents.policy.policy import playbook_of
from touchline.learning.store.policies import load_policy
from touchline.runtime.jit.warmup import warm_up
from touchline.testing.trials import TRIALS


def main(trials: int = 180, first_seed: int = 600_000) -> None:
    warm_up(["touchline.matches.fast"])
    book = playbook_of(load_policy("default"))
    for trial in TRIALS:
        results = [trial(book, seed) for seed in range(first_seed, first_seed + trials)]
        margin = stats.t.ppf(0.975, trials - 1) * stats.sem(results)
        print(f"{trial.__name__:13} {np.mean(results):5.2f} ± {margin:.2f}  {trial.__doc__}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
