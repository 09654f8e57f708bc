"""Test my table: the hands that it asks for, and how the counter did on each."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import cycle

from spoof_vision.reading import UNLIT, Reading, Sighting
from spoof_vision.set_up.view import PadCheck

HOLD_S = 2.0  # from the OK until the count is taken
_HANDS_IN_ALL, _MOST_AT_A_PAD = 24, 12  # at five seconds each, two minutes


class Showing(StrEnum):
    """How a hand is shown."""

    ON_THE_PAD = auto()  # one coin to a square
    PALM = auto()
    FIST = auto()  # which must never be taken for a hand


class Outcome(StrEnum):
    """What the table would have done in a game."""

    RIGHT = auto()
    ASKED = auto()
    WRONG = auto()


_HANDS = (  # an odd number of them, so that each pad gets a different few
    (Showing.ON_THE_PAD, 2),
    (Showing.PALM, 0),
    (Showing.FIST, 0),
    (Showing.ON_THE_PAD, 1),
    (Showing.ON_THE_PAD, 3),
    (Showing.ON_THE_PAD, 1),
    (Showing.PALM, 0),
    (Showing.ON_THE_PAD, 2),
    (Showing.ON_THE_PAD, 3),
)


@dataclass(frozen=True)
class Wanted:
    """One hand to show."""

    pad: int
    pose: Showing
    coins: int


def hands_to_show(checks: Sequence[PadCheck]) -> list[Wanted]:
    """At each pad that was found, in one walk round the table."""
    pads, hands = [check.seat for check in checks if check.outline], cycle(_HANDS)
    each = min(_MOST_AT_A_PAD, _HANDS_IN_ALL // max(1, len(pads)))
    return [Wanted(pad, *next(hands)) for pad in pads for _ in range(each)]


@dataclass(frozen=True)
class Shown:
    """A hand that was shown. It has no sighting if the camera never had a steady look at it."""

    wanted: Wanted
    sighting: Sighting | None

    @property
    def reading(self) -> Reading | None:
        return self.sighting.reading if self.sighting else None

    @property
    def outcome(self) -> Outcome:
        reading = self.reading
        fist = self.wanted.pose is Showing.FIST
        if reading and reading.shows_a_hand and reading.complete():
            right = not fist and reading.answer[1] == self.wanted.coins
            return Outcome.RIGHT if right else Outcome.WRONG
        closed = reading and not reading.shows_a_hand and reading.hindrance not in UNLIT
        return Outcome.RIGHT if fist and closed else Outcome.ASKED


@dataclass(frozen=True)
class SelfTest:
    """One whole test, or as much of it as was done."""

    pads: tuple[PadCheck, ...]
    shown: tuple[Shown, ...]

    @property
    def outcomes(self) -> Counter[Outcome]:
        return Counter(hand.outcome for hand in self.shown)
