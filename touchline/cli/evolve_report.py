"""What a run of evolution writes as it goes, and says at its end."""

import functools
import json
from pathlib import Path

import attrs

from touchline.agents.policy.policy import Policy
from touchline.cli.options import announce
from touchline.learning.evolution.training import Generation, TrainingPlan, Verdict
from touchline.learning.store.policies import save_policy
from touchline.plots.curves import Curve, write_curves

CHAMPION_FILE, CURVES = "champion.policy", "curves"
UNPROVEN = "These games do not show that the champion is better than the founder."


class Chronicle:
    """Keeps the champion and the curves up to date, so that an unfinished run is of use too."""

    def __init__(self, folder: Path, plan: TrainingPlan, founder: Policy) -> None:
        self._folder, self._plan, self._founder = folder, plan, founder
        self._generations: list[Generation] = []
        self._announce_once = functools.cache(announce)

    def add(self, generation: Generation, *, is_news: bool) -> None:
        """It is no news if a resumed run has only found it in its ledger."""
        self._generations.append(generation)
        if is_news:
            self._write()
            fresh = f", champion on fresh seeds {generation.fresh}" * (
                generation.fresh.mean is not None
            )
            scores = f"mean fitness {generation.mean:.2f}, best {generation.best:.2f}{fresh}"
            announce(f"Generation {generation.number}: {scores}")

    def conclude(self, verdict: Verdict, *, as_json: bool) -> str:
        self._write()
        last, champion = self._generations[-1], self._folder / CHAMPION_FILE
        curves = self._folder / f"{CURVES}.csv"
        if verdict.gain.low is None or verdict.gain.low <= 0.0:
            announce(UNPROVEN)
        if as_json:
            facts = {"seed": self._plan.seed, "generations": last.number, "matches": last.matches}
            files = {"folder": self._folder, "champion": champion, "curves": curves}
            results = {"genome": last.champion, "fresh": attrs.asdict(verdict)}
            return json.dumps(facts | files | results, default=str)
        return (
            f"{last.number} generations, {last.matches} matches, seed {self._plan.seed}\n"
            f"Fitness in {verdict.games} games on fresh seeds (95% interval):\n"
            f"  champion  {verdict.champion}\n"
            f"  founder   {verdict.founder}\n"
            f"  gain      {verdict.gain}\n"
            f"The champion is {champion}; the curves are in {curves}"
        )

    def _write(self) -> None:
        rows = self._generations
        save_policy(self._folder / CHAMPION_FILE, self._founder.with_genome(rows[-1].champion))
        fitness = (
            Curve("best", [row.best for row in rows]),
            Curve("mean", [row.mean for row in rows]),
            Curve("champion_on_fresh_seeds", *zip(*(attrs.astuple(row.fresh) for row in rows))),
        )
        panels = {"fitness": fitness, "cost": (Curve("matches", [row.matches for row in rows]),)}
        axis = Curve("generation", [row.number for row in rows])
        write_curves(self._folder / CURVES, axis, panels, self._announce_once)
