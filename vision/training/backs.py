"""Retouches a photographed palm into the back of a hand, of which there are no open photographs.

Without these, every real open hand that the network met would be a palm, and it would learn to
tell backs only by their being simulated.
"""

import cv2
import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Floats, Picture
from spoof_vision.draw.sprite import mottle, turned
from training.clutter import paint
from training.nails import paint_nail

_CREASE = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (9, 9))
_FEWEST_FINGERS = 3


def as_a_back(
    dice: Generator, picture: Picture, mask: Picture, palm: Floats, reach: float
) -> Picture | None:
    """`reach` is the palm's radius. There is no answer unless the fingers stand apart."""
    tips = _fingertips(mask, palm, reach)
    if len(tips) < _FEWEST_FINGERS:
        return None
    inside = cv2.GaussianBlur(cv2.erode(mask, np.ones((5, 5))), (0, 0), 1.5)[..., None] / 255
    usual = picture[mask > 127].mean(0)
    smooth = cv2.medianBlur(cv2.morphologyEx(picture, cv2.MORPH_CLOSE, _CREASE), 9)
    shade = smooth.mean(2) / (usual.mean() + 1)
    # A palm is hollow and blotched with pink. A back is domed, and all of one colour.
    depth = cv2.distanceTransform(mask // 128, cv2.DIST_L2, 3) / reach
    flatten = np.clip(2 * depth - 0.3, 0, 1) * dice.uniform(0.4, 0.9)
    shade += flatten * (cv2.GaussianBlur(shade, (0, 0), 25) + 0.06 - shade)

    ridges, folds = np.zeros((2, *mask.shape), np.uint8)
    wrist = palm - (np.mean(tips, 0) - palm) * 0.45
    for tip in tips:
        heading = (tip - palm) / np.linalg.norm(tip - palm)
        knuckle, side = palm + heading * reach * 0.85, turned(np.pi / 2, reach / 9) @ heading
        cv2.line(ridges, _px(wrist + (knuckle - wrist) * 0.3), _px(knuckle), (120,), 3)
        cv2.circle(ridges, _px(knuckle), round(reach / 8), (255,), cv2.FILLED)
        for along in dice.normal(0.48, 0.035, 4):
            joint = knuckle + (tip - knuckle) * along
            cv2.line(folds, _px(joint - side), _px(joint + side), (255,), 1, cv2.LINE_AA)
    bumps = cv2.GaussianBlur(ridges / 255, (0, 0), 3)
    shade += (bumps - np.roll(bumps, dice.integers(-4, 5, 2), (0, 1))) * dice.uniform(0, 0.25)
    shade -= cv2.GaussianBlur(folds / 255, (0, 0), dice.uniform(0.7, 2)) * dice.uniform(0.05, 0.3)
    shade += mottle(dice, mask.shape, 2.5) * dice.uniform(0, 0.02)
    shade += mottle(dice, mask.shape, 14) * dice.uniform(0, 0.02)
    colour = usual * dice.uniform(0.75, 1) * np.exp(dice.normal((-0.06, 0, 0), 0.025))
    skin: Floats = np.asarray(shade[..., None] * colour, np.float32)

    varnish, pale = paint(dice) if dice.random() < 0.08 else None, dice.uniform(1.03, 1.25)
    for tip in tips:
        heading, size = (tip - palm) / np.linalg.norm(tip - palm), reach * dice.uniform(0.1, 0.13)
        at = tip - heading * size * 1.7
        under = skin[tuple(np.clip(_px(at)[::-1], 0, len(skin) - 1))]
        paint_nail(skin, at, heading, size, under * pale * (1.08, 1, 1.02), varnish)
    skin = cv2.GaussianBlur(skin, (0, 0), dice.uniform(0.5, 1.2))
    return np.asarray((picture + inside * (skin - picture)).clip(0, 255).astype(np.uint8))


def _fingertips(mask: Picture, palm: Floats, reach: float) -> list[Floats]:
    contours, _ = cv2.findContours(mask // 128, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    edge = max(contours, key=len)[:, 0]
    out = np.linalg.norm(edge - palm, axis=1)
    around = np.array([np.roll(out, step) for step in range(-18, 19)])
    ends = (out == around.max(0)) & (out > around[[0, -1]].max(0) + 5) & (out > 1.5 * reach)
    in_view = (edge.min(1) > 2) & (edge.max(1) < len(mask) - 3)
    return list(edge[ends & in_view].astype(float))


def _px(point: Floats) -> list[int]:
    return [round(length) for length in point]
