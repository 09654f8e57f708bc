"""Reads any picture: a table of pads, one pad's crop, or a snapshot of coins at any scale."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

import cv2
import numpy as np

from spoof_vision.arrays import Floats, Picture, Point
from spoof_vision.counting.counter import read_crop, read_glances, read_pad
from spoof_vision.counting.judge import CLEAR, peaks
from spoof_vision.counting.network import VIEWS, HandShape, Network
from spoof_vision.pads.baize import unclaimed_baize
from spoof_vision.pads.design import CROP_PX, CROP_PX_PER_MM, USUAL_RADIUS_PX
from spoof_vision.pads.finder import PadFinder, Place
from spoof_vision.pads.vetting import Vetting, flawed
from spoof_vision.photo import ENOUGH_TO_COUNT_PX
from spoof_vision.reading import MOST_THAT_COUNT, SHARED_PAD, Coin, Flaw, Reading, State

_LARGEST_PAD_PX_PER_MM = 2.5  # past this, warping would skip pixels
_ZOOMS = (0.25, 0.4, 0.63, 1.0, 1.6, 2.5, 4.0)  # 1 fits the picture to one pad
_MOST_ZOOM = 6.0
_MOST_ENLARGED = 1.5
_TRUSTED_RADIUS_PX = (13.0, 29.0)
_STEP_PX = CROP_PX / 5  # the network takes any whole number of these
_RING_BGR = {True: (90, 230, 90), False: (40, 170, 255)}


@dataclass(frozen=True)
class Survey:
    """All that one picture shows. Rings are in its pixels."""

    readings: dict[int | None, Reading]  # by seat, or under None if there are no pads
    mirrored: bool = False
    unread_pad: bool = False  # there seems to be one whose markers cannot be made out


def survey(network: Network, picture: Picture) -> Survey:
    if picture.shape[:2] == (CROP_PX, CROP_PX):
        return Survey({None: read_crop(network, picture)})
    scale = min(1.0, ENOUGH_TO_COUNT_PX / max(picture.shape))
    picture = _resized(picture, scale)
    finder = PadFinder(thorough=True)
    finder.search(picture)
    unread_pad = unclaimed_baize(picture, finder.all_places)
    readings = _pads(network, picture, finder) or {
        None: flawed(_snapshot(network, picture), Flaw.NO_MARKERS if unread_pad else None)
    }
    readings = {seat: _moved(reading, 1 / scale) for seat, reading in readings.items()}
    return Survey(readings, finder.mirrored, unread_pad)


def ringed(picture: Picture, readings: dict[int | None, Reading]) -> Picture:
    """A copy with the coins ringed: green if sure, amber if not."""
    copy = picture.copy()
    for reading in readings.values():
        for coin in reading.rings:
            centre, width = (round(coin.x), round(coin.y)), max(2, round(coin.radius / 10))
            radius = round(coin.radius) + width
            cv2.circle(copy, centre, radius, _RING_BGR[reading.sure], width, cv2.LINE_AA)
    return copy


def still_of(picture: Picture, reading: Reading) -> Picture:
    """Small, square and ringed, to show beside a count."""
    framed, _ = _framed(ringed(picture, {None: reading}), CROP_PX / max(picture.shape))
    return framed


def _pads(network: Network, picture: Picture, finder: PadFinder) -> dict[int | None, Reading]:
    vetting, readings = Vetting(finder), {}
    for seat, place in sorted(finder.places.items()):
        crop_at = partial(place.crop, _smoothed(picture, place))
        look = read_pad(network, crop_at, shared=seat == SHARED_PAD)
        vetting.measure(picture, seat, look.reading)
        readings[seat] = _in_the_picture(look.reading, place, look.shift_mm)
    flaws = vetting.flaws
    return {seat: flawed(reading, flaws.get(seat)) for seat, reading in readings.items()}


def _smoothed(picture: Picture, place: Place) -> Picture:
    if place.px_per_mm <= _LARGEST_PAD_PX_PER_MM:
        return picture
    return cv2.GaussianBlur(picture, (0, 0), 0.4 * place.px_per_mm / CROP_PX_PER_MM)


def _in_the_picture(reading: Reading, place: Place, shift: Point) -> Reading:
    scale = place.px_per_mm / CROP_PX_PER_MM
    rings = []
    for coin in reading.rings:
        ((x, y),) = place.to_frame(np.array([coin.at]) / CROP_PX_PER_MM + shift)
        rings.append(Coin(x, y, coin.radius * scale))
    return replace(reading, rings=tuple(rings), palm=None)


def _snapshot(network: Network, picture: Picture) -> Reading:
    """With no pad to give the scale, look at several, and let the coins say how big they are."""
    fitted = CROP_PX / math.sqrt(picture.shape[0] * picture.shape[1])
    fitted = min(fitted, 2 * CROP_PX / max(picture.shape))
    found = [coin for zoom in _ZOOMS for coin in _clear_coins(network, picture, fitted * zoom)]
    if not found:
        framed, corner = _framed(picture, fitted)
        reading = _moved(read_crop(network, framed), 1 / fitted, corner)
        # A whole table whose pads are hidden has coins too small for any of the zooms.
        closest = fitted * _MOST_ZOOM
        if reading.sure and reading.state is State.BARE and closest < _MOST_ENLARGED:
            return replace(reading, sure=not _clear_coins(network, picture, closest))
        return reading
    scale = USUAL_RADIUS_PX / float(np.median([coin.radius for coin in found]))
    scale = min(scale, fitted * _MOST_ZOOM)
    framed, corner = _framed(picture, scale)
    # At this scale the picture is not a pad, so the network's view of the hand means nothing.
    no_hand = np.eye(len(HandShape))[HandShape.NONE]
    glances = (replace(network.glance(framed, view), hand=no_hand) for view in range(VIEWS))
    reading = _moved(read_glances(network, framed, glances), 1 / scale, corner)
    explained = all(
        any(math.dist(coin.at, ring.at) < ring.radius for ring in reading.rings) for coin in found
    )
    return replace(reading, sure=reading.sure and (explained or reading.coins >= MOST_THAT_COUNT))


def _clear_coins(network: Network, picture: Picture, scale: float) -> tuple[Coin, ...]:
    framed, corner = _framed(picture, scale)
    found = peaks([network.glance(framed, view) for view in range(2)])
    clear = (peak.coin for peak in found if peak.counts and peak.lowest >= CLEAR)
    trusted = (it for it in clear if _TRUSTED_RADIUS_PX[0] <= it.radius <= _TRUSTED_RADIUS_PX[1])
    return _rings_moved(trusted, 1 / scale, corner)


def _framed(picture: Picture, scale: float) -> tuple[Picture, Floats]:
    """The picture at this scale, with its edge carried on to a size that the network takes."""
    small = _resized(picture, scale)
    size = np.array(small.shape[1::-1])
    spare = np.maximum(CROP_PX, np.round(np.ceil(size / _STEP_PX) * _STEP_PX)).astype(int) - size
    (left, top), (right, bottom) = spare // 2, spare - spare // 2
    return cv2.copyMakeBorder(small, top, bottom, left, right, cv2.BORDER_REPLICATE), spare // 2


def _resized(picture: Picture, scale: float) -> Picture:
    size = [max(1, round(side * scale)) for side in picture.shape[1::-1]]
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)


def _moved(reading: Reading, scale: float, corner: Floats | Point = (0, 0)) -> Reading:
    return replace(reading, rings=_rings_moved(reading.rings, scale, corner), palm=None)


def _rings_moved(rings: Iterable[Coin], scale: float, corner: Floats | Point) -> tuple[Coin, ...]:
    left, top = corner
    return tuple(Coin((c.x - left) * scale, (c.y - top) * scale, c.radius * scale) for c in rings)
