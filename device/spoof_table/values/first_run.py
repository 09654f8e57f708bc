"""All that the screen may know of a table's first run. Two equal pages look the same."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto

from spoof_vision.set_up.view import SetUp


class Way(IntEnum):
    """The ways to play, easiest first."""

    PHONES = auto()
    LID = auto()
    OVERHEAD = auto()


class FirstRunStep(Enum):
    """The steps of the first run, in order."""

    WAY = auto()
    CAMERA = auto()
    SEATS = auto()
    PADS = auto()
    AIM = auto()
    JOIN = auto()


@dataclass(frozen=True)
class Option:
    """One card to choose."""

    number: int
    label: str = ""
    note: str = ""
    picture: SetUp | Way | None = None


@dataclass(frozen=True)
class FirstRunPage:
    """One picture of the first run. It has choices, or else a picture or a code beside lines."""

    step: FirstRunStep
    steps: tuple[FirstRunStep, ...]
    title: str
    detail: str
    onward: str  # on the button that Enter presses
    can_go_back: bool = False
    choices: tuple[Option, ...] = ()
    chosen: int | None = None
    picture: SetUp | Way | None = None
    address: str = ""
    lines: tuple["Caption", ...] = ()


@dataclass(frozen=True)
class Caption:
    """One line beside the picture."""

    text: str
    seat: int | None = None  # whose badge it has
    done: bool = False
