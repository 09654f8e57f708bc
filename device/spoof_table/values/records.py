"""What the referee reports: the rules' own events, and those that only a table has."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import TypeAlias

from spoof_table.rules.evening import Evening
from spoof_table.rules.events import Event
from spoof_table.rules.moves import Move
from spoof_table.rules.round import Player, Refusal
from spoof_table.rules.starter import Toss
from spoof_table.values.self_test import SelfTest


class Doubt(StrEnum):
    """Why a hand could not be read."""

    UNSURE = auto()
    CLOSED = auto()
    BARE = auto()
    LEFT_OVER = auto()
    CHANGED = auto()  # coins came or went after the hand was shown
    NO_CAMERA = auto()
    MOVING = auto()
    # The camera's hindrances, by the same names.
    COVERED = auto()
    NEIGHBOUR = auto()
    DARK = auto()
    FLICKER = auto()
    GLARE = auto()


class Claim(StrEnum):
    """Where a number that needs another player's agreement came from."""

    KEYED = auto()
    LATE_COIN = auto()
    FEWER = auto()  # on the squares than the camera had surely seen


@dataclass(frozen=True)
class Refused:
    """A number that could not be taken."""

    player: Player
    why: Refusal
    number: int
    fixing: bool = False  # it was to take the place of a call


@dataclass(frozen=True)
class Asked:
    """The table needs this player to show their hand better, or key it."""

    player: Player
    why: Doubt


@dataclass(frozen=True)
class ShowNext:
    """It is this player's turn to open."""

    player: Player


@dataclass(frozen=True)
class FistMoved:
    """A fist has left its pad during the calls."""

    player: Player


@dataclass(frozen=True)
class Disputed:
    """A hand is claimed to be other than the table had it, and waits for another seat."""

    player: Player
    claimed: int
    counted: int | None  # None if the camera had no number
    seat: int  # that keyed or showed it
    why: Claim = Claim.KEYED


@dataclass(frozen=True)
class Uncleared:
    """Something is lying on this player's pad during the calls."""

    player: Player


@dataclass(frozen=True)
class Prompt:
    """The table asks a question that the commentary would not otherwise show."""

    question: str


@dataclass(frozen=True)
class Announcement:
    """Something that everybody should know, though it is no move."""

    news: str


@dataclass(frozen=True)
class Objection:
    """Why a key or a move did nothing."""

    reason: str


class StrayKey(Objection):
    """One that speaks of keys, and so is not for phones."""


@dataclass(frozen=True)
class Idle:
    """The table asks whether to carry on."""


@dataclass(frozen=True)
class Resumed:
    """The table has come back, to the evening that it had stored."""


@dataclass(frozen=True)
class Reseat:
    """The keypads are to forget their seats, and ask again."""


@dataclass(frozen=True)
class SetVolume:
    """Somebody has chosen a volume in the menu."""

    level: int


@dataclass(frozen=True)
class StartHotspot:
    """The table is to leave its network, and make its own."""


@dataclass(frozen=True)
class ShutDown:
    """The table is to switch itself off."""


@dataclass(frozen=True)
class KeepSelfTest:
    """Somebody has said that the result of Test my table may be saved."""

    test: SelfTest
    with_pictures: bool


_OfTheMachine: TypeAlias = SetVolume | StartHotspot | ShutDown | KeepSelfTest
_OfTheTable: TypeAlias = Objection | Prompt | Announcement | Idle | Resumed | Reseat | _OfTheMachine
_OfAHand: TypeAlias = Asked | Disputed | ShowNext | FistMoved | Uncleared
Remark: TypeAlias = Refused | _OfAHand | Toss | _OfTheTable
Happening: TypeAlias = Event | Remark


@dataclass(frozen=True)
class Record:
    """A move must be stored before its happenings are announced."""

    move: Move | None
    happenings: tuple[Happening, ...]
    evening: Evening  # as the move left it
