"""Three buttons and a lamp for each seat, straight on the Pi's header."""

from collections import deque
from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from gpiozero import Factory, Pin

from spoof_table.drivers.debounce import Switch, jam
from spoof_table.drivers.supervisor import DeviceError
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import Button, KeypadReport, Press

PIN_FACTORIES = {"lgpio": "LGPIOFactory", "rpigpio": "RPiGPIOFactory"}
# The chip behind the header, on a Pi 5, a Pi 4 and older ones. Its number changes with the kernel.
_HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
_DEVICES = Path("/dev")
_WHEN_HELD = {Button.DOWN: Button.BACK, Button.OK: Button.MENU}
_MOST_EDGES = 4096  # a chattering wire must not fill the memory


@dataclass(frozen=True)
class SeatPins:
    """BCM numbers. Each button joins its pin to ground."""

    up: int
    down: int
    ok: int
    lamp: int | None = None


@cache  # it holds the chip open
def pin_factory(name: str, chip: int | None = None) -> Factory:
    """Always by name: left to itself, gpiozero falls back from one to the next in silence."""
    try:
        factory = getattr(import_module(f"gpiozero.pins.{name}"), PIN_FACTORIES[name])
        if name == "rpigpio":
            return factory()
        return factory(_header_chip(import_module("lgpio")) if chip is None else chip)
    except DeviceError:
        raise
    except Exception as error:  # each library has its own way of saying that this is not a Pi
        if name == "rpigpio":
            raise DeviceError(FaultKind.RPIGPIO_WILL_NOT_START, detail=error) from error
        missing = isinstance(error, ImportError)
        kind = FaultKind.LGPIO_MISSING if missing else FaultKind.LGPIO_WILL_NOT_START
        raise DeviceError(kind, detail=error) from error


def _header_chip(lgpio: ModuleType) -> int:
    seen = []
    for number in sorted(int(chip.name[8:]) for chip in _DEVICES.glob("gpiochip[0-9]*")):
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            seen.append(f"{number} will not open")
            continue
        try:
            *_, label = lgpio.gpio_get_chip_info(handle)
        finally:
            lgpio.gpiochip_close(handle)
        if label in _HEADER_LABELS:
            return number
        seen.append(f"{number} is {label}")
    raise DeviceError(FaultKind.NO_GPIO_CHIP, detail=", ".join(seen) or "there are no chips")


class GpioSeats:
    """The driver of the buttons and lamps on the GPIO header.

    It uses gpiozero's pins and not its devices. A device that fails to open or to close keeps its
    pin until it is collected, and can then deadlock whichever thread is opening another.
    """

    def __init__(
        self,
        seats: Mapping[int, SeatPins],
        factory: Factory,
        post: Callable[[Press | KeypadReport], None],
        clock: Callable[[], float],
        debounce_ms: int,
    ) -> None:
        self._post, self._clock = post, clock
        self._edges: deque[tuple[int, Button, bool, float]] = deque(maxlen=_MOST_EDGES)
        self._switches: dict[int, dict[Button, Switch]] = {seat: {} for seat in seats}
        self._jams: dict[int, Fault | None] = dict.fromkeys(seats)
        self._lamps: dict[int, Pin] = {}
        self._listeners: list[Callable[[float, int], None]] = []  # pins hold them only weakly
        self._pins = ExitStack()
        try:
            for seat, pins in seats.items():
                buttons = {Button.UP: pins.up, Button.DOWN: pins.down, Button.OK: pins.ok}
                for button, pin in buttons.items():
                    self._wire(self._claim(factory.pin(pin)), seat, button, debounce_ms / 1000)
                if pins.lamp is not None:
                    self._lamps[seat] = self._claim(factory.pin(pins.lamp))
                    self._lamps[seat].output_with_state(0)
        except Exception as error:
            with suppress(Exception):  # the first failure is the one to report
                self.close()
            raise DeviceError(FaultKind.PINS_IN_USE, seat, error) from error

    def poll(self, now: float) -> None:
        while self._edges:
            seat, button, down, at = self._edges.popleft()
            for key in self._switches[seat][button].edge(down=down, now=at):
                self._post(Press(seat, key))
        for seat, switches in self._switches.items():
            for key in (key for switch in switches.values() for key in switch.poll(now)):
                self._post(Press(seat, key))
            if (fault := jam(it.tap for it in switches.values() if it.stuck)) != self._jams[seat]:
                self._jams[seat] = fault
                self._post(KeypadReport(seat, fault))

    def light(self, seats: Collection[int]) -> None:
        for seat, lamp in self._lamps.items():
            if bool(lamp.state) != (seat in seats):
                lamp.state = seat in seats

    def close(self) -> None:
        self._pins.close()

    def _claim(self, pin: Pin) -> Pin:
        pin.when_changed = None  # a close that failed leaves the pin thinking that it is listening
        self._pins.callback(pin.close)
        self._pins.callback(setattr, pin, "when_changed", None)
        return pin

    def _wire(self, pin: Pin, seat: int, button: Button, debounce_s: float) -> None:
        # Nothing here can raise: under lgpio, one exception in a callback ends all events.
        def listen(_ticks: float, level: int) -> None:
            self._edges.append((seat, button, not level, self._clock()))

        self._listeners.append(listen)
        pin.input_with_pull("up")
        pin.edges, pin.when_changed = "both", listen
        self._switches[seat][button] = Switch(
            button, _WHEN_HELD.get(button), debounce_s, down=not pin.state, now=self._clock()
        )
