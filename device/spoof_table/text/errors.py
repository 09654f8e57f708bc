"""The one error that is the user's to mend."""

import sys

BAD_INPUT = 2


class BadInputError(Exception):
    """Ends the command with this one line and exit status 2."""


def complain(error: object) -> None:
    print("spoof:", *str(error).splitlines(), file=sys.stderr)
