"""The computer's keyboard, which is one seat's keypad at a time, and its mouse."""

from collections.abc import Callable
from dataclasses import replace

import pygame
from pygame.event import Event

from spoof_table.screen.scene import Targets
from spoof_table.values.inputs import Button, Click, Input, Key, Press, TypedName
from spoof_table.values.phones import Role
from spoof_table.values.view import JoinCode, Panel, SeatStatus, View
from spoof_table.words import screen as words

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
    """Turns pygame's events into presses, clicks and names."""

    def __init__(self, post: Callable[[Input], None]) -> None:
        self.seat = 1
        self.naming: TypedName | None = None  # so far
        self._post = post
        self._waiting: list[int] = []

    def follow(self, view: View) -> View:
        """Passes the keyboard to whoever is due and has no phone, and shows what is being typed."""
        waiting = [s.number for s in view.seats if s.lit and not (s.house_player or s.on_phone)]
        if waiting and waiting != self._waiting and self.seat not in waiting:
            self.seat = waiting[0]
        self._waiting, self.seat = waiting, min(self.seat, len(view.seats))
        if not self.naming or view.panel:
            return view
        panel = Panel(f"{self.naming.name}_", hint=words.TYPE_A_NAME, small=True)
        ring = replace(view, idle=None, moment=None, join_code=JoinCode.SMALL, panel=panel)
        return replace(ring, headline=words.WHO_IS_PLAYING, detail="", game_over=False)

    def handle(self, event: Event, view: View, targets: Targets) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._enter_the_name()
            self._click(event.pos, view, targets)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self._post(Click(self.seat, Button.BACK))
        elif self.naming:
            self._type(event, self.naming)
        elif event.type == pygame.TEXTINPUT and event.text.lower() == "n":
            self.naming = TypedName()
        elif event.type == pygame.KEYDOWN and event.key in KEYS:
            if KEYS[event.key] is Button.MENU:
                self._turn_to_the_jury(view)
            self.press(KEYS[event.key])
        elif event.type == pygame.KEYDOWN and event.key in _SEAT_STEPS:
            self.seat = (self.seat - 1 + _SEAT_STEPS[event.key]) % len(view.seats) + 1

    def press(self, *keys: Key) -> None:
        for key in keys:
            self._post(Press(self.seat, key))

    def _type(self, event: Event, so_far: TypedName) -> None:
        key = event.key if event.type == pygame.KEYDOWN else None
        if event.type == pygame.TEXTINPUT:
            self.naming = replace(so_far, name=so_far.name + event.text)
        elif key == pygame.K_BACKSPACE:
            self.naming = replace(so_far, name=so_far.name[:-1])
        elif key == pygame.K_ESCAPE:
            self.naming = None
        elif key in (pygame.K_RETURN, pygame.K_KP_ENTER) and self._enter_the_name():
            self.naming = TypedName()

    def _enter_the_name(self) -> bool:
        """Says whether there was one."""
        typed, self.naming = self.naming, None
        if typed and typed.name.strip():
            self._post(typed)
            return True
        return False

    def _turn_to_the_jury(self, view: View) -> None:
        """The keyboard and mouse are the host's, who may answer for any seat."""
        if view.panel and view.panel.jury and self.seat not in view.panel.jury:
            self.seat = view.panel.jury[0]

    def _click(self, at: tuple[int, int], view: View, targets: Targets) -> None:
        for yes, box in targets.answers.items():
            if box.collidepoint(at):
                self._turn_to_the_jury(view)
                return self._post(Click(self.seat, Role.YES if yes else Role.NO))
        for (seat, coins), box in targets.hands.items():
            if box.collidepoint(at):
                return self._post(Click(seat, coins))
        for number, box in targets.numbers.items():
            if box.collidepoint(at):
                people = [s.number for s in view.seats if s.name and not s.house_player]
                if people and not view.panel and self.seat not in people:
                    self.seat = people[0]
                return self._post(Click(self.seat, number))
        for seat, box in targets.seats.items():
            if box.collidepoint(at):
                self._click_a_seat(seat, view)
        return None

    def _click_a_seat(self, number: int, view: View) -> None:
        seat, again, self.seat = view.seats[number - 1], number == self.seat, number
        nameless = again and seat.name == words.stranger_at(number)
        on_its_card = not (view.idle or view.moment)  # which fill the screen
        nobody_here = not any(each.name for each in view.seats)
        if nobody_here or (on_its_card and (nameless or seat.standing is SeatStatus.EMPTY)):
            self.naming = TypedName(number)
        elif seat.name and (again or seat.standing is SeatStatus.AWAY):
            self._post(Click(number, Button.OK))
