"""What lies under gpiozero on a Pi, so that its real lgpio pins can run on any machine.

As in the kernel, each open chip and each claimed line takes a descriptor.
"""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType, SimpleNamespace
from typing import Literal
from unittest.mock import patch

from gpiozero.pins.local import LocalPiFactory

from spoof_table.drivers import gpio

PI_5 = {0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}
_PI_5_REVISION = 0xC04170
_OUTPUT = 2


class Lgpio(ModuleType):
    """As much of the library as gpiozero uses. A chip whose label is None will not open."""

    error = RuntimeError
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128

    def __init__(self, chips: Mapping[int, str | None]) -> None:
        super().__init__("lgpio")
        self.chips = chips
        self.gone = False  # every call fails
        self.busy: set[int] = set()  # lines that another program has
        self.open: dict[int, int] = {}  # each handle's chip
        self.listeners: list[tuple[int, Callable[[int, int, int, int], None]]] = []
        self._lines: dict[int, tuple[int, int]] = {}  # each one's descriptor and mode
        self._levels: dict[int, int] = {}

    def drive(self, line: int, level: Literal[0, 1]) -> None:
        self._levels[line] = level
        for heard, listener in self.listeners:
            if heard == line:
                listener(0, line, level, 0)

    def gpiochip_open(self, number: int) -> int:
        if self.gone or not self.chips.get(number):
            raise self.error("can not open gpiochip")
        handle = os.open(os.devnull, os.O_RDONLY)
        self.open[handle] = number
        return handle

    def gpiochip_close(self, handle: int) -> None:
        del self.open[handle]
        os.close(handle)
        while self._lines:
            os.close(self._lines.popitem()[1][0])

    def gpio_get_chip_info(self, handle: int) -> list[int | str | None]:
        return [0, 54, f"gpiochip{self.open[handle]}", self.chips[self.open[handle]]]

    def gpio_claim_input(self, handle: int, line: int, flags: int = 0) -> None:
        self.gpio_free(handle, line)
        if line in self.busy:
            raise self.error("GPIO busy")
        self._lines[line] = os.dup(handle), flags
        self._levels[line] = int(bool(flags & self.SET_PULL_UP))

    def gpio_claim_output(self, handle: int, line: int) -> None:
        self.gpio_claim_input(handle, line, _OUTPUT)

    def gpio_claim_alert(self, handle: int, line: int, _edges: int, flags: int) -> None:
        self.gpio_claim_input(handle, line, flags)

    def gpio_free(self, handle: int, line: int) -> None:
        self._check(handle)
        if line in self._lines:
            os.close(self._lines.pop(line)[0])

    def gpio_get_mode(self, handle: int, line: int) -> int:
        self._check(handle)
        return self._lines[line][1]

    def gpio_read(self, handle: int, line: int) -> int:
        self._check(handle)
        return self._levels[line]

    def gpio_write(self, handle: int, line: int, level: int) -> None:
        self._check(handle)
        self._levels[line] = int(level)

    def gpio_set_debounce_micros(self, handle: int, _line: int, _micros: int) -> None:
        self._check(handle)

    def callback(
        self, _handle: int, line: int, _edges: int, listener: Callable[[int, int, int, int], None]
    ) -> SimpleNamespace:
        self.listeners.append((line, listener))
        return SimpleNamespace(cancel=lambda: self.listeners.remove((line, listener)))

    def _check(self, handle: int) -> None:
        if self.gone or handle not in self.open:
            raise self.error("bad line request")


@contextmanager
def fitted(chips: Mapping[int, str | None]) -> Iterator[Lgpio]:
    """A Pi with these chips, by number and label."""
    lgpio = sys.modules["lgpio"] = Lgpio(chips)
    with (
        TemporaryDirectory() as devices,
        patch.object(gpio, "_DEVICES", Path(devices)),
        patch.object(LocalPiFactory, "_get_revision", lambda _: _PI_5_REVISION),
    ):
        for number in chips:
            Path(devices, f"gpiochip{number}").touch()
        try:
            yield lgpio
        finally:
            gpio.pin_factory.cache_clear()
            LocalPiFactory.pins.clear()  # gpiozero shares them between factories
            for handle in list(lgpio.open):
                lgpio.gpiochip_close(handle)
            del sys.modules["lgpio"]
            sys.modules.pop("gpiozero.pins.lgpio", None)
