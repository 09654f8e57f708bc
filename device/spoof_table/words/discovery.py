"""What `spoof run` says of the hardware that it chose for itself."""

from spoof_table.values.health import Fault
from spoof_table.words import faults

NOT_A_PI = "There is no settings file, so the table is in a window, and phones are its keypads."
STANDARD_BUTTONS = (
    "There is no settings file, so this Pi has the standard build's buttons. Phones can join too."
)
NO_CAMERA_FOUND = "No camera was found, so players key in their hands."
WAITING_FOR_A_CAMERA = "No camera was found. Players key in their hands until one is connected."


def no_buttons(fault: Fault) -> str:
    return (
        "There is no settings file, and this Pi's buttons cannot be used, so phones are its"
        f" keypads: {faults.describe(fault)}. {faults.remedy(fault)}"
    )


def found_camera(name: str, of: int) -> str:
    others = f", out of {of} that were found. To choose another, run with --set-up" * (of > 1)
    return f"The camera is {name}{others}."


def seats_chosen(seats: int) -> str:
    return f"It has {seats} seats, as you chose. For more tonight, run with --seats N."


def camera_chosen(device: int | str | None) -> str:
    name = f"Pi camera {device}" if isinstance(device, int) else device
    what = f"The camera is {name}" if name else "Players key in their hands"
    return f"{what}, as you chose. To choose again, run with --set-up."
