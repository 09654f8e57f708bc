"""A camera and a crowd of phones, for a table that is being timed."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import cycle
from multiprocessing import get_context
from urllib.request import ProxyHandler, build_opener

from spoof_table.demo.drawn_camera import DrawnCamera
from spoof_table.demo.drawn_player import Gesture
from spoof_table.drivers.camera.settling import Measure
from spoof_table.drivers.camera.sources import FRAMES_A_SECOND
from spoof_vision.arrays import Picture

PHONES = 8
_FRAMES_A_HAND = 5


class StillCamera:
    """Its frames are drawn beforehand, so that they cost nothing, as a real camera's would."""

    has_noise = False

    def __init__(self) -> None:
        self.restless = False  # all six hands change, three times a second
        with get_context("spawn").Pool(1) as elsewhere:  # drawing them takes memory
            self._bare, *hands = elsewhere.apply(_frames)
        self._hands = cycle([frame for frame in hands for _ in range(_FRAMES_A_HAND)])

    def frame(self) -> Picture:
        time.sleep(1 / FRAMES_A_SECOND)
        return next(self._hands) if self.restless else self._bare

    def adjust(self, measure: Measure, *, counting: bool) -> None:
        """Drawn light does not wander."""

    def close(self) -> None:
        """There is nothing to let go of."""


def _frames() -> list[Picture]:
    """Bare pads, then one coin on each, then two."""
    drawn = DrawnCamera(6, 1, lambda: None)
    frames = [drawn.latest]
    for coins in (1, 2):
        drawn.poses = dict.fromkeys(range(1, 7), Gesture(coins, asked=True))
        for _ in range(75):  # by when the slowest has laid them
            drawn.frame()
        frames.append(drawn.latest)
    return frames


def flood(address: str) -> None:
    """Asks for that page as fast as it is answered, until killed."""

    def phone(_: int) -> None:
        direct = build_opener(ProxyHandler({}))
        while True:
            with suppress(OSError), direct.open(f"{address}") as reply:
                reply.read()

    list(ThreadPoolExecutor(PHONES).map(phone, range(PHONES)))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as free:
        return int(free.getsockname()[1])
