"""The real SDL, on X servers with screens of awkward sizes."""

import os
import subprocess
import sys
from contextlib import closing

import pygame
import pytest

from spoof_table.screen import window
from tests.support.programs import need

# Paints the right half, and looks at what the X server then shows.
PAINT = """
import pygame
from PIL import ImageGrab
from spoof_table.screen.window import Window

surface = Window(None).surface
width, height = surface.get_size()
surface.fill("red", (width // 2, 0, width, height))
for _ in range(200):
    pygame.event.pump()
    pygame.display.update([surface.get_rect()])
    seen = ImageGrab.grab()
    across = [seen.getpixel((int(seen.width * x), seen.height - 3))[0] for x in (0.48, 0.52, 0.99)]
    if across == [0, 255, 255]:
        break
print(width, height, *seen.size, *across)
"""
AFTER_OPENBOX = """trap : USR1; openbox --startup 'kill -USR1 '$$ >&2 & wait; exec "$0" -c "$1" """


@pytest.mark.parametrize(
    ("screen", "painted"),
    [
        ((3840, 2160), (1920, 1080)),
        ((1440, 2560), (1080, 1920)),
        ((1366, 768), (1366, 768)),
        ((480, 320), (800, 533)),
    ],
)
def test_any_screen_is_filled_from_a_picture_of_a_sensible_size(screen, painted):
    need("xvfb-run")
    need("openbox")  # it is the window manager that makes a window fill the screen
    server = ["xvfb-run", "--auto-servernum", "-s", "-screen 0 {}x{}x24".format(*screen)]
    ran = subprocess.run(
        [*server, "sh", "-c", AFTER_OPENBOX, sys.executable, PAINT],
        env={**os.environ, "SDL_VIDEODRIVER": "x11", "PYGAME_HIDE_SUPPORT_PROMPT": "1"},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert [*map(int, ran.stdout.split())] == [*painted, *screen, 0, 255, 255], ran.stderr


@pytest.mark.parametrize(
    ("screen", "scaling", "whole"),
    [((1920, 1080), 1.5, True), ((1920, 1080), 1.25, True), ((1366, 768), 1, False)],
)
def test_on_a_windows_laptop_the_window_fits_and_has_its_own_icon(
    monkeypatch, screen, scaling, whole
):
    def blown_up():
        return 1 if os.environ.get("SDL_WINDOWS_DPI_AWARENESS") == "permonitorv2" else scaling

    icons, title_and_task_bar = [], (31 + 48) * scaling
    monkeypatch.delenv("SDL_WINDOWS_DPI_AWARENESS", raising=False)
    monkeypatch.setattr(window, "_UNSEEN", ())
    monkeypatch.setattr(pygame.display, "set_icon", icons.append)
    desktops = lambda: [[side // blown_up() for side in screen]]  # noqa: E731
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", desktops)
    with closing(window.Window((1280, 720))) as opened:
        size = opened.surface.get_size()
    assert size[1] * blown_up() + title_and_task_bar <= screen[1]
    assert (size == (1280, 720)) == whole
    assert icons[0].get_size() == (256, 256)
