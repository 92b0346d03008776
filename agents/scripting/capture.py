"""From a function in memory, as in a notebook, to source text that any process can run."""

import ast
import inspect
import symtable
import sys
import textwrap
from collections.abc import Callable, Iterator
from typing import Any

from touchline.agents.policy.sheet import Script
from touchline.agents.scripting.sources import trust
from touchline.runtime.errors import UserError

HEAD = "from __future__ import annotations\n"
ADVICE = 'put the function in a file, and name it as "FILE.py:FUNCTION"'


def capture(job: str, function: Callable[..., Any], *, compiled: bool) -> Script:
    """Takes along what the function names: modules, constants and its neighbouring functions."""
    parts: dict[str, str] = {}
    _gather(function, parts)
    source = "\n".join([HEAD, *parts.values()])
    script = Script(job, f"[{function.__name__}]", function.__name__, source, compiled)
    trust(script)
    return script


def _gather(function: Callable[..., Any], parts: dict[str, str]) -> None:
    if not inspect.isfunction(function) or not function.__name__.isidentifier():
        raise UserError(f"{function!r} must be a function made with def")
    try:
        source = textwrap.dedent(inspect.getsource(function))
    except OSError as error:
        raise UserError(f"the text of {function.__name__} is not known; {ADVICE}") from error
    parts[function.__name__] = ""  # it may be recursive
    known = function.__globals__ | dict(inspect.getclosurevars(function).nonlocals)
    for name in _outer_names(symtable.symtable(HEAD + source, function.__name__, "exec")):
        if name in parts or name not in known:
            continue
        value = known[name]
        if inspect.isfunction(value) and value.__module__ == function.__module__:
            if value.__name__ not in parts:
                _gather(value, parts)
            parts.setdefault(name, f"{name} = {value.__name__}")
        else:
            parts[name] = _definition(name, value, function)
    del parts[function.__name__]  # it goes after what its defaults need
    parts[function.__name__] = source


def _outer_names(table: symtable.SymbolTable) -> Iterator[str]:
    yield from (each.get_name() for each in table.get_symbols() if each.is_global())
    for child in table.get_children():
        yield from _outer_names(child)


def _definition(name: str, value: object, user: Callable[..., Any]) -> str:
    if inspect.ismodule(value):
        return f"import {value.__name__} as {name}"
    home, own_name = getattr(value, "__module__", ""), getattr(value, "__name__", "")
    if home != user.__module__ and getattr(sys.modules.get(home), own_name, None) is value:
        return f"from {home} import {own_name} as {name}"
    try:
        ast.literal_eval(repr(value))
    except (ValueError, SyntaxError) as error:
        problem = f"{user.__name__} uses {name}, a {type(value).__name__} that cannot be copied"
        raise UserError(f"{problem}; {ADVICE}") from error
    return f"{name} = {value!r}"
