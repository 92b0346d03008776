"""`touchline store`: making a store, looking into it, exporting from it and rolling it back."""

import json
import os
from pathlib import Path
from typing import Annotated

import typer

from touchline.cli.options import TEAM_HELP, Json, PolicyName, Seed, announce, seed_or_drawn
from touchline.runtime.errors import UserError

store = typer.Typer(rich_markup_mode=None, help="What a team has learned, across matches.")

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The store.")]
Revision = Annotated[
    int | None, typer.Option(min=0, metavar="N", help="As it was then. Default: the latest.")
]
Opponent = Annotated[
    str | None, typer.Option(metavar="N", help="His champion. Default: the latest champion.")
]
Blank = Annotated[
    bool, typer.Option("--blank", help="The hand-set team, with a random evaluator and no table.")
]


@store.command()
def new(folder: Folder, policy: PolicyName = None, blank: Blank = False, seed: Seed = None) -> None:
    """Start a store. A first match with --store does that too."""
    import attrs
    import numpy as np

    from touchline.agents.policy.genes import EVALUATOR_GENES
    from touchline.agents.policy.policy import empty_table
    from touchline.agents.policy.team_files import DEFAULT_TEAM, HAND_SET_TEAM
    from touchline.learning.evolution.search import Space
    from touchline.learning.store.knowledge import Knowledge
    from touchline.learning.store.policies import load_policy
    from touchline.learning.store.store import create_store

    start = load_policy(policy or (HAND_SET_TEAM if blank else DEFAULT_TEAM))
    if blank:
        genome = Space(EVALUATOR_GENES).random(np.random.default_rng(seed := seed_or_drawn(seed)))
        start = attrs.evolve(start.with_genome(genome), duel_q=empty_table())
    create_store(folder, Knowledge(start))
    if blank:
        announce(f"Seed {seed}")
    print(f"Started a store in {folder}")


@store.command()
def show(folder: Folder, revision: Revision = None, as_json: Json = False) -> None:
    """Show its champions with their lineage, and its history."""
    from touchline.cli.store_report import facts_of, lines_of
    from touchline.learning.store.store import read_revision

    knowledge = read_revision(folder, revision)
    print(json.dumps(facts_of(knowledge)) if as_json else "\n".join(lines_of(knowledge)))


@store.command()
def export(
    folder: Folder,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new policy file.")],
    opponent: Opponent = None,
    revision: Revision = None,
) -> None:
    """Write a champion and the table as one policy file, which is a TEAM."""
    from touchline.learning.store.policies import opponent_label, save_policy
    from touchline.learning.store.store import read_revision

    knowledge = read_revision(folder, revision)
    policy = knowledge.policy
    if opponent is not None:
        if (label := opponent_label(opponent)) not in knowledge.lines:
            met = ", ".join(map(repr, knowledge.lines)) or "nobody"
            raise UserError(f"{folder} has never met {opponent!r}; it has met {met}")
        policy = knowledge.policy_against(label)
    if os.path.lexists(file):
        raise UserError(f"{file} exists already")
    if file.suffix.lower() == ".toml":
        raise UserError(
            f"{file}: a policy file is not TOML; `store genes` prints the genes as that"
        )
    save_policy(file, policy)
    print(f"Wrote {file}")


@store.command()
def genes(team: Annotated[str, typer.Argument(metavar="TEAM", help=TEAM_HELP)]) -> None:
    """Print any team's genes and evolving tactics as the tables of a team file."""
    from touchline.agents.policy.team_files import genes_text
    from touchline.learning.store.policies import load_policy

    print(genes_text(load_policy(team).team))


@store.command()
def rollback(
    folder: Folder,
    revision: Annotated[int, typer.Argument(min=0, metavar="REVISION", help="As `show` lists.")],
) -> None:
    """Go back to an earlier revision. The history stays, so this can be undone."""
    from touchline.learning.store.store import roll_back

    latest = roll_back(folder, revision).revision
    print(f"{folder} is as it was at revision {revision}; rolling back to {latest - 1} undoes that")
