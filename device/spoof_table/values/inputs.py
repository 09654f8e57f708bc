"""All that the outside world can tell the referee."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import TypeAlias

from spoof_table.values.health import Fault
from spoof_table.values.phones import Role
from spoof_vision.reading import Sighting

DOUBLE_TAP_S = 0.5  # a second OK this soon is the same press


class Button(StrEnum):
    """The keys that are not digits."""

    UP = auto()
    DOWN = auto()
    OK = auto()
    BACK = auto()  # on three buttons, Down held
    MENU = auto()  # OK held


Key: TypeAlias = Button | int


@dataclass(frozen=True)
class Press:
    """One key, pressed at one seat."""

    seat: int
    key: Key


@dataclass(frozen=True)
class Click:
    """The host's mouse, on a whole number or a button, for one seat."""

    seat: int
    on: Key | Role


@dataclass(frozen=True)
class TypedName:
    """A name from the host's keyboard."""

    seat: int | None = None  # None for the first that is free
    name: str = ""


@dataclass(frozen=True)
class KeypadReport:
    """A seat's keys have gone wrong, or come right."""

    seat: int
    fault: Fault | None  # None once it is well again


@dataclass(frozen=True)
class CameraReport:
    """The camera has gone wrong, or come right."""

    fault: Fault | None


@dataclass(frozen=True)
class PadReport:
    """The shared pad has been laid down, or has given way to a pad each."""

    shared: bool


Input: TypeAlias = Press | Click | TypedName | Sighting | KeypadReport | CameraReport | PadReport


def keys_for(number: int) -> list[Key]:
    """What to press on twelve keys to answer with this number."""
    return [*map(int, str(number)), Button.OK]
