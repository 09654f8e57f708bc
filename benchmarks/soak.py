"""A day of retries on a fake clock, with every part missing, and then with each coming and going.

The parts are a Pi camera under the real picamera2, a webcam, the GPIO header under the real
gpiozero, a keypad, the speaker and the display. It fails if descriptors, threads or memory grow
after the first quarter of the day, or if a part that came was not taken up.
"""

import argparse
import gc
import logging
import os
import sys
import threading
import time
from collections import Counter
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

import cv2
import numpy as np
import psutil

from spoof_table.app.running_table import RunningTable
from spoof_table.drivers.camera.sources import UsbCamera
from spoof_table.drivers.camera.worker import RETRY_S, CameraWorker
from spoof_table.screen import window
from spoof_table.settings.settings import EXAMPLE, read_settings
from spoof_table.values.health import Health
from spoof_vision.counting.network import Network
from spoof_vision.watching.watcher import Watcher
from tests.support.lgpio_stand_in import PI_5, Lgpio, fitted
from tests.support.libcamera_stand_in import Ribbon, plugged_in
from tests.support.mock_keypad import HEARTBEAT_S, Cable, MockKeypad

MOST_GROWTH_MB = 5
THERE_S, CYCLE_S = 20, 600  # a part that comes and goes is there for so long, in every so long
SETTLE_S = 0.1  # of real time, for the speaker's thread
PARTS = ("camera", "webcam", "header", "keypad", "speaker", "display")
KEYPAD_SEAT = 7  # the others have buttons


class Held(NamedTuple):
    descriptors: int
    threads: int
    megabytes: float

    @classmethod
    def now(cls) -> "Held":
        time.sleep(1)  # for whatever is being closed in the background
        gc.collect()
        process = psutil.Process()
        return cls(process.num_fds(), threading.active_count(), process.memory_info().rss / 1e6)


class Sockets:
    """Plugs every part in, or pulls it out."""

    def __init__(self, folder: Path, ribbon: Ribbon, header: Lgpio) -> None:
        self.port, self.webcam = folder / "keypad", folder / "webcam.avi"
        self._ribbon, self._header, self._keypad = ribbon, header, MockKeypad(KEYPAD_SEAT, 1)
        self._plugged: Cable | None = None

    def turn(self, now: float, *, there: bool) -> None:
        self._ribbon.fault = None if there else ("missing", "busy")[int(now / CYCLE_S) % 2]
        self._header.gone = not there
        os.environ["SDL_AUDIODRIVER"] = "dummy" if there else "absent"
        # The table never lets go of a display, so this one comes once and is painted from then on.
        os.environ["SDL_VIDEODRIVER"] = "dummy" if there else "absent"
        if there and not self._plugged:
            self._plugged = Cable()
            self.port.symlink_to(self._plugged.port)
            film = cv2.VideoWriter(str(self.webcam), cv2.VideoWriter.fourcc(*"MJPG"), 15, (64, 36))
            for shade in range(round(THERE_S / HEARTBEAT_S)):
                film.write(np.full((36, 64, 3), 3 * shade, np.uint8))
            film.release()
        elif self._plugged and not there:
            self._plugged.close()
            self._plugged = None
            self.port.unlink()
            self.webcam.unlink()
        if self._plugged:
            self._plugged.write(self._keypad.turn(self._plugged.read(), now))


def working(table: RunningTable, *, webcam: bool) -> set[str]:
    """The parts that the table has taken up."""
    faults, good = table.loop.referee.keypad_faults, Health.GOOD
    health = {it.part: it.health for it in (*table.findings(), *table.session.sound.findings())}
    parts = {
        "camera": not table.loop.referee.camera_fault,  # Health would say that it is slow
        "webcam": webcam,
        "header": not faults.get(1),
        "keypad": not faults.get(KEYPAD_SEAT),
        "speaker": health["Sound"] is good,
        "display": health["Display"] is good,
    }
    return {part for part, works in parts.items() if works}


def soak(hours: float, *, coming_and_going: bool) -> tuple[list[Held], Counter[str]]:
    """What the process holds after each quarter of the time, and how often each part came back."""
    now, held, returns = 0.0, [], Counter[str]()
    with (
        TemporaryDirectory() as data,
        plugged_in() as ribbon,
        fitted(PI_5) as header,
        patch.object(window, "_UNSEEN", ()),
        patch.object(CameraWorker, "start"),  # the cameras are given their turns here
    ):
        sockets = Sockets(Path(data), ribbon, header)
        sockets.turn(now, there=False)
        settings = replace(
            read_settings(EXAMPLE).with_seats(KEYPAD_SEAT),
            keypad_seats=(KEYPAD_SEAT,),
            ports=(str(sockets.port),),
            page_port=0,
            window=window.SMALLEST,
        )
        opener = partial(UsbCamera, str(sockets.webcam))
        webcam = CameraWorker(opener, Watcher(Network()), lambda _: None, lambda: now)
        with closing(RunningTable(settings, Path(data), lambda _: None, lambda: now)) as table:
            pi_camera, before = table._hardware.camera_worker, set[str]()
            assert pi_camera
            for quarter in range(1, 5):
                while now < quarter * hours * 900:
                    phase = now % CYCLE_S - CYCLE_S / 4
                    there = coming_and_going and 0 <= phase < THERE_S
                    sockets.turn(now, there=there)
                    pi_camera.look()
                    webcam_works = webcam.look()
                    table.session.sound.reopen()
                    table.turn()
                    if phase in (-RETRY_S, THERE_S - HEARTBEAT_S):
                        time.sleep(SETTLE_S)
                        before, earlier = working(table, webcam=webcam_works), before
                        returns.update(before - earlier)
                    if there:
                        time.sleep(0.001)  # for the thread that opens the keypad's port
                    now += HEARTBEAT_S if there else RETRY_S
                held.append(Held.now())
    return held, returns


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hours", type=int, default=24)
    hours, grew = parser.parse_args().hours, False
    logging.disable()
    print("| After each quarter | Descriptors | Threads | Megabytes |\n|---|---|---|---|")
    for title, restless in (("Every part missing", False), ("Coming and going", True)):
        held, returns = soak(hours, coming_and_going=restless)
        first, *_, last = held
        columns = (", ".join(f"{it:.0f}" for it in column) for column in zip(*held, strict=True))
        print(f"| {title} | {' | '.join(columns)} |", flush=True)
        grew |= last.descriptors > first.descriptors or last.threads > first.threads
        grew |= last.megabytes > first.megabytes + MOST_GROWTH_MB
    print("Taken up:", ", ".join(f"{part} {times}" for part, times in sorted(returns.items())))
    visits = dict.fromkeys(PARTS, hours * 3600 // CYCLE_S) | {"display": 1}
    if returns != Counter(visits):
        sys.exit("A part was not taken up each time that it came.")
    sys.exit("Something grew." if grew else 0)


if __name__ == "__main__":
    main()
