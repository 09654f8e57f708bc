"""The demo's camera: a drawn table, whose arms do what the game calls for."""

import time
from collections.abc import Callable, Mapping

import numpy as np
import pygame

from spoof_table.demo.drawn_player import DrawnPlayer, Gesture
from spoof_table.drivers.camera.settling import Measure
from spoof_table.drivers.camera.sources import FRAMES_A_SECOND
from spoof_vision.arrays import Picture
from spoof_vision.draw.overhead import Overhead
from spoof_vision.draw.punter import Punter

_TONES = (1, 4, 0, 3, 5, 2)


class DrawnCamera:
    """A camera whose frames are drawn, with each arm moving towards its pose."""

    has_noise = False

    def __init__(self, seats: int, seed: int, wait_for_frame: Callable[[], object]) -> None:
        self.seats, self.frames_drawn = seats, 0
        self.poses: Mapping[int, Gesture] = {}  # a seat that is left out has no arm in view
        self._dice, self._wait = np.random.default_rng(seed), wait_for_frame
        self._overhead = Overhead(self._dice, seats)
        punters = [
            Punter(self._dice, seat, _TONES[seat % len(_TONES)]) for seat in self._overhead.spots
        ]
        self._players = {punter.seat: DrawnPlayer(punter, self._dice) for punter in punters}
        self.latest = self._overhead.frame()

    def frame(self) -> Picture:
        self._wait()
        poses = self.poses
        moved = [player.move(poses.get(seat)) for seat, player in self._players.items()]
        if any(moved):
            things = (thing for player in self._players.values() for thing in player.things)
            self.latest = self._overhead.frame(things)
            self.frames_drawn += 1
        return self.latest

    def adjust(self, measure: Measure, *, counting: bool) -> None:
        """A drawn picture has no exposure."""

    def close(self) -> None:
        """There is nothing to close."""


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
