"""The demo's two kinds of time. The drawn camera calls `next_frame` before each frame."""

import time

import pygame

from spoof_table.drivers.camera.sources import FRAMES_A_SECOND


class RealClock:
    """Real time, with frames at a camera's pace."""

    def __init__(self) -> None:
        self._started, self._pace = time.monotonic(), pygame.time.Clock()

    def now(self) -> float:
        return time.monotonic() - self._started

    def next_frame(self) -> None:
        self._pace.tick(FRAMES_A_SECOND)


class FrameClock:
    """Time that passes a frame at a time, as fast as the frames can be made."""

    def __init__(self) -> None:
        self._frames = 0

    def now(self) -> float:
        return self._frames / FRAMES_A_SECOND

    def next_frame(self) -> None:
        self._frames += 1
