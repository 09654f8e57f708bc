"""The screen, with the keyboard and mouse that come with it."""

from collections.abc import Callable

import pygame
from pygame import Rect, Surface
from pygame.event import Event

from spoof_table.app.first_run.joining import Joining
from spoof_table.drivers.keyboard import Keyboard
from spoof_table.screen.screen import Screen
from spoof_table.screen.window import Window, wants_out
from spoof_table.values.view import View
from spoof_vision.set_up.view import SetUp

HOST_KEY = pygame.K_F2  # which is in nobody's name, and on no number pad


class Display:
    """The window, what is drawn in it, and its keyboard."""

    def __init__(
        self, window: Window, keyboard: Keyboard | None, *, flat: bool = False, calm: bool = False
    ) -> None:
        self.window, self.keyboard, self.screen = window, keyboard, Screen(flat=flat, calm=calm)
        self.closed = False
        self.keyboard_in_use = False
        self.key_is_dealt_with: Callable[[], bool] = lambda: False  # by another driver
        self.on_host_key: Callable[[], None] = lambda: None
        self.joining: Joining | None = None  # shown in place of the table, until it is over
        self._view: View | None = None
        pygame.mouse.set_visible(keyboard is not None)

    def listen(self, also: Callable[[Event], None] | None = None) -> bool:
        """Says whether anything happened."""
        events = pygame.event.get()
        for event in events:
            self.closed |= wants_out(event)
            if event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
                (self.joining.screen if self.joining else self.screen).forget()
            if event.type == pygame.KEYDOWN and self.key_is_dealt_with():
                continue
            if event.type == pygame.KEYDOWN and event.key == HOST_KEY:
                self.on_host_key()
            elif self.joining:
                self.joining.handle(event)
            elif self.keyboard and self._view:
                self.keyboard_in_use |= event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN)
                self.keyboard.handle(event, self._view, self.screen.targets)
            if also:
                also(event)
        return bool(events)

    def show(self, on: Surface, view: View, set_up: SetUp | None, now: float) -> list[Rect]:
        """Returns what it repainted."""
        if self.joining and not self.joining.is_over(view):
            return self.joining.show(on, view)
        self._view, self.joining, seat = view, None, None
        if self.keyboard:
            self._view = view = self.keyboard.follow(view)
            seat = self.keyboard.seat if self.keyboard_in_use else None
        return self.screen.show(on, view, set_up, now, seat)
