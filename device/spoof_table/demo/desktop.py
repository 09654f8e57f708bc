"""The demo in a window: the table's screen, with the demo's side panel beside it."""

import pygame
from pygame import Rect
from pygame.event import Event

from spoof_table.app.hardware.display import Display
from spoof_table.demo.drawn_table import DemoTable
from spoof_table.demo.side_panel import FIST_KEYS, SidePanel, SideTargets, draw_side_panel
from spoof_table.drivers.keyboard import Keyboard
from spoof_table.screen.window import Window
from spoof_table.values.view import View

TURNS_A_SECOND = 60
_PANEL_SHARE = 0.24
_COINS_BY_KEY = {ord(letter.lower()): coins for coins, letter in enumerate(FIST_KEYS)}


class Desktop:
    """Draws the demo in a window, and takes its keys and clicks."""

    def __init__(
        self,
        demo: DemoTable,
        window: Window,
        seat: int = 1,
        *,
        flat: bool = False,
        calm: bool = False,
    ) -> None:
        self._demo, self._keyboard = demo, Keyboard(demo.loop.post)
        self._keyboard.seat = seat
        self.display = Display(window, self._keyboard, flat=flat, calm=calm)
        self.display.keyboard_in_use = True
        self.display.on_host_key = demo.session.open_landlords_page
        self._targets, self._panel_x = SideTargets({}, {}, None), 0
        self._drawn: object = None

    def play(self) -> None:
        pace = pygame.time.Clock()
        self._demo.camera_worker.start()
        while not self.display.closed and not self._demo.session.stopping:
            self.turn()
            pace.tick(TURNS_A_SECOND)

    def turn(self) -> None:
        self.display.listen(self._handle)
        self._draw(self._demo.turn())

    def _draw(self, view: View) -> None:
        demo, surface = self._demo, self.display.window.surface
        width, height = surface.get_size()
        self._panel_x = round(width * (1 - _PANEL_SHARE))
        evening, frame = demo.referee.evening, demo.camera.latest
        seat, referee = self._keyboard.seat, demo.referee
        held = referee.drawn_fists.get(evening.seated.get(seat, 0)) if evening.round else None
        if view.seats[seat - 1].house_player:
            held = None
        panel = SidePanel(seat, view.coins, held, demo.may_choose(seat), referee.may_skip_ahead)
        table, now = surface.subsurface(0, 0, self._panel_x, height), demo.referee.now
        patches = self.display.show(table, view, demo.loop.set_up, now)
        if self._drawn != (drawn := (panel, demo.camera.frames_drawn, width, height)):
            self._drawn, side = drawn, Rect(self._panel_x, 0, width - self._panel_x, height)
            self._targets = draw_side_panel(surface.subsurface(side), panel, frame)
            patches.append(side)
        if patches:
            pygame.display.update(patches)

    def _handle(self, event: Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN and not self._keyboard.naming else None
        if key in _COINS_BY_KEY:
            self._hold(_COINS_BY_KEY[key])
        elif key == pygame.K_s:
            self._demo.referee.skip_ahead()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            at = (event.pos[0] - self._panel_x, event.pos[1])
            self._keyboard.press(
                *(key for key, box in self._targets.keys.items() if box.collidepoint(at))
            )
            if self._targets.skip and self._targets.skip.collidepoint(at):
                self._demo.referee.skip_ahead()
            for coins, box in self._targets.coins.items():
                if box.collidepoint(at):
                    self._hold(coins)

    def _hold(self, coins: int) -> None:
        demo, evening = self._demo, self._demo.referee.evening
        if demo.may_choose(self._keyboard.seat) and coins <= evening.house.coins:
            demo.referee.drawn_fists[evening.seated[self._keyboard.seat]] = coins
