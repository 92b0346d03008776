"""The error that a user can fix."""

# What msgpack, cattrs and the validators of attrs raise for data of the wrong shape.
SHAPE_ERRORS = (ValueError, TypeError, LookupError, AttributeError, OverflowError)


class UserError(Exception):
    """Bad usage or input. The command line prints the message, one line, and exits with 2."""


class UserCodeError(UserError):
    """A user's own function failed in a match. The message holds its traceback, to show whole."""
