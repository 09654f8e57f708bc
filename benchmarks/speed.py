"""The table's speed and size, each beside a baseline from the same run.

It runs the real table, at 1920×1080, on a recording of drawn hands.
With no display, it starts Xvfb.
"""

import argparse
import resource
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

import pygame

from benchmarks import pace
from benchmarks.real_table import bare_loop, need_a_display, on_each_update, run_beside, submit
from spoof_table.app.running_table import RunningTable
from spoof_table.drivers.camera.worker import Attention
from spoof_table.rules import moves
from spoof_table.rules.verdict import Hand
from spoof_table.values.inputs import Button, Press
from tests.support.crowd import look_on
from tests.support.crowded_table import StillCamera, flood

PRESSES = 300
IDLE_S = 15
STALL_S = 1.0
MOMENTS_S = 5.0  # for all that follows a total to come to rest
SETTINGS = 'screen.size = "1920x1080"\ncamera.kind = "picamera2"\n'


class Trial:
    """Presses come from another thread, as a driver's do, and are timed to the display's update."""

    def __init__(self, table: RunningTable, camera: StillCamera) -> None:
        self._table, self._camera = table, camera
        self._shown, self._shown_at = threading.Event(), 0.0
        on_each_update(self._note_the_update)

    def run(self, bare: float) -> None:
        self._idle()
        self._ask(*(moves.Sit(n, n, moves.Person(f"Player {n}")) for n in range(1, 7)))
        self._ask(moves.Start(1))
        print("| A key's echo | Median | To the bare loop | 99th percentile |\n|---|---|---|---|")
        address = self._table.session.page.join_address
        troubles: dict[str, Callable[[], AbstractContextManager[None]]] = {
            "alone": nullcontext,
            "with the camera counting": self._counting,
            "with 12 phones and 30 onlookers": partial(_beside, look_on, address),
            "with the page flooded": partial(_beside, flood, address),
            "with the disk stalled": self._stalled,
        }
        for title, trouble in troubles.items():
            with trouble():
                self._echoes(title, bare)
        with self._counting(), _beside(flood, address), self._stalled():
            self._echoes("counting, flooded and stalled", bare)
        with self._counting():
            self._motion()
        table_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
        print(f"Resident: table {table_mb:.0f} MB at its peak, page {self._page_mb():.0f} MB.")

    def _note_the_update(self) -> None:
        self._shown_at = time.perf_counter()
        self._shown.set()

    def _motion(self) -> None:
        """Through a whole game, whose every round puts somebody out."""
        referee, display, frames = self._table.session.referee, self._table._display, []
        assert display
        show = display.screen.show

        def timing(*arguments: Any) -> list[pygame.Rect]:
            moving, at, cpu = display.screen.moving, time.monotonic(), time.thread_time()
            patches = show(*arguments)
            frames.append((at, time.thread_time() - cpu, moving))
            return patches

        self._ask(moves.Abandon(), moves.Start(1))
        display.screen.show = timing  # type: ignore[method-assign,assignment]
        while round_ := referee.evening.round:
            calls = (moves.Call(player, call) for call, player in enumerate(round_.players))
            hands = {player: Hand(int(n == 0)) for n, player in enumerate(round_.players)}
            self._ask(*calls, moves.Open(hands))
            time.sleep(MOMENTS_S)
        steps = [(at - before[0], cpu) for before, (at, cpu, moving) in pairwise(frames) if moving]
        gaps, cpu_s = zip(*steps, strict=True)
        in_time = sum(gap <= 1 / 30 for gap in gaps) / len(gaps)
        print(
            f"\nMotion, with the camera counting: {len(gaps) / sum(gaps):.0f} frames a second,"
            f" and {in_time:.1%} of {len(gaps)} within 1/30 s."
            f" Drawing takes {sum(cpu_s) / sum(gaps):.0%} of a core."
        )

    def _idle(self) -> None:
        time.sleep(5)
        cpu, clock = time.process_time(), time.monotonic()
        time.sleep(IDLE_S)
        print(f"Idle: {(time.process_time() - cpu) / (time.monotonic() - clock):.1%} of a core.\n")

    def _ask(self, *played: moves.Move) -> None:
        submit(self._table, *played)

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


@contextmanager
def _beside(job: Callable[[str], None], address: str) -> Iterator[None]:
    crowd = get_context("spawn").Process(target=job, args=(address,))
    crowd.start()
    yield
    crowd.kill()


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
    need_a_display()
    print(pace.report())
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if voice:
            (folder / "voice").symlink_to(voice.resolve())
        start_up(folder)
        bare, camera = bare_loop(), StillCamera()
        print(f"A bare fill and flip, by {pygame.display.get_driver()}: {bare * 1000:.1f} ms.")
        run_beside(lambda table: Trial(table, camera).run(bare), folder, camera, seats=6)


if __name__ == "__main__":
    main()
