"""What the table says about its Wi-Fi."""

from spoof_table.values.machine import Hotspot

JOIN_FIRST = "1. Join the table's Wi-Fi"
THEN_SCAN = "2. Then scan this"

NO_RADIO = "this computer has no Wi-Fi that NetworkManager controls"
RADIO_ON = "switched on"
RADIO_OFF = "the Wi-Fi is switched off"
USE_A_CABLE = "Plug the table into the pub's router, or add a USB Wi-Fi adapter."
SET_THE_COUNTRY = "A Pi must first be told its country: sudo raspi-config nonint do_wifi_country GB"
SEE_THE_LOG = "Play goes on without it. The cause is in: journalctl -u NetworkManager"
TRY_AGAIN = "Try again under Wi-Fi on this page, or carry on with the table's own hotspot."
NO_PHONE_YET = (
    "If the code does not open, this Wi-Fi may keep its guests apart. "
    "Use a hotspot: an installed table has Start the hotspot in its menu."
)
NO_PHONE_ON_THE_HOTSPOT = "Join the hotspot first. If the code does not open, turn mobile data off."
LOOKING = "Looking for Wi-Fi. If there is none, the table starts its own within a minute."
FULL = "the table's Wi-Fi is full"
MAKE_ROOM = "A phone must leave it before another can join."
REACHED = "one has reached the page at this address"
NOT_REACHED = "none has reached the page at this address yet"
BUSY = "the table is still changing its Wi-Fi; try again in a minute"
NOT_OURS = "this table leaves the Wi-Fi to the computer that it runs on"

WRONG_PASSWORD = "the password was not accepted"
NOT_FOUND = "it is not in range"
NO_ADDRESS = "it gave the table no address"
NEEDS_A_LOGIN = "it needs a user name as well as a password"
KEEPS_GUESTS_APART = "no phone reached the page on it, so it may keep its guests apart"
NO_NAME = "choose a network, or type its name"
LONG_NAME = "that is too long for a network's name, which has room for 32 plain letters"
BAD_NAME = "a network's name cannot have tabs or line breaks in it"
BAD_PASSWORD = "a Wi-Fi password has 8 to 63 characters, or is left empty for an open network"


def password(hotspot: Hotspot) -> str:
    return f"password {hotspot.password}"


def needs_a_password(network: str) -> str:
    return f"{network} needs a password"


def joining(network: str) -> str:
    return f"Joining {network}…"


def scan_to_keep(network: str, minutes: int) -> str:
    return f"Now on {network}. Scan the code within {minutes} minutes, or the table will leave it."


def could_not_join(network: str, why: str) -> str:
    return f"could not use {network}: {why}"


def hotspot_is_on(name: str) -> str:
    return f"the table is its own hotspot, {name}"


def joined(network: str, *, on_trial: bool) -> str:
    return f"joined to {network}" + ", and waiting for a phone to open the page" * on_trial
