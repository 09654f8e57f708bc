"""How the parts of the table are doing, and what can go wrong with them."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto


class Health(StrEnum):
    """How well a part is."""

    GOOD = auto()
    NOTE = auto()  # it could not be checked, or play does not depend on it
    BAD = auto()


@dataclass(frozen=True)
class Finding:
    """One line of the service view, or of `spoof doctor`."""

    part: str
    health: Health
    detail: str
    remedy: str = ""


class Audience(Enum):
    """Who is shown a trouble."""

    EVERYONE = auto()
    THE_ROOM = auto()  # on the table's own screen, and not on the page


@dataclass(frozen=True)
class Trouble:
    """What players must be told for as long as it lasts."""

    text: str
    audience: Audience = Audience.EVERYONE


class FaultKind(Enum):
    """What can go wrong with a seat's keys or the camera. `words/faults.py` words each one."""

    KEYPAD_SILENT = auto()
    SAID_DEAD = auto()  # by another player, in the menu
    UNPLUGGED = auto()  # a number pad
    KEYS_STUCK = auto()
    SEAT_CLAIMED_TWICE = auto()
    LGPIO_MISSING = auto()
    NO_GPIO_CHIP = auto()
    LGPIO_WILL_NOT_START = auto()
    RPIGPIO_WILL_NOT_START = auto()
    PINS_IN_USE = auto()
    DRIVER_FAILED = auto()

    NO_CAMERA = auto()
    CAMERA_LIBRARY_MISSING = auto()
    CAMERA_LIBRARY_BROKEN = auto()
    CAMERA_MISSING = auto()
    CAMERA_WILL_NOT_START = auto()
    CAMERA_STALLED = auto()
    CAMERA_FROZEN = auto()
    CAMERA_FAILED = auto()
    USB_CAMERA_MISSING = auto()
    USB_CAMERA_STOPPED = auto()
    VIDEO_MISSING = auto()
    VIDEO_UNREADABLE = auto()
    VIDEO_EMPTY = auto()


@dataclass(frozen=True)
class Fault:
    """Something wrong with a device, as its driver reports it."""

    kind: FaultKind
    part: str = ""  # which keys, seat, device or file, where the kind does not say
    detail: str = ""  # a library's own message
