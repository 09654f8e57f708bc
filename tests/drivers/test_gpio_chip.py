"""The real gpiozero, over a stand-in for lgpio and the kernel's chips."""

import sys
from types import ModuleType

import pytest

from spoof_table.drivers import gpio
from spoof_table.drivers.errors import DeviceError
from spoof_table.words.faults import remedy

PI_5 = {0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}
RENUMBERED = {11: "gpio-brcmstb@107d508500", 12: "gpio-brcmstb@107d517c00", 15: "pinctrl-rp1"}
PI_4 = {0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}


class Lgpio(ModuleType):
    error = RuntimeError
    BOTH_EDGES, RISING_EDGE, FALLING_EDGE, SET_PULL_NONE = 3, 1, 2, 128

    def __init__(self, chips):
        super().__init__("lgpio")
        self.chips, self.open = chips, []

    def gpiochip_open(self, number):
        if not self.chips.get(number):
            raise self.error("can not open gpiochip")
        self.open.append(number)
        return number

    def gpiochip_close(self, handle):
        self.open.remove(handle)

    def gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{handle}", self.chips[handle]]


@pytest.fixture
def board(tmp_path, monkeypatch):
    def with_chips(chips):
        for number in chips:
            (tmp_path / f"gpiochip{number}").touch()
        monkeypatch.setitem(sys.modules, "lgpio", Lgpio(chips))
        return sys.modules["lgpio"]

    monkeypatch.setattr(gpio, "_DEVICES", tmp_path)
    yield with_chips
    gpio.pin_factory.cache_clear()
    sys.modules.pop("gpiozero.pins.lgpio", None)


@pytest.mark.parametrize(
    ("chips", "header"), [(PI_5, 4), (RENUMBERED, 15), (PI_4, 0), ({0: None, **RENUMBERED}, 15)]
)
def test_the_header_is_found_by_its_label(board, chips, header):
    lgpio = board(chips)
    gpio.pin_factory("lgpio")
    assert lgpio.open == [header]


def test_the_setting_outranks_the_label(board):
    lgpio = board(RENUMBERED)
    gpio.pin_factory("lgpio", 12)
    assert lgpio.open == [12]


@pytest.mark.parametrize(
    ("chip", "says"), [(None, "0 will not open, 3 is INT3450"), (7, "can not open")]
)
def test_with_lgpio_there_nobody_is_told_to_install_it(board, chip, says):
    lgpio = board({0: None, 3: "INT3450"})
    with pytest.raises(DeviceError, match=says) as raised:
        gpio.pin_factory("lgpio", chip)
    assert "set chip under [gpio]" in remedy(raised.value.fault)
    assert lgpio.open == []


def test_without_lgpio_they_are(monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    with pytest.raises(DeviceError) as raised:
        gpio.pin_factory("lgpio")
    assert "apt install python3-lgpio" in remedy(raised.value.fault)
