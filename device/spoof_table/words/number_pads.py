"""What is said of USB number pads."""

PART = "Number pads"
NO_SEAT_FREE = "New number pad: every seat has one already"
NO_LIBRARY = "none can be used, because the evdev library is missing"
INSTALL_THE_LIBRARY = "On a Pi: sudo apt install python3-evdev. Elsewhere: pip install evdev"
NOT_ALLOWED = "none can be used, because this user may not read USB keyboards"
JOIN_THE_GROUP = "Only if you want them as seats: sudo usermod -aG input $USER, then log in again."


def which_seat(seat: int, refused: int | None) -> str:
    opening = "New number pad" if refused is None else f"Seat {refused} is not free"
    return f"{opening}: press Enter on seat {seat}'s pad, or key its seat number and Enter"


def confirm(seat: int) -> str:
    return f"New number pad: press Enter if it is at seat {seat}"


def beside_working_keys(fault: str) -> str:
    return f"{fault}, so the seat's other keys are in use"
