"""What a player is told to do, by what they play with. Every instruction is built from these."""

from dataclasses import dataclass
from functools import cache


@dataclass(frozen=True)
class Controls:
    """Each is a piece of a sentence."""

    go: str
    pick: str
    fix: str
    menu: str
    give: str  # a number
    yes: str
    no: str
    then: str = ""  # after a number has been given
    close: str = ""  # a menu


KEYPAD = Controls(
    "press OK",
    "pick a number, then OK",
    "press Back",
    "hold OK",
    give="key",
    yes="hold OK",
    no="Back",
    then=", then OK",
    close=". Back, or hold Down, to close",
)
PHONE = Controls("tap your phone", "tap a number", "tap Fix a mistake", "tap Menu", *["tap"] * 3)
LAPTOP = Controls(
    "press Enter",
    "click a number",
    "press Backspace",
    "press M",
    "click",
    "click",
    "click",
    close=". Esc closes it",
)


@cache
def any_of(kinds: frozenset[Controls]) -> Controls:
    """For a sentence that speaks to several players, who need not all play alike."""
    pieces = (vars(kind).values() for kind in (KEYPAD, PHONE, LAPTOP) if kind in kinds)
    return Controls(*(" or ".join(filter(None, ways)) for ways in zip(*pieces, strict=True)))
