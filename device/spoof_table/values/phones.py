"""What a phone is shown, and what it can say."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import TypeAlias

from spoof_table.values.view import View

Phone: TypeAlias = str  # a digest of the secret that one phone's browser keeps


class ButtonStyle(StrEnum):
    """How a button is drawn."""

    NUMBER = auto()  # one of a grid
    TAKEN = auto()  # a number that cannot be tapped, and keeps its place in the grid
    OK = auto()
    OPTION = auto()  # one of a list
    MINOR = auto()  # such as Back, or the menu


@dataclass(frozen=True)
class PhoneButton:
    """Its ticket is good for one tap, and only while the question that it answers is open."""

    ticket: str
    label: str
    look: ButtonStyle


@dataclass(frozen=True)
class OpenSeat:
    """A seat that a phone may ask for."""

    number: int
    label: str
    player: str = ""  # whose it is, for somebody who is already at the table


@dataclass(frozen=True)
class PhoneView:
    """One phone's own part of its screen."""

    title: str = ""
    lines: tuple[str, ...] = ()
    buttons: tuple[PhoneButton, ...] = ()
    due: bool = False  # the table is waiting for this phone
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
