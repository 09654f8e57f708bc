"""The table's speed and size, each beside a baseline from the same run.

It runs the real table, at 1920×1080, on a recording of drawn hands. With no display, run it under
`xvfb-run -s "-screen 0 1920x1080x24"`.
"""

import argparse
import os
import resource
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import pygame

from benchmarks import pace
from benchmarks.stand_ins import StillCamera, flood, free_port
from spoof_table.app import hardware
from spoof_table.app.page_requests import PageRequests
from spoof_table.app.table import RunningTable
from spoof_table.drivers.camera.worker import Attention
from spoof_table.rules import moves
from spoof_table.settings.example import EXAMPLE
from spoof_table.settings.settings import read_settings
from spoof_table.values.inputs import Button, Press

SIZE = (1920, 1080)
PRESSES = 300
IDLE_S = 15
STALL_S = 1.0
SETTINGS = 'screen.size = "1920x1080"\ncamera.kind = "picamera2"\n'


def bare_loop() -> float:
    surface, times = pygame.display.set_mode(SIZE), []
    for shade in range(200):
        started = time.perf_counter()
        pygame.event.get()
        surface.fill((shade, 0, 0))
        pygame.display.flip()
        times.append(time.perf_counter() - started)
    return median(times)


class Trial:
    """Presses come from another thread, as a driver's do, and are timed to the display's update."""

    def __init__(self, table: RunningTable, camera: StillCamera) -> None:
        self._table, self._camera = table, camera
        self._shown, update = threading.Event(), pygame.display.update
        self._shown_at = 0.0

        def noting(*patches: list[pygame.Rect]) -> None:
            update(*patches)
            self._shown_at = time.perf_counter()
            self._shown.set()

        pygame.display.update = noting  # type: ignore[assignment]

    def run(self, bare: float) -> None:
        try:
            self._idle()
            self._seat_six()
            print(
                "| A key's echo | Median | To the bare loop | 99th percentile |\n|---|---|---|---|"
            )
            troubles: dict[str, Callable[[], AbstractContextManager[None]]] = {
                "alone": nullcontext,
                "with the camera counting": self._counting,
                "with the page flooded": self._flooded,
                "with the disk stalled": self._stalled,
            }
            for title, trouble in troubles.items():
                with trouble():
                    self._echoes(title, bare)
            with self._counting(), self._flooded(), self._stalled():
                self._echoes("with all three", bare)
            table_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
            print(
                f"\nResident: table {table_mb:.0f} MB at its peak, page {self._page_mb():.0f} MB."
            )
        finally:
            self._table.session.stopping = True

    def _idle(self) -> None:
        time.sleep(5)
        cpu, clock = time.process_time(), time.monotonic()
        time.sleep(IDLE_S)
        print(f"Idle: {(time.process_time() - cpu) / (time.monotonic() - clock):.1%} of a core.\n")

    def _seat_six(self) -> None:
        referee = self._table.session.referee
        for seat in range(1, 7):
            self._ask(moves.Sit(seat, seat, moves.Person(f"Player {seat}")))
        self._ask(moves.Start(1))
        assert referee.evening.round

    def _ask(self, move: moves.Move) -> None:
        self._table.loop.ask(lambda: self._table.session.referee.submit(move)).result()

    def _echoes(self, title: str, bare: float) -> None:
        self._ask(moves.Abandon())
        self._ask(moves.Start(1))
        time.sleep(3 * STALL_S)
        times = []
        for press in range(PRESSES):
            if press % 20 == 0:  # a call, which goes to the disk while the next player keys
                self._ask(moves.Call(1, 3) if press % 40 == 0 else moves.TakeBack(1))
                time.sleep(0.1)
            time.sleep(0.02 + press % 7 / 1000)
            self._shown.clear()
            started = time.perf_counter()
            self._table.loop.post(Press(2 - press // 20 % 2, Button.UP))
            self._shown.wait(1)
            times.append(self._shown_at - started if self._shown.is_set() else 1)
        middle, worst = median(times), quantiles(times, n=100)[-1]
        print(
            f"| {title} | {middle * 1000:.1f} ms | {middle / bare:.2f}× | {worst * 1000:.1f} ms |"
        )

    @contextmanager
    def _counting(self) -> Iterator[None]:
        parts, turn = self._table._hardware, self._table._hardware.turn
        every_pad = Attention(counting=frozenset(range(1, 7)))
        parts.turn = lambda now, lamps, _: turn(now, lamps, every_pad)  # type: ignore[method-assign,assignment]
        self._camera.restless = True
        yield
        self._camera.restless = False
        del parts.turn

    @contextmanager
    def _flooded(self) -> Iterator[None]:
        crowd = get_context("spawn").Process(target=flood, args=(self._table.session.page.address,))
        crowd.start()
        yield
        crowd.kill()

    @contextmanager
    def _stalled(self) -> Iterator[None]:
        over, writer = threading.Event(), self._table.session.writer

        def stall() -> None:
            while not over.is_set():
                writer.do(lambda _: over.wait(STALL_S))

        threading.Thread(target=stall).start()
        yield
        over.set()

    def _page_mb(self) -> float:
        page_server = self._table.session.page.server
        assert page_server
        assert page_server.server
        pages = int(Path(f"/proc/{page_server.server.pid}/statm").read_text().split()[1])
        return pages * resource.getpagesize() / 1e6


def timed(run: Callable[[], object], times: int = 7) -> float:
    def once() -> float:
        started = time.perf_counter()
        run()
        return time.perf_counter() - started

    return median(once() for _ in range(times))


def start_up(folder: Path) -> None:
    def python(*words: str) -> Callable[[], object]:
        return lambda: subprocess.run([sys.executable, *words], check=True, capture_output=True)

    first_screen = (
        "import os, pygame; pygame.display.update = lambda *_: os._exit(0)\n"
        "from spoof_table.cli.main import main\n"
        f"main(['run', '--data', '{folder}', '--settings', '{folder}/spoof.toml'])"
    )
    (folder / "spoof.toml").write_text(f"{SETTINGS}page.on = false\n")
    imports = timed(python("-c", "import cv2, pygame"))
    helping, screen = (
        timed(python("-m", "spoof_table", "--help")),
        timed(python("-c", first_screen)),
    )
    print(f"Importing OpenCV and pygame: {imports:.2f} s. spoof --help: {helping / imports:.2f}×.")
    print(f"First screen: {screen:.2f} s, {screen / imports:.1f}×.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--voice", type=Path, help="a folder that `spoof voice` has filled")
    voice = parser.parse_args().voice
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")  # with no GPU it only slows both
    print(pace.report())
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if voice:
            (folder / "voice").symlink_to(voice.resolve())
        start_up(folder)
        bare, camera = bare_loop(), StillCamera()
        print(f"A bare fill and flip, by {pygame.display.get_driver()}: {bare * 1000:.1f} ms.")
        hardware.camera_opener = lambda _: lambda: camera  # type: ignore[assignment]
        settings = replace(read_settings(EXAMPLE), window=SIZE, pins={}, page_port=free_port())
        with closing(RunningTable(settings, folder, lambda _: None, time.monotonic)) as table:
            table.session.page.open(PageRequests(table.session), loopback_only=True)
            threading.Thread(target=Trial(table, camera).run, args=(bare,)).start()
            table.play()


if __name__ == "__main__":
    main()
