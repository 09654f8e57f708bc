"""The demo's window, driven by real pygame events, with drawn hands under the real counter."""

from dataclasses import replace
from random import Random

import pygame
import pytest

from spoof_table.cli.commentary import as_events
from spoof_table.demo import drawn_player
from spoof_table.demo.desktop import Desktop
from spoof_table.demo.drawn_camera import DrawnCamera
from spoof_table.demo.drawn_table import DemoTable
from spoof_table.rules import moves
from spoof_table.rules.verdict import Hand
from spoof_table.screen import window
from spoof_table.screen.drawing.layout import Layout
from spoof_table.settings.settings import EXAMPLE, read_settings

SIZE = (1250, 600)
LAYOUT = Layout.of((950, 600), 3)


class Player:
    def __init__(self, folder):
        self.now, self.events = 0.0, []
        settings = replace(read_settings(EXAMPLE), seats=3)
        camera = DrawnCamera(3, 1, lambda: None)
        self.demo = DemoTable(camera, settings, folder, Random(1), self.listen, lambda: self.now)
        self.demo.loop.waits_for_the_disk = True
        self.demo.referee.seat_house_player(3)
        self.desktop = Desktop(self.demo, window.Window(SIZE))
        self.wait(0.1)

    def listen(self, record):
        self.events += as_events(record)

    def all(self, kind, field):
        return [event[field] for event in self.events if event["event"] == kind]

    def wait(self, seconds):
        for _ in range(round(seconds * 15)):
            self.now += 1 / 15
            self.demo.camera_worker.look()
            self.desktop.turn()

    def type(self, *names):
        for name in names:
            key = pygame.key.key_code(name)
            pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key, mod=0))
            self.wait(0.6)

    def click(self, box, button=pygame.BUTTON_LEFT):
        pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=box.center, button=button))
        self.wait(0.6)


@pytest.fixture
def player(monkeypatch, tmp_path):
    monkeypatch.setattr(window, "_UNSEEN", ())
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1920, 1080)])
    player = Player(tmp_path)
    yield player
    player.demo.close()
    pygame.display.quit()


def test_a_round_is_played_with_keys_and_mouse_and_counted_by_the_camera(player):
    player.type("return", "tab", "return", "left", "return", "v", "left", "c", "tab", "x")
    player.type("5", "backspace", "4", "return", "z")  # too late: fists are out
    player.click(LAYOUT.tiles(10)[7])
    house_holds = player.demo.referee.drawn_fists[1]
    player.wait(9)  # long enough for a heap to be asked about and spread
    assert player.all("call", "call")[:2] == [4, 7]
    assert player.all("total", "hands") == [{"Seat 1": 2, "Seat 2": 1, "Bishop": house_holds}]
    assert player.all("total", "keyed") == [[]]


def test_your_heap_is_asked_about_and_then_counted_on_the_squares(player, monkeypatch):
    monkeypatch.setattr(drawn_player, "HEAPS", 1)
    player.type("return", "return", "c", "4", "return")
    player.demo.referee.drawn_fists[1] = 2
    player.wait(12)
    assert player.all("ask", "player") == ["Seat 1"]
    assert player.all("total", "hands") == [{"Seat 1": 2, "Bishop": 2}]
    assert player.all("total", "keyed") == [[]]


def test_nobody_calls_before_you_choose_and_once_safe_you_can_skip_ahead(player):
    referee = player.demo.referee
    referee.seat_house_player(2)
    player.type("return")
    referee.submit(moves.Start(1))
    player.now += 10
    player.type("s")
    assert not player.all("call", "call")
    player.type("x")
    assert len(player.all("call", "call")) == 1
    yours = next(call for call in (1, 2) if call not in referee.evening.round.calls)
    referee.submit(moves.Call(3, yours))
    referee.submit(moves.Call(2, referee.evening.round.open_calls[-1]))
    referee.submit(moves.Open({1: Hand(0), 2: Hand(0), 3: Hand(yours)}))
    player.type("s")
    assert player.all("loser", "pays") in ([["Bishop"]], [["Duchess"]])


def test_the_menu_can_be_clicked(player):
    player.type("return", "m", "down")
    for number in (3, 4):
        player.click(player.desktop.display.screen.targets.numbers[number])
    assert player.demo.referee.evening.house.preset == "mexican"


def test_closing_the_window_ends_it(player):
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    player.desktop.play()
    assert player.desktop.display.closed


def test_a_display_that_nobody_can_see_does_not_count():
    with pytest.raises(window.NoDisplayError):
        window.Window(SIZE)
