"""The baseline: OpenCV's circle finder, with its settings tuned. It can only count."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import cv2

from spoof_vision.arrays import Picture
from spoof_vision.reading import MOST_THAT_COUNT
from training.measuring.samples import Sample


@dataclass(frozen=True)
class Hough:
    method: int
    blur: float
    edge: float
    threshold: float
    largest_px: int

    def count(self, crop: Picture) -> int:
        grey = cv2.GaussianBlur(cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY), (0, 0), self.blur)
        circles = cv2.HoughCircles(
            grey, self.method, 1.5, 20, None, self.edge, self.threshold, 11, self.largest_px
        )
        return 0 if circles is None else circles.shape[1]

    def right(self, sample: Sample) -> bool:
        """Generously: it need not tell a fist from a palm or a bare pad."""
        return min(self.count(sample.crop), MOST_THAT_COUNT) == min(sample.coins, MOST_THAT_COUNT)


def tuned(samples: Sequence[Sample]) -> Hough:
    blurs, edges, sizes = (0.8, 1.4, 2.2), (50, 100, 200), (28, 34)
    settings = (
        *product([cv2.HOUGH_GRADIENT], blurs, edges, (22, 28, 35, 43), sizes),
        *product([cv2.HOUGH_GRADIENT_ALT], blurs, edges, (0.6, 0.75, 0.85), sizes),
    )
    candidates = (Hough(*setting) for setting in settings)
    return max(candidates, key=lambda hough: sum(map(hough.right, samples)))
