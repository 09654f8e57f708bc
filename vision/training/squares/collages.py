"""Pads to learn from: collages, and path-traced pictures with more laid on them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Floats, Picture, Point
from spoof_vision.draw.coins import COIN_PX
from spoof_vision.draw.sprite import Sprite, grid, mottle, turned
from spoof_vision.pads.design import COIN_PLACES_MM, CROP_PX, CROP_PX_PER_MM
from training.collage.cutouts import any_way_up, pick
from training.collage.degrade import compressed, noisy, tint
from training.collage.occlusion import Circle, showing
from training.collage.stills import Still
from training.squares.prints import PRINT_PX_PER_MM, printed
from training.squares.props import Arm, Props

LEAST_SHOWING = 0.05  # of a coin under another; any less leaves nothing to go by
_SIZE = (CROP_PX, CROP_PX)
_MIDDLE = np.full(2, CROP_PX / 2)
_SQUARES = np.array(COIN_PLACES_MM) * CROP_PX_PER_MM
_TILES = np.array([*np.ndindex(4, 4)]) * 64 + 32.0
_BURNT = 252


def _blank() -> Picture:
    return np.zeros(_SIZE, np.uint8)


@dataclass
class Collage:
    """A crop, and the truth about it."""

    picture: Picture
    is_a_pad: bool = True
    discs: list[Circle] = field(default_factory=list)
    showing: list[float] = field(default_factory=list)  # the share of each disc
    decoys: list[Point] = field(default_factory=list)  # whatever else might pass for one
    cover: Picture = field(default_factory=_blank)
    glare: Picture = field(default_factory=_blank)
    heading: Point | None = None


@dataclass(frozen=True)
class _Lighting:
    """What all the things in one picture share. Each is in pixels for a millimetre of height."""

    lean: Floats  # how far a top seems to stand from its foot
    shadows: list[tuple[Floats, float]]  # how far each lamp throws one, and how dark it is
    hard: bool

    @classmethod
    def random(cls, dice: Generator) -> "_Lighting":
        def slant(most: float) -> Floats:
            return np.asarray(turned(dice.uniform(0, 7)) @ (most * dice.random(), 0))

        lamps = range(dice.choice(3, p=(0.08, 0.72, 0.2)))
        shadows = [(slant(dice.choice([1.5, 4])), dice.uniform(0.1, 0.8)) for _ in lamps]
        return cls(slant(1.6) * (dice.random() < 0.8), shadows, dice.random() < 0.5)


class CollageMaker:
    """Makes one random crop after another."""

    def __init__(self, props: Props, dice: Generator) -> None:
        self._props, self._dice = props, dice
        self._lighting = _Lighting.random(dice)

    def pad(self) -> Collage:
        dice = self._dice
        self._lighting = _Lighting.random(dice)
        if self._chance(0.05):
            return self._filmed(self._no_pad())
        if self._chance(0.18):
            return self._filmed(self._traced(pick(dice, self._props.traced_pads)))
        collage = Collage(self._laid_down(printed(dice), turned(dice.normal(0, 0.006)), 1.3))
        self._soil(collage)
        in_hand = self._chance(0.12)
        if not in_hand or self._chance(0.3):
            self._lay_coins(collage)
        if self._chance(0.1):
            self._drop_a_snack(collage, self._anywhere())
        if self._chance(0.12):
            self._clutter(collage)
        if in_hand or self._chance(0.36):
            self._reach_in(collage, shown=in_hand or self._chance(0.3), holding=in_hand)
        return self._filmed(collage)

    def tray(self) -> Collage:
        """Sixteen squares, half of them with a second coin, for the close look alone."""
        dice = self._dice
        self._lighting = _Lighting.random(dice)
        if self._chance(0.5):
            return self._filmed(self._traced(pick(dice, self._props.traced_trays)))
        square = cv2.getRectSubPix(
            self._laid_down(printed(dice), np.eye(2), 8), (64, 64), (128, 83)
        )
        collage = Collage(np.tile(square, (4, 4, 1)))
        self._soil(collage)
        for at in _TILES + dice.uniform(-6, 6, _TILES.shape):
            if self._chance(0.07):
                self._reflect(collage, at)
            elif self._chance(0.1):
                self._drop_a_snack(collage, at)
            else:
                self._pile(collage, at, 1 + self._chance(0.45))
        return self._filmed(collage)

    def _traced(self, still: Still) -> Collage:
        collage = Collage(still.picture.copy(), True, [*still.coins], [*still.showing])
        collage.cover = still.above_table.copy()
        for circle, share in zip(still.coins, still.showing, strict=True):
            if share > 0.6 or not still.palm:
                _blot(collage.cover, circle)
        collage.heading = still.heading if still.kind.endswith("palm") else None
        return collage

    def _no_pad(self) -> Collage:
        """A photograph, or a pad that is turned or far out of place."""
        dice = self._dice
        if self._chance(0.55):
            return Collage(cv2.resize(pick(dice, self._props.photos), _SIZE), is_a_pad=False)
        turn = turned(np.pi / 2 * dice.integers(1, 4)) if self._chance(0.5) else np.eye(2)
        slid = turned(dice.uniform(0, 7)) @ (dice.uniform(14, 90), 0) * (turn[0, 0] == 1)
        collage = Collage(self._laid_down(printed(dice), turn, 1.3, slid), is_a_pad=False)
        self._lay_coins(collage)
        if self._chance(0.4):
            self._reach_in(collage, shown=True, holding=False)
        return collage

    def _laid_down(
        self, art: Picture, turn: Floats, astray_px: float, slid: Floats | float = 0
    ) -> Picture:
        dice = self._dice
        shape = turn * CROP_PX_PER_MM / PRINT_PX_PER_MM * dice.normal(1, 0.007)
        at = _MIDDLE + dice.normal(-0.5, astray_px, 2) + slid
        table = cv2.resize(pick(dice, self._props.textures)[:128, :128], _SIZE)
        to_crop = np.column_stack([shape, at - shape @ np.full(2, len(art) / 2 - 0.5)])
        return cv2.warpAffine(art, to_crop, _SIZE, table, borderMode=cv2.BORDER_TRANSPARENT)

    def _soil(self, collage: Collage) -> None:
        """Beer, wet rings, and lamps that show in a glossy sheet."""
        dice, picture = self._dice, collage.picture
        if self._chance(0.15):
            at, size = self._anywhere(), dice.uniform(0.2, 1.2)
            pick(dice, self._props.stains).paste(picture, at, any_way_up(dice, size, 0.6))
            collage.decoys.append(tuple(at))
        if self._chance(0.25):
            sheen = _spot(self._anywhere(), dice.uniform(55, 160), 1) * dice.uniform(20, 190)
            collage.picture = picture = _brightened(picture, sheen)
        for _ in range(dice.choice(3, p=(0.78, 0.15, 0.07))):
            self._reflect(collage, self._anywhere())

    def _reflect(self, collage: Collage, at: Floats) -> None:
        dice = self._dice
        softness, squash = 0.04 + 0.6 * dice.random() ** 2, 1 - 0.3 * dice.random() ** 2
        spot = _spot(at, dice.uniform(9, 30), softness, squash)
        collage.picture = _brightened(collage.picture, spot * dice.uniform(50, 210))
        collage.glare[spot > 0.5] = 255
        collage.decoys.append(tuple(at))

    def _lay_coins(self, collage: Collage) -> None:
        dice, astray = self._dice, self._chance(0.3)
        for square in dice.permutation(_SQUARES)[: dice.choice(4, p=(0.12, 0.28, 0.3, 0.3))]:
            at = square + dice.normal(0, 8, 2)
            if astray and self._chance(0.6):
                at = dice.uniform(6, CROP_PX - 6, 2)
            if all(np.hypot(*(at - disc[:2])) > disc[2] + 21 for disc in collage.discs):
                self._pile(collage, at, dice.choice([1, 2, 3], p=(0.86, 0.12, 0.02)))

    def _pile(self, collage: Collage, at: Floats, coins: int) -> None:
        dice, pile, height = self._dice, [], 0.0
        # A pad that is printed at the wrong size is told by the size of its coins.
        scale = dice.uniform(0.62, 1.7) if self._chance(0.05) else 1
        for _ in range(coins):
            face, across_mm, thick_mm = self._props.disc(dice)
            radius = across_mm * CROP_PX_PER_MM * scale / 2
            x, y = self._disc(collage.picture, face, at, radius, (height, height + thick_mm))
            pile.append((x, y, radius))
            for mask in (collage.cover, collage.glare):
                _blot(mask, pile[-1])
            apart = dice.uniform(1, 8) if self._chance(0.65) else dice.uniform(8, 1.8 * radius)
            at, height = at + turned(dice.uniform(0, 7)) @ (apart, 0), height + thick_mm
        collage.discs += pile
        collage.showing += showing(pile) if coins > 1 else [1.0]

    def _disc(
        self, picture: Picture, face: Sprite, at: Floats, radius: float, heights: Point
    ) -> Floats:
        """Draws its shadows, its wall and its face, and says where that lies."""
        dice, lighting, (foot, top) = self._dice, self._lighting, heights
        shape, at = any_way_up(dice, 2 * radius / COIN_PX, 0.95), at - 0.5
        for throw, darkness in lighting.shadows:
            shade = Sprite(cv2.multiply(face.pixels, (0, 0, 0, darkness)), face.anchor)
            if not lighting.hard:
                shade = Sprite(
                    cv2.blur(np.pad(shade.pixels, [(8,), (8,), (0,)]), (11, 11)), (39.5, 39.5)
                )
            shade.paste(picture, at + throw * top, shape)
        if lighting.lean.any():
            wall = face.dyed(np.full(3, dice.uniform(0.3, 1.15)))
            wall.paste(picture, at + lighting.lean * foot, shape)
        face.paste(picture, at + lighting.lean * top, shape)
        return np.asarray(at + 0.5 + lighting.lean * top)

    def _clutter(self, collage: Collage) -> None:
        dice, at = self._dice, self._dice.uniform(0, CROP_PX, 2)
        if self._chance(0.65):
            self._put(collage, pick(dice, self._props.glasses), at, dice.uniform(90, 150))
        else:
            self._put(collage, self._props.slab(dice), at, dice.uniform(70, 330))

    def _drop_a_snack(self, collage: Collage, at: Floats) -> None:
        """Most often the size of a peanut."""
        dice = self._dice
        self._put(collage, pick(dice, self._props.snacks), at, 18 + 55 * dice.random() ** 2.5)

    def _put(self, collage: Collage, thing: Sprite, at: Floats, across: float) -> None:
        shape = any_way_up(self._dice, across / len(thing.pixels), 0.85)
        self._cover(collage, thing, at, shape, 1 + across / 25)
        collage.decoys.append(tuple(at))

    def _reach_in(self, collage: Collage, *, shown: bool, holding: bool) -> None:
        dice = self._dice
        arm: Arm = pick(dice, pick(dice, self._props.arms))
        heading = dice.normal(0, 0.45) if self._chance(0.5) else dice.uniform(0, 2 * np.pi)
        ahead, size = turned(heading) @ (0, -1), dice.uniform(0.85, 1.25)
        at = _MIDDLE + dice.normal(0, 25, 2)
        if not shown:
            at += dice.normal(0, 35, 2) + ahead * dice.choice(
                [-dice.uniform(60, 270), dice.uniform(100, 250)], p=(0.88, 0.12)
            )
        shape = turned(heading, size * arm.scale) @ np.diag([dice.choice([-1, 1]), 1])
        if self._chance(0.08):  # out of view itself, it still throws a shadow
            shade = cv2.multiply(arm.sprite.pixels, (0, 0, 0, dice.uniform(0.2, 0.65)))
            Sprite(cv2.blur(shade, (5, 5)), arm.sprite.anchor).paste(collage.picture, at, shape)
            return
        dyed = arm.sprite.dyed(np.exp(dice.normal(-0.1, 0.25) + dice.normal(0, 0.05, 3)))
        self._cover(collage, dyed, at, shape, dice.uniform(3, 12))
        if arm.has_a_wrist and self._chance(0.25):
            watch, wrist = pick(dice, self._props.watches), at - ahead * dice.uniform(90, 125)
            self._cover(collage, watch, wrist, turned(heading, 1.5), 0)
        collage.decoys.append(tuple(at + ahead * dice.uniform(40, 150)))
        collage.heading = tuple(ahead) if shown and arm.upright else None
        if holding:
            self._pile(collage, at + dice.normal(0, 15, 2), int(dice.integers(1, 4)))

    def _cover(
        self, collage: Collage, thing: Sprite, at: Floats, shape: Floats, height_mm: float
    ) -> None:
        throw, darkness = next(iter(self._lighting.shadows), (np.zeros(2), 0))
        shadow = tuple(throw * height_mm)
        thing.paste(collage.picture, at, shape, shadow=shadow, darkness=darkness * 0.8)
        to_crop = np.column_stack([shape, at - shape @ thing.anchor])
        alpha = cv2.warpAffine(cv2.extractChannel(thing.pixels, 3), to_crop, _SIZE)
        hidden = cv2.threshold(alpha, 50, 255, cv2.THRESH_BINARY)[1]
        collage.cover |= hidden
        collage.glare = cv2.subtract(collage.glare, hidden)
        for number, (x, y, radius) in enumerate(collage.discs):
            over = cv2.getRectSubPix(hidden, (int(1.6 * radius),) * 2, (x, y))
            collage.showing[number] *= 1 - over.mean() / 255

    def _filmed(self, collage: Collage) -> Collage:
        """Through a pub's light and a cheap camera."""
        dice, picture = self._dice, collage.picture
        if self._chance(0.5):
            cloud = mottle(dice, (32, 32), dice.uniform(10, 30)) * dice.choice([0.4, 1, 5])
            lit = 1 - np.clip(cloud, 0, 1) * dice.uniform(0.1, 0.55)
            lit = cv2.resize(cv2.merge([(255 * lit).astype(np.uint8)] * 3), _SIZE)
            picture = cv2.multiply(picture, lit, scale=1 / 255)
        exposure = dice.uniform(0.25, 0.6) if self._chance(0.2) else dice.uniform(0.7, 1.35)
        gains = exposure * np.exp(dice.normal(0, 0.16 if self._chance(0.3) else 0.05, 3))
        picture = tint(picture, gains, dice.uniform(0.7, 1.25), dice.uniform(-8, 14) * exposure)
        burnt = cv2.inRange(picture, (_BURNT,) * 3, (255,) * 3) & ~collage.cover
        for disc in collage.discs:
            _blot(burnt, disc)
        collage.glare |= cv2.morphologyEx(burnt, cv2.MORPH_OPEN, np.ones((15, 15), np.uint8))
        if self._chance(0.3):
            coarse = dice.integers(150, CROP_PX, 2).tolist()
            picture = cv2.resize(cv2.resize(picture, coarse), _SIZE)
        elif self._chance(0.7):
            picture = cv2.GaussianBlur(picture, (0, 0), 0.4 + dice.random() ** 3)
        elif self._chance(0.3):
            picture = cv2.addWeighted(picture, 1.6, cv2.blur(picture, (5, 5)), -0.6, 0)
        if self._chance(0.8):
            picture = noisy(dice, picture, 1 + 9 * dice.random() ** 2 * min(1, 2 * exposure))
        if self._chance(0.6):
            picture = compressed(picture, int(95 - 60 * dice.random() ** 2))
        collage.picture = picture
        return collage

    def _anywhere(self) -> Floats:
        """Half the time in a square, where it matters most."""
        dice = self._dice
        if self._chance(0.5):
            return np.asarray(_SQUARES[dice.integers(3)] + dice.normal(0, 10, 2))
        return dice.uniform(20, CROP_PX - 20, 2)

    def _chance(self, share: float) -> bool:
        return self._dice.random() < share


_ACROSS, _DOWN = ((steps + 1) * CROP_PX / 2 for steps in grid(CROP_PX))


def _spot(at: Floats, radius: float, softness: float, squash: float = 1) -> Floats:
    """One in the middle, and a half at that radius."""
    away = cv2.magnitude(_ACROSS - np.float32(at[0]), (_DOWN - np.float32(at[1])) / squash)
    return np.asarray(np.clip((1 - away / radius) / (2 * softness) + 0.5, 0, 1))


def _brightened(picture: Picture, by: Floats) -> Picture:
    return cv2.add(picture, cv2.merge([by.astype(np.uint8)] * 3))


def _blot(mask: Picture, circle: Sequence[float]) -> None:
    x, y, radius = map(round, circle)
    cv2.circle(mask, (x, y), radius + 1, (0,), cv2.FILLED)
