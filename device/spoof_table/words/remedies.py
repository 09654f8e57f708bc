"""What to do about a part that is not well."""

STRANGER = "If this is a keypad, program it with: spoof flash"
NO_KEYS = "Give these seats pins under [gpio.seats], or list them under [keypads]."
MEASURE_PADS = "Hold OK between games, and choose Check the table."
NO_DISPLAY = "Plug the screen in and switch it on. With no desktop it needs libegl1 and libgles2."
NO_SOUND = "Plug in a speaker, or use a screen that has one. Play goes on without."
NO_VOICE = "For a voice, run the installer with --voice, or: spoof voice"
NOT_SAVING = "Download a backup, then make room on the card or replace it."
SET_ASIDE = "Restore your last backup. The damaged file is kept whole."
SETTINGS = "Mend that line, and start the table again."
NO_PAGE = "Choose another port under [page] in the settings."
NO_BROKER = "Check the organiser's table, and [room] in the settings. Results wait here till then."
NO_NETWORK = "Join the Pi to the pub's Wi-Fi, or plug it into the router."

_IN_USE = "If the table is running, it has them: use Check the table in its menu."
_KEYS = {
    "stuck": "Clean it with warm water and let it dry, or check its wires for a short.",
    "rpigpio": 'Set pin_factory = "lgpio" under [gpio].',
    "will not start": "On a Pi: sudo apt install python3-lgpio. Elsewhere, remove [gpio.seats].",
    "GPIO pins": f"Switch off I2C and SPI, which share those pins. {_IN_USE}",
}
_CAMERA = {
    "No module": "On a Pi: sudo apt install python3-picamera2. Elsewhere, choose another kind.",
    "will not load": "An upgrade has broken picamera2 or its NumPy. Run the installer again.",
    "video": "Check the file named under [camera].",
    "missing": f"Switch off, and reseat its cable at both ends. {_IN_USE.replace('them', 'it')}",
}


def for_keys(trouble: str) -> str:
    usual = "Check its lead and the hub's power. A new keypad needs: spoof flash"
    return next((remedy for sign, remedy in _KEYS.items() if sign in trouble), usual)


def for_camera(trouble: str) -> str:
    usual = "Check its cable and the power supply. The table takes it back by itself."
    return next((remedy for sign, remedy in _CAMERA.items() if sign in trouble), usual)
