"""What to do about a part that is not well. Faults of the keys and camera are in `faults.py`."""

UNUSABLE_PORT = "If this is a keypad, program it with: spoof flash"
NO_KEYS = "Give these seats pins under [gpio.seats], or list them under [keypads]."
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
NO_PIN = "Open Landlord on the page and choose one, before somebody else does."
SETTINGS = "Mend that line, and start the table again."
NO_PAGE = "Choose another port under [page] in the settings."
NO_BROKER = "Check the organiser's table, and [room] in the settings. Results wait here till then."
NO_NETWORK = "An installed table starts its own hotspot within a minute. Or join it to a network."
