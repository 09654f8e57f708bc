"""A keyboard and mouse, standing in for one seat's keypad at a time."""

from collections.abc import Callable

import pygame
from pygame.event import Event

from spoof_table.screen.scene import Targets
from spoof_table.values.inputs import Button, Key, Press, keys_for
from spoof_table.values.view import SeatStatus, View

KEYS: dict[int, Key] = {
    pygame.K_RETURN: Button.OK,
    pygame.K_KP_ENTER: Button.OK,
    pygame.K_SPACE: Button.OK,
    pygame.K_BACKSPACE: Button.BACK,
    pygame.K_ESCAPE: Button.BACK,
    pygame.K_UP: Button.UP,
    pygame.K_DOWN: Button.DOWN,
    pygame.K_m: Button.MENU,
    **{getattr(pygame, f"K_{row}{digit}"): digit for digit in range(10) for row in ("", "KP")},
}
_SEAT_STEPS = {pygame.K_TAB: 1, pygame.K_RIGHT: 1, pygame.K_LEFT: -1}


class Keyboard:
    """Turns pygame's key and mouse events into presses at one seat."""

    def __init__(self, post: Callable[[Press], None]) -> None:
        self.seat = 1
        self._post = post
        self._waiting: list[int] = []

    def follow(self, view: View) -> None:
        """Pass the keyboard to whoever the table has just turned to, unless they have a phone."""
        waiting = [s.number for s in view.seats if s.lit and not (s.house_player or s.on_phone)]
        if waiting and waiting != self._waiting and self.seat not in waiting:
            self.seat = waiting[0]
        self._waiting = waiting

    def handle(self, event: Event, view: View, targets: Targets) -> None:
        if event.type == pygame.KEYDOWN and event.key in KEYS:
            if KEYS[event.key] is Button.MENU:
                self._turn_to_the_jury(view)
            self.press(KEYS[event.key])
        elif event.type == pygame.KEYDOWN and event.key in _SEAT_STEPS:
            self.seat = (self.seat - 1 + _SEAT_STEPS[event.key]) % len(view.seats) + 1
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self.press(Button.BACK)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._click(event.pos, view, targets)

    def press(self, *keys: Key) -> None:
        for key in keys:
            self._post(Press(self.seat, key))

    def _turn_to_the_jury(self, view: View) -> None:
        """The keyboard and mouse are the host's, who may answer for any seat."""
        if view.panel and view.panel.jury and self.seat not in view.panel.jury:
            self.seat = view.panel.jury[0]

    def _click(self, at: tuple[int, int], view: View, targets: Targets) -> None:
        for yes, box in targets.answers.items():
            if box.collidepoint(at):
                self._turn_to_the_jury(view)
                self.press(Button.MENU if yes else Button.BACK)
        for number, box in targets.numbers.items():
            if box.collidepoint(at):
                chosen = view.panel.chosen if view.panel else view.seats[self.seat - 1].entry
                self.press(*[Button.BACK] * (chosen is not None), *keys_for(number))
        for seat, box in targets.seats.items():
            if box.collidepoint(at):
                again, self.seat = seat == self.seat, seat
                if again or view.seats[seat - 1].standing in (SeatStatus.EMPTY, SeatStatus.AWAY):
                    self.press(Button.OK)
