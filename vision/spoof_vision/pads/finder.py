"""Finds the pads by their markers, remembers them under hands, and follows them when they move."""

import math
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import partial

import cv2
import numpy as np

from spoof_vision.arrays import Floats, Picture, Point
from spoof_vision.pads.design import CROP_PX, OUTLINE_MM, PAD_MM, marker_corners_mm
from spoof_vision.pads.markers import Marker, area, find_markers
from spoof_vision.reading import SHARED_PAD

_MOVED_MM = 2.5  # any less is the corners' jitter, and would make a still pad look restless
_MISFIT_MM = 6.0
_PLAINLY_BETTER = 3.0
_NEARBY_MM = 45.0
_SAME_PLACE_MM = 70.0
_COPY_KEPT_S = 30.0
GONE_S = 20.0  # longer than an arm or a tray hides all four of the shared pad's markers
_FEWEST_MARKERS = 2  # one can be a chance pattern
_MIDDLE_MM = OUTLINE_MM.mean(0, keepdims=True)


@dataclass(frozen=True)
class Place:
    """Where a pad lies in the frame."""

    from_mm: Floats  # a homography
    markers: int = 4  # that it was worked out from

    def to_frame(self, points_mm: Floats) -> Floats:
        return _through(self.from_mm, points_mm)

    def to_mm(self, points: Floats) -> Floats:
        return _through(np.linalg.inv(self.from_mm), points)

    @property
    def outline(self) -> Floats:
        return self.to_frame(OUTLINE_MM)

    @property
    def px_per_mm(self) -> float:
        """Along the pad's most foreshortened side."""
        sides = self.outline - np.roll(self.outline, 1, axis=0)
        return float(np.hypot(*sides.T).min()) / PAD_MM

    @property
    def mirrored(self) -> bool:
        """Whether the frame shows it as in a mirror. Its crop is the right way round even so."""
        return area(self.outline) < 0

    def around(self, margin_mm: float) -> Floats:
        return self.to_frame(OUTLINE_MM + np.sign(OUTLINE_MM - 1) * margin_mm)

    def lies_on(self, other: "Place") -> bool:
        off = other.to_mm(self.to_frame(_MIDDLE_MM)) - _MIDDLE_MM
        return bool(np.linalg.norm(off) < _SAME_PLACE_MM)

    def is_within(self, size: Point, but_mm: float = 0) -> bool:
        """Whether a frame of that size shows all of it but so wide a border."""
        corners = self.to_frame(OUTLINE_MM - np.sign(OUTLINE_MM - 1) * but_mm)
        return bool(corners.min() >= 0 and (corners <= size).all())

    def crop(self, frame: Picture, shift_mm: Point = (0, 0), side: int = CROP_PX) -> Picture:
        """The pad squared up, with its player at the bottom."""
        step = PAD_MM / side
        x, y = np.add(shift_mm, step / 2)
        to_frame = self.from_mm @ np.array([[step, 0, x], [0, step, y], [0, 0, 1]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        warp = partial(cv2.warpPerspective, frame, to_frame, (side, side), flags=flags)
        crop = warp(borderMode=cv2.BORDER_REPLICATE)
        if self.is_within((frame.shape[1], frame.shape[0])):
            return crop
        # A marker that is smeared past the frame's edge can pass for a coin, so the rest is baize.
        return warp(borderValue=np.median(crop[::8, ::8], axis=(0, 1)).tolist())


@dataclass(frozen=True)
class _Markers:
    """One pad's visible corners, four to a marker."""

    mm: Floats
    px: Floats
    mirrored: bool

    @classmethod
    def of(cls, markers: list[Marker]) -> "_Markers":
        mm = np.vstack([marker_corners_mm(marker.number) for marker in markers])
        return cls(mm, np.vstack([marker.corners for marker in markers]), markers[0].mirrored)

    def __len__(self) -> int:
        return len(self.mm) // 4

    def miss_mm(self, place: Place) -> float:
        return float(np.hypot(*(place.to_mm(self.px) - self.mm).T).max())

    def miss_px(self, place: Place) -> float:
        return float(np.hypot(*(place.to_frame(self.mm) - self.px).T).max())


class PadFinder:
    """Keeps the place of each seat's pad, and knows which seats have two."""

    def __init__(self, *, thorough: bool = False) -> None:
        """A thorough finder copes with markers of any size, at three times the cost."""
        self.places: dict[int, Place] = {}
        self.in_sight: dict[int, int] = {}  # how many of each pad's markers the last search saw
        self.frame_px: Point = (0, 0)
        self._thorough = thorough
        self._copies: dict[int, tuple[list[Place], float]] = {}  # and when last seen together

    @property
    def doubled(self) -> Collection[int]:
        """The seats that have more than one pad."""
        return self._copies.keys()

    @property
    def all_places(self) -> list[Place]:
        """Second copies included."""
        copies = (copy for copies, _ in self._copies.values() for copy in copies)
        return [*self.places.values(), *copies]

    @property
    def mirrored(self) -> bool:
        return 2 * sum(place.mirrored for place in self.places.values()) > len(self.places)

    @property
    def sees_the_shared_pad(self) -> bool:
        """In the last search."""
        return SHARED_PAD in self.places and self.in_sight.get(SHARED_PAD, 0) >= _FEWEST_MARKERS

    def search(self, frame: Picture, now: float = 0.0) -> None:
        """Look over the whole frame."""
        before, seen = dict(self.places), self._pads(frame)
        self.frame_px = frame.shape[1], frame.shape[0]
        self.in_sight = {seat: len(pads[0]) for seat, pads in seen.items()}
        # One marker can be a chance pattern, unless there are others about.
        if not before and sum(len(pad) for pads in seen.values() for pad in pads) <= 1:
            return
        for seat, pads in seen.items():
            self._place(seat, pads[0])
            if len(pads) > 1 and seat in self.places:
                self._copies[seat] = [place for pad in pads if (place := _fit(pad, None))], now
        self._carry_hidden(before, set(seen))
        self._forget_copies(set(seen), now)

    def check(self, frame: Picture, seat: int) -> bool:
        """Look round one pad. False if it has moved or shows no marker: time for a `search`."""
        place = self.places[seat]
        around = place.around(_NEARBY_MM)
        left, top = np.maximum(around.min(0), 0).astype(int)
        right, bottom = np.maximum(around.max(0), 0).astype(int)
        look = partial(self._pads, frame[top:bottom, left:right], (left, top))
        pads = look(trimmed=False)[seat] or look()[seat]
        if pads:
            self._place(seat, pads[0])
        return len(pads) == 1 and self.places[seat] is place

    def _pads(
        self, picture: Picture, origin: Point = (0, 0), *, trimmed: bool = True
    ) -> dict[int, list[_Markers]]:
        """Each seat's pads. The first is the one where it was before, or else the plainest."""
        markers = find_markers(picture, origin, thorough=self._thorough, trimmed=trimmed)
        pads: dict[int, list[_Markers]] = defaultdict(list)
        for group in _by_pad(markers, mirrored=self.mirrored):
            pads[group[0].seat].append(_Markers.of(group))
        for seat in pads.keys() & self.places.keys():
            pads[seat].sort(key=partial(_Markers.miss_mm, place=self.places[seat]))
        return pads

    def _forget_copies(self, seen: set[int], now: float) -> None:
        """A copy that is out of sight may be under an arm, unless another pad has its place."""
        for seat, (copies, seen_at) in list(self._copies.items()):
            others = [self.places[other] for other in (seen & self.places.keys()) - {seat}]
            left = [copy for copy in copies if not any(map(copy.lies_on, others))]
            if now > seen_at and (len(left) <= 1 or now - seen_at > _COPY_KEPT_S):
                del self._copies[seat]

    def _place(self, seat: int, markers: _Markers) -> None:
        known = self.places.get(seat)
        if known and markers.miss_mm(known) < _MOVED_MM:
            return
        place = _fit(markers, known if known and known.mirrored == markers.mirrored else None)
        if place and markers.miss_mm(place) < _MISFIT_MM:
            self.places[seat] = place

    def _carry_hidden(self, before: dict[int, Place], seen: set[int]) -> None:
        """If every pad in sight has moved, it was the camera, and the hidden ones moved too."""
        in_sight = [seat for seat in before if seat in seen]
        if len(in_sight) <= 1 or any(self.places[seat] is before[seat] for seat in in_sight):
            return
        old, new = (
            np.vstack([at[seat].outline for seat in in_sight]) for at in (before, self.places)
        )
        knock, _ = cv2.findHomography(old, new)
        for seat in before.keys() - seen if knock is not None else ():
            self.places[seat] = replace(before[seat], from_mm=knock @ before[seat].from_mm)


def _by_pad(markers: list[Marker], *, mirrored: bool) -> list[list[Marker]]:
    """Markers that agree on where their pad lies, fullest pad first."""
    lean = sum(1 if marker.mirrored else -1 for marker in markers if not marker.symmetrical)
    mirrored = lean > 0 if lean else mirrored
    groups: list[list[Marker]] = []
    for marker in markers:
        group = next((group for group in groups if _one_pad(group[0], marker)), [])
        if not group:
            groups.append(group)
        group.append(marker)
    groups.sort(key=lambda group: (len(group), group[0].mirrored == mirrored), reverse=True)
    # A symmetrical marker is in two groups, one for each way round, and belongs to the fuller.
    pads: list[list[Marker]] = []
    taken: set[tuple[float, ...]] = set()
    for group in groups:
        middles = {tuple(marker.corners.mean(0).round(1)) for marker in group}
        if taken.isdisjoint(middles) and (len(group) > 1 or group[0].mirrored == mirrored):
            pads.append(group)
            taken |= middles
    return pads


def _one_pad(marker: Marker, other: Marker) -> bool:
    alike = (marker.seat, marker.mirrored) == (other.seat, other.mirrored)
    if marker.number == other.number or not alike:
        return False
    return _flat(_Markers.of([marker])).lies_on(_flat(_Markers.of([other])))


def _fit(markers: _Markers, known: Place | None) -> Place | None:
    homography, _ = cv2.findHomography(markers.mm, markers.px)
    whole = None if homography is None else Place(homography, len(markers))
    if len(markers) >= 3:
        return whole
    plain = _slid(markers, known) if known else _flat(markers)
    # Two markers give the perspective only from close by and aslant, as from a laptop's lid.
    if len(markers) == 1 or not (whole and plain):
        return plain
    better = markers.miss_px(plain) / max(1, markers.miss_px(whole))
    return whole if better > _PLAINLY_BETTER else plain


def _slid(markers: _Markers, known: Place) -> Place | None:
    """In the old perspective."""
    slid, _ = cv2.estimateAffinePartial2D(markers.mm, known.to_mm(markers.px), method=cv2.LMEDS)
    if slid is None:
        return None
    return Place(known.from_mm @ np.vstack([slid, (0, 0, 1)]), len(markers))


def _flat(markers: _Markers) -> Place:
    """With no perspective."""
    flat = np.linalg.lstsq(np.insert(markers.mm, 2, 1, axis=1), markers.px, rcond=None)[0].T
    return Place(np.vstack([flat, (0, 0, 1)]), len(markers))


def _through(homography: Floats, points: Floats) -> Floats:
    return cv2.perspectiveTransform(np.array([points], np.float64), homography).reshape(-1, 2)


class Sharing:
    """On from when the shared pad is seen, until it has gone and seats' pads lie there instead."""

    def __init__(self) -> None:
        self.on = False
        self._seen_at = -math.inf

    def changes(self, finder: PadFinder, now: float) -> bool:
        """Takes in a search, and says whether that has turned it on or off."""
        was_on = self.on
        if SHARED_PAD in finder.in_sight:
            self.on |= finder.sees_the_shared_pad
            self._seen_at = now
        elif max(finder.in_sight.values(), default=0) >= _FEWEST_MARKERS:
            self.on &= now - self._seen_at < GONE_S
        return self.on != was_on
