"""What players do over a pad: the stills and the layouts."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Floats
from spoof_vision.counting.network import HandShape
from spoof_vision.pads.design import CROP_PX_PER_MM
from training.collage.layouts import LaidCoin, Resting
from training.collage.stills import Still
from training.simulated.person import HeldHand, SimulatedArm
from training.simulated.physics import Fall, Handful, stayed
from training.simulated.pose import Joints
from training.simulated.setting import Setting, Supplies, laid, minted
from training.simulated.shapes import Shape, rotation

_DOWN = np.array([0, 0, -1.0])
_FIST = 0.72  # curled this far, a hand is not being shown, whatever can be seen of its palm
_TRAY_MM = 56.0
_TRAY = _TRAY_MM * np.array([(x, y, 0) for x in (-1, 0, 1) for y in (-1, 0, 1)])
# How often each is shown, how far its fingers curl, and its roll from palm up in half turns.
_SHOWINGS = {
    "coins in the palm": (0.34, (0, 0.5), 0),
    "spread with a thumb": (0.05, (0, 0.35), 0),
    "empty palm": (0.15, (0, 0.5), 0),
    "half open": (0.07, (0.5, 0.72), 0),
    "fist, palm up": (0.09, (0.85, 1.02), 0),
    "fist, thumb up": (0.05, (0.8, 1.02), 0.5),
    "fist, palm down": (0.07, (0.6, 1.02), 1),
    "back of the hand": (0.18, (0, 0.3), 1),
}


@dataclass(frozen=True)
class _Reach:
    """Where a hand is held over the pad."""

    turn: Floats
    hollow: Floats

    @classmethod
    def random(cls, dice: Generator, hand: HeldHand, seat: Setting, roll: float = 0) -> "_Reach":
        pitch, lean = dice.normal(0, (0.13, 0.25 if roll else 0.13))
        side = np.diag([dice.choice([-1, 1]), 1, 1])  # right or left
        turn = rotation(z=dice.normal(0, 0.4)) @ side @ rotation(x=pitch)
        turn = turn @ rotation(y=lean - np.pi * roll)
        wrist_and_hand = hand.points[hand.points[:, 1] > -110]
        height = 45 * dice.random() ** 2 - (wrist_and_hand @ turn[2]).min()
        hollow = np.array([*dice.normal((0, -8), 13), height])
        # The crop's own shift takes up most of how far a raised hand seems to move.
        hollow[:2] -= 0.6 * (seat.view.on_table(hollow) - hollow[:2])
        return cls(turn, hollow)

    def place(self, shapes: list[Shape]) -> list[Shape]:
        return [shape.moved(self.turn, self.hollow) for shape in shapes]

    @property
    def down(self) -> Floats:
        return np.asarray(_DOWN @ self.turn)


def hand_still(dice: Generator, supplies: Supplies) -> Still:
    kind = str(dice.choice([*_SHOWINGS], p=[share for share, *_ in _SHOWINGS.values()]))
    _, curls, roll = _SHOWINGS[kind]
    seat = Setting.random(dice, supplies, pad=dice.random() < 0.7)
    person = SimulatedArm(dice, supplies.mesh, supplies.textures)
    holding = kind in ("coins in the palm", "spread with a thumb", "half open")
    handful = Handful.random(dice, dice.choice([1, 2, 3], p=(0.2, 0.4, 0.4)) * holding)
    while True:
        hand = person.holding(pose := Joints.random(dice, dice.uniform(*curls)))
        reach = _Reach.random(dice, hand, seat, roll)
        start = handful.spread if kind == "spread with a thumb" else handful.squeezed
        if stayed(fall := handful.in_palm(dice, hand, start(dice), reach.down)):
            break
    coins = reach.place(laid(minted(dice, supplies, handful.kinds), fall[-1]))
    seat = seat.following(reach.hollow + np.append(dice.normal(0, 10, 2), 0))
    still = seat.still(dice, kind, coins, reach.place(hand.shapes), reach.hollow)
    closed = roll or pose.curl > _FIST
    return replace(still, tone=person.tone, hand=HandShape.CLOSED if closed else still.hand)


def tray(dice: Generator, supplies: Supplies) -> Still:
    """Nine heaps in one picture, which costs little more than one would."""
    palms = dice.random() < 0.45
    seat = Setting.random(dice, supplies, pad=dice.random() < 0.55)
    seat = replace(seat, view=replace(seat.view, px_per_mm=CROP_PX_PER_MM * 0.97))
    person = SimulatedArm(dice, supplies.mesh, supplies.textures) if palms else None
    hand = person.holding(Joints.random(dice, dice.uniform(0, 0.3))) if person else None
    small, skin = [], []
    for at in np.add(_TRAY, (0, 0, 12 * palms)):
        at[:2] -= seat.view.on_table(at) - at[:2]
        turn = rotation(z=dice.uniform(0, 7))
        coins = _heap(dice, hand, within_mm=13)
        middle = np.append(np.mean([coin.at[:2] for coin in coins], 0), 0)
        heap = laid(minted(dice, supplies, [coin.kind for coin in coins]), coins)
        small += [shape.moved(turn, at - turn @ middle) for shape in heap]
        for shape in hand.shapes[:2] if hand else ():
            near = np.linalg.norm(shape.points - middle, axis=1) < 0.58 * _TRAY_MM
            patch = replace(shape, triangles=shape.triangles[near[shape.triangles].all(1)])
            skin.append(patch.moved(turn, at - turn @ middle))
    return seat.still(dice, "tray of palms" if palms else "tray", small, skin)


def layouts(dice: Generator, supplies: Supplies) -> Iterator[Resting]:
    while True:
        person = SimulatedArm(dice, supplies.mesh, supplies.textures)
        hand = person.holding(Joints.random(dice, dice.uniform(0, 0.45)))
        for in_palm in dice.random(25) < 0.7:
            yield Resting(_heap(dice, hand if in_palm else None, within_mm=30), bool(in_palm))


def opened(dice: Generator, supplies: Supplies) -> Still:
    """A hand of 0 to 3 coins, at rest. A fifth of those that hold any are tipped on to the pad."""
    seat = Setting.random(dice, supplies)
    person = SimulatedArm(dice, supplies.mesh, supplies.textures)
    handful = Handful.random(dice, int(dice.integers(4)))
    coins = minted(dice, supplies, handful.kinds)
    if coins and dice.random() < 0.2:
        while not stayed(fall := handful.tipped(dice), 65):
            pass
        return replace(seat.still(dice, "tipped", laid(coins, fall[-1])), tone=person.tone)
    while True:
        hand = person.holding(Joints.random(dice, dice.uniform(0, 0.45)))
        reach = _Reach.random(dice, hand, seat)
        if stayed(fall := handful.in_palm(dice, hand, handful.squeezed(dice), reach.down)):
            break
    shapes = reach.place(laid(coins, fall[-1])), reach.place(hand.shapes)
    return replace(seat.still(dice, "in the palm", *shapes, reach.hollow), tone=person.tone)


def _heap(dice: Generator, hand: HeldHand | None, within_mm: float) -> list[LaidCoin]:
    """In a palm or tipped out, and all within that distance of their middle."""
    handful = Handful.random(dice, dice.choice([1, 2, 3, 4], p=(0.2, 0.38, 0.4, 0.02)))
    while True:
        fall: Fall
        if hand:
            down = _DOWN + np.append(dice.normal(0, 0.13, 2), 0)
            fall = handful.in_palm(dice, hand, handful.squeezed(dice), down)
        else:
            fall = handful.tipped(dice)
        places = np.array([coin.at[:2] for coin in fall[-1]])
        if stayed(fall) and np.linalg.norm(places - places.mean(0), axis=1).max() < within_mm:
            return fall[-1]
