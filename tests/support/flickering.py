"""A flickering lamp, as a camera with a rolling shutter sees it."""

from functools import cache

import cv2
import numpy as np


@cache
def _grain(shape, which):
    return np.random.default_rng(which).integers(0, 7, shape, np.uint8)


def lit(frame, number, depth=0.0, rows=50, speed=0.3, square=False):
    """That frame of a film. `rows` is from band to band, and `speed` is in bands a frame."""
    wave = np.cos(2 * np.pi * (np.arange(len(frame)) / rows + speed * number))
    wave = np.clip(5 * wave, -1, 1) if square else wave
    light = (1 - depth * (1 - wave) / 2).astype(np.float32)
    dimmed = (frame * light[:, None, None]).astype(np.uint8)
    return cv2.addWeighted(dimmed, 1, _grain(frame.shape, number % 5), 1, -3)
