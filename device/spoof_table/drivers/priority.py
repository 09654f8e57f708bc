"""How much of the computer a process may take."""

import sys

import psutil


def take_lowest_priority() -> None:
    """For a process that must never hold up the game."""
    if sys.platform == "win32":
        psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS)
    else:
        psutil.Process().nice(19)
