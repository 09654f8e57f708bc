"""A contact sheet of crops and what the counter made of them."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from spoof_vision.pads.design import CROP_PX
from spoof_vision.reading import Reading
from spoof_vision.survey import ringed
from training.measuring.samples import Sample

_CAPTION_PX = 44


def save_gallery(results: Sequence[tuple[Sample, Reading]], path: Path, across: int = 8) -> None:
    tall = CROP_PX + _CAPTION_PX
    sheet = np.zeros((max(1, -(-len(results) // across)) * tall, across * CROP_PX, 3), np.uint8)
    for place, (sample, reading) in enumerate(results):
        top, left = place // across * tall, place % across * CROP_PX
        sheet[top : top + CROP_PX, left : left + CROP_PX] = ringed(sample.crop, {None: reading})
        said = f"{reading.state} {reading.coins or ''}{'' if reading.sure else ' (asks)'}"
        truth = f"{sample.group[:22]}: {sample.coins or sample.state}"
        colour = (255, 255, 255) if sample.right(reading) or not reading.sure else (80, 80, 255)
        for line, words in enumerate((truth, f"read: {said}"), 1):
            cv2.putText(
                sheet, words, (left + 4, top + CROP_PX + 18 * line), 0, 0.48, colour, 1, cv2.LINE_AA
            )
    cv2.imwrite(str(path), sheet)
