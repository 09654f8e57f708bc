"""Measures each pad for the set-up view."""

from collections.abc import Iterable
from dataclasses import replace

import cv2
import numpy as np

from spoof_vision.arrays import Picture
from spoof_vision.counting.judge import judge
from spoof_vision.counting.network import Network
from spoof_vision.counting.quality import glare
from spoof_vision.pads.baize import unclaimed_baize
from spoof_vision.pads.design import CORNER_MM, CROP_PX_PER_MM, MARKER_MM, PAD_MM
from spoof_vision.pads.finder import PadFinder, Place
from spoof_vision.pads.vetting import Vetting
from spoof_vision.reading import SHARED_PAD, Flaw
from spoof_vision.set_up.view import PadCheck, SetUp
from spoof_vision.watching.flicker import Flicker

_SHOWN_PX = 960
_CORNER_PX = round(CORNER_MM * CROP_PX_PER_MM)
# What a reflection is like.
_PALER = 0.35  # of the way from the baize to the paper's white
_AS_WHITE = 0.93
_TINTED = 0.9  # red beside green; silver has as much, and copper and skin have more
_SKIN = 1.12
_SMOOTH = 0.015  # beside the paper's white; a coin's face has more relief
_SPOT_MM = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (9, 9))


def inspect_pads(
    frame: Picture,
    seats: Iterable[int],
    network: Network | None = None,
    flicker: Flicker | None = None,
) -> SetUp:
    """With a network, any coins and hands on the pads are used to check their size.

    If the shared pad is in view, it is checked in place of the seats' pads. `flicker` is
    what steadied the frame.
    """
    # A new finder, so that only what can be seen now is reported.
    (finder := PadFinder()).search(frame)
    if mirrored := finder.mirrored:
        frame = np.ascontiguousarray(frame[:, ::-1])
        (finder := PadFinder()).search(frame)
    if finder.sees_the_shared_pad:
        seats = [SHARED_PAD]
    vetting = Vetting(finder)
    for seat, found in finder.places.items():
        if network:
            vetting.measure(frame, seat, judge([network.glance(found.crop(frame))]))
    flaws = vetting.flaws
    if_lost = Flaw.NO_MARKERS if unclaimed_baize(frame, finder.all_places) else None
    scale = _SHOWN_PX / frame.shape[1]
    flicker = flicker or Flicker()
    checks = (
        replace(
            check_pad(frame, seat, place, scale),
            flaw=flaws.get(seat),
            reflection=has_a_reflection(place.crop(frame)),
            flickers=flicker.too_deep,
        )
        if (place := finder.places.get(seat))
        else PadCheck(seat, flaw=if_lost, flickers=flicker.too_deep)
        for seat in seats
    )
    shown = cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return SetUp(shown, tuple(checks), mirrored, flicker.depth)


def check_pad(frame: Picture, seat: int, place: Place, scale: float = 1) -> PadCheck:
    """`scale` is from the frame to the picture that the outline is for."""
    grey = cv2.cvtColor(place.crop(frame), cv2.COLOR_BGR2GRAY)
    corners = np.hstack([np.rot90(grey, turn)[:_CORNER_PX, :_CORNER_PX] for turn in range(4)])
    black, white = np.percentile(corners, (3, 97))
    steepest = np.percentile(np.abs(np.diff(corners.astype(np.int16), axis=0)), 98)
    spare_mm = MARKER_MM / 2 * (seat == SHARED_PAD)  # few lids can see all four of its corners
    return PadCheck(
        seat,
        tuple((x * scale, y * scale) for x, y in place.outline),
        place.px_per_mm,
        blur_mm=float((white - black) / max(steepest, 1) / CROP_PX_PER_MM),
        glare=glare(grey[_CORNER_PX:-_CORNER_PX]),
        light=float(white),
        cut_off=not place.is_within((frame.shape[1], frame.shape[0]), spare_mm),
    )


def has_a_reflection(crop: Picture) -> bool:
    """A smooth, pale patch, which is as bright as paper or has the baize showing through it."""
    pad = cv2.resize(crop, (PAD_MM, PAD_MM), interpolation=cv2.INTER_AREA).astype(np.float32)
    corners = np.vstack([np.rot90(pad, turn)[:CORNER_MM, :CORNER_MM] for turn in range(4)])
    white = np.percentile(corners, 90, axis=(0, 1)) + 1
    _, green, red = cv2.split((pad / white)[CORNER_MM:-CORNER_MM].astype(np.float32))
    baize = np.median(green)
    pale = (green > baize + _PALER * (1 - baize)) & (red < _TINTED * green)
    bright = (green > _AS_WHITE) & (red < _SKIN * green)
    relief = cv2.blur(np.abs(green - cv2.medianBlur(green, 5)), (5, 5))
    spot = ((pale | bright) & (relief < _SMOOTH)).astype(np.uint8)
    return bool(cv2.erode(spot, _SPOT_MM, borderValue=(0,)).any())
