"""What a player is told to do, by what they play with. Every instruction is built from these."""

from dataclasses import dataclass, replace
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
BUTTONS = replace(
    KEYPAD,
    pick="Up or Down, then OK",
    fix="hold Down",
    no="hold Down",
    then=": Up for each, or Down for none, then OK",
    close=". Hold Down to close",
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
    kinds -= {BUTTONS} if KEYPAD in kinds else set()  # whose words do for both
    pieces = (vars(kind).values() for kind in (KEYPAD, BUTTONS, PHONE, LAPTOP) if kind in kinds)
    ways = (dict.fromkeys(filter(None, each)) for each in zip(*pieces, strict=True))
    return Controls(*map(" or ".join, ways))
