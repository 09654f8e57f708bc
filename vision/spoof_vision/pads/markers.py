"""Finds the pads' markers in a picture, even in a mirror or with their white margins cut off."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from spoof_vision.arrays import Floats, Picture, Point
from spoof_vision.pads.design import MARKERS
from spoof_vision.reading import SHARED_PAD

_NUMBERS = range(4 * SHARED_PAD)
_SMALLEST_PX = 14
_CELLS = 6  # four of code, in a black border
_NEAR = np.ones((11, 11), np.uint8)
_WHITE = 0.72  # of the brightest thing near; the baize is under half as bright as the paper
_STRETCHES = (1.0, 1.08, 1.16)  # scissors that stray into a marker shorten its margin too
_LEAST_CONTRAST = 1.6  # between a marker's dullest white cell and its palest black one
_MIDDLES = (np.mgrid[:_CELLS, :_CELLS] + 0.5) / _CELLS


@dataclass(frozen=True, eq=False)
class Marker:
    """One marker as seen, with its corners in the order that they have on the pad."""

    number: int
    corners: Floats
    symmetrical: bool  # it looks the same in a mirror, so it is given both ways round

    @property
    def seat(self) -> int:
        return self.number // 4 + 1

    @property
    def mirrored(self) -> bool:
        return area(self.corners) < 0


def area(outline: Floats) -> float:
    """Negative if it runs the other way round, as in a mirror."""
    return cv2.contourArea(np.asarray(outline, np.float32), oriented=True)


def _code(number: int) -> Picture:
    return np.asarray(MARKERS.generateImageMarker(number, _CELLS) // 255, np.uint8)


def _meanings() -> dict[bytes, list[tuple[int, list[int]]]]:
    """For each way that a marker can look: its number, and the order of its corners."""
    meanings = defaultdict(list)
    for number in _NUMBERS:
        for across in (1, -1):
            for turn in range(4):
                code = np.rot90(_code(number)[:, ::across], turn)
                corners = np.rot90(np.array([[0, 1], [3, 2]])[:, ::across], turn)
                order = np.argsort(corners.ravel()[[0, 1, 3, 2]]).tolist()
                meanings[code.tobytes()].append((number, order))
    return dict(meanings)


_MEANINGS = _meanings()
# No marker's mirror image is another marker, so one search can look for both.
_CODES = [_code(number)[:, ::across] for across in (1, -1) for number in _NUMBERS]
_BOTH_WAYS = cv2.aruco.Dictionary(
    np.vstack([cv2.aruco.Dictionary.getByteListFromBits(c[1:-1, 1:-1].copy()) for c in _CODES]), 4
)


def find_markers(
    picture: Picture, origin: Point = (0, 0), *, thorough: bool, trimmed: bool = True
) -> list[Marker]:
    """`origin` is where the picture was cut from its frame. Trimmed markers treble the cost."""
    if min(picture.shape[:2]) < _SMALLEST_PX:
        return []
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    found = list(_whole(grey, thorough=thorough))
    for code, quad in _trimmed(grey) if trimmed else ():
        x, y = quad.mean(0).tolist()
        if all(cv2.pointPolygonTest(other, (x, y), measureDist=False) < 0 for _, other in found):
            found.append((code, quad))
    return [
        Marker(number, quad[order] + origin, symmetrical=len(_MEANINGS[code]) > 1)
        for code, quad in found
        for number, order in _MEANINGS[code]
    ]


def _whole(grey: Picture, *, thorough: bool) -> Iterator[tuple[bytes, Floats]]:
    settings = cv2.aruco.DetectorParameters()
    settings.errorCorrectionRate = 0  # a misread marker would be another seat's
    # OpenCV counts an outline's pixels, and a slanting side has fewer than its length.
    settings.minMarkerPerimeterRate = 4 * _SMALLEST_PX / np.sqrt(2) / max(grey.shape)
    if not thorough:
        settings.adaptiveThreshWinSizeMin = settings.adaptiveThreshWinSizeMax = 15
    quads, ids, _ = cv2.aruco.ArucoDetector(_BOTH_WAYS, settings).detectMarkers(grey)
    # OpenCV 4 gives the ids as a column, 5 as a row, and both give None for no markers.
    for index, quad in zip(np.ravel(ids) if quads else (), quads, strict=True):
        yield _CODES[int(index)].tobytes(), quad.reshape(4, 2)


def _trimmed(grey: Picture) -> Iterator[tuple[bytes, Floats]]:
    """A trimmed marker melts into a dark table, but a white L is left on its two inner sides."""
    for corner, arms in _white_ls(grey):
        tries = [(_cells(grey, corner, arms * stretch), arms * stretch) for stretch in _STRETCHES]
        (contrast, code), (down, across) = max(tries, key=lambda tried: tried[0][0])
        if contrast >= _LEAST_CONTRAST and code in _MEANINGS:
            quad = corner + np.array([(0, 0), across, across + down, down])
            yield code, quad.astype(np.float32)


def _white_ls(grey: Picture) -> Iterator[tuple[Floats, Floats]]:
    """The inside corner of each, and its two arms."""
    smooth = cv2.blur(grey, (3, 3))
    white = cv2.compare(
        smooth, cv2.convertScaleAbs(cv2.dilate(smooth, _NEAR), alpha=_WHITE), cv2.CMP_GT
    )
    for outline in cv2.findContours(white, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
        if not 4 * _SMALLEST_PX < len(outline) < max(grey.shape):
            continue
        points = outline.reshape(-1, 2)
        corner_at, ends_at = _deepest_hollow(points)
        arms = (points[ends_at] - points[corner_at]).astype(float)
        short, long = sorted(np.hypot(*arms.T))
        if short >= max(_SMALLEST_PX, long / 2) and abs(arms[0] @ arms[1]) < short * long / 2:
            yield points[corner_at].astype(float), arms


def _deepest_hollow(points: Floats) -> tuple[int, list[int]]:
    """Which point of an outline is furthest inside its hull, and which two bridge it.

    OpenCV's `convexityDefects` refuses an outline that touches itself, as many here do.
    """
    hull = np.sort(cv2.convexHull(points, returnPoints=False).ravel().astype(int))
    next_on_hull = np.searchsorted(hull, np.arange(len(points))) % len(hull)
    before, after = hull[next_on_hull - 1], hull[next_on_hull]
    (dx, dy), (x, y) = (points[after] - points[before]).T, (points - points[before]).T
    deepest = int(np.argmax(np.abs(dx * y - dy * x) / np.maximum(np.hypot(dx, dy), 1)))
    return deepest, [before[deepest], after[deepest]]


def _cells(grey: Picture, corner: Floats, arms: Floats) -> tuple[float, bytes]:
    """How clearly the square between these arms divides into black and white, and its code."""
    middles = (corner + np.tensordot(_MIDDLES, arms, (0, 0))).astype(np.float32)
    cells = cv2.remap(grey, middles[..., 0], middles[..., 1], cv2.INTER_LINEAR).astype(float) + 8
    white = cells > (cells.min() + cells.max()) / 2
    contrast = cells[white].min() / cells[~white].max() if white.any() else 0
    return float(contrast), white.astype(np.uint8).tobytes()
