"""The real table in a 1920×1080 window, for the benchmarks that time it."""

import os
import shutil
import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from statistics import median

import pygame

from spoof_table.app.hardware import parts
from spoof_table.app.page.requests import PageRequests
from spoof_table.app.running_table import RunningTable
from spoof_table.rules import moves
from spoof_table.screen.window import NoDisplayError, Window
from spoof_table.settings.settings import EXAMPLE, read_settings
from tests.support.crowded_table import StillCamera, free_port

SIZE = (1920, 1080)


def need_a_display() -> None:
    """With none, the benchmark is started again under Xvfb."""
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")  # with no GPU it only slows both
    try:
        Window(SIZE).close()
    except NoDisplayError as error:
        if "XVFB_STARTED" in os.environ or not shutil.which("xvfb-run"):
            sys.exit(f"{error}. Run it on a desktop, or: apt install xvfb xauth")
        # Xvfb would reset whenever a window closed, and refuse the next while it did.
        options = "-noreset -screen 0 {}x{}x24".format(*SIZE)
        server = ["xvfb-run", "--auto-servernum", "-s", options]
        environment = os.environ | {"XVFB_STARTED": "1", "SDL_VIDEODRIVER": "x11"}
        os.execvpe(server[0], [*server, *sys.orig_argv], environment)


def bare_loop() -> float:
    """The seconds that it takes to fill the window and flip it."""
    surface, times = pygame.display.set_mode(SIZE), []
    for shade in range(200):
        started = time.perf_counter()
        pygame.event.get()
        surface.fill((shade, 0, 0))
        pygame.display.flip()
        times.append(time.perf_counter() - started)
    return median(times)


def run_beside(
    trial: Callable[[RunningTable], None], folder: Path, camera: StillCamera, seats: int
) -> None:
    """The table has the main thread, as it always does, and the trial another."""

    def run() -> None:
        try:
            trial(table)
        finally:
            table.session.stopping = True

    parts.camera_opener = lambda _: lambda: camera  # type: ignore[assignment]
    settings = read_settings(EXAMPLE).with_seats(seats)
    settings = replace(settings, window=SIZE, pins={}, page_port=free_port())
    with closing(RunningTable(settings, folder, lambda _: None, time.monotonic)) as table:
        table.session.page.open(PageRequests(table.session), loopback_only=True)
        threading.Thread(target=run).start()
        table.play()


def submit(table: RunningTable, *played: moves.Move) -> None:
    def play() -> None:
        for move in played:
            table.session.referee.submit(move)

    table.loop.ask(play).result()


def on_each_update(note: Callable[[], None]) -> None:
    """Has it called just after each time that the display is updated."""
    update = pygame.display.update

    def noting(*patches: list[pygame.Rect]) -> None:
        update(*patches)
        note()

    pygame.display.update = noting  # type: ignore[assignment]
