"""What a team's Python functions import, which an exported team must carry."""

import ast
import sys
from collections.abc import Iterator, Sequence
from importlib import metadata
from pathlib import Path

import attrs

from touchline.agents.policy.sheet import Script
from touchline.runtime.errors import UserError


@attrs.frozen
class Imports:
    own: set[Path] = attrs.field(factory=set)  # modules and packages beside the user's file
    distributions: set[str] = attrs.field(factory=set)


def imports_of(scripts: Sequence[Script]) -> Imports:
    """Read from the text, since an import inside a function may first run in mid-match."""
    found, installed = Imports(), metadata.packages_distributions()
    waiting = [(ast.parse(script.source), Path(script.file).parent) for script in scripts]
    while waiting:
        tree, folder = waiting.pop()
        for name in set(_imported_names(tree)) - {"touchline", *sys.stdlib_module_names}:
            if name in installed:  # they come first on the search path
                found.distributions.update(installed[name])
                continue
            for own in {*folder.glob(f"{name}/"), *folder.glob(f"{name}.py")} - found.own:
                found.own.add(own)
                files = own.rglob("*.py") if own.is_dir() else [own]
                waiting += [(_parsed(file), folder) for file in files]
    return found


def _parsed(file: Path) -> ast.Module:
    try:
        return ast.parse(file.read_bytes(), file)
    except SyntaxError as error:
        raise UserError(f"a module that your functions import is broken: {error}") from error


def _imported_names(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]
