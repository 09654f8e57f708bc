"""Reads one pad: its squares first, and a hand or a heap only if there is one."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice

from spoof_vision.arrays import Picture, Point
from spoof_vision.counting.follow import ON_THE_PAD, reconcile, shift_to_hand
from spoof_vision.counting.judge import Evidence, judge
from spoof_vision.counting.laid import Blemishes, Laid
from spoof_vision.counting.network import VIEWS, Glance, HandShape, Network
from spoof_vision.counting.quality import too_dark
from spoof_vision.counting.squares import Sweep
from spoof_vision.counting.tally import Tally
from spoof_vision.reading import Hindrance, Reading, State, unseen

STEADY_GLANCES = 3
_PLAINLY_SHUT = 0.9  # a hand that is this surely not open needs no second glance


@dataclass(frozen=True)
class PadLook:
    """A reading, and the crop that it is of."""

    reading: Reading
    crop: Picture
    shift_mm: Point = ON_THE_PAD  # how far the crop was moved to follow a hand
    blemishes: Blemishes | None = None  # if they were all that was on the pad


def read_crop(network: Network, crop: Picture) -> Reading:
    """A picture at a pad's scale, which may be of a pad or of anything else."""
    sweep = network.squares.sweep(crop)
    if sweep.pad < 1 / 2 or too_dark(crop):
        return read_glances(network, crop, _glances(network, crop))
    return _Pad(network, crop, sweep).look().reading


def read_pad(
    network: Network,
    crop_at: Callable[[Point], Picture],
    known: Blemishes | None = None,
    *,
    shared: bool = False,
    glimpse: bool = False,
) -> PadLook:
    """A pad that has been found in a frame. A glimpse takes one pass at most.

    `known` is what was on it when it was bare.
    """
    crop = crop_at(ON_THE_PAD)
    if too_dark(crop):
        return PadLook(unseen(Hindrance.DARK), crop)
    sweep = network.squares.sweep(crop)
    return _Pad(network, crop, sweep, crop_at, shared, glimpse).look(known)


def read_glances(network: Network, crop: Picture, glances: Iterable[Glance]) -> Reading:
    """Three glances if they are sure; otherwise all there are."""
    more = iter(glances)
    first = list(islice(more, STEADY_GLANCES))
    reading = tally(network, crop, first).reading()
    return reading if reading.sure else tally(network, crop, [*first, *more]).reading()


def tally(network: Network, crop: Picture, glances: Sequence[Glance]) -> Tally:
    """A doubtful heap gets a view for every two glances, and one more."""
    return Tally.of(Evidence.of(glances), partial(network.heaps.look, crop), len(glances) // 2 + 1)


def _glances(network: Network, crop: Picture, first: int = 0) -> Iterable[Glance]:
    return (network.glance(crop, view) for view in range(first, VIEWS))


@dataclass(frozen=True)
class _Pad:
    network: Network
    crop: Picture
    sweep: Sweep
    crop_at: Callable[[Point], Picture] | None = None
    shared: bool = False  # so an arm may come from any side
    glimpse: bool = False

    def look(self, known: Blemishes | None = None) -> PadLook:
        seen, whole = Laid.of(self.network.squares, self.crop, self.sweep), self.sweep.pad > 1 / 2
        laid = seen.without(known) if known else seen
        # Between reveals most pads hold a fist, and a knuckle must not pass for a spare coin.
        if whole and not (self.glimpse and laid.covered) and (reading := laid.reading()):
            return PadLook(reading, self.crop, blemishes=seen.blemishes)
        look = self._hand()
        return replace(look, reading=self._checked(look.reading, laid))

    def _hand(self) -> PadLook:
        network, crop = self.network, self.crop
        first = network.glance(crop)
        unmoved = judge([first])
        if first.hand[HandShape.PARTIAL] > _PLAINLY_SHUT and not unmoved.coins:
            unmoved = replace(unmoved, hindrance=Hindrance.COVERED)
        if self.glimpse or (first.hand[HandShape.CLOSED] > _PLAINLY_SHUT and not unmoved.coins):
            return PadLook(unmoved, crop)
        shift = shift_to_hand(unmoved)
        if not self.crop_at or shift == ON_THE_PAD:
            glances = chain([first], _glances(network, crop, 1))
            return PadLook(
                unmoved if unmoved.hindrance else read_glances(network, crop, glances), crop
            )
        crop = self.crop_at(shift)
        followed = read_glances(network, crop, _glances(network, crop))
        if unmoved.hindrance and not followed.shows_a_hand:
            return PadLook(unmoved, self.crop)
        return PadLook(reconcile(followed, shift, unmoved), crop, shift)

    def _checked(self, reading: Reading, laid: Laid) -> Reading:
        """Against what the sweep saw."""
        if reading.state is State.BARE:
            return replace(reading, sure=False, hindrance=Hindrance.COVERED)
        if not reading.shows_a_hand:
            return reading
        if reading.palm and not self.shared:
            if comes_from_aside(self.sweep):
                return Reading(
                    State.FIST, 0, False, (), reading.palm, hindrance=Hindrance.NEIGHBOUR
                )
            if not has_a_heading(self.sweep):
                return replace(reading, sure=False)
        if reading.state is State.PALM:
            return replace(reading, sure=reading.sure and not (laid.holding or laid.coins))
        # The small networks know a shadow or a reflection on the pad better than the large ones.
        fewer = laid.plain and not laid.covered and len(laid.coins) < reading.coins
        return replace(reading, sure=reading.sure and not fewer)


_OWN_ARM = math.radians(60)  # the furthest that a player's fingers point from straight ahead
_LEAST_HEADING = 0.4  # a shorter one says nothing
_NEAR_CELLS = 7  # of each side, beside the near markers
_WRIST_CELLS = 7


def has_a_heading(sweep: Sweep) -> bool:
    return math.hypot(*sweep.heading) >= _LEAST_HEADING


def comes_from_aside(sweep: Sweep) -> bool:
    """By the way that its fingers point, or by where it crosses the edge of the pad."""
    across, down = sweep.heading
    if has_a_heading(sweep) and abs(math.atan2(across, -down)) > _OWN_ARM:
        return True
    sides = sweep.cover[:, [0, -1]]
    near = sweep.cover[-1].sum() + sides[-_NEAR_CELLS:].sum()
    return bool(near < _WRIST_CELLS < sides[:-_NEAR_CELLS].sum(0).max())
