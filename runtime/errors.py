"""The error that a user can fix."""

import contextlib
from collections.abc import Iterator

# What msgpack, cattrs and the validators of attrs raise for data of the wrong shape.
SHAPE_ERRORS = (ValueError, TypeError, LookupError, AttributeError, OverflowError)


class UserError(Exception):
    """Bad usage or input. The command line prints the message, one line, and exits with 2."""


class UserCodeError(UserError):
    """A user's own function failed in a match. The message holds its traceback, to show whole."""


@contextlib.contextmanager
def plain_refusals() -> Iterator[None]:
    """Take a `UserError` out of the exception groups in which nurseries wrap it."""
    try:
        yield
    except BaseExceptionGroup as group:
        first: BaseException = group
        while isinstance(first, BaseExceptionGroup):
            first = first.exceptions[0]
        if isinstance(first, UserError):
            raise first from None
        raise
