"""The moments that take the whole screen, in place of the ring of seats."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias


class Fate(Enum):
    """What has become of a call, as the total climbs."""

    OPEN = auto()
    PASSED = auto()  # the total has gone beyond it, or has stopped well short
    ONE_OFF = auto()
    RIGHT = auto()


@dataclass(frozen=True)
class ShownCall:
    """One player's call, during a reveal."""

    seat: int
    call: int
    fate: Fate = Fate.OPEN
    note: str = ""


@dataclass(frozen=True)
class RevealMoment:
    """From the last call until a moment after the total. The hands are on the view's seats."""

    headline: str
    detail: str
    seats: tuple[int, ...]  # in calling order
    added: int  # how many of those hands are in the total
    total: int
    calls: tuple[ShownCall, ...]  # the lowest first
    caption: str = ""  # of the total
    settled: bool = False
    safe: int | None = None  # the seat that has gone out


@dataclass(frozen=True)
class Duel:
    """The last two, while they call."""

    headline: str
    detail: str
    seats: tuple[int, int]
    title: str
    wins: tuple[int, int] | None  # in their earlier duels
    record: str
    footnote: str  # the last round's hands, or who is safe


@dataclass(frozen=True)
class Loser:
    """Who pays, what, and for whom."""

    headline: str
    detail: str
    seats: tuple[int, ...]
    who: str
    owes: str
    for_whom: str
    others: tuple[int, ...]  # their seats
    fact: str
    footnote: str  # the last round's hands
    champion: bool = False  # who takes the loser's place on the screen, at the end of a final


@dataclass(frozen=True)
class Award:
    """One of the night's superlatives."""

    title: str
    who: str
    figure: str
    caption: str


@dataclass(frozen=True)
class Recap:
    """How the night went."""

    title: str
    summary: str
    awards: tuple[Award, ...]


@dataclass(frozen=True)
class Lull:
    """The recap, while the table waits for another game."""

    headline: str
    detail: str
    recap: Recap


Moment: TypeAlias = RevealMoment | Duel | Loser | Lull
