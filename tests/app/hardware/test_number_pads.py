"""USB number pads as seats of `spoof run`'s own table."""

import pygame
import pytest

from spoof_table.app.running_table import RunningTable
from spoof_table.drivers.number_pads import devices
from spoof_table.screen import window
from spoof_table.settings.settings import read_settings
from tests.support.fake_evdev import PAD_KEYS, Sockets

UNLOCKED = ["INSERT", "END", "DOWN", "PAGEDOWN", "LEFT", "KP5", "RIGHT", "HOME", "UP", "PAGEUP"]
_WINDOW_KEYS = {"KPENTER": pygame.K_KP_ENTER, "ENTER": pygame.K_RETURN}


class Laptop:
    def __init__(self, folder, settings):
        (folder / "spoof.toml").write_text(
            f'seats = 4\ncamera.kind = "none"\nscreen.size = "800x480"\n{settings}'
        )
        self.now = 0.0
        settings = read_settings(folder / "spoof.toml")
        self.table = RunningTable(settings, folder, lambda _: None, lambda: self.now)
        self.table.loop.waits_for_the_disk = True
        self.wait(1)

    def wait(self, seconds):
        for _ in range(round(seconds * 4)):
            self.now += 0.25
            self.view = self.table.turn()
            if pads := self.table._hardware.number_pads.driver:
                pads._background.submit(int).result()

    def tap(self, pad, *names):
        """The window hears whatever is not kept from it, as on a desktop."""
        for name in names:
            pad.send(name, 1)
            if not pad.grabbed and name in _WINDOW_KEYS:
                pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=_WINDOW_KEYS[name], mod=0))
            self.wait(0.25)
            pad.send(name, 0)
            self.wait(0.75)

    def seat(self, *pads):
        self.wait(1)
        for pad in pads:
            self.tap(pad, "KPENTER", "KPENTER")

    @property
    def seated(self):
        return sorted(self.table.session.referee.evening.seated)

    @property
    def keypad_troubles(self):
        return [line for line in self.view.troubles if line.startswith("Keypad")]


@pytest.fixture
def usb(monkeypatch):
    return Sockets(devices.INPUT_DEVICES, monkeypatch)


@pytest.fixture
def start(tmp_path, usb, monkeypatch):
    def start(settings=""):
        while running:
            running.pop().table.close()
        running.append(Laptop(tmp_path, settings))
        return running[0]

    monkeypatch.setattr(window, "_UNSEEN", ())
    running = []
    yield start
    running[0].table.close()
    pygame.display.quit()


def test_twin_pads_are_told_apart_and_play_a_game_whatever_num_lock_says(start, usb):
    one, two, table = usb.plug("1.1"), usb.plug("1.2"), start()
    assert not table.view.notice
    table.tap(two, "KPENTER")
    assert "press Enter on seat 1's pad" in table.view.notice
    table.tap(one, "KPENTER")
    assert "press Enter on seat 2's pad" in table.view.notice
    table.tap(two, "KP3", "KPENTER")
    assert (table.view.notice, table.seated, one.grabbed, two.grabbed) == ("", [], True, True)
    table.tap(two, "KPENTER")
    table.tap(one, "KPENTER", "KPENTER", "KP2", "BACKSPACE", "KP4", "KPENTER")
    table.tap(two, "NUMLOCK", UNLOCKED[2], "NUMLOCK", "ENTER")
    assert [seat.call for seat in table.view.seats] == [4, None, 2, None]
    table.tap(one, "KP1", "KPENTER")
    table.tap(two, UNLOCKED[1], "KPENTER")
    table.wait(3)
    assert table.view.headline == "Seat 1 buys the round"


def test_an_unplugged_pad_is_named_and_gets_its_seat_back_in_either_socket(start, usb):
    table = start()
    one, two = usb.plug("1.1"), usb.plug("1.2")
    table.seat(one, two)
    one.pull()
    two.pull()
    table.wait(1)
    assert table.keypad_troubles == ["Keypad 1, 2: unplugged."]
    one = usb.plug("1.1")
    table.wait(1)
    assert (table.keypad_troubles, one.grabbed) == (["Keypad 2: unplugged."], True)
    moved = usb.plug("1.4")
    table.wait(1)
    assert "seat 2's pad" in table.view.notice
    table.tap(moved, "KPENTER")
    assert not table.keypad_troubles


def test_seats_are_remembered_but_a_pad_left_at_home_is_not_missed(start, usb):
    table = start()
    one, two = usb.plug("1.1"), usb.plug("1.2")
    table.wait(1)
    table.tap(one, "KP4", "KPENTER")
    table.tap(two, "KPENTER")
    two.pull()
    keyboard = usb.plug("1.2", product=0xC31C)
    table = start()
    table.tap(one, "KPENTER")
    assert (table.seated, table.keypad_troubles, keyboard.grabbed) == ([4], [], False)


def test_a_keyboard_stays_the_keyboard_and_is_given_back_if_it_was_seated(start, usb):
    keyboard, table = usb.plug("2"), start()
    table.tap(keyboard, "ENTER")
    assert table.seated == [1]
    table.tap(keyboard, "KP1", "KP2", "KPENTER")
    assert keyboard.grabbed
    table.tap(keyboard, "M")
    assert (keyboard.grabbed, table.keypad_troubles) == (False, [])
    table.tap(keyboard, "KPENTER")
    assert not table.view.notice.startswith("New number pad")
    assert not keyboard.grabbed


def test_a_pad_cannot_take_a_seat_that_has_one_and_its_question_goes_away(start, usb):
    one, spare = usb.plug("1.1", PAD_KEYS), usb.plug("1.2", name="USB Keypad")
    table = start()
    table.tap(one, "KPENTER")
    table.tap(spare, "KP1", "KPENTER")
    assert table.view.notice.startswith("Seat 1 is not free")
    table.wait(21)
    assert (table.view.notice, spare.grabbed) == ("", False)


def test_a_pad_stands_in_for_dead_buttons_whose_fault_is_still_listed(start, usb):
    table = start("gpio.seats.3 = { up = 2, down = 3, ok = 4 }")
    assert table.keypad_troubles
    table.seat(usb.plug("1.1"))
    assert (table.seated, table.keypad_troubles) == ([3], [])
    (finding,) = (f for f in table.table.findings() if f.part == "Keys 3")
    assert (finding.health, "GPIO will not start" in finding.detail) == ("bad", True)


def test_enter_held_is_the_menu_a_glass_on_a_key_is_a_fault_and_equals_is_nothing(start, usb):
    table, pad = start(), usb.plug("1.1")
    table.seat(pad)
    pad.send("KPENTER", 1)
    table.wait(1)
    pad.send("KPENTER", 2)
    pad.send("KPENTER", 0)
    pad.send("LEFTALT", 1)
    table.tap(pad, "KP6", "KP1")
    pad.send("LEFTALT", 0)
    assert "Renumber the keypads" in dict(table.view.panel.options).values()
    assert table.view.panel.chosen is None
    pad.send("KPDOT", 1)
    table.wait(6)
    assert table.keypad_troubles == ["Keypad 1: BACK stuck down."]


def test_renumbering_asks_again(start, usb):
    table, pad = start(), usb.plug("1.1")
    table.seat(pad)
    table.tap(pad, "KPASTERISK")
    (item,) = (n for n, label in table.view.panel.options if label == "Renumber the keypads")
    table.tap(pad, *(f"KP{digit}" for digit in str(item)), "KPENTER")
    yes = table.view.panel.options[-1][0]
    table.tap(pad, f"KP{yes}", "KPENTER")
    assert "seat 1's pad" in table.view.notice
    assert not start().table._hardware.can_reseat


@pytest.mark.parametrize("off", ["keypads.number_pads = false", "screen.keyboard = false"])
def test_they_can_be_switched_off(start, usb, off):
    pad = usb.plug("1.1", PAD_KEYS)
    assert (start(off).view.notice, pad.opened) == ("", False)


@pytest.mark.parametrize("stored", [b"", b"[1]", b'{"port": 99}', b"\xff\x00"])
def test_a_spoiled_memory_only_means_asking_again(start, usb, tmp_path, stored):
    (tmp_path / "number-pads.json").write_bytes(stored)
    table = start()
    table.seat(usb.plug("1.1"))
    assert table.seated == [1]
