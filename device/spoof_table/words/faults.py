"""What each kind of fault is called, and how to mend it."""

from collections.abc import Iterator, Mapping

from spoof_table.values.health import Fault
from spoof_table.values.health import FaultKind as Kind
from spoof_table.words.screen import sentence

_IN_USE = "If the table is running, it has {}: use Check the table in its menu."
_CHECK_THE_LEAD = "Check its lead and the hub's power. A new keypad needs: spoof flash"
_CHECK_THE_CABLE = "Check its cable and the power supply. The table takes it back by itself."
_RESEAT_THE_CABLE = f"Switch off, and reseat its cable at both ends. {_IN_USE.format('it')}"
_CHECK_THE_FILE = "Check the file named under [camera]."
_NAME_THE_CHIP = (
    "Check that this user is in the group gpio. Then find the header with gpiodetect, "
    "and set chip under [gpio]."
)
_WILL_NOT_LOAD = "the camera library will not load ({detail})"

_WORDS_AND_REMEDY = {
    Kind.KEYPAD_SILENT: ("not answering", _CHECK_THE_LEAD),
    Kind.SAID_DEAD: ("not answering", _CHECK_THE_LEAD),
    Kind.UNPLUGGED: (
        "unplugged",
        "Plug its number pad in again. In another socket, it asks which seat it is at.",
    ),
    Kind.KEYS_STUCK: (
        "{part} stuck down",
        "Clean it with warm water and let it dry, or check its wires for a short.",
    ),
    Kind.SEAT_CLAIMED_TWICE: ("more than one claims the seat", _CHECK_THE_LEAD),
    Kind.LGPIO_MISSING: (
        "GPIO will not start with lgpio ({detail})",
        "On a Pi: sudo apt install python3-lgpio. Elsewhere, remove [gpio.seats].",
    ),
    Kind.NO_GPIO_CHIP: ("the GPIO header was not found ({detail})", _NAME_THE_CHIP),
    Kind.LGPIO_WILL_NOT_START: ("GPIO will not start with lgpio ({detail})", _NAME_THE_CHIP),
    Kind.RPIGPIO_WILL_NOT_START: (
        "GPIO will not start with rpigpio ({detail}); a Pi 5 needs lgpio",
        'Set pin_factory = "lgpio" under [gpio].',
    ),
    Kind.PINS_IN_USE: (
        "seat {part}'s GPIO pins cannot be used ({detail})",
        f"Switch off I2C and SPI, which share those pins. {_IN_USE.format('them')}",
    ),
    Kind.DRIVER_FAILED: ("its driver has failed ({detail})", _CHECK_THE_LEAD),
    Kind.NO_CAMERA: (
        "this table has no camera",
        "Plug one in and start again, or name one under [camera] in the settings.",
    ),
    Kind.CAMERA_LIBRARY_MISSING: (
        _WILL_NOT_LOAD,
        "On a Pi: sudo apt install python3-picamera2. Elsewhere, choose another kind.",
    ),
    Kind.CAMERA_LIBRARY_BROKEN: (
        _WILL_NOT_LOAD,
        "An upgrade has broken picamera2 or its NumPy. Run the installer again.",
    ),
    Kind.CAMERA_MISSING: ("the camera is missing, or another program has it", _RESEAT_THE_CABLE),
    Kind.CAMERA_WILL_NOT_START: ("the camera will not start ({detail})", _CHECK_THE_CABLE),
    Kind.CAMERA_STALLED: ("the camera has stalled", _CHECK_THE_CABLE),
    Kind.CAMERA_FROZEN: ("the camera has frozen", _CHECK_THE_CABLE),
    Kind.CAMERA_FAILED: ("the camera has gone wrong", _CHECK_THE_CABLE),
    Kind.USB_CAMERA_MISSING: ("USB camera {part} is missing, or in use", _RESEAT_THE_CABLE),
    Kind.USB_CAMERA_STOPPED: ("the USB camera has stopped", _CHECK_THE_CABLE),
    Kind.VIDEO_MISSING: ("there is no video file {part}", _CHECK_THE_FILE),
    Kind.VIDEO_UNREADABLE: ("{part} is not a video that I can play", _CHECK_THE_FILE),
    Kind.VIDEO_EMPTY: ("the video has no pictures in it", _CHECK_THE_FILE),
}


def describe(fault: Fault) -> str:
    return _WORDS_AND_REMEDY[fault.kind][0].format(part=fault.part, detail=fault.detail)


def remedy(fault: Fault) -> str:
    return _WORDS_AND_REMEDY[fault.kind][1]


def of_keypads(faults: Mapping[int, Fault]) -> Iterator[str]:
    """Lines for the screen, from the faults by seat. Seats with the same words share a line."""
    described = {seat: describe(fault) for seat, fault in sorted(faults.items())}
    for words in sorted(set(described.values())):
        seats = (str(seat) for seat in described if described[seat] == words)
        yield f"Keypad {', '.join(seats)}: {words}."


def of_the_camera(fault: Fault) -> str:
    """A line for the screen."""
    return f"{sentence(describe(fault))} Hands are keyed."
