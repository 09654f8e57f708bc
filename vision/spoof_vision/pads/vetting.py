"""Decides which pads are flawed, and keeps their readings from being sure.

A camera cannot tell a small pad from a far one. Its only rulers are the coins and hands on a pad,
and the other pads on the same table.
"""

import math
from collections import Counter
from dataclasses import replace
from statistics import median

from spoof_vision.arrays import Picture
from spoof_vision.pads.baize import baize_showing
from spoof_vision.pads.design import CROP_PX_PER_MM, PAD_MM
from spoof_vision.pads.finder import PadFinder, Place
from spoof_vision.pads.markers import area
from spoof_vision.reading import Flaw, Reading

# A coin's radius is 9 to 14.2 mm, and it looks a little more in a raised hand.
_USUAL_RADIUS_MM = (8.7, 15.0)
_POSSIBLE_RADIUS_MM = (8.0, 17.5)
_SWAMPED = (0.02, 0.22)  # the baize that shows round a hand which is too big for its pad
_ROUND_THE_SQUARES_MM = 33
_ALIKE = 1.25  # pads within this ratio are one size
_MOST_ENLARGED = 1.6  # A4 on to A3 is 1.41, so past this it is the smaller pad that is wrong


class Vetting:
    """Gathers the evidence on the pads that one finder has placed."""

    def __init__(self, finder: PadFinder) -> None:
        self._finder = finder
        # What was last measured on each pad, and where it lay. None means the right size.
        self._measured: dict[int, tuple[Flaw | None, Place]] = {}
        self._compared: dict[int, Place] = {}
        self._ratios: dict[int, dict[int, float]] = {}

    def measure(self, frame: Picture, seat: int, reading: Reading) -> None:
        """Use what lies still on this pad as a ruler. The reading is of the pad's crop."""
        place = self._finder.places[seat]
        radius = median([coin.radius / CROP_PX_PER_MM for coin in reading.rings] or [math.nan])
        in_hand = reading.shows_a_hand and reading.palm
        # A small disc may be a button. If it can be counted in its square, the pad will do.
        least_mm = 0 if reading.squared else _USUAL_RADIUS_MM[0]
        if least_mm <= radius <= _USUAL_RADIUS_MM[1]:
            self._measured[seat] = None, place
        elif radius < _POSSIBLE_RADIUS_MM[0] and reading.sure and not reading.palm:
            self._measured[seat] = Flaw.TOO_LARGE, place
        elif radius > _POSSIBLE_RADIUS_MM[1] or (
            in_hand and _SWAMPED[0] < baize_showing(frame, place) < _SWAMPED[1]
        ):
            self._measured[seat] = Flaw.TOO_SMALL, place

    @property
    def flaws(self) -> dict[int, Flaw]:
        self._compare()
        sizes = {seat: flaw for seat in self._ratios if (flaw := self._wrong_size(seat))}
        # A square that is out of the frame looks empty.
        cut_off = {
            seat: Flaw.OUT_OF_VIEW
            for seat, place in self._finder.places.items()
            if not place.is_within(self._finder.frame_px, _ROUND_THE_SQUARES_MM)
        }
        return sizes | cut_off | dict.fromkeys(self._finder.doubled, Flaw.TWO_COPIES)

    def _compare(self) -> None:
        places = self._finder.places
        if all(self._compared.get(seat) is place for seat, place in places.items()):
            return
        self._compared = dict(places)
        self._ratios = {
            seat: {other: _ratio(place, places[other]) for other in places}
            for seat, place in places.items()
        }
        # A pad that has changed its size has been printed again.
        self._measured = {
            seat: (flaw, then)
            for seat, (flaw, then) in self._measured.items()
            if _alike(places[seat].px_per_mm / then.px_per_mm)
        }

    def _wrong_size(self, seat: int) -> Flaw | None:
        ratios = self._ratios[seat]
        alike = [other for other, ratio in ratios.items() if _alike(ratio)]
        # Pads of one size share their evidence. A pad's own comes first, and so breaks a tie.
        alike.sort(key=lambda other: other != seat)
        votes = Counter(self._measured[other][0] for other in alike if other in self._measured)
        if votes:
            return votes.most_common(1)[0][0]
        others = [ratio for other, ratio in ratios.items() if self._compared[other].markers > 1]
        bigger = [ratio for ratio in others if ratio < 1 / _ALIKE]
        if len(bigger) >= len(alike) or min(bigger, default=1) < 1 / _MOST_ENLARGED:
            return Flaw.TOO_SMALL
        smaller = [ratio for ratio in others if _ALIKE < ratio < _MOST_ENLARGED]
        return Flaw.TOO_LARGE if len(smaller) > len(alike) else None


def flawed(reading: Reading, flaw: Flaw | None) -> Reading:
    return replace(reading, sure=False, flaw=flaw) if flaw else reading


def _alike(ratio: float) -> bool:
    return 1 / _ALIKE <= ratio <= _ALIKE


def _ratio(place: Place, other: Place) -> float:
    """Of their sides. A far pad looks small, so the nearer one's perspective may excuse it."""
    side, others = (math.sqrt(abs(area(pad.outline))) for pad in (place, other))
    if side > others:
        return 1 / _ratio(other, place)
    on_the_table = math.sqrt(abs(area(other.to_mm(place.outline)))) / PAD_MM
    return min(1.0, max(side / others, on_the_table))
