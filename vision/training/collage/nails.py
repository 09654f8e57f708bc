"""Paints a fingernail."""

import cv2
import numpy as np

from spoof_vision.arrays import Floats


def paint_nail(
    skin: Floats, at: Floats, heading: Floats, size: float, colour: Floats, varnish: Floats | None
) -> None:
    """`size` is half its width. It has a dark fold round it and a pale tip."""
    centre, angle = (at * 4).astype(int).tolist(), np.degrees(np.arctan2(*heading[::-1]))
    axes = (int(size * 5), int(size * 4))
    for shade, arc, width in ((1.0, 180, -1), (0.78, 180, 1), (1.15, 50, 2)):
        ink = np.clip((colour if varnish is None else varnish) * shade, 0, 255).tolist()
        cv2.ellipse(skin, centre, axes, angle, -arc, arc, ink, width, cv2.LINE_AA, 2)
