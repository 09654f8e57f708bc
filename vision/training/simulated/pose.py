"""Bends a hand's joints, from flat to a fist."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Floats
from training.simulated.makehuman import Build
from training.simulated.shapes import rotation, turning, unit

_FIST = np.radians([88, 92, 46])  # at a finger's knuckle, middle joint and last joint
_FAN = np.array([1.0, 0.1, -0.7, -1.7])  # how far each finger swings as the hand spreads
# The way that each of the thumb's three bones points.
_THUMB_OUT = np.array([(0.8, 0.55, 0.2), (0.8, 0.6, 0.1), (0.85, 0.5, 0.0)])
_THUMB_IN = np.array([(0.55, 0.75, 0.35), (0.2, 0.95, 0.2), (0.15, 0.95, 0.1)])
_THUMB_OVER = np.array([(0.4, 0.65, 0.65), (-0.15, 0.7, 0.7), (-0.85, 0.5, 0.15)])


@dataclass(frozen=True)
class Joints:
    """How the joints are held."""

    curl: float = 0.0  # 0 is flat and 1 a fist
    spread: float = 0.15  # radians between neighbouring fingers
    thumb_in: float = 0.0  # 0 stands out, and 1 lies beside the forefinger
    thumb_over: float = 0.0  # how far it crosses the fingers of a fist
    cup: float = 0.0  # how far the sides of the palm rise, in millimetres
    wrist: tuple[float, float] = (0.0, 0.0)  # radians, back and sideways
    habits: Floats = field(default_factory=lambda: np.zeros((4, 3)))  # each joint's own curl

    @classmethod
    def random(cls, dice: Generator, curl: float) -> "Joints":
        habits = dice.normal(0, 0.05, (4, 3)) + dice.normal(0, 0.09, 3)
        habits += np.linspace(-1, 1, 4)[:, None] * dice.normal(0.04, 0.06)
        back, sideways = dice.normal(0, 0.2, 2)
        spread, thumb_in, over = dice.uniform((-0.03, 0, 0.2), (0.24, 1, 1))
        return cls(curl, spread, thumb_in**1.5, over, dice.uniform(0, 9), (back, sideways), habits)

    def directions(self) -> Floats:
        """Of each bone of each digit."""
        curls = self.curl + self.habits * np.interp(self.curl, (0, 0.3, 0.7, 1), (0.5, 1, 1, 0.3))
        bends = np.cumsum(curls.clip(-0.08, 1.05) * _FIST, axis=1)
        swing = (_FAN * self.spread * max(0, 1 - 1.1 * self.curl))[:, None]
        flat = np.cos(bends)
        fingers = np.dstack([np.sin(swing) * flat, np.cos(swing) * flat, np.sin(bends)])
        thumb = _THUMB_OUT + max(self.thumb_in, self.curl**2) * (_THUMB_IN - _THUMB_OUT)
        thumb += self.thumb_over * np.clip(2 * self.curl - 1, 0, 1) * (_THUMB_OVER - thumb)
        return unit(np.vstack([thumb[None], fingers]))


def posed(build: Build, pose: Joints) -> Build:
    turns, shifts, joints = [], [], build.joints.copy()
    for digit, directions in enumerate(pose.directions()):
        rest, turn = build.joints[digit], np.eye(3)
        for bone, direction in enumerate(directions):
            turn = turning(unit(turn @ (rest[bone + 1] - rest[bone])), direction) @ turn
            shift = joints[digit, bone] - turn @ rest[bone]
            joints[digit, bone + 1] = turn @ rest[bone + 1] + shift
            turns.append((turn - np.eye(3)).ravel())
            shifts.append(shift)
    blended = (build.weights @ np.array(turns)).reshape(-1, 3, 3)
    points = build.points + np.einsum("nij,nj->ni", blended, build.points)
    points += build.weights @ np.array(shifts)

    along = build.points[:, 1]
    sides = np.tanh(((points[:, 0] + 8) / 42) ** 2)
    points[:, 2] += pose.cup * sides * np.clip(along / 50, 0, 1)
    arm = np.clip((12 - along) / 30, 0, 1)[:, None]
    points += arm * (points @ rotation(pose.wrist[0], 0, pose.wrist[1]).T - points)
    return replace(build, points=points, joints=joints)
