"""The demo's camera: a drawn table, whose arms do what the game calls for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from spoof_table.drivers.camera.settling import Measure
from spoof_vision.arrays import Picture
from spoof_vision.draw.overhead import Overhead
from spoof_vision.draw.punter import Punter, Showing

_STEP = 0.25  # of a movement, each frame
_TONES = (1, 4, 0, 3, 5, 2)


@dataclass(frozen=True)
class Pose:
    """What one seat's hand should be doing."""

    coins: int | None = None  # None for a closed fist
    spread: bool = False  # the table has asked, so the heap is pushed apart


@dataclass
class _Arm:
    punter: Punter
    showing: Showing
    reach: float = 0.0
    opened: float = 0.0
    spread: bool = False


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
        self._arms = {p.seat: _Arm(p, p.showing(self._dice, 0)) for p in punters}
        self.latest = self._overhead.frame()

    def frame(self) -> Picture:
        self._wait()
        poses = self.poses
        moved = [self._move(arm, poses.get(seat)) for seat, arm in self._arms.items()]
        if any(moved):
            arms = self._arms.values()
            things = (t for a in arms for t in a.punter.things(a.showing, a.reach, a.opened))
            self.latest = self._overhead.frame(things)
            self.frames_drawn += 1
        return self.latest

    def adjust(self, measure: Measure, *, counting: bool) -> None:
        """A drawn picture has no exposure."""

    def close(self) -> None:
        """There is nothing to close."""

    def _move(self, arm: _Arm, pose: Pose | None) -> bool:
        coins = pose.coins if pose else None
        if arm.opened and coins != len(arm.showing.coins):
            arm.opened -= _STEP
        elif not pose and arm.reach:
            arm.reach -= _STEP
        elif pose and arm.reach < 1:
            arm.reach += _STEP
        elif coins is not None and arm.opened < 1:
            if not arm.opened:
                arm.showing, arm.spread = arm.punter.heaped(self._dice, coins), False
            arm.opened += _STEP
        elif pose and pose.spread and not arm.spread:
            arm.showing, arm.spread = arm.showing.spread(), True
        else:
            return False
        return True
