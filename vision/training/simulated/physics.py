"""Lets coins fall where they will, in a palm or on the pad, with MuJoCo."""

from dataclasses import dataclass

import mujoco
import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Floats
from spoof_vision.draw.coins import STERLING
from training.collage.layouts import THICKNESS_MM, LaidCoin
from training.simulated.person import HeldHand
from training.simulated.shapes import rotation

MOMENTS = 8  # at which the coins are noted, from the hand's first opening until they rest
_STEPS_A_MOMENT = 25
_GRAVITY = 981.0  # the model is in centimetres, which suits the solver's tolerances
_FLESH_MM, _GRID_MM, _REACH_MM = 8.0, 6.5, 52.0
_MODEL = """<mujoco>
<option timestep="0.0016" cone="elliptic" iterations="20" tolerance="1e-5" ccd_tolerance="1e-4"/>
<default><geom solref="0.004 1" solimp="0.95 0.99 0.01" density="8"/></default>
<worldbody>{ground}{coins}</worldbody></mujoco>"""

Fall = list[list[LaidCoin]]  # the coins at each moment


@dataclass(frozen=True)
class Handful:
    """Which coins a player holds, lowest first."""

    kinds: tuple[str, ...]

    @classmethod
    def random(cls, dice: Generator, coins: int) -> "Handful":
        """Many people play with three of a kind."""
        purse = dice.choice([*STERLING], 1 if dice.random() < 0.25 else 8)
        return cls(tuple(map(str, dice.choice(purse, coins))))

    def squeezed(self, dice: Generator) -> Floats:
        """Where they lie in the fist, across the palm."""
        middle = dice.normal((0, 3), 6)
        return np.asarray(dice.normal(middle, dice.uniform(3.5, 9), (len(self.kinds), 2)))

    def spread(self, dice: Generator) -> Floats:
        """Where a thumb pushes them: mostly apart, and seldom neatly."""
        coins = len(self.kinds)
        angles = dice.uniform(0, 7) + np.arange(coins) * 2 * np.pi / max(coins, 1)
        ring = np.column_stack([np.cos(angles), np.sin(angles)]) * dice.uniform(3.5, 5.5) * coins
        return np.asarray(ring * (1.3 if coins == 2 else 1) + dice.normal(0, 1.5, (coins, 2)))

    def in_palm(self, dice: Generator, hand: HeldHand, places: Floats, down: Floats) -> Fall:
        """`down` is the way that gravity pulls, as the hand lies at last."""
        near = (np.linalg.norm(hand.points, axis=1) < _REACH_MM) & (hand.normals[:, 2] > -0.4)
        points, normals = hand.points[near], hand.normals[near]
        _, chosen = np.unique(np.round(points / _GRID_MM), axis=0, return_index=True)
        # MuJoCo takes every mesh as convex, so the flesh is a bed of balls under the skin.
        centres = points[chosen] - normals[chosen] * (_FLESH_MM + 0.3)
        grip = dice.uniform(0.6, 1.0)
        ground = "".join(
            f'<geom size="{_FLESH_MM / 10}" pos="{_cm(at)}" friction="{grip}"/>' for at in centres
        )
        palm = points[points[:, 2] < 14]
        beneath = np.linalg.norm(palm[:, None, :2] - places, axis=2).min(1, initial=99) < 11
        # The wrist is still turning and slowing as the fingers open.
        swing = np.array([*dice.normal(0, 0.22, 2), 0])
        pulls = [down + swing * share for share in np.interp(range(MOMENTS), (0, 2, 5), (1, 1, 0))]
        return self._fall(dice, ground, places, palm[beneath, 2].max(initial=0), pulls, np.zeros(2))

    def tipped(self, dice: Generator) -> Fall:
        """Slid off the hand from a little way up, on to the pad."""
        ground = f'<geom type="plane" size="0 0 1" friction="{dice.uniform(0.3, 0.6)}"/>'
        places = self.squeezed(dice) * dice.uniform(1, 2.2)
        pulls = [np.array([0, 0, -1.0])] * MOMENTS
        return self._fall(dice, ground, places, dice.uniform(2, 30), pulls, dice.normal(0, 13, 2))

    def _fall(
        self,
        dice: Generator,
        ground: str,
        places: Floats,
        floor: float,
        pulls: list[Floats],
        speed: Floats,
    ) -> Fall:
        if not self.kinds:
            return [[] for _ in pulls]
        bodies, slip = [], dice.uniform(0.18, 0.32)
        for kind, place in zip(self.kinds, places, strict=True):
            half = THICKNESS_MM[kind] / 2
            size = _cm(np.array([STERLING[kind].across_mm / 2, half]))
            bodies.append(
                f'<body pos="{_cm(np.append(place, floor + half + 0.3))}"><freejoint/>'
                f'<geom type="cylinder" size="{size}" friction="{slip}"/></body>'
            )
            floor += 2 * half + 0.3
        model = mujoco.MjModel.from_xml_string(_MODEL.format(ground=ground, coins="".join(bodies)))
        data = mujoco.MjData(model)
        data.qvel.reshape(-1, 6)[:, :2] = speed * dice.uniform(0.5, 1.2, (len(bodies), 1))
        spins = [rotation(z=angle) for angle in dice.uniform(0, 7, len(bodies))]
        fall = []
        for pull in pulls:
            model.opt.gravity = _GRAVITY * pull
            mujoco.mj_step(model, data, _STEPS_A_MOMENT)
            lie = zip(self.kinds, data.xpos[1:], data.xmat[1:], spins, strict=True)
            fall.append([LaidCoin(k, at * 10, m.reshape(3, 3) @ spin) for k, at, m, spin in lie])
        return fall


def stayed(fall: Fall, within_mm: float = _REACH_MM - 10) -> bool:
    """Whether every coin came to rest near by. A player would catch one that did not."""
    return all(
        np.linalg.norm(last.at) < within_mm and np.linalg.norm(last.at - before.at) < 1
        for before, last in zip(fall[-2], fall[-1], strict=True)
    )


def _cm(millimetres: Floats) -> str:
    return " ".join(f"{length / 10:.4f}" for length in millimetres)
