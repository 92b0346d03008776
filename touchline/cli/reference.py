"""Prints docs/commands.md from the commands themselves. `make docs` runs it."""

import inspect
import re
from collections.abc import Iterator
from typing import Any

import typer

from touchline.cli.app import app

HEAD = """# Commands

<!-- `make docs` writes this page from the commands' own help. -->

`python -m touchline` is the same program. A TEAM is a built-in name, a team TOML file, a policy
file or a store. Progress goes to stderr; with `--json`, stdout is one object.

| Exit code | Meaning |
|---|---|
| 0 | Done |
| 1 | A server went away, a recording broke off, or a replay differed |
| 2 | Bad usage or input, or a file that cannot be written; one line names the cause |
| 3 | An actor or a function of yours crashed |
| 130, 143 | Ctrl-C, SIGTERM (130 in series, seasons and training). The work so far is saved |
"""


def reference() -> str:
    return "\n".join([HEAD, *_pages(typer.main.get_command(app), "touchline")])


def _pages(command: Any, path: str) -> Iterator[str]:  # noqa: ANN401
    if commands := getattr(command, "commands", None):
        for name, child in commands.items():
            yield from _pages(child, f"{path} {name}")
        return
    context = typer.Context(command, info_name=path)
    usage = " ".join([path, *command.collect_usage_pieces(context)])
    usage = re.sub("[{}]", "", usage)
    records = filter(None, (parameter.get_help_record(context) for parameter in command.params))
    rows = (f"| `{_cell(name)}` | {_cell(meaning)} |\n" for name, meaning in records)
    table = "| Argument | Meaning |\n|---|---|\n" + "".join(rows)
    yield f"## {path}\n\n    {usage}\n\n{inspect.cleandoc(command.help)}\n\n{table}"


def _cell(text: str) -> str:
    text = re.sub(r" <(str|path|list\[str\])>", "", text).replace("<int range>", "N")
    text = re.sub(r"<list\[(.*)\]>", r"<\1>", text).replace("REVISION N", "REVISION")
    return " ".join(text.split()).replace("|", "\\|").replace("<=", " ≤ ")


if __name__ == "__main__":
    print(reference(), end="")
