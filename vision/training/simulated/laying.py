"""Coins laid on the squares, well and badly, and the hands that lay them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Floats, Picture
from spoof_vision.draw.coins import STERLING
from spoof_vision.draw.sprite import Sprite
from spoof_vision.pads.design import COIN_PLACE_MM, COIN_PLACES_MM, PAD_MM
from spoof_vision.reading import SHARED_PAD
from training.collage import clutter
from training.collage.cutouts import pick
from training.collage.stills import ARM_PX_PER_MM, FilmedLaying, Still
from training.simulated import things
from training.simulated.camera import Light
from training.simulated.person import SimulatedArm
from training.simulated.pose import Joints
from training.simulated.setting import TABLE_MM, Setting, Supplies, minted
from training.simulated.shapes import Role, Shape, lathed, rotation
from training.squares.prints import PRINT_PX_PER_MM, printed

FILM_PX = 300  # wider than a crop, so that the watcher can follow a hand
_SQUARES = (np.array(COIN_PLACES_MM) - PAD_MM / 2) * (1, -1)
_NEAR_EDGE_OF_SQUARES = _SQUARES[:, 1].min() - COIN_PLACE_MM / 2
_TILE_MM = 42
_TILES = _TILE_MM * (np.array([*np.ndindex(4, 4)]) - 1.5)
_KINDS = {
    "placed": 0.34,
    "buttons": 0.08,
    "hand beside": 0.12,
    "stacked": 0.12,
    "off the squares": 0.08,
    "covered": 0.08,
    "still laying": 0.08,
    "own palm": 0.05,
    "neighbour's palm": 0.05,
}
# A button's section: how far out, and how far up, as shares of the whole.
_BUTTON = np.array([(0, 0.6), (0.66, 0.6), (0.76, 1), (0.92, 1), (1, 0.7), (1, 0.2), (0.9, 0)])


@dataclass(frozen=True)
class _Arm:
    """A hand and forearm, somewhere over the table."""

    shapes: list[Shape]
    points: Floats
    hollow: Floats
    heading: float  # radians from straight ahead

    @classmethod
    def posed(
        cls, dice: Generator, person: SimulatedArm, curl: float, roll: float, heading: float
    ) -> "_Arm":
        """Resting on the table. `roll` is in half turns from palm up."""
        hand = person.holding(Joints.random(dice, curl))
        turn = rotation(z=heading) @ np.diag([dice.choice([-1, 1]), 1, 1])
        turn = turn @ rotation(x=dice.normal(0, 0.1))
        turn = turn @ rotation(y=dice.normal(0, 0.15) - np.pi * roll)
        points = hand.points @ turn.T
        arm = cls([s.moved(turn, np.zeros(3)) for s in hand.shapes], points, np.zeros(3), heading)
        return arm.moved((0, 0, -points[hand.points[:, 1] > -110, 2].min()))

    def moved(self, by: Sequence[float] | Floats) -> "_Arm":
        step = np.array(by, float)
        shapes = [shape.moved(np.eye(3), step) for shape in self.shapes]
        return _Arm(shapes, self.points + step, self.hollow + step, self.heading)

    def seen(self, dice: Generator, seat: Setting, kind: str, small: Sequence[Shape] = ()) -> Still:
        still = seat.still(dice, kind, small, self.shapes, self.hollow)
        return replace(still, heading=(-np.sin(self.heading), -np.cos(self.heading)))


def pad_still(dice: Generator, supplies: Supplies) -> Still:
    kind = str(dice.choice([*_KINDS], p=[*_KINDS.values()]))
    seat, count = _setting(dice, supplies), int(dice.integers(1, 4))
    places = _places(dice)[: min(count, 2) if kind == "stacked" else count]
    if kind == "off the squares":
        while min(abs(places[0] - square).max() for square in _SQUARES) < COIN_PLACE_MM / 2 + 3:
            places[0] = dice.uniform(-72, 72, 2)
    buttons = 1 if kind == "buttons" else 0.05
    small = [_put(dice, _disc(dice, supplies, buttons), at) for at in places]
    if kind == "stacked":
        small.append(_stacked(dice, _disc(dice, supplies, 0), small[0], dice.uniform(0.5, 6)))
    if kind in ("placed", "buttons", "stacked", "off the squares"):
        return seat.still(dice, kind, small)
    person = SimulatedArm(dice, supplies.mesh, supplies.textures)
    if kind.endswith("palm"):
        heading = dice.normal(0, 0.35) if kind == "own palm" else dice.uniform(1.25, 5.03)
        return _shown(dice, person, heading).seen(dice, seat, kind)
    if kind == "hand beside":
        return _beside(dice, person, seat).seen(dice, seat, kind, small)
    arm = _laying(dice, person, places[0])
    if kind == "covered":
        arm = _Arm.posed(dice, person, dice.uniform(0, 0.9), 1, dice.normal(0, 0.6))
        arm = arm.moved((*dice.normal(places[0], 12), dice.uniform(3, 25)))
    return arm.seen(dice, seat, kind, small)


def discs(dice: Generator, supplies: Supplies) -> Still:
    """Sixteen squares in one picture, half of them with a second coin."""
    art, reach = printed(dice), _TILE_MM * PRINT_PX_PER_MM
    middle = np.multiply(COIN_PLACES_MM[0], PRINT_PX_PER_MM).tolist()
    tiles = np.tile(cv2.getRectSubPix(art, (reach, reach), middle), (4, 4, 1))
    seat, small = _setting(dice, supplies, tiles), []
    for at in _TILES + dice.uniform(-4, 4, _TILES.shape):
        small.append(under := _put(dice, _disc(dice, supplies, 0.12), at))
        if dice.random() < 0.5:
            off_mm = dice.uniform(0.3, 4) if dice.random() < 0.7 else dice.uniform(4, 10)
            small.append(_stacked(dice, _disc(dice, supplies, 0.04), under, off_mm))
    return seat.still(dice, "discs", small)


def arm(dice: Generator, supplies: Supplies) -> Still:
    """In any pose and whole, fingers upwards, to be cut out."""
    seat = _setting(dice, supplies)
    person = SimulatedArm(dice, supplies.mesh, supplies.textures)
    curl, roll = dice.random() ** 1.5, dice.choice([0, 0.5, 1], p=(0.4, 0.1, 0.5))
    view = replace(seat.view, px_per_mm=ARM_PX_PER_MM, middle=np.array([0, -10.0]))
    return _Arm.posed(dice, person, curl, roll, 0).seen(dice, replace(seat, view=view), "arm")


def film(dice: Generator, supplies: Supplies) -> FilmedLaying:
    number = int(dice.integers(1, SHARED_PAD))
    seat = _setting(dice, supplies, printed(dice, number, plain_share=0))
    seat = replace(seat, seat=number, view=replace(seat.view, side=FILM_PX))
    person = SimulatedArm(dice, supplies.mesh, supplies.textures)
    fist = _Arm.posed(dice, person, dice.uniform(0.85, 1), dice.random(), dice.normal(0, 0.35))
    small: list[Shape] = []
    reaching, laid = [], []
    for at in _places(dice)[: dice.integers(4)]:
        small.append(_put(dice, _disc(dice, supplies, 0.05), at))
        reaching.append(_laying(dice, person, at).seen(dice, seat, "still laying", small))
        laid.append(seat.still(dice, "placed", small))
    laid = laid or [_shown(dice, person, dice.normal(0, 0.35)).seen(dice, seat, "own palm")]
    bare = seat.still(dice, "bare", [])
    return FilmedLaying(seat.seat, bare, fist.seen(dice, seat, "fist"), reaching, laid)


def _setting(dice: Generator, supplies: Supplies, art: Picture | None = None) -> Setting:
    """Often in worse light, and on glossier paper, than a hand is held in elsewhere."""
    seat = Setting.random(dice, supplies, pad=False)
    top, art = seat.table.texture.copy(), printed(dice, seat.seat) if art is None else art
    sheet = Sprite(cv2.cvtColor(art, cv2.COLOR_BGR2BGRA), (len(art) / 2 - 0.5,) * 2)
    scale = len(top) / TABLE_MM / PRINT_PX_PER_MM
    sheet.paste(top, dice.normal(len(top) / 2 - 0.5, 0.8, 2), np.eye(2) * scale)
    roughness = dice.uniform(0.1, 0.4) if dice.random() < 0.25 else dice.uniform(0.6, 1)
    light = Light.random(dice, lowness=dice.choice([0.55, 1.6]), glow=dice.uniform(0.06, 0.7))
    return replace(seat, table=replace(seat.table, texture=top, roughness=roughness), light=light)


def _places(dice: Generator) -> Floats:
    """One in each square, in any order."""
    return np.asarray(dice.permutation(_SQUARES) + dice.normal(0, 4.5, (3, 2)).clip(-12, 12))


def _disc(dice: Generator, supplies: Supplies, buttons: float) -> Shape:
    if dice.random() >= buttons:
        return minted(dice, supplies, [pick(dice, [*STERLING])])[0]
    radii = np.outer(_BUTTON[:, 0], np.full(48, dice.uniform(7.5, 14)))
    face = things.filled(clutter.button(dice), holes=40)
    shape = lathed(Role.COIN, radii, _BUTTON[:, 1] * dice.uniform(1.5, 4), face)
    return replace(shape, roughness=dice.uniform(0.2, 0.7))


def _put(dice: Generator, disc: Shape, at: Floats, height: float = 0) -> Shape:
    lift = height - disc.points[:, 2].min()
    return disc.moved(rotation(z=dice.uniform(0, 7)), np.append(at, lift))


def _stacked(dice: Generator, disc: Shape, under: Shape, off_mm: float) -> Shape:
    at = under.points.mean(0) + rotation(z=dice.uniform(0, 7)) @ (off_mm, 0, 0)
    return _put(dice, disc, at[:2], under.points[:, 2].max())


def _shown(dice: Generator, person: SimulatedArm, heading: float) -> _Arm:
    palm = _Arm.posed(dice, person, dice.uniform(0, 0.4), 0, heading)
    return palm.moved((*dice.normal((0, -8), 12), 25 * dice.random() ** 2))


def _laying(dice: Generator, person: SimulatedArm, at: Floats) -> _Arm:
    """Palm down, with its furthest fingertip or knuckle at the coin."""
    arm = _Arm.posed(dice, person, dice.uniform(0.1, 0.7), 1, dice.normal(0, 0.45))
    ahead = rotation(z=arm.heading) @ (0, 1, 0)
    tip = arm.points[(arm.points @ ahead).argmax()]
    return arm.moved((*dice.normal(at - tip[:2], 5), dice.uniform(2, 15)))


def _beside(dice: Generator, person: SimulatedArm, seat: Setting) -> _Arm:
    """Resting over the pad's near edge, short of the squares."""
    arm = _Arm.posed(dice, person, dice.random(), dice.choice([0, 0.5, 1, 1]), dice.normal(0, 0.5))
    furthest = seat.view.on_table(arm.points)[:, 1].max()
    return arm.moved(
        (dice.normal(0, 35), _NEAR_EDGE_OF_SQUARES - dice.uniform(1, 30) - furthest, 0)
    )
