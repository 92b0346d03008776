"""`touchline train judgement`."""

import json
from typing import Annotated

import typer

from touchline.cli.evolve import Against
from touchline.cli.options import TEAM_HELP, Json, Out, Seed, announce, seed_or_drawn
from touchline.cli.series import Jobs

MIN_GAMES, MAX_GAMES = 5, 4000  # a match's notes take about 150 kB
EXPLORATION = 0.6  # the share of random stances
PROGRESS_PERIOD = 20  # matches
TEAM_FILE = "team.policy"
# How far the team that comes out heeds the models, until evolution has found out better.
HEEDING = {"learned_passes": 0.25, "learned_places": 4.0, "learned_stances": 1.0}

Team = Annotated[str, typer.Option(metavar="TEAM", help=f"Who learns. {TEAM_HELP}")]
Games = Annotated[int, typer.Option(min=MIN_GAMES, max=MAX_GAMES, metavar="N", help="In all.")]


def judgement(
    team: Team = "hand-set",
    against: Against = None,
    games: Games = 400,
    jobs: Jobs = None,
    seed: Seed = None,
    out: Out = None,
    as_json: Json = False,
) -> None:
    """Learn from fast matches which passes arrive, which places lead to goals, and how to duel."""
    from concurrent.futures import ThreadPoolExecutor

    import attrs

    from touchline.agents.policy.policy import playbook_of
    from touchline.agents.policy.team_files import SPARRING_TEAMS
    from touchline.cli.running import run_folder
    from touchline.cli.series_progress import Pace
    from touchline.learning.judgement import fitting, notes
    from touchline.learning.store.drill_policies import save_drill_policy
    from touchline.learning.store.policies import load_policy, save_policy
    from touchline.matches.fixtures import FAST_MODULE
    from touchline.matches.pools.local import usable_cores
    from touchline.runtime.jit.warmup import warm_up

    policy, seed, pace = load_policy(team), seed_or_drawn(seed), Pace(0, games)
    ours = playbook_of(policy)
    theirs = [playbook_of(load_policy(name)) for name in against or SPARRING_TEAMS]
    for book in (ours, *theirs):
        book[0].exploration = EXPLORATION
    pairings = [(ours, theirs[game % len(theirs)]) for game in range(games)]
    with run_folder("judgement", out) as folder:
        warm_up([FAST_MODULE, notes.__name__], announce)
        announce(f"Seed {seed}, in {folder}")
        matches = []
        with ThreadPoolExecutor(jobs or usable_cores()) as threads:
            for match in threads.map(fitting.observe_match, pairings, range(seed, seed + games)):
                matches.append(match)
                pace.done += 1
                if pace.done % PROGRESS_PERIOD == 0:
                    announce(str(pace))
        fits = fitting.fit_passes(matches, len(theirs)), fitting.fit_places(matches, len(theirs))
        learned = [*(fit.policy for fit in fits), fitting.fit_stances(matches)]
        for each in learned:
            save_drill_policy(folder / f"{each.drill}.policy", each)
        heeded = {name: policy.team.tactics[name] or value for name, value in HEEDING.items()}
        sheet = attrs.evolve(policy.team, tactics=policy.team.tactics | heeded)
        save_policy(folder / TEAM_FILE, attrs.evolve(policy, team=sheet).having_learned(*learned))

    figures = {
        fit.policy.drill: {"cases": fit.cases, "loss_before": fit.loss_before, "loss": fit.loss}
        for fit in fits
    }
    steps = sum(len(match.steps) for match in matches)
    if as_json:
        facts = {"seed": seed, "games": games, "team": str(folder / TEAM_FILE), "duel_steps": steps}
        print(json.dumps(facts | figures))
        return
    for fit in fits:
        loss = f"log loss in held-out matches {fit.loss:.3f}, from {fit.loss_before:.3f}"
        print(f"{fit.policy.drill}: {fit.cases} cases; {loss}")
    print(f"stances: {steps} steps\nThe team is {folder / TEAM_FILE}")
