"""Where sound can go, with the likeliest to be heard first."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pygame
from pygame._sdl2.audio import get_audio_device_names
from pygame._sdl2.sdl2 import error as SdlError  # noqa: N812

from spoof_table.words import hardware as words

_CARD = re.compile(r"^ *(\d+) \[(\S+) *\]: .*? - (.*)", re.MULTILINE)
_USB, _ADDED, _HDMI, _JACK = range(4)  # whoever adds a speaker means to use it


@dataclass(frozen=True)
class Output:
    """A speaker, a socket or a screen. Its name stays the same when it is plugged in again."""

    name: str
    alsa_device: str = ""
    sdl_device: str | None = None


def outputs() -> list[Output]:
    """A desktop has a sound server, whose choice is its owner's. The service has only ALSA."""
    if os.environ.get("SDL_AUDIODRIVER") == "alsa" and (cards := sound_cards(Path("/"))):
        return cards
    named = []
    with suppress(SdlError):  # SDL lists them only once one is open
        named = [Output(name, sdl_device=name) for name in get_audio_device_names(False)]
    return [Output(words.USUAL_OUTPUT), *named]


def sound_cards(root: Path) -> list[Output]:
    """ALSA's own default is the first card, which on a Pi 4 is an empty headphone socket."""
    found = []
    with suppress(OSError):
        for number, card, name in _CARD.findall((root / "proc/asound/cards").read_text("utf-8")):
            folder, rank = root / f"proc/asound/card{number}", _ADDED
            if hdmi := re.fullmatch(r"vc4hdmi(\d?)", card):
                port = int(hdmi[1] or 0)
                if not _has_a_screen(root, port):
                    continue
                rank, name = _HDMI, words.television(port)
            elif card == "Headphones":
                rank, name = _JACK, words.HEADPHONE_SOCKET
            elif (folder / "usbid").exists():
                rank = _USB
            if any(folder.glob("pcm*p")):  # a webcam's card can only record
                found.append((rank, Output(name.strip(), f"sysdefault:CARD={card}")))
    return [output for _, output in sorted(found, key=lambda ranked: ranked[0])]


def open_mixer(output: Output, rate: int, buffer: int) -> None:
    if output.alsa_device:
        # By name, SDL would open the bare hardware, and a Pi's HDMI takes no plain samples.
        os.environ["AUDIODEV"] = output.alsa_device
    pygame.mixer.init(rate, -16, 1, buffer, output.sdl_device, allowedchanges=0)


def _has_a_screen(root: Path, port: int) -> bool:
    sockets = root.glob(f"sys/class/drm/card*-HDMI-A-{port + 1}/status")
    return any(status.read_text("ascii").strip() == "connected" for status in sockets)
