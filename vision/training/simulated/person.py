"""One player's hand, with its skin and what is worn on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Floats, Picture
from spoof_vision.draw.hands import SKIN_TONES
from training.collage import clutter
from training.collage.cutouts import pick
from training.simulated.makehuman import MakeHuman
from training.simulated.pose import Joints, posed
from training.simulated.shapes import Role, Shape, lathed, smooth_normals, turning, unit
from training.simulated.skin import paint_skin, skin_uv

_GOLD, _SILVER = (90, 190, 235), (205, 205, 205)


@dataclass(frozen=True)
class HeldHand:
    """A hand in one pose, palm up, with the hollow of its palm at the origin."""

    shapes: list[Shape]
    points: Floats
    normals: Floats


@dataclass(frozen=True)
class _Band:
    """Something worn, which follows the skin a little way off it."""

    where: Floats  # which points it covers
    thickness: float
    texture: Picture
    metallic: float = 0.0


class SimulatedArm:
    """A hand of some size and skin tone, perhaps with rings, a watch and a sleeve."""

    def __init__(self, dice: Generator, mesh: MakeHuman, cloths: Sequence[Picture]) -> None:
        self.tone = int(dice.integers(len(SKIN_TONES)))
        self._build = build = mesh.build(dice)
        flat = posed(build, Joints(spread=0.2))
        self._uv, self._skins = skin_uv(flat), paint_skin(dice, flat, self.tone)
        self._roughness = dice.uniform(0.38, 0.7)
        normals = smooth_normals(flat.points, build.triangles)
        # The thumb lies half on its side.
        facing = normals[:, 2] - 0.7 * normals[:, 0] * build.weights[:, 1:3].sum(1)
        self._front = facing[build.triangles].mean(1) > -0.1
        knuckle = build.joints[2, 0]
        middle = (knuckle[0] - 6, 0.62 * knuckle[1])
        off_middle = np.linalg.norm(build.points[:, :2] - middle, axis=1)
        self._hollow = int(np.where(facing > 0.3, off_middle, np.inf).argmin())
        self._palm = self._front & (off_middle[build.triangles].mean(1) < 0.5 * knuckle[1])
        self._bands = self._wear(dice, cloths)
        self._dial = self._watch(dice) if dice.random() < 0.25 else None

    def holding(self, pose: Joints) -> HeldHand:
        hand = posed(self._build, pose)
        points, triangles = hand.points - hand.points[self._hollow], hand.triangles
        normals = smooth_normals(points, triangles)
        front, back = self._skins
        shapes = [
            Shape(role, points, normals, triangles[part], self._uv, skin, self._roughness)
            for role, part, skin in (
                (Role.PALM, self._palm, front),
                (Role.HAND, self._front & ~self._palm, front),
                (Role.HAND, ~self._front, back),
            )
        ]
        for band in self._bands:
            outside = points + normals * band.thickness * band.where[:, None]
            covered = triangles[band.where[triangles].any(1)]
            finish = (0.3 if band.metallic else 0.8), band.metallic
            shapes.append(
                Shape(Role.HAND, outside, normals, covered, self._uv, band.texture, *finish)
            )
        if self._dial:
            dial, point = self._dial
            upright = turning(np.array([0, 0, 1]), unit(normals[point]))
            shapes.append(dial.moved(upright, points[point]))
        return HeldHand(shapes, points, normals)

    def _wear(self, dice: Generator, cloths: Sequence[Picture]) -> list[_Band]:
        build, bands = self._build, []
        if dice.random() < 0.45:
            cloth = pick(dice, cloths)[:128, :128] if dice.random() < 0.5 else _plain(dice)
            sleeve = build.points[:, 1] < dice.uniform(-50, 8)
            bands.append(_Band(sleeve, dice.uniform(4, 13), cloth))
        for digit in dice.integers(1, 5, dice.choice(3, p=(0.6, 0.3, 0.1))):
            knuckle, joint = build.joints[digit, :2]
            along = (build.points - knuckle - 0.62 * (joint - knuckle)) @ unit(joint - knuckle)
            ring = (abs(along) < dice.uniform(1.2, 3)) & (build.weights[:, 3 * digit] > 0.5)
            metal = np.full((4, 4, 3), pick(dice, (_GOLD, _SILVER)), np.uint8)
            bands.append(_Band(ring, 1.6, metal, 0.85))
        return bands

    def _watch(self, dice: Generator) -> tuple[Shape, int]:
        """Straps it on, and gives its dial with the point of the wrist that it lies on."""
        points = self._build.points
        strap = abs(points[:, 1] + 22) < dice.uniform(5, 11)
        self._bands.append(_Band(strap, 3, _plain(dice), dice.choice([0, 0.8])))
        side = dice.choice([-1, 1], p=(0.7, 0.3))  # some are worn on the inside of the wrist
        point = np.linalg.norm(points - (0, -22, 60 * side), axis=1).argmin()
        radii = np.outer([0, 0.85, 0.95, 1, 1], np.full(32, dice.uniform(12, 21)))
        face = np.ascontiguousarray(clutter.watch(dice).pixels[13:-13, 13:-13, :3])
        dial = lathed(Role.HAND, radii, np.array([9, 9, 9.5, 8, 0]), face)
        return replace(dial, roughness=0.2), int(point)


def _plain(dice: Generator) -> Picture:
    return np.full((4, 4, 3), clutter.paint(dice) * dice.uniform(0.2, 1), np.uint8)
