"""Test my table: the hands that it asks for, and how the counter did on each."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import cycle

from spoof_vision.reading import Sighting
from spoof_vision.setup_view import PadCheck

HOLD_S = 2.0  # from the OK until the count is taken
_HANDS_IN_ALL, _MOST_AT_A_PAD = 24, 12  # at five seconds each, two minutes


class Pose(StrEnum):
    """How a hand is shown."""

    SPREAD = auto()  # on a flat palm
    FROM_A_FIST = auto()  # however the coins happen to lie
    ON_THE_PAD = auto()
    FIST = auto()


class Outcome(StrEnum):
    """What the table would have done in a game."""

    RIGHT = auto()
    ASKED = auto()
    WRONG = auto()


_HANDS = (
    (Pose.SPREAD, 2),
    (Pose.FROM_A_FIST, 3),
    (Pose.FIST, 0),
    (Pose.FROM_A_FIST, 1),
    (Pose.ON_THE_PAD, 3),
    (Pose.SPREAD, 0),
    (Pose.FROM_A_FIST, 2),
    (Pose.SPREAD, 3),
    (Pose.ON_THE_PAD, 1),
    (Pose.FROM_A_FIST, 3),
    (Pose.SPREAD, 1),
)


@dataclass(frozen=True)
class Wanted:
    """One hand to show."""

    pad: int
    pose: Pose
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
    def outcome(self) -> Outcome:
        reading = self.sighting.reading if self.sighting else None
        fist = self.wanted.pose is Pose.FIST
        if reading and reading.shows_a_hand and reading.sure:
            right = not fist and reading.answer[1] == self.wanted.coins
            return Outcome.RIGHT if right else Outcome.WRONG
        return Outcome.RIGHT if fist and reading and not reading.shows_a_hand else Outcome.ASKED


@dataclass(frozen=True)
class SelfTest:
    """One whole test, or as much of it as was done."""

    pads: tuple[PadCheck, ...]
    shown: tuple[Shown, ...]

    @property
    def outcomes(self) -> Counter[Outcome]:
        return Counter(hand.outcome for hand in self.shown)
