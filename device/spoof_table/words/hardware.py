"""What is said of the hardware, and how to mend it. Faults of keys and cameras are in `faults`."""

from spoof_table.values.health import Fault
from spoof_table.words import faults

UNUSABLE_PORT = "If this is a keypad, program it with: spoof flash"
NO_KEYS = "Give these seats pins under [gpio.seats], or list them under [keypads]."
FLICKER = "To steady it, turn the lamp's dimmer right up, or light the table with another lamp."
SLOW_CAMERA = "That slows the count. Add light, and plug the camera in with no hub."
AIM_THE_CAMERA = "Clear the pads, open any shutter, and aim the camera at them."
MEASURE_PADS = "Hold OK between games, and choose Check the table."
NO_DISPLAY = "Plug the screen in and switch it on. With no desktop it needs libegl1 and libgles2."
NO_SOUND = "Plug in a speaker, or use a screen that has one. Play goes on without."
NO_VOICE = "For a voice, run the installer with --voice, or: spoof voice"
NOT_SAVING = (
    "Download a backup, which has the unsaved games too. Then make room or change the card."
)
DAMAGE_REPAIRED = "If much is missing, restore a backup. If it happens again, replace the card."
DAMAGED = "Start the table, which repairs it and says what was lost."
UNREADABLE = "Check the card, and that this user may read the folder."
SETTINGS = "Mend that line, and start the table again."
NO_PAGE = "Choose another port under [page] in the settings."
NO_PAGE_TO_OPEN = "This table has no page"
HOST_KEY = "F2, in the table's window, opens the landlord's page without it."
PAGE_OPENED = "The landlord's page is open in this computer's browser"
NO_BROWSER = "This computer has no browser. On a phone, choose Landlord and give the PIN"
NO_BROKER = "Check the organiser's table, and [room] in the settings. Results wait here till then."
NO_NETWORK = "An installed table starts its own hotspot within a minute. Or join it to a network."


NO_SEAT_FREE = "New keypad: every seat has one already"


def claimed_by_several(seat: int, keypads: int) -> str:
    many = "Two" if keypads == 2 else "Several"
    return f"{many} keypads claim seat {seat}: press OK on the one that is there"


def new_keypad(seat: int, *, may_be_elsewhere: bool) -> str:
    elsewhere = ", or key its seat number and OK" if may_be_elsewhere else ""
    return f"New keypad: press OK at seat {seat}{elsewhere}"


PART = "Number pads"
NO_SEAT_FOR_A_PAD = "New number pad: every seat has one already"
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


def sending(frames_a_second: int) -> str:
    return f"sending pictures, {frames_a_second} a second" if frames_a_second else "starting"


def camera_chosen(device: int | str | None) -> str:
    name = f"Pi camera {device}" if isinstance(device, int) else device
    what = f"The camera is {name}" if name else "Players key in their hands"
    return f"{what}, as you chose. To choose again, run with --set-up."


USUAL_OUTPUT = "the computer's usual output"
HEADPHONE_SOCKET = "the headphone socket"
IF_SILENT = "If you hear nothing, choose another speaker under Sound on the landlord's page."
PLUG_IT_IN = "Plug it in, or choose another speaker under Sound on the landlord's page."


def television(port: int) -> str:
    return f"the screen on HDMI {port}"


def playing(output: str, *, voice: bool) -> str:
    return f"{'tones and a voice' if voice else 'tones, but no voice'}, through {output}"


def standing_in(chosen: str, output: str) -> str:
    return f"{chosen} cannot be used, so sound goes through {output}"
