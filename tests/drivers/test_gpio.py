"""The real driver, on gpiozero's mock pins."""

import pytest
from gpiozero.pins.mock import MockFactory

from spoof_table.drivers.gpio import GpioSeats, SeatPins, pin_factory
from spoof_table.drivers.supervisor import DeviceError
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import Button, KeypadReport, Press

UP, DOWN, OK, LAMP = 5, 6, 13, 19


class Header:
    def __init__(self):
        self.now, self.heard, self.pins = 0.0, [], MockFactory()
        seats = {1: SeatPins(UP, DOWN, OK, LAMP), 2: SeatPins(20, 21, 26)}
        self.seats = GpioSeats(seats, self.pins, self.heard.append, lambda: self.now, 15)

    def wait(self, ms, *, polling=True):
        for _ in range(ms):
            self.now += 0.001
            if polling:
                self.seats.poll(self.now)

    def push(self, pin, ms, *, bounces=0, polling=True):
        for settle in ("drive_low", "drive_high"):
            for _ in range(bounces):
                self.pins.pin(pin).drive_low()
                self.wait(1, polling=polling)
                self.pins.pin(pin).drive_high()
                self.wait(1, polling=polling)
            getattr(self.pins.pin(pin), settle)()
            self.wait(ms if settle == "drive_low" else 40, polling=polling)


@pytest.fixture
def header():
    header = Header()
    yield header
    header.seats.close()


@pytest.mark.parametrize(("pin", "button"), [(UP, Button.UP), (DOWN, Button.DOWN), (OK, Button.OK)])
def test_a_bouncing_button_is_one_press(header, pin, button):
    header.push(pin, 80, bounces=4)
    assert header.heard == [Press(1, button)]


@pytest.mark.parametrize(("pin", "button"), [(DOWN, Button.BACK), (OK, Button.MENU)])
def test_holding_means_something_else_and_only_that(header, pin, button):
    header.push(pin, 900, bounces=3)
    assert header.heard == [Press(1, button)]


def test_a_spike_is_no_press(header):
    header.push(OK, 5)
    assert not header.heard


def test_presses_made_while_the_loop_is_busy_are_neither_lost_nor_taken_for_holds(header):
    for pin in (UP, UP, OK, 26):
        header.push(pin, 60, bounces=2, polling=False)
    header.wait(1000, polling=False)
    header.wait(1)
    assert header.heard == [Press(1, Button.UP)] * 2 + [Press(1, Button.OK), Press(2, Button.OK)]


def test_a_stuck_button_is_named_and_the_others_keep_working(header):
    header.pins.pin(UP).drive_low()
    header.wait(5100)
    header.push(OK, 60)
    header.pins.pin(UP).drive_high()
    header.wait(40)
    stuck, freed = KeypadReport(1, Fault(FaultKind.KEYS_STUCK, "UP")), KeypadReport(1, None)
    assert header.heard == [Press(1, Button.UP), stuck, Press(1, Button.OK), freed]


def test_the_lamp_follows_the_turn(header):
    header.seats.light({1, 2})
    assert header.pins.pin(LAMP).state
    header.seats.light({2})
    assert not header.pins.pin(LAMP).state


def test_off_a_pi_there_is_a_reason_and_no_silent_mock():
    with pytest.raises(DeviceError, match="a Pi 5 needs lgpio"):
        pin_factory("rpigpio")
