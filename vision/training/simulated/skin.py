"""Paints the two sides of a hand that is laid flat."""

import cv2
import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Floats, Picture
from spoof_vision.draw.hands import SKIN_TONES
from spoof_vision.draw.sprite import mottle, turned
from training.collage.clutter import paint
from training.collage.nails import paint_nail
from training.simulated.makehuman import Build
from training.simulated.shapes import unit

_PX_PER_MM = 1.6
_CORNER_MM = np.array([-100.0, -70.0])
_SIZE_PX = (384, 480)
_SHAPE = _SIZE_PX[::-1]
_PALE_PALM = np.array([150.0, 170.0, 215.0])


def skin_uv(flat: Build) -> Floats:
    return np.asarray((_px(flat.points) / _SIZE_PX).clip(0.01, 0.99))


def paint_skin(dice: Generator, flat: Build, tone: int) -> tuple[Picture, Picture]:
    """The palm's side and the back."""
    own = np.array(SKIN_TONES[tone]) * dice.uniform(0.85, 1.08) * dice.uniform(0.95, 1.05, 3)
    blotches = 0.03 * mottle(dice, _SHAPE, 30) + dice.uniform(0, 0.035) * mottle(dice, _SHAPE, 7)
    grain = dice.uniform(0, 0.025) * mottle(dice, _SHAPE, 2)
    skin = (own * (1 + blotches[..., None] * (1, 1.2, 0.5) + grain[..., None])).astype(np.float32)
    nail = own + dice.uniform(0.4, 1) * ((175, 178, 228) - own)
    joints = _px(flat.joints)
    back = _back(dice, skin.copy(), joints)
    varnish = paint(dice) if dice.random() < 0.15 else None
    for *_, joint, tip in joints:
        size = dice.uniform(4.6, 5.8) * _PX_PER_MM
        paint_nail(back, tip - unit(tip - joint) * size * 0.9, tip - joint, size, nail, varnish)
    return _palm(dice, skin, own, joints).clip(0, 255).astype(np.uint8), back.astype(np.uint8)


def _palm(dice: Generator, skin: Floats, own: Floats, joints: Floats) -> Floats:
    thumb, index, middle, _, little = joints[:, 0]
    wrist = _px(np.zeros(3))
    lines, fine = np.zeros((2, *_SHAPE), np.uint8)

    def at(across: float, up: float) -> Floats:
        return np.asarray(wrist + up * (little + across * (index - little) - wrist))

    web = at(1.25, 0.8)
    for curve in (
        (at(-0.3, 0.8), at(0.5, 0.76), (index + middle) / 2),
        (web, at(0.6, 0.72), at(-0.1, 0.55)),
        (web, at(0.35, 0.62), (wrist + thumb) / 2 - (8, 0)),
        (at(0.5, 0.1), at(0.4, 0.5), at(0.6, 0.85)),
    )[: dice.integers(3, 5)]:
        _stroke(lines, curve + dice.normal(0, 4, (3, 2)), int(dice.integers(1, 3)))
    for digit, (knuckle, first, second, _) in enumerate(joints):
        root = knuckle + (first - knuckle) * (0.45 if digit else 1)
        for joint in (root, first, first + 2.5 * unit(second - first), second):
            _across(dice, lines, joint, second - first, 15)
    for below in dice.uniform(-12, 14, 2):
        _across(dice, lines, np.add(wrist, (0, below)), np.array([0, 1]), 55)
    for start in dice.normal(at(0.6, 0.5), 45, (dice.integers(5, 70), 2)):
        _stroke(fine, start + np.cumsum(dice.normal(dice.normal(0, 9, 2), 3, (3, 2)), 0), 1)

    # However dark the skin, a palm is paler, and the colour fades into the wrist.
    onto_hand = np.clip((np.arange(_SHAPE[0]) - wrist[1] + 15) / 35, 0, 1)[:, None, None]
    palm = skin * (1 + onto_hand * dice.uniform(0.1, 0.65) * (_PALE_PALM / own - 1))
    _stain(palm, lines, dice.uniform(0.5, 1.3), dice.uniform(0.12, 0.55))
    _stain(palm, fine, 0.7, dice.uniform(0.03, 0.18))
    return np.asarray(palm)


def _back(dice: Generator, skin: Floats, joints: Floats) -> Floats:
    wrinkles, knuckles, veins, hairs = np.zeros((4, *_SHAPE), np.uint8)
    wrist = _px(np.zeros(3))
    for knuckle, first, second, _ in joints:
        for joint, folds in ((first, 5), (second, 2)):
            for along in dice.normal(0, 4, folds):
                _across(dice, wrinkles, joint + along * unit(second - first), second - first, 9)
        for joint in (knuckle, first, second):
            cv2.circle(knuckles, joint.astype(int).tolist(), 9, (255,), cv2.FILLED)
        _stroke(veins, np.linspace(wrist, knuckle, 3) + dice.normal(0, 11, (3, 2)), 4)
    for root in dice.normal(wrist, (45, 70), (dice.choice([0, 0, 60, 400]), 2)):
        tip = root + dice.normal((-5, 2), 2) * dice.choice([0.1, 1])
        cv2.line(hairs, root.astype(int).tolist(), tip.astype(int).tolist(), (255,))
    _stain(skin, wrinkles, 0.7, dice.uniform(0.05, 0.4))
    _stain(skin, knuckles, 4, dice.uniform(-0.05, 0.25))
    _stain(skin, veins, 3, dice.uniform(0, 0.18), (0.4, 0.7, 1.2))
    _stain(skin, hairs, 0.6, dice.uniform(0.05, 0.25))
    return np.asarray(skin.clip(0, 255))


def _px(points: Floats) -> Floats:
    return np.asarray((points[..., :2] - _CORNER_MM) * _PX_PER_MM)


def _across(dice: Generator, lines: Picture, at: Floats, heading: Floats, reach: float) -> None:
    side = turned(np.pi / 2, reach) @ unit(heading)
    _stroke(lines, dice.normal([at - side, at, at + side], 1), 1)


def _stroke(lines: Picture, controls: Floats, width: int) -> None:
    t = np.linspace(0, 1, 12)[:, None]
    curve = np.hstack([(1 - t) ** 2, 2 * t * (1 - t), t**2]) @ controls
    cv2.polylines(lines, [(curve * 4).astype(np.int32)], False, (255,), width, cv2.LINE_AA, 2)


def _stain(
    skin: Floats,
    marks: Picture,
    blur: float,
    depth: float,
    colour: tuple[float, float, float] = (1.1, 1.1, 0.8),
) -> None:
    soft = cv2.GaussianBlur(marks, (0, 0), blur).astype(np.float32)
    skin *= cv2.merge([1 - soft * np.float32(share * depth / 255) for share in colour])
