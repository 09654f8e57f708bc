"""The packaged firmware image on a simulated Nano, with the same face as `MockKeypad`."""

import ctypes
import os
import subprocess
from pathlib import Path
from random import Random

import pytest

from spoof_table.drivers.keypads.flashing import IMAGE
from spoof_table.values.inputs import Button
from tests.support.programs import need

FIRMWARE = Path(__file__).parents[3] / "firmware"
OLD_BOOTLOADER = Path(
    "/usr/share/arduino/hardware/arduino/avr/bootloaders/atmega/ATmegaBOOT_168_atmega328.hex"
)
BOOTLOADER_AT = 0x7800
LAYOUT = [1, 2, 3, 4, 5, 6, 7, 8, 9, Button.BACK, 0, Button.OK]


class Rig(ctypes.Structure):
    _fields_ = (
        ("flash", ctypes.POINTER(ctypes.c_uint8 * 32768)),
        ("eeprom", ctypes.POINTER(ctypes.c_uint8 * 1024)),
        *(
            (name, ctypes.c_uint32)
            for name in ("closed", "beeper_edges", "shorts", "lamp", "baud", "said_count")
        ),
        ("said", ctypes.c_uint8 * 4096),
    )


def build_rig(folder):
    need("cc", "pkg-config", "simavr")
    flags = subprocess.check_output(["pkg-config", "--cflags", "--libs", "simavr"], text=True)
    source, built = Path(__file__).with_name("rig.c"), folder / "rig.so"
    command = ["cc", "-O2", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC", f"-I{FIRMWARE}"]
    flags = flags.replace("-I", "-isystem").split()
    subprocess.run([*command, "-o", built, source, *flags], check=True)
    library = ctypes.CDLL(str(built))
    library.rig_new.restype = ctypes.POINTER(Rig)
    return library


def old_bootloader():
    if not OLD_BOOTLOADER.exists():
        give_up = pytest.fail if os.environ.get("SPOOF_SKIP_NOTHING") else pytest.skip
        give_up("needs Debian's arduino-core-avr")
    return OLD_BOOTLOADER


def chunks_of(hex_file):
    for line in hex_file.read_text().split():
        record = bytes.fromhex(line[1:])
        if record[3] == 0:
            yield int.from_bytes(record[1:3]), record[4:-1]


class Nano:
    def __init__(self, library, seat=0, identity=0, *, image=IMAGE, bootloader=None):
        self._library, self._pointer = library, library.rig_new()
        self.rig = self._pointer.contents
        self.flash, self.eeprom = self.rig.flash.contents, self.rig.eeprom.contents
        for file in filter(None, (image, bootloader)):
            for address, data in chunks_of(file):
                self.flash[address : address + len(data)] = data
        for address, value in ((0, identity), (8, seat)):
            if value:
                record = value | (value ^ 0xFFFFFFFF) << 32
                self.eeprom[address : address + 8] = record.to_bytes(8, "little")
        self._start = BOOTLOADER_AT if bootloader else 0
        self.ms, self.stuck, self.unheard = 0, set(), b""
        self._began = None
        self._finger = {}  # by ms, the key whose contact closes then, or None as it opens
        self._touching, self._free_at, self._dice = None, 0, Random(0)
        self.reset()

    @property
    def lamp(self):
        return bool(self.rig.lamp)

    @property
    def seat(self):
        return self._stored(8)

    @property
    def identity(self):
        return self._stored(0)

    def reset(self):
        self.unheard = b""
        self._library.rig_reset(self._pointer, self._start)

    def hang(self, *, interrupts_off=False):
        self._library.rig_hang(self._pointer, interrupts_off)

    def press(self, key, ms=40, bounce_ms=6):
        """Starts once the finger is free. The contact chatters as it closes and as it opens."""
        key, ms = (Button.OK, 800) if key is Button.MENU else (key, ms)
        at = max(self.ms, self._free_at)
        for start, settled in ((at, key), (at + bounce_ms + ms, None)):
            for offset in range(bounce_ms):
                self._finger[start + offset] = self._dice.choice((key, None))
            self._finger[start + bounce_ms] = settled
        self._free_at = at + 2 * bounce_ms + ms + 25

    def turn(self, heard, now):
        if self._began is None:
            self._began = now
        return self.run(round((now - self._began) * 1000) - self.ms, heard)

    def run(self, ms, heard=b""):
        self.unheard += heard
        until, said = self.ms + ms, b""
        while self.ms < until:
            self._touching = self._finger.pop(self.ms, self._touching)
            down = self.stuck | {self._touching}
            self.rig.closed = sum(1 << bit for bit, key in enumerate(LAYOUT) if key in down)
            step = min(until, self.ms + 500, *self._finger) - self.ms
            sent = self._library.rig_run(self._pointer, step, self.unheard, len(self.unheard))
            assert sent >= 0, "the firmware has crashed"
            assert not self.rig.shorts, "two outputs are fighting"
            said += ctypes.string_at(self.rig.said, self.rig.said_count)
            self.ms, self.unheard, self.rig.said_count = self.ms + step, self.unheard[sent:], 0
        return said

    def close(self):
        self._library.rig_free(self._pointer)

    def _stored(self, address):
        record = int.from_bytes(self.eeprom[address : address + 8], "little")
        value = record & 0xFFFFFFFF
        return value if record >> 32 == value ^ 0xFFFFFFFF else 0
