"""What the screen says while it leads through a table's first run."""

from spoof_table.values.first_run import FirstRunStep
from spoof_vision.set_up.view import PadCheck

STEPS = {
    FirstRunStep.CAMERA: "Camera",
    FirstRunStep.SEATS: "Seats",
    FirstRunStep.PADS: "Print",
    FirstRunStep.AIM: "Aim",
    FirstRunStep.JOIN: "Join",
}
BACK, NEXT = "Back (Esc)", "Next (Enter)"

WHICH_CAMERA = "Which camera will watch the table?"
WHICH_CAMERA_HINT = "Click one, or use the arrow keys. A webcam that you plug in now is added"
NO_CAMERA_FOUND = "No camera was found"
NO_CAMERA_FOUND_HINT = "Plug in a webcam, and it appears here. You can also play without one"
NO_CAMERA, NO_CAMERA_NOTE = "No camera", "Players key in their hands"
NO_PICTURE_YET = "Waiting for a picture"
WILL_NOT_OPEN = "No picture. Close any other program that uses it, and allow camera access"

HOW_MANY_SEATS = "How many seats?"
HOW_MANY_SEATS_HINT = "Count anybody who may come later. Empty seats do no harm"

WHICH_PADS = "Print the pads"
WHICH_PADS_HINT = "Players lay their coins on a printed pad, which tells the camera where to look"
A_PAD_EACH, SHARED_PAD, HAVE_PADS = "A pad each", "One shared pad", "I have them already"
SHARED_PAD_NOTE = "1 sheet. Players show in turn, so the camera need see only the middle"
HAVE_PADS_NOTE = "Go straight on to aiming the camera"
OPEN_THE_PDF = "Print (Enter)"
PRINT_THEM = "Print them at 100%"
PRINT_IT = "Print it at 100%"
PRINTED = "Done (Enter)"
HOW_TO_PRINT = (
    "Choose 100% or actual size, and not fit to page.",
    "Print in colour, on ordinary matt paper.",
    "The line under the pad should measure 100 mm.",
    "Do not cut off the white margins of the corner markers.",
)

AIM = "Aim the camera at the pads"
AIM_AT_THE_SHARED_PAD = "Aim the camera at the shared pad"
AIM_HINT = "Lay them clockwise from seat 1, and fix the camera about 60 cm above, looking down"
AIM_SHARED_HINT = "Lay it in the middle, and fix the camera about 40 cm above, looking down"
AIMED, AIMED_SHARED = "The camera has found every pad", "The camera has found the shared pad"
AIMED_HINT = "Leave it where it is. A pad that gets nudged is found again"
SKIP_AIMING = "Skip (Enter)"
GOOD = "Found, and clear"

JOIN = "Scan to join"
JOIN_HINT = "Each phone must be on the same Wi-Fi as this computer. There is no app to install"
NO_PHONES = "Phones cannot reach this computer"
NO_PHONES_HINT = (
    "Connect it to Wi-Fi, and a code appears here. The keyboard also works for any seat"
)
FREE_SEAT = "Free"
PLAY = "Play (Enter)"


def a_pad_each_note(seats: int) -> str:
    return f"{seats} sheets. Everybody opens at once, so the camera must see the whole table"


def saved_as(file: object) -> str:
    return f"If the PDF has not opened, it is {file}"


def not_saved(file: object, error: OSError) -> str:
    return f"{file} could not be saved: {error.strerror}"


def verdict(pad: PadCheck) -> str:
    return pad.advice or GOOD
