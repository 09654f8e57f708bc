"""The real SDL and ALSA, over a Pi's list of sound cards."""

import os
import subprocess
import sys

import pytest

from spoof_table.drivers.sound.outputs import sound_cards

CARDS = {
    "Headphones": "bcm2835_headpho - bcm2835 Headphones",
    "vc4hdmi0": "vc4-hdmi - vc4-hdmi-0",
    "vc4hdmi1": "vc4-hdmi - vc4-hdmi-1",
    "C920": "USB-Audio - HD Pro Webcam C920",
    "Device": "USB-Audio - USB Audio Device",
}
PI_4 = ["Headphones", "vc4hdmi0", "vc4hdmi1"]


def fit(root, cards, screen=None):
    listing = ""
    for number, card in enumerate(cards):
        listing += f"{number:2} [{card:15}]: {CARDS[card]}\n{' ' * 22}A long name - at usb-1\n"
        folder = root / f"proc/asound/card{number}"
        (folder / ("pcm0c" if card == "C920" else "pcm0p")).mkdir(parents=True, exist_ok=True)
        if "USB" in CARDS[card]:
            (folder / "usbid").touch()
    (root / "proc/asound/cards").write_text(listing)
    for port in (0, 1):
        (socket := root / f"sys/class/drm/card1-HDMI-A-{port + 1}").mkdir(parents=True)
        (socket / "status").write_text("connected\n" if port == screen else "disconnected\n")


@pytest.mark.parametrize(
    ("cards", "screen", "order"),
    [
        (PI_4, 0, ["vc4hdmi0", "Headphones"]),
        (PI_4, 1, ["vc4hdmi1", "Headphones"]),
        (PI_4, None, ["Headphones"]),
        ([*PI_4, "C920", "Device"], 0, ["Device", "vc4hdmi0", "Headphones"]),
    ],
)
def test_a_speaker_comes_before_a_television_and_that_before_the_jack(
    tmp_path, cards, screen, order
):
    fit(tmp_path, cards, screen)
    assert [output.alsa_device.split("=")[1] for output in sound_cards(tmp_path)] == order


# ALSA's own null device stands for each card, and one that is not listed here will not open.
ALSA = """
pcm.vc4hdmi0 { type null }
pcm.Headphones { type null }
pcm.sysdefault {
    @args [ CARD ]
    @args.CARD { type string }
    type empty
    slave.pcm $CARD
}
"""
TABLE = """
import sys, time
from pathlib import Path
from spoof_table.drivers.sound import outputs, speaker
from spoof_table.drivers.sound.phrasebook import Phrasebook

root, cards = Path(sys.argv[1]), outputs.sound_cards
outputs.sound_cards, speaker.RETRY_S = lambda _: cards(root), 0.02
table = speaker.Speaker(Phrasebook(root))

def wait_for(words):
    while words not in table.findings()[0].detail:
        time.sleep(0.01)

wait_for("through the screen on HDMI 0")
table.choose("the headphone socket")
wait_for("through the headphone socket")
table.choose("USB Audio Device")
wait_for("USB Audio Device cannot be used, so sound goes through the screen")
(root / "sys/class/drm/card1-HDMI-A-1/status").write_text("disconnected")
wait_for("goes through the headphone socket")
table.close()
"""


def test_it_follows_the_landlords_choice_and_what_is_plugged_in(tmp_path):
    fit(tmp_path, [*PI_4, "Device"], 0)
    (tmp_path / "alsa.conf").write_text(ALSA)
    alsa = {"SDL_AUDIODRIVER": "alsa", "ALSA_CONFIG_PATH": str(tmp_path / "alsa.conf")}
    subprocess.run(
        [sys.executable, "-c", TABLE, tmp_path], env=os.environ | alsa, timeout=60, check=True
    )
