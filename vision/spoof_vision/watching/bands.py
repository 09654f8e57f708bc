"""Finds flicker's bands in a single picture, by their even spacing from edge to edge.

Pictures here are in logarithms, so that a band adds the same to everything in its row.
"""

import cv2
import numpy as np

from spoof_vision.arrays import Floats

_FEWEST = 3.5  # bands in a frame; fewer cannot be told from pools of lamplight
_THINNEST_ROWS = 4
_FAINTEST = 0.02
_STANDS_OUT = 5.0  # times the strength of the spacings near it
_FINER = 16  # spacings are tried this much more finely than a whole band to the frame
_HARMONICS = 9  # enough for the square edges of a dimmed LED
_PATCHES_DOWN = 12
_MOST_PATCHES_WITHOUT = 0.01
_BLACK, _WHITE = np.log(8), np.log(245)


def bands_in(picture: Floats) -> Floats | None:
    """What the bands add to each row, if there are any."""
    slope = np.sort(np.diff(picture, axis=0), axis=1)[:, picture.shape[1] // 2]
    if not (spacing := _spacing(slope)):
        return None
    bands = _repeating(slope, spacing)
    return bands if _crosses_everything(picture, bands, round(spacing / 2)) else None


def _spacing(slope: Floats) -> float | None:
    """In rows, from one band to the next."""
    rows = len(slope)
    tried = np.arange(int(_FEWEST * _FINER), rows * _FINER // _THINNEST_ROWS)
    if not tried.size:
        return None
    padded = cv2.getOptimalDFTSize(rows * _FINER)
    spectrum = np.abs(np.fft.rfft((slope - slope.mean()) * np.hanning(rows), padded))
    heights = spectrum[tried] / tried * (2 * padded / np.pi / rows)
    peak = int(tried[heights.argmax()])
    nearby = np.median(spectrum[max(0, peak - 12 * _FINER) : peak + 12 * _FINER])
    before, top, after = spectrum[peak - 1 : peak + 2]
    if heights.max() < _FAINTEST or top < _STANDS_OUT * nearby or top * 1.01 < max(before, after):
        return None
    off_peak = np.clip((after - before) / (4 * top - 2 * (before + after)), -1, 1)
    return float(padded / (peak + off_peak))


def _repeating(slope: Floats, spacing: float) -> Floats:
    """The part of the rows' brightness that repeats at this spacing."""
    harmonics = np.arange(1, min(_HARMONICS, int(spacing / 2.2)) + 1)
    angles = np.outer(np.arange(len(slope) + 1), 2 * np.pi * harmonics / spacing).astype(np.float32)
    waves = np.hstack([np.sin(angles), np.cos(angles)])
    slopes = np.diff(waves, axis=0)
    return np.asarray(waves @ np.linalg.solve(slopes.T @ slopes, slopes.T @ slope))


def _crosses_everything(picture: Floats, bands: Floats, apart: int) -> bool:
    """Planks and striped cloths are evenly spaced too, but their stripes stop at the pads."""
    seen, expected = picture[apart:] - picture[:-apart], (bands[apart:] - bands[:-apart])[:, None]
    most = float(np.abs(expected).mean())
    misfits = np.minimum(np.abs(np.dstack([seen, seen - expected])), most)
    unseen = (picture < _BLACK) | (picture > _WHITE)
    misfits[unseen[apart:] | unseen[:-apart]] = most
    patches = (picture.shape[1], _PATCHES_DOWN)
    without, with_them = cv2.split(cv2.resize(misfits, patches, interpolation=cv2.INTER_AREA))
    lacking = without < 0.6 * with_them
    return bool(lacking.mean() <= _MOST_PATCHES_WITHOUT)
