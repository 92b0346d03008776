"""The error that a user can fix."""


class UserError(Exception):
    """Bad usage or input. The command line prints the message, one line, and exits with 2."""
