"""Compiling a function around functions that it was handed, which may be a user's."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Any, cast

import numba

from touchline.runtime.jit.decorators import OPTIONS, entry, kernel


def is_the_projects(function: Callable[..., Any]) -> bool:
    return function.__module__.startswith("touchline.")


def compile_with[F: Callable[..., Any]](closure: F, callees: Sequence[Callable[..., Any]]) -> F:
    """`closure`, compiled at its first call.

    If all `callees` are the project's, it is cached under the closure's package, which must import
    them. Nothing watches a user's source, so around his functions it is compiled in every run.
    """
    foreign = [callee for callee in callees if not is_the_projects(callee)]
    if foreign:
        for callee in foreign:
            kernel(callee)
        return cast(F, numba.njit(nogil=True, **OPTIONS)(closure))
    names = " ".join(f"{callee.__module__}.{callee.__qualname__}" for callee in callees)
    closure.__module__ = closure.__module__.rpartition(".")[0]
    closure.__qualname__ = f"{closure.__name__}_{hashlib.sha256(names.encode()).hexdigest()[:12]}"
    return entry(closure)
