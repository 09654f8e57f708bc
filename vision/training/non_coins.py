"""Photographs of real things that are not coins, for calibrating and never for training.

Tux Paint's stamps are cut-out photographs of nuts, fruit and the contents of pockets, so they
show whether what the networks have learned of clutter carries over.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image

from spoof_vision.draw.coins import COIN_PX
from spoof_vision.draw.sprite import Sprite, turned
from spoof_vision.pad import CROP_PX
from training.cutouts import pick
from training.samples import Sample

FOLDER = Path("/usr/share/tuxpaint/stamps")  # Debian's tuxpaint-stamps-default
_KINDS = ("food", "household", "animals/shellfish", "plants/mushrooms")


def cut_outs(folder: Path) -> list[Sprite]:
    files = (file for kind in _KINDS for file in sorted((folder / kind).rglob("*.png")))
    return [_cut_out(file) for file in files if "cartoon" not in file.parts]


def littered(
    samples: Sequence[Sample], things: Sequence[Sprite], dice: Generator
) -> Iterator[Sample]:
    """Each photograph of coins, with a few things of about their size laid clear of them."""
    for sample in (sample for sample in samples if sample.circles):
        crop, taken = sample.crop.copy(), list(sample.circles)
        for x, y in dice.uniform(20, CROP_PX - 20, (5, 2)):
            radius = dice.uniform(11, 28)
            if all(np.hypot(x - a, y - b) > radius + other for a, b, other in taken):
                shape = turned(dice.uniform(0, 7), 2 * radius / COIN_PX)
                pick(dice, things).paste(crop, (x, y), shape, shadow=(2, 2), darkness=0.35)
                taken.append((x, y, radius))
        yield replace(sample, group="with non_coins", crop=crop)


def _cut_out(file: Path) -> Sprite:
    with Image.open(file) as opened:
        image = opened.convert("RGBA")
    image.thumbnail((COIN_PX, COIN_PX))
    pixels = cv2.cvtColor(np.asarray(image), cv2.COLOR_RGBA2BGRA).astype(np.float32)
    return Sprite.cut(pixels[..., :3], pixels[..., 3] / 255)
