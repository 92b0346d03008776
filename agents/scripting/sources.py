"""A user's source text: reading it, deciding whether it may run, and running it.

Policy files, stores and recordings carry the text, and people pass those around. So text runs only
if this user has named it before, in a team file or through the API.
"""

import contextlib
import hashlib
import linecache
import os
import sys
import traceback
import types
from pathlib import Path

from touchline.agents.policy.documents import blaming, read_text
from touchline.agents.policy.sheet import Script, SheetError
from touchline.runtime.errors import UserCodeError, UserError
from touchline.runtime.jit.sources import cache_root

TRUST_VARIABLE = "TOUCHLINE_TRUST_CODE"
MODULE_NAME = "touchline_script"

_trusted: set[str] = set()


def read_script(job: str, place: str, folder: Path, *, compiled: bool) -> Script:
    """`place` is `FILE:FUNCTION`, with the file relative to `folder`."""
    name, _, function = (part.strip() for part in place.rpartition(":"))
    if not name or not function.isidentifier():
        raise SheetError(f"python.{job}", f'{place!r} must look like "striker.py:striker"')
    path = folder / name.replace("\\", "/")
    with blaming(path):
        script = Script(job, str(path.resolve()), function, read_text(path), compiled)
    trust(script)
    return script


def trust(script: Script) -> None:
    """Let `script` run from now on, also in this user's other processes."""
    mark = _mark_of(script)
    if mark.name not in _trusted:
        _trusted.add(mark.name)
        with contextlib.suppress(OSError):
            mark.parent.mkdir(parents=True, exist_ok=True)
            mark.touch()


def run_source(script: Script) -> types.ModuleType:
    """A fresh module, so that its variables are one player's own, for one match."""
    mark = _mark_of(script)
    if not (mark.name in _trusted or os.environ.get(TRUST_VARIABLE) == "1" or mark.exists()):
        raise UserError(
            f"this team holds Python code ({script.file!r}) that you have not run here before; "
            f"set {TRUST_VARIABLE}=1 if you trust its author"
        )
    # Tracebacks should show the text that ran, whatever the file holds by now.
    lines = script.source.splitlines(keepends=True)
    linecache.cache[script.file] = len(script.source), None, lines, script.file
    if (file := Path(script.file)).is_absolute() and str(file.parent) not in sys.path:
        sys.path.append(str(file.parent))
    module = sys.modules[MODULE_NAME] = types.ModuleType(MODULE_NAME)
    module.__file__ = script.file
    try:
        exec(compile(script.source, script.file, "exec"), vars(module))
    except Exception as error:
        raise UserCodeError(f"{script.file} failed to load\n{own_traceback(error)}") from None
    if not callable(getattr(module, script.function, None)):
        raise UserError(f"{script.file} has no function {script.function}")
    return module


def own_traceback(error: BaseException) -> str:
    """Without the frames of this package that led to the user's."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__package__") == __package__:
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()


def _mark_of(script: Script) -> Path:
    digest = hashlib.sha256(repr((script.file, script.function, script.source)).encode())
    return cache_root() / "trusted" / digest.hexdigest()
