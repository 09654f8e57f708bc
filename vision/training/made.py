"""Measures the counter on made scenes of the cases that few real photographs show.

These figures say where it is weak. They are not its accuracy: the scenes come from the same code
as those it learned from, with other dice.
"""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Floats, Picture
from spoof_vision.counting.counter import read_crop
from spoof_vision.counting.network import WEIGHTS, Network
from spoof_vision.draw.coins import COIN_PX, STERLING, draw_coin
from spoof_vision.draw.hands import HAND_PX_PER_MM, SKIN_TONES, Pose, draw_hand
from spoof_vision.draw.sprite import Sprite, mottle, turned
from spoof_vision.pads.design import COIN_PLACES_MM, CROP_PX, CROP_PX_PER_MM, artwork
from spoof_vision.reading import SHARED_PAD, State
from training.collage import clutter, degrade
from training.collage.occlusion import LEAST_SHOWING, Circle, showing
from training.measuring import rates
from training.measuring.gallery import save_gallery
from training.measuring.samples import Sample

_MIDDLE = np.full(2, CROP_PX / 2)


class Pad:
    """One of our pads, and what is put on it."""

    def __init__(self, dice: Generator) -> None:
        self.dice, self.state, self.coins = dice, State.BARE, 0
        art = artwork(int(dice.integers(1, SHARED_PAD)), 2)
        self.crop = degrade.tint(
            cv2.resize(art, (CROP_PX, CROP_PX), interpolation=cv2.INTER_AREA), 0.85, lift=15
        )
        self.circles: list[Circle] = []  # of all that has been put down
        self._middle, self._spread = _MIDDLE, 70.0
        self._hand_shape = np.eye(2)

    def hand(self, pose: Pose, tone: int | None = None) -> "Pad":
        dice = self.dice
        skin = SKIN_TONES[int(dice.integers(len(SKIN_TONES))) if tone is None else tone]
        self._middle, self._spread = _MIDDLE + dice.normal(0, 10, 2), 38.0
        self._hand_shape = turned(dice.normal(0, 0.25), CROP_PX_PER_MM / HAND_PX_PER_MM)
        draw_hand(dice, pose, skin).paste(
            self.crop, self._middle, self._hand_shape, shadow=(5, 5), darkness=0.45
        )
        self.state = State.PALM if pose.curl < 0.4 and abs(pose.roll) < 1 else State.FIST
        return self

    def palm(self, tone: int | None = None) -> "Pad":
        return self.hand(Pose(self.dice.uniform(0, 0.25), self.dice.normal(0, 0.15)), tone)

    def wear(self) -> "Pad":
        shape = self._hand_shape
        clutter.watch(self.dice).paste(self.crop, self._middle + shape @ (0, 100), shape * 1.5)
        clutter.ring(self.dice).paste(
            self.crop, self._middle + shape @ (15, -88), shape @ np.diag([0.45, 0.14])
        )
        return self

    def money(self, least: int = 1, overlap: tuple[float, float] | None = None) -> "Pad":
        """`overlap` is the range of distances, in radii, from each coin to the one before."""
        for _ in range(self.dice.integers(least, 4)):
            kind = [*STERLING.values()][self.dice.integers(len(STERLING))]
            self.coins += self._put(draw_coin(self.dice, kind), kind.across_mm, overlap)
        self.state = State.COINS if self.coins else self.state
        return self

    def squares(self) -> "Pad":
        dice = self.dice
        for square in dice.permutation(COIN_PLACES_MM)[: dice.integers(1, 4)]:
            kind = [*STERLING.values()][dice.integers(len(STERLING))]
            at = dice.normal(square, 4, 2) * CROP_PX_PER_MM
            self._lay(draw_coin(dice, kind), at, kind.across_mm * CROP_PX_PER_MM / 2)
        self.state, self.coins = State.COINS, len(self.circles)
        return self

    def bridge(self) -> "Pad":
        """Three coins, of which the first shows only between the other two."""
        dice, heading = self.dice, self.dice.uniform(0, 7)
        kinds = [[*STERLING.values()][kind] for kind in dice.integers(len(STERLING), size=3)]
        for kind, turn in zip(kinds, (None, 0, dice.uniform(2.2, np.pi)), strict=True):
            apart = 0.7 * (kind.across_mm + kinds[0].across_mm) * CROP_PX_PER_MM / 2
            at = self._middle + (0 if turn is None else turned(heading + turn) @ (apart, 0))
            self._lay(draw_coin(dice, kind), at, kind.across_mm * CROP_PX_PER_MM / 2)
        self.state, self.coins = State.COINS, 3
        return self

    def strew(self, thing: Callable[[Generator], Sprite], across_mm: float, most: int = 1) -> "Pad":
        for _ in range(self.dice.integers(1, most + 1)):
            self._put(thing(self.dice), across_mm * self.dice.uniform(0.85, 1.15), None)
        return self

    def token(self) -> "Pad":
        """The rules count a button as a coin, so it is right only to count it or to ask."""
        self.coins += self._put(clutter.button(self.dice), self.dice.uniform(18, 28), None)
        self.state = State.COINS
        return self

    def finger(self) -> "Pad":
        """Over a third or so of the last coin."""
        at, radius, dice = np.array(self.circles[-1][:2]), self.circles[-1][2], self.dice
        away = (at - self._middle) / np.linalg.norm(at - self._middle)
        tip = at + away * (radius * dice.uniform(0.15, 0.6) + 14)
        cover = np.zeros(self.crop.shape[:2], np.uint8)
        cv2.line(
            cover,
            tip.astype(int).tolist(),
            (tip + away * 40).astype(int).tolist(),
            (255,),
            28,
            cv2.LINE_AA,
        )
        skin = (
            np.median(self.crop[cover > 0], axis=0)
            * (0.75 + 0.3 * cv2.blur(cover, (15, 15)) / 255)[..., None]
        )
        Sprite.cut(skin, cover / 255, (0, 0)).paste(
            self.crop, (0, 0), np.eye(2), shadow=(2, 2), darkness=0.4
        )
        return self

    def lit(self, light: Callable[[Generator, Picture], Picture]) -> "Pad":
        self.crop = light(self.dice, self.crop)
        return self

    def _put(self, sprite: Sprite, across_mm: float, overlap: tuple[float, float] | None) -> bool:
        dice, radius = self.dice, across_mm * CROP_PX_PER_MM / 2
        for _ in range(50):
            at = self._middle + dice.uniform(-1, 1, 2) * self._spread
            clear_of = self.circles
            if overlap and self.circles:
                *clear_of, (x, y, other) = self.circles
                way = turned(dice.uniform(0, 7))
                at = (x, y) + way @ (dice.uniform(*overlap) * max(radius, other), 0)
            pile = [*self.circles, (at[0], at[1], radius)]
            apart = all(np.linalg.norm(at - (x, y)) > radius + other for x, y, other in clear_of)
            # No camera can see a 5p wholly under a 2p, so such a scene would measure nothing.
            if apart and min(showing(pile)) >= LEAST_SHOWING:
                self._lay(sprite, at, radius)
                return True
        return False

    def _lay(self, sprite: Sprite, at: Floats, radius: float) -> None:
        shape = turned(self.dice.uniform(0, 7), 2 * radius / COIN_PX)
        sprite.paste(self.crop, at, shape, shadow=(1.5, 1.5), darkness=0.5)
        self.circles.append((at[0], at[1], radius))


def _glare(dice: Generator, crop: Picture) -> Picture:
    x, y = np.meshgrid(*(np.arange(CROP_PX) - dice.uniform(70, 186) for _ in "xy"))
    hot = dice.uniform(80, 220) * np.exp(-(x**2 + y**2) / dice.uniform(15, 50) ** 2)
    return np.asarray(np.clip(crop + hot[..., None], 0, 255).astype(np.uint8))


def _shadow(dice: Generator, crop: Picture) -> Picture:
    shade = 1 - 0.65 * np.clip(mottle(dice, crop.shape, 150) * 6, 0, 1)
    return np.asarray((crop * shade[..., None]).astype(np.uint8))


def _disco(dice: Generator, crop: Picture) -> Picture:
    return degrade.tint(crop, dice.permutation([0.3, 0.6, 1.0]) * dice.uniform(0.25, 0.6))


CASES: dict[str, Callable[[Pad], Pad]] = {
    "on the squares": Pad.squares,
    "coins on the pad": Pad.money,
    "overlapping": lambda pad: pad.palm().money(2, overlap=(0.9, 1.8)),
    "nearly stacked": lambda pad: pad.palm().money(2, overlap=(0.25, 0.6)),
    "under two others": lambda pad: pad.palm().bridge(),
    "under a finger": lambda pad: pad.palm().money().finger(),
    "ring and watch": lambda pad: pad.palm().wear().money(0),
    "peanuts": lambda pad: pad.money(0).strew(clutter.snack, 17, most=6),
    "glass or wet ring": lambda pad: pad.strew(clutter.glass, 75).money(0),
    "button or token": lambda pad: pad.palm().token(),
    "glare": lambda pad: pad.palm().money(0).lit(_glare),
    "hard shadow": lambda pad: pad.palm().money(0).lit(_shadow),
    "dim coloured light": lambda pad: pad.palm().money(0).lit(_disco),
    "palm down": lambda pad: pad.hand(Pose(0.05, np.pi)),
    "fist": lambda pad: pad.hand(Pose(1, pad.dice.uniform(-np.pi, np.pi))),
}


def made(case: str, dice: Generator, count: int) -> Iterator[Sample]:
    """Any of `CASES`, or `skin tone 1` (the lightest) to `skin tone 6`."""
    for number in range(count):
        pad = Pad(dice)
        pad = CASES[case](pad) if case in CASES else pad.palm(int(case[-1]) - 1).money(0)
        crop = degrade.noisy(dice, cv2.GaussianBlur(pad.crop, (0, 0), 0.6), 3)
        yield Sample(f"{case} {number}", case, crop, pad.state, pad.coins)


ALL_CASES = (*(f"skin tone {tone}" for tone in range(1, len(SKIN_TONES) + 1)), *CASES)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weights", type=Path, default=WEIGHTS)
    parser.add_argument("--each", type=int, default=200, help="scenes for each case")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--sheet", type=Path, metavar="JPG", help="one scene of each case")
    parser.add_argument("--failures", type=Path, metavar="PNG", help="all that were sure and wrong")
    args = parser.parse_args()
    dice, network = np.random.default_rng(args.seed), Network(args.weights)
    scenes = (sample for case in ALL_CASES for sample in made(case, dice, args.each))
    results = [(sample, read_crop(network, sample.crop)) for sample in scenes]
    print(rates.HEADING, rates.rows_by_group(results), rates.row("All", results), sep="\n")
    if args.sheet:
        save_gallery(results[:: args.each], args.sheet, across=7)
    if args.failures:
        save_gallery([(s, r) for s, r in results if r.sure and not s.right(r)], args.failures)


if __name__ == "__main__":
    main()
