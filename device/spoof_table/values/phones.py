"""What a phone is shown, and what it can say."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import TypeAlias

from spoof_table.values.view import View

Phone: TypeAlias = str  # a digest of the secret that one phone's browser keeps
NO_SEAT = -2  # stands for the seat of a phone that has none


class Place(StrEnum):
    """A part of a phone's screen. Each kind of button has its own, and takes over no other's."""

    HEAD = auto()  # beside the player's name
    AGREE = auto()  # Yes and No
    LIST = auto()  # a menu, or any other choice
    CALL = auto()
    GO = auto()  # such as Play again
    HAND = auto()
    MINOR = auto()


class Role(StrEnum):
    """What kind of button it is, which settles how it looks and where in its place it lies."""

    NUMBER = auto()  # one of a grid
    TAKEN = auto()  # a number that cannot be tapped, and keeps its place in the grid
    OPTION = auto()  # one of a list
    RULE = auto()  # one of the lobby's, which says what is in force
    WORDS = auto()  # sends what is typed beside it
    OK = auto()
    CLOSE = auto()
    YES = auto()
    NO = auto()
    TAKE_BACK = auto()
    FIX = auto()
    MENU = auto()


@dataclass(frozen=True)
class PhoneButton:
    """Its ticket is good for one tap, and only while the question that it answers is open."""

    ticket: str
    label: str
    role: Role


@dataclass(frozen=True)
class PhonePart:
    """One thing that a phone is told or asked."""

    place: Place
    title: str
    lines: tuple[str, ...]
    buttons: tuple[PhoneButton, ...]
    due: bool  # the table is waiting for it
    seconds_left: int | None


@dataclass(frozen=True)
class OpenSeat:
    """A seat that a phone may ask for."""

    number: int
    label: str
    player: str = ""  # whose it is, for somebody who is already at the table


@dataclass(frozen=True)
class PhoneView:
    """One phone's own part of its screen."""

    parts: tuple[PhonePart, ...] = ()
    sealed: int | None = None  # its own hand, which no other phone is sent
    seat: int | None = None
    name: str = ""
    open_seats: tuple[OpenSeat, ...] = ()
    answered: int = 0  # how many of its requests have been dealt with
    refusal: str = ""  # of the last of them


@dataclass(frozen=True)
class Join:
    """A phone asks for a seat."""

    seat: int
    name: str = ""


@dataclass(frozen=True)
class Tap:
    """A phone's button is tapped."""

    ticket: str
    words: str = ""


PhoneRequest: TypeAlias = Join | Tap


@dataclass(frozen=True)
class InTouch:
    """All the phones that are connected now."""

    phones: frozenset[Phone]


PhoneNews: TypeAlias = InTouch | tuple[Phone, PhoneRequest]


@dataclass(frozen=True)
class Broadcast:
    """What the table pushes to the page: its public view, and that of each phone in touch."""

    view: View
    phones: Mapping[Phone, PhoneView]
