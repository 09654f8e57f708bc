"""What the keyboard and mouse mean on a page of the first run."""

import pygame
from pygame.event import Event

from spoof_table.drivers.keyboard import KEYS
from spoof_table.screen.pages.first_run import Targets
from spoof_table.values.first_run import FirstRunPage
from spoof_table.values.inputs import Button, Key

_STEPS = {pygame.K_LEFT: -1, pygame.K_UP: -1, pygame.K_RIGHT: 1, pygame.K_DOWN: 1, pygame.K_TAB: 1}


class PageControls:
    """Turns pygame's events into OK, Back, or the number of one of the page's choices."""

    def __init__(self) -> None:
        self._last_digit = 0

    def meaning(self, event: Event, page: FirstRunPage, targets: Targets) -> Key | None:
        if event.type == pygame.KEYDOWN:
            return self._key(event.key, page)
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            return next((key for key, box in targets.items() if box.collidepoint(event.pos)), None)
        return None

    def _key(self, code: int, page: FirstRunPage) -> Key | None:
        numbers, key = [choice.number for choice in page.choices], KEYS.get(code)
        tens, self._last_digit = self._last_digit, key if isinstance(key, int) else 0
        if code in _STEPS and page.chosen:
            return numbers[(numbers.index(page.chosen) + _STEPS[code]) % len(numbers)]
        if isinstance(key, int):
            return next((number for number in (10 * tens + key, key) if number in numbers), None)
        return key if key in (Button.OK, Button.BACK) else None
