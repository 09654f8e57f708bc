"""The real display: a window on a desktop, or the whole of a Pi's screen."""

import pygame
from pygame import Surface

from spoof_table.screen.quiet_sdl import hushed
from spoof_table.values.health import Finding, Health

SMALLEST = (800, 480)
# SDL settles for one of these without a word when there is nothing to show a picture on.
_UNSEEN = ("dummy", "offscreen", "evdev")


class NoDisplayError(Exception):
    """There is nothing to show the table on."""


class Window:
    """The pygame display."""

    def __init__(self, size: tuple[int, int] | None) -> None:
        """With no size, the whole screen."""
        try:
            with hushed():
                pygame.display.init()
            if pygame.display.get_driver() in _UNSEEN:
                raise pygame.error("none was found")
            pygame.display.set_caption("Spoof Table")
            pygame.display.set_mode(size or (0, 0), pygame.RESIZABLE if size else pygame.FULLSCREEN)
        except pygame.error as error:
            pygame.display.quit()
            raise NoDisplayError(f"there is no display ({error})") from error

    @property
    def surface(self) -> Surface:
        surface = pygame.display.get_surface()
        assert surface
        width, height = surface.get_size()
        least = SMALLEST[::-1] if height > width else SMALLEST
        if width < least[0] or height < least[1]:
            size = max(width, least[0]), max(height, least[1])
            surface = pygame.display.set_mode(size, pygame.RESIZABLE)
        return surface

    @property
    def finding(self) -> Finding:
        width, height = self.surface.get_size()
        return Finding(
            "Display", Health.GOOD, f"{width}×{height}, by {pygame.display.get_driver()}"
        )

    def close(self) -> None:
        pygame.display.quit()


def wants_out(event: pygame.event.Event) -> bool:
    control_q = (
        event.type == pygame.KEYDOWN and event.key == pygame.K_q and event.mod & pygame.KMOD_CTRL
    )
    return event.type == pygame.QUIT or bool(control_q)
