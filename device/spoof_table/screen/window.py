"""The real display: a window on a desktop, or the whole of a Pi's screen."""

import os

import pygame
from pygame import Rect, Surface

from spoof_table.screen.drawing.pictures import drawing
from spoof_table.screen.quiet_sdl import hushed
from spoof_table.values.health import Finding, Health

SMALLEST, LARGEST = (800, 480), (1920, 1080)  # that a whole screen is painted at
_OF_THE_DESKTOP = 0.85  # the most that a window takes, to leave room for its title and a task bar
# SDL settles for one of these without a word when there is nothing to show a picture on.
_UNSEEN = ("dummy", "offscreen", "evdev")


class NoDisplayError(Exception):
    """There is nothing to show the table on."""


class Window:
    """The pygame display."""

    def __init__(self, size: tuple[int, int] | None) -> None:
        """With no size, the whole screen."""
        # Or else Windows blows the window up by its scaling, and blurs it.
        os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
        try:
            with hushed():
                pygame.display.init()
            if pygame.display.get_driver() in _UNSEEN:
                raise pygame.error("none was found")
            pygame.display.set_caption("Spoof Table")
            pygame.display.set_icon(drawing("icon"))
            desktop = pygame.display.get_desktop_sizes()[0]
            self._whole_screen = None if size else desktop
            if size:
                room = Rect(0, 0, desktop[0] * _OF_THE_DESKTOP, desktop[1] * _OF_THE_DESKTOP)
                fitted = min(size, Rect((0, 0), size).fit(room).size)
                pygame.display.set_mode(fitted, pygame.RESIZABLE)
            else:
                _fill_the_screen(desktop)
        except pygame.error as error:
            self.close()
            raise NoDisplayError(f"there is no display ({error})") from error

    @property
    def surface(self) -> Surface:
        surface = pygame.display.get_surface()
        assert surface
        width, height = surface.get_size()
        least = SMALLEST[::-1] if height > width else SMALLEST
        if not self._whole_screen and (width < least[0] or height < least[1]):
            size = max(width, least[0]), max(height, least[1])
            surface = pygame.display.set_mode(size, pygame.RESIZABLE)
        return surface

    @property
    def finding(self) -> Finding:
        painted = self.surface.get_size()
        shown = self._whole_screen or painted
        detail = f"{shown[0]}×{shown[1]}, by {pygame.display.get_driver()}"
        if painted != shown:
            detail += f", scaled from {painted[0]}×{painted[1]}"
        return Finding("Display", Health.GOOD, detail)

    def close(self) -> None:
        with hushed():
            pygame.display.quit()


def _fill_the_screen(native: tuple[int, int]) -> None:
    """The screen keeps its own mode, and the graphics card scales the picture to it."""
    long, short = max(native), min(native)
    scale = min(1, LARGEST[0] / long, LARGEST[1] / short)
    scale = max(scale, SMALLEST[0] / long, SMALLEST[1] / short)
    if scale == 1:
        pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
    else:
        os.environ.setdefault("SDL_RENDER_SCALE_QUALITY", "linear")  # or thin strokes are lost
        painted = round(native[0] * scale), round(native[1] * scale)
        pygame.display.set_mode(painted, pygame.FULLSCREEN | pygame.SCALED)


def wants_out(event: pygame.event.Event) -> bool:
    control_q = (
        event.type == pygame.KEYDOWN and event.key == pygame.K_q and event.mod & pygame.KMOD_CTRL
    )
    return event.type == pygame.QUIT or bool(control_q)
