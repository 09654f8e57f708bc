"""What bad light and a cheap camera do to a picture."""

import cv2
import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Picture
from spoof_vision.draw.sprite import mottle


def tint(picture: Picture, gains: object, saturation: float = 1.0, lift: float = 0.0) -> Picture:
    mixing = saturation * np.eye(3) + (1 - saturation) * np.array([[0.11, 0.59, 0.3]])
    matrix = np.column_stack([mixing * np.reshape(np.array(gains), (-1, 1)), np.full(3, lift)])
    return cv2.transform(picture, matrix)


def noisy(dice: Generator, picture: Picture, strength: float) -> Picture:
    # Two uniform bytes add up to something near enough normal, at a tenth of the cost.
    first, second = np.frombuffer(dice.bytes(2 * picture.size), np.uint8).reshape(2, *picture.shape)
    noise = cv2.subtract(first, second, dtype=cv2.CV_16S)
    return cv2.addWeighted(picture, 1, noise, strength / 104.5, 0, dtype=cv2.CV_8U)


def compressed(picture: Picture, quality: int) -> Picture:
    _, jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))


def filmed(dice: Generator, picture: Picture) -> Picture:
    """A path-traced picture through a real lens and sensor, on a good day."""
    return compressed(noisy(dice, cv2.GaussianBlur(picture, (0, 0), 0.6), 2.5), 90)


def degrade(dice: Generator, picture: Picture, most: float = 1.0) -> Picture:
    """A random share of everything, mostly mild. `most` scales whatever destroys fine detail."""
    size = picture.shape[1::-1]
    if dice.random() < 0.5:
        cloud = mottle(dice, (32, 32), dice.uniform(10, 30))
        shadow = np.clip(cloud * dice.choice([0.4, 1, 4]), 0, 1) * dice.uniform(0.1, 0.6)
        lit = cv2.resize((255 * (1 - shadow)).astype(np.uint8), size)
        picture = cv2.multiply(picture, cv2.cvtColor(lit, cv2.COLOR_GRAY2BGR), scale=1 / 255)
    if dice.random() < 0.12 * most:
        glare = np.clip(mottle(dice, (32, 32), dice.uniform(4, 14)) - 1, 0, 1) * dice.uniform(
            60, 200
        )
        glare = cv2.resize(glare.astype(np.uint8), size)
        picture = cv2.add(picture, cv2.cvtColor(glare, cv2.COLOR_GRAY2BGR))
    curve = 255 * np.linspace(0, 1, 256) ** np.exp(dice.normal(0, 0.22))
    picture = cv2.LUT(picture, curve.astype(np.uint8))
    gains = np.exp(dice.normal(0, 0.22 if dice.random() < 0.2 else 0.06, 3))
    exposure = dice.uniform(0.2, 0.6) if dice.random() < 0.15 else dice.uniform(0.7, 1.25)
    saturation = 0.0 if dice.random() < 0.05 else dice.uniform(0.6, 1.35)
    picture = tint(picture, gains * exposure, saturation, dice.uniform(-12, 25) * exposure)
    if dice.random() < 0.4:
        picture = cv2.GaussianBlur(picture, (0, 0), 0.4 + 2.2 * most * dice.random() ** 2)
    elif dice.random() < 0.25:
        picture = cv2.addWeighted(picture, 1.8, cv2.blur(picture, (5, 5)), -0.8, 0)
    if dice.random() < 0.4:
        picture = noisy(dice, picture, (1 + 20 * most * dice.random() ** 2) * min(1, exposure))
    if dice.random() < 0.5:
        picture = compressed(picture, int(95 - 86 * most * dice.random() ** 1.5))
    return picture
