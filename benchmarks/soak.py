"""A day of retries on a fake clock, with every part missing, and then with some coming and going.

The parts are a Pi camera under the real picamera2, a webcam, the GPIO header, a keypad, the speaker
and the display. The header and the display are never there. It fails if descriptors, threads or
memory grow after the first quarter of the day.
"""

import argparse
import gc
import logging
import os
import sys
import threading
import time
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

from benchmarks.libcamera_stand_in import Ribbon, plugged_in
from spoof_table.app.table import RunningTable
from spoof_table.drivers.camera.sources import UsbCamera
from spoof_table.drivers.camera.worker import RETRY_S, CameraWorker
from spoof_table.drivers.keypads.mock import Cable, MockKeypad
from spoof_table.settings.example import EXAMPLE
from spoof_table.settings.settings import read_settings
from spoof_vision.network import Network
from spoof_vision.watcher import Watcher

MOST_GROWTH_MB = 5
THERE_S, CYCLE_S = 20, 600  # a part that comes and goes is there for so long, in every so long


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
    """Plugs the cameras, the keypad and the speaker in, or pulls them out."""

    def __init__(self, folder: Path, ribbon: Ribbon) -> None:
        self.port, self.webcam = folder / "keypad", folder / "webcam.avi"
        self._ribbon, self._keypad = ribbon, MockKeypad(7, 1)
        self._plugged: Cable | None = None

    def turn(self, now: float, *, there: bool) -> None:
        self._ribbon.fault = None if there else ("missing", "busy")[int(now / CYCLE_S) % 2]
        os.environ["SDL_AUDIODRIVER"] = "dummy" if there else "absent"
        if there and not self._plugged:
            self._plugged = Cable()
            self.port.symlink_to(self._plugged.port)
            film = cv2.VideoWriter(str(self.webcam), cv2.VideoWriter.fourcc(*"MJPG"), 15, (64, 36))
            film.write(np.zeros((36, 64, 3), np.uint8))
            film.release()
        elif self._plugged and not there:
            self._plugged.close()
            self._plugged = None
            self.port.unlink()
            self.webcam.unlink()
        if self._plugged:
            self._plugged.write(self._keypad.turn(self._plugged.read(), now))


def soak(hours: float, *, coming_and_going: bool) -> list[Held]:
    """What the process holds after each quarter of the time."""
    now, held = 0.0, []
    # The cameras are given their turns here, in place of on threads of their own.
    with TemporaryDirectory() as data, plugged_in() as ribbon, patch.object(CameraWorker, "start"):
        sockets = Sockets(Path(data), ribbon)
        settings = read_settings(EXAMPLE).with_seats(7)
        settings = replace(settings, keypad_seats=(7,), ports=(str(sockets.port),), page_port=0)
        opener = partial(UsbCamera, str(sockets.webcam))
        webcam = CameraWorker(opener, Watcher(Network()), lambda _: None, lambda: now)
        with closing(RunningTable(settings, Path(data), lambda _: None, lambda: now)) as table:
            pi_camera = table._hardware.camera_worker
            assert pi_camera
            for quarter in range(1, 5):
                while now < quarter * hours * 900:
                    sockets.turn(now, there=coming_and_going and now % CYCLE_S < THERE_S)
                    pi_camera.look()
                    webcam.look()
                    table.session.sound.reopen()
                    table.turn()
                    now += RETRY_S
                held.append(Held.now())
    return held


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hours", type=float, default=24)
    hours, grew = parser.parse_args().hours, False
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    logging.disable()
    print("| After each quarter | Descriptors | Threads | Megabytes |\n|---|---|---|---|")
    for title, restless in (("Every part missing", False), ("Coming and going", True)):
        first, *_, last = held = soak(hours, coming_and_going=restless)
        columns = (", ".join(f"{it:.0f}" for it in column) for column in zip(*held, strict=True))
        print(f"| {title} | {' | '.join(columns)} |", flush=True)
        grew |= last.descriptors > first.descriptors or last.threads > first.threads
        grew |= last.megabytes > first.megabytes + MOST_GROWTH_MB
    sys.exit("Something grew." if grew else 0)


if __name__ == "__main__":
    main()
