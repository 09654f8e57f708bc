"""The real gpiozero, over a stand-in for lgpio and the kernel's chips."""

import sys

import pytest

from spoof_table.drivers import gpio
from spoof_table.drivers.supervisor import RETRY_S, DeviceError, Supervisor
from spoof_table.values.health import FaultKind
from spoof_table.values.inputs import Button, KeypadReport, Press
from spoof_table.words.faults import describe, remedy
from tests.support.lgpio_stand_in import PI_5, fitted

RENUMBERED = {11: "gpio-brcmstb@107d508500", 12: "gpio-brcmstb@107d517c00", 15: "pinctrl-rp1"}
PI_4 = {0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}
UP, DOWN, OK, LAMP = 5, 6, 13, 19


@pytest.mark.parametrize(
    ("chips", "header"), [(PI_5, 4), (RENUMBERED, 15), (PI_4, 0), ({0: None, **RENUMBERED}, 15)]
)
def test_the_header_is_found_by_its_label(chips, header):
    with fitted(chips) as lgpio:
        gpio.pin_factory("lgpio")
        assert list(lgpio.open.values()) == [header]


def test_the_setting_outranks_the_label():
    with fitted(RENUMBERED) as lgpio:
        gpio.pin_factory("lgpio", 12)
        assert list(lgpio.open.values()) == [12]


@pytest.mark.parametrize(
    ("chip", "says"), [(None, "0 will not open, 3 is INT3450"), (7, "can not open")]
)
def test_with_lgpio_there_nobody_is_told_to_install_it(chip, says):
    with fitted({0: None, 3: "INT3450"}) as lgpio:
        with pytest.raises(DeviceError, match=says) as raised:
            gpio.pin_factory("lgpio", chip)
        assert "set chip under [gpio]" in remedy(raised.value.fault)
        assert not lgpio.open


def test_without_lgpio_they_are(monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    with pytest.raises(DeviceError) as raised:
        gpio.pin_factory("lgpio")
    assert "apt install python3-lgpio" in remedy(raised.value.fault)


class Seat:
    def __init__(self, lgpio):
        self.lgpio, self.now, self.heard = lgpio, 0.0, []
        self.supervisor = Supervisor(self.start, [1], self.heard.append)

    def start(self):
        pins = {1: gpio.SeatPins(UP, DOWN, OK, LAMP)}
        factory = gpio.pin_factory("lgpio")
        return gpio.GpioSeats(pins, factory, self.heard.append, lambda: self.now, 15)

    def wait(self, seconds):
        self.now += seconds
        self.supervisor.turn(self.now, [1])

    def press_ok(self):
        for level in (0, 1):
            self.lgpio.drive(OK, level)
            self.wait(0.1)


@pytest.fixture
def seat():
    with fitted(PI_5) as lgpio:
        seat = Seat(lgpio)
        yield seat
        seat.supervisor.close()


@pytest.mark.parametrize("line", [UP, OK, LAMP])
def test_the_buttons_work_once_another_program_lets_go_of_a_pin(seat, line):
    seat.lgpio.busy.add(line)
    for _ in range(3):
        seat.wait(RETRY_S)
    (report,) = seat.heard
    assert report.fault.kind is FaultKind.PINS_IN_USE
    assert "seat 1's GPIO pins" in describe(report.fault)
    assert not seat.lgpio.listeners
    seat.lgpio.busy.clear()
    seat.wait(RETRY_S)
    seat.press_ok()
    assert seat.heard[1:] == [KeypadReport(1, None), Press(1, Button.OK)]
    assert len(seat.lgpio.listeners) == 3


def test_a_header_that_fails_in_use_comes_back(seat):
    for _ in range(3):
        seat.wait(RETRY_S)
        seat.lgpio.gone = True
        for _ in range(3):
            seat.wait(RETRY_S)
        assert seat.heard[-1].fault
        seat.lgpio.gone = False
    seat.wait(RETRY_S)
    seat.press_ok()
    assert seat.heard[-2:] == [KeypadReport(1, None), Press(1, Button.OK)]
    assert len(seat.lgpio.listeners) == 3
    assert len(seat.lgpio.open) == 1
