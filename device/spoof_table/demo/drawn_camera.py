"""The demo's camera: a drawn table, whose arms do what the game calls for."""

from collections.abc import Callable, Mapping

import numpy as np

from spoof_table.demo.drawn_player import DrawnPlayer, Pose
from spoof_table.drivers.camera.settling import Measure
from spoof_vision.arrays import Picture
from spoof_vision.draw.overhead import Overhead
from spoof_vision.draw.punter import Punter

_TONES = (1, 4, 0, 3, 5, 2)


class DrawnCamera:
    """A camera whose frames are drawn, with each arm moving towards its pose."""

    has_noise = False

    def __init__(self, seats: int, seed: int, wait_for_frame: Callable[[], object]) -> None:
        self.seats, self.frames_drawn = seats, 0
        self.poses: Mapping[int, Pose] = {}  # a seat that is left out has no arm in view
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
