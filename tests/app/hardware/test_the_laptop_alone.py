"""One person types the names and clicks everything, on a table with no keys and no camera."""

import pygame
import pytest
from pygame.event import Event

from spoof_table.drivers.keyboard import Keyboard
from spoof_table.screen.screen import Screen
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import CameraReport


class Host:
    def __init__(self, table):
        self.table, self.keyboard, self.screen = table, Keyboard(table.session.loop.post), Screen()
        self.surface = pygame.Surface((800, 480))
        table.session.loop.post(CameraReport(Fault(FaultKind.NO_CAMERA)))
        self.wait(0.1)

    def wait(self, seconds):
        self.table.wait(seconds)
        self.view = self.keyboard.follow(self.table.view)
        self.screen.show(self.surface, self.view, keyboard=self.keyboard.seat)

    def do(self, kind, **event):
        self.keyboard.handle(Event(kind, event), self.view, self.screen.targets)
        self.wait(0.1)

    def type(self, *lines):
        for line in lines:
            self.do(pygame.TEXTINPUT, text=line)
            self.do(pygame.KEYDOWN, key=pygame.K_RETURN)

    def click(self, kind, *targets):
        for target in targets:
            box = getattr(self.screen.targets, kind)[target]
            self.do(pygame.MOUSEBUTTONDOWN, pos=box.center, button=pygame.BUTTON_LEFT)


@pytest.fixture
def host(stored_table):
    return Host(stored_table(pins={}, seats=2))


def test_a_whole_game_and_then_other_rules(host):
    host.click("seats", 1)
    host.type("Mam", "Zoë", "zoë")
    assert "already called" in host.view.notice
    host.type("x" * 41)
    assert "1 to 40" in host.view.notice
    host.type("Cat", "", "")
    assert [seat.name for seat in host.view.seats] == ["Mam", "Zoë", "Cat"]
    assert host.view.detail == "Click a number."
    host.click("numbers", 2, 2, 3, 4)
    host.click("hands", (2, 0), (1, 2), (3, 2))
    host.wait(2)
    host.click("seats", host.keyboard.seat)  # which cuts the result short
    host.click("numbers", 3, 2)  # Zoë's 3 again, at once, which from a keypad would be a slip
    host.click("hands", (1, 1), (2, 1))
    host.wait(4)
    assert host.table.all("total", "hands")[0] == {"Mam": 2, "Zoë": 0, "Cat": 2}
    assert host.table.all("loser", "pays") == [["Zoë"]]
    host.click("numbers", 4)
    assert host.table.referee.evening.house.coins == 3
    host.click("answers", True)
    assert host.table.referee.evening.house.preset == "mexican"
