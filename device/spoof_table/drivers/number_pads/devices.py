"""Finds and reads the USB devices that have a number pad's keys, through evdev."""

import os
import re
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from spoof_table.values.health import Finding, Health
from spoof_table.words import hardware as words

INPUT_DEVICES = Path("/dev/input")


class Device:
    """One of Linux's input devices. Reading it raises `OSError` once it is unplugged."""

    def __init__(self, path: str) -> None:
        from evdev import InputDevice, ecodes

        self._codes: Any = ecodes
        self._device = device = InputDevice(path)
        keys = {*map(self._name, device.capabilities().get(ecodes.EV_KEY, ()))}
        self.could_be_a_pad = device.info.bustype == ecodes.BUS_USB and "KEY_KPENTER" in keys
        # Most pads claim to have every key that a keyboard has, so this is only a hint.
        self.looks_like_a_pad = "KEY_Q" not in keys or bool(
            re.search(r"keypad|num\w* ?pad", device.name, re.IGNORECASE)
        )
        # Pads of one model have no serial numbers, so only the socket tells them apart.
        socket = device.phys.partition("/")[0]
        self.port = f"{socket} {device.info.vendor:04x}:{device.info.product:04x}"
        self.taken = False

    def keys_down(self) -> list[str]:
        return [*map(self._name, self._device.active_keys())]

    def read(self) -> list[tuple[str, bool]]:
        """Each key that has gone down or come up. It never waits."""
        with suppress(BlockingIOError):
            return [
                (self._name(event.code), bool(event.value))
                for event in self._device.read()
                if event.type == self._codes.EV_KEY and event.value in (0, 1)  # 2 is a repeat
            ]
        return []

    def take(self) -> None:
        """Keeps its keys from other programs. Not while one is down, or they would repeat it."""
        if not self.taken and not self.keys_down():
            self._device.grab()
            self.taken = True
            # Some pads send nothing for 5 unless they are told that Num Lock is on.
            self._device.set_led(self._codes.LED_NUML, 1)

    def give_back(self) -> None:
        if self.taken:
            self.taken = False
            self._device.ungrab()

    def close(self) -> None:
        with suppress(OSError):
            self._device.close()

    def _name(self, code: int) -> str:
        return str(self._codes.KEY.get(code, ""))


class Search:
    """Opens each device once, when it appears. That can block, so it is for another thread."""

    def __init__(self) -> None:
        self._seen: set[tuple[str, int]] = set()  # a path is used again, with a new inode

    def __call__(self) -> list[Device]:
        from evdev import list_devices

        found, there = [], set()
        for path in list_devices(str(INPUT_DEVICES)):
            with suppress(OSError):  # it has been unplugged already
                node = (path, Path(path).stat().st_ino)
                if node not in self._seen:
                    found.append(Device(path))
                there.add(node)
        self._seen = there
        for device in found:
            if not device.could_be_a_pad:
                device.close()
        return [device for device in found if device.could_be_a_pad]


def can_be_read() -> bool:
    return sys.platform == "linux" and find_spec("evdev") is not None


def why_none_would_work() -> Finding | None:
    """Only if something is plugged in that could be one, and never as a fault."""
    keyboards = [*INPUT_DEVICES.glob("by-id/usb-*-event-kbd")]
    if keyboards and not can_be_read():
        return Finding(words.PART, Health.NOTE, words.NO_LIBRARY, words.INSTALL_THE_LIBRARY)
    if any(not os.access(keyboard, os.R_OK | os.W_OK) for keyboard in keyboards):
        return Finding(words.PART, Health.NOTE, words.NOT_ALLOWED, words.JOIN_THE_GROUP)
    return None
