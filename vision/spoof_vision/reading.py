"""What the counter says about a pad. Plain values, which need neither OpenCV nor NumPy."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spoof_vision.arrays import Picture, Point

MOST_THAT_COUNT = 3  # past this many coins, the exact number need not be certain
SHARED_PAD = 13  # in place of a seat's number, for the one pad that everybody takes turns on
REST_S = 1.5  # of stillness, after which nobody is still laying coins


class State(StrEnum):
    COINS = auto()
    PALM = auto()
    FIST = auto()
    BARE = auto()
    MOVING = auto()  # only ever said of a live pad, which is read again once it is still


class Hindrance(StrEnum):
    """Why a pad is not in full view."""

    COVERED = auto()  # by a glass, an arm or a hand that shows nothing
    NEIGHBOUR = auto()  # by an open hand that comes from somebody else's side
    DARK = auto()
    FLICKER = auto()
    GLARE = auto()


UNLIT = (Hindrance.DARK, Hindrance.FLICKER)  # under which a picture shows nothing


@dataclass(frozen=True)
class Coin:
    x: float
    y: float
    radius: float

    @property
    def at(self) -> Point:
        return self.x, self.y

    def gap(self, other: Coin) -> float:
        """Between their centres, as a share of the distance at which they touch."""
        return math.dist(self.at, other.at) / (self.radius + other.radius)


@dataclass(frozen=True)
class Reading:
    """What shows on one pad. Unless it is complete, its count is only a guess."""

    state: State
    coins: int = 0
    sure: bool = True  # of what shows, though a coin may lie hidden under another
    rings: tuple[Coin, ...] = ()  # where the coins are, in the pixels of the picture read
    palm: Point | None = None  # likewise the middle of the hand, if there is one
    flaw: Flaw | None = None  # of the pad itself; the reading is then never sure
    squared: bool = False  # each coin is alone in a square, and the rest of the pad is clear
    hindrance: Hindrance | None = None

    def complete(self, most: int = MOST_THAT_COUNT) -> bool:
        """Whether no coin can be missing from a hand that holds `most` at the most."""
        return self.sure and (self.squared or self.state is State.PALM or self.coins >= most)

    @property
    def shows_a_hand(self) -> bool:
        """Whether there is a number to be had. A fist or a bare pad is never zero."""
        return self.state in (State.COINS, State.PALM)

    @property
    def answer(self) -> tuple[State, int]:
        """Two readings with the same answer agree."""
        return self.state, min(self.coins, MOST_THAT_COUNT)


MOVING = Reading(State.MOVING, sure=False)


def unseen(why: Hindrance) -> Reading:
    """Of a pad on which nothing can be made out."""
    return Reading(State.BARE, sure=False, hindrance=why)


@dataclass(frozen=True)
class Sighting:
    """A reading of one seat's pad, which holds until the next. Only a steady one may be counted."""

    seat: int
    reading: Reading
    steady: bool = True
    still: Picture | None = field(default=None, compare=False, repr=False)
    rested: bool = True  # the camera has watched this lie unmoved for `REST_S`


class Flaw(StrEnum):
    """A reason never to be sure of a pad, however clear its coins look."""

    TWO_COPIES = auto()
    TOO_SMALL = auto()
    TOO_LARGE = auto()
    NO_MARKERS = auto()
    OUT_OF_VIEW = auto()

    @property
    def problem(self) -> tuple[str, str]:
        """What is wrong, and what to do."""
        return _PROBLEMS[self]


_PROBLEMS = {
    Flaw.TWO_COPIES: ("Two pads have this number", "give each seat its own"),
    Flaw.TOO_SMALL: ("Printed too small", "print it again at 100%"),
    Flaw.TOO_LARGE: ("Printed too large", "print it again at 100%"),
    Flaw.NO_MARKERS: ("Markers trimmed or covered", "keep their white margins whole"),
    Flaw.OUT_OF_VIEW: ("Partly out of view", "move it in, or aim the camera"),
}
