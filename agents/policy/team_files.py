"""Team files: TOML that says how a team differs from the one that it extends."""

import tomllib
from pathlib import Path
from typing import Any

from touchline.agents.policy.documents import blaming, items, number, points, read_text, table, text
from touchline.agents.policy.formation_files import check_version, load_formation
from touchline.agents.policy.genes import (
    EVALUATED_ROLES,
    GENES,
    LEEWAYS,
    ROLE_GENES,
    SHIFT_GENES,
    nudged,
)
from touchline.agents.policy.sheet import (
    JOBS,
    PHASES,
    TACTICS,
    Script,
    SheetError,
    TeamSheet,
    with_scripts,
)
from touchline.agents.scripting.sources import read_script
from touchline.runtime.errors import UserError

TEAMS_FOLDER = Path(__file__).parent / "teams"
DEFAULT_TEAM, HAND_SET_TEAM = "default", "hand-set"
SPARRING_TEAMS = ("deep", "long-ball", "pressing", "wings")
BUILT_IN_TEAMS = tuple(sorted(path.stem for path in TEAMS_FOLDER.glob("*.toml")))
KEYS = ("version", "extends", "roles", "kick_off", "formations", "tactics", "genes", "python")
ALL_ROLES = "all"
GENE_NAMES = tuple(dict.fromkeys(gene.key for gene in ROLE_GENES))
MAX_EXTENDS = 8


def load_team(team: str | Path) -> TeamSheet:
    """A built-in team by its name, or the team in a file."""
    path = _locate(str(team), TEAMS_FOLDER, Path())
    if not path.is_file():
        known = ", ".join(BUILT_IN_TEAMS)
        raise UserError(f"{team}: no such team file, and the built-in teams are {known}")
    return _load(path, MAX_EXTENDS)


def genes_text(team: TeamSheet) -> str:
    """The tables of a team file for all that evolves, with the nudges added to the tactics."""
    tactics = nudged(team.tactics, team.genes)
    tables = {"": "\n".join(["[tactics]", *(f"{name} = {tactics[name]!r}" for name in LEEWAYS)])}
    for gene, value in zip(ROLE_GENES, team.genes):
        tables.setdefault(gene.role, f"[genes.{gene.role}]")
        tables[gene.role] += f"\n{gene.key} = {value!r}"
    return "\n\n".join(tables.values())


def _locate(name: str, built_in: Path, folder: Path) -> Path:
    shipped = {path.stem: path for path in built_in.glob("*.toml")}
    return shipped.get(name.lower(), folder / name.replace("\\", "/"))


def _load(path: Path, depth_left: int) -> TeamSheet:
    with blaming(path):
        document = table("", tomllib.loads(read_text(path)), KEYS)
        if not document:
            raise ValueError("is empty")
        check_version(document)
        base = _base_of(path, document, depth_left)
        fields: dict[str, Any] = {"formations": {}, "tactics": {}}
        genes = {gene.name: 0.0 for gene in GENES}
        if base:
            fields = {"roles": base.roles, "kick_off": base.kick_off, "scripts": base.scripts}
            fields |= {"formations": dict(base.formations), "tactics": dict(base.tactics)}
            genes = {gene.name: value for gene, value in zip(GENES, base.genes)}
        if "roles" in document:
            roles = items("roles", document["roles"])
            fields["roles"] = tuple(text("roles", role).lower() for role in roles)
        if "kick_off" in document:
            fields["kick_off"] = points("kick_off", document["kick_off"])
        for phase, name in table("formations", document.get("formations", {}), PHASES).items():
            key = f"formations.{phase}"
            file = _locate(text(key, name), TEAMS_FOLDER / "formations", path.parent)
            if not file.is_file():
                raise SheetError(key, f"{name!r} is neither a file nor a built-in formation")
            fields["formations"][phase] = load_formation(file)
            # The base's shifts were bred for another formation.
            genes |= {gene.name: 0.0 for gene in SHIFT_GENES if gene.action == phase}
        for name, value in table("tactics", document.get("tactics", {}), TACTICS).items():
            fields["tactics"][name] = number(f"tactics.{name}", value)
        genes |= _read_genes(document.get("genes", {}))
        sheet = TeamSheet(**fields, genes=tuple(genes[gene.name] for gene in GENES))
        return with_scripts(sheet, _read_scripts(document.get("python", {}), path.parent))


def _base_of(path: Path, document: dict[str, Any], depth_left: int) -> TeamSheet | None:
    if path == TEAMS_FOLDER / f"{HAND_SET_TEAM}.toml":
        return None
    name = text("extends", document.get("extends", DEFAULT_TEAM))
    base = _locate(name, TEAMS_FOLDER, path.parent)
    if not base.is_file():
        raise SheetError("extends", f"{name!r} is neither a file nor a built-in team")
    if depth_left == 0:
        raise SheetError("extends", f"goes round in a circle, or deeper than {MAX_EXTENDS} files")
    return _load(base, depth_left - 1)


def _read_genes(value: object) -> dict[str, float]:
    groups = table("genes", value, (ALL_ROLES, *EVALUATED_ROLES))
    genes = {}
    for role in EVALUATED_ROLES:
        for group in (ALL_ROLES, role):
            for name, gene in table(f"genes.{group}", groups.get(group, {}), GENE_NAMES).items():
                genes[f"{role}.{name}"] = number(f"genes.{group}.{name}", gene)
    return genes


def _read_scripts(value: object, folder: Path) -> list[Script]:
    jobs = table("python", value, (*JOBS, "compile"))
    compiled = jobs.pop("compile", False)
    if not isinstance(compiled, bool):
        raise SheetError("python.compile", f"{compiled!r} must be true or false")
    return [
        read_script(job, text(f"python.{job}", place), folder, compiled=compiled)
        for job, place in jobs.items()
    ]
