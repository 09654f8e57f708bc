"""What the screen says while it leads through a table's first run."""

from spoof_table.values.first_run import FirstRunStep, Way

STEPS = {
    FirstRunStep.WAY: "Choose",
    FirstRunStep.CAMERA: "Camera",
    FirstRunStep.SEATS: "Seats",
    FirstRunStep.PADS: "Print",
    FirstRunStep.AIM: "Aim",
    FirstRunStep.JOIN: "Join",
}
BACK, NEXT = "Back (Esc)", "Next (Enter)"

WHICH_WAY = "How will you play tonight?"
WHICH_WAY_HINT = "Everybody's phone is their keypad. Click a picture, or use the arrow keys"
WAYS = {
    Way.PHONES: ("No camera", "Hide your hand on your phone. There is nothing to set up"),
    Way.LID: ("This laptop's camera", "Real coins, shown in turn on one printed pad"),
    Way.OVERHEAD: ("A webcam overhead", "Real coins, all shown at once on a pad each"),
}

WHICH_CAMERA = "Which camera will watch the table?"
WHICH_CAMERA_HINT = "Click one, or use the arrow keys. A webcam that you plug in now is added"
NO_CAMERA_FOUND = "No camera was found"
NO_CAMERA_FOUND_HINT = "Plug in a webcam, and it appears here"
DO_WITHOUT = "Do without (Enter)"
NO_PICTURE_YET = "Waiting for a picture"
WILL_NOT_OPEN = "No picture. Close any other program that uses it, and allow camera access"

HOW_MANY_SEATS = "How many pads?"
HOW_MANY_SEATS_HINT = "One for each player, and for anybody who may come later. Spares do no harm"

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

AIM = (
    "Aim the camera at the pads",
    "Lay them clockwise from seat 1. Tape the webcam about 1 m above them, looking down,"
    " to a floor lamp, a microphone stand or a broom that sticks out from a shelf",
)
AIM_SHARED = (
    "Aim the camera at the shared pad",
    "Lay it in the middle. Tape the webcam about 40 cm above it, looking down, as to a desk lamp",
)
TIP_THE_LID = "Tip the lid until it chimes"
TIP_THE_LID_HINT = (
    "Stand the laptop on 10 cm of books, with the pad 5 cm in front. Shut the lid about halfway,"
    " note the angle that chimes, and then lift it for the code"
)
TIP_FURTHER, TIP_LESS = "Tip the lid further down", "Lift the lid a little"
AIMED = "The camera is aimed", "Leave it where it is. A pad that gets nudged is found again"
SKIP = "Skip (Enter)"
GOOD, NOT_IN_VIEW = "Found, and clear", "Not in view. Whoever sits here taps in their hand"
TOO_COARSE = "This camera is too coarse for a whole table, so use one shared pad"

JOIN = "Scan to join"
JOIN_HINT = "Phones must be on this computer's Wi-Fi, and need no app. F2 opens the landlord's page"
_SCAN, _START = (
    "Point your phone's camera at the code.",
    "When all are in, anybody starts the game.",
)
HOW_TO_JOIN = {
    Way.PHONES: (_SCAN, "Give your name.", _START),
    Way.LID: (_SCAN, "When all are in, tip the lid again and start.", "The phones show the game."),
    Way.OVERHEAD: (_SCAN, "Give your name, and the seat on your pad.", _START),
}
NO_PHONES = "Phones cannot reach this computer"
NO_PHONES_HINT = (
    "Join it to Wi-Fi or another phone's hotspot, and a code appears. The keyboard also works"
)
PLAY = "Play (Enter)"


def a_pad_each_note(seats: int) -> str:
    return f"{seats} sheets. Everybody opens at once, so the camera must see the whole table"


def saved_as(file: object) -> str:
    return f"If the PDF has not opened, it is {file}"


def not_saved(file: object, error: OSError) -> str:
    return f"{file} could not be saved: {error.strerror}"


def raise_it(across_mm: float, deep_mm: float, by: float) -> str:
    sees = f"{across_mm / 10:.0f} × {deep_mm / 10:.0f} cm"
    return f"It sees {sees}. For a whole table, hang it {by:.1f} times as high"
