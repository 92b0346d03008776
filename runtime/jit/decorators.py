"""The project's ways to compile a function, and the only place that sets Numba's options.

`@kernel` marks an inner function: compiled into its callers, interpreted when Python calls it.
`@inlined` marks a kernel that is copied into each caller: quicker to run, slower to compile.
`@entry` marks a function that Python calls: compiled once, cached on disk, run without the GIL.
"""

import inspect
from collections import defaultdict
from collections.abc import Callable
from typing import Any, cast, get_args, get_origin

import numba
from numba.core.caching import _CacheLocator
from numba.extending import register_jitable

from touchline.runtime.jit.records import Array, dtype_of
from touchline.runtime.jit.sources import cache_folder, source_digest

OPTIONS = {"no_cfunc_wrapper": True, "error_model": "numpy"}

_entries: dict[str, list[Any]] = defaultdict(list)


class SourceLocator(_CacheLocator):  # type: ignore[misc]
    """Tells Numba to cache a function under the digest of its sources."""

    def __init__(self, module: str) -> None:
        self._module = module

    @classmethod
    def from_function(cls, function: Callable[..., Any], _file: str) -> SourceLocator:
        return cls(function.__module__)

    def ensure_cache_path(self) -> None:
        cache_folder(self._module).mkdir(parents=True, exist_ok=True)

    def get_cache_path(self) -> str:
        return str(cache_folder(self._module))

    def get_source_stamp(self) -> str:
        return source_digest(self._module)

    def get_disambiguator(self) -> str:
        return "entry"


def kernel[F: Callable[..., Any]](function: F) -> F:
    """Let compiled code call `function`."""
    return cast(F, register_jitable(**OPTIONS)(function))


def inlined[F: Callable[..., Any]](function: F) -> F:
    """`kernel`, for the few functions whose calls show in a profile of the fast match."""
    return cast(F, register_jitable(forceinline=True, **OPTIONS)(function))


def entry[F: Callable[..., Any]](function: F) -> F:
    """Compile `function` for calls from Python.

    Its parameters may be scalars, `bytes`, `bytearray` and `Array`s; their annotations are the
    signature that `load_entries` compiles.
    """
    # The setting is global, and users' own Numba functions should keep their usual cache.
    usual = numba.config.CACHE_LOCATOR_CLASSES
    numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.{SourceLocator.__name__}"
    try:
        compiled = numba.njit(cache=True, nogil=True, **OPTIONS)(function)
    finally:
        numba.config.CACHE_LOCATOR_CLASSES = usual
    _entries[function.__module__].append(compiled)
    return cast(F, compiled)


def load_entries(module: str) -> None:
    """Load the entry points of an imported module from the cache, compiling those not there."""
    if numba.config.DISABLE_JIT:
        return
    for compiled in _entries.pop(module, []):
        parameters = inspect.signature(compiled.py_func, eval_str=True).parameters.values()
        compiled.compile(tuple(_numba_type(parameter.annotation) for parameter in parameters))
        # From here a wrongly typed argument is an error, not a compilation in mid-match.
        compiled.disable_compile()


def _numba_type(annotation: Any) -> Any:  # noqa: ANN401
    if annotation in (bytes, bytearray):
        return numba.typeof(annotation(1))
    if get_origin(annotation) is Array:
        return numba.types.Array(numba.from_dtype(dtype_of(get_args(annotation)[0])), 1, "C")
    return numba.from_dtype(dtype_of(annotation))
