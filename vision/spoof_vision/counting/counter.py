"""Reads one pad: its squares first, and a hand or a heap only if there is one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice

from spoof_vision.arrays import Picture, Point
from spoof_vision.counting import arms
from spoof_vision.counting.judge import Evidence, judge
from spoof_vision.counting.laid import Blemishes, Laid
from spoof_vision.counting.network import VIEWS, Glance, HandShape, Network
from spoof_vision.counting.quality import too_dark
from spoof_vision.counting.squares import Sweep
from spoof_vision.counting.tally import Tally
from spoof_vision.reading import Hindrance, Reading, State, unseen

STEADY_GLANCES = 3
_NEIGHBOURS_HAND = Reading(State.FIST, sure=False, hindrance=Hindrance.NEIGHBOUR)
_PLAINLY_SHUT = 0.9  # a hand that is this surely not open needs no second glance


@dataclass(frozen=True)
class PadLook:
    """A reading, and the crop that it is of."""

    reading: Reading
    crop: Picture
    shift_mm: Point = arms.ON_THE_PAD  # how far the crop was moved to follow a hand
    blemishes: Blemishes | None = None  # if they were all that was on the pad


def read_crop(network: Network, crop: Picture) -> Reading:
    """A picture at a pad's scale, which may be of a pad or of anything else."""
    sweep = network.squares.sweep(crop)
    if sweep.pad < 1 / 2 or too_dark(crop):
        return read_glances(network, crop, _glances(network, crop))
    return _PadReader(network, crop, sweep).look().reading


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
    crop = crop_at(arms.ON_THE_PAD)
    if too_dark(crop):
        return PadLook(unseen(Hindrance.DARK), crop)
    sweep = network.squares.sweep(crop)
    return _PadReader(network, crop, sweep, crop_at, shared, glimpse).look(known)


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
class _PadReader:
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
        shift = arms.shift_to_hand(unmoved)
        if not self.crop_at or shift == arms.ON_THE_PAD:
            if unmoved.hindrance:
                return PadLook(unmoved, crop)
            glances = chain([first], _glances(network, crop, 1))
            return PadLook(read_glances(network, crop, glances), crop)
        crop = self.crop_at(shift)
        followed = read_glances(network, crop, _glances(network, crop))
        if unmoved.hindrance and not followed.shows_a_hand:
            return PadLook(unmoved, self.crop)
        return PadLook(arms.reconcile(followed, shift, unmoved), crop, shift)

    def _checked(self, reading: Reading, laid: Laid) -> Reading:
        """Against what the sweep saw."""
        if reading.state is State.BARE:
            return replace(reading, sure=False, hindrance=Hindrance.COVERED)
        if not reading.shows_a_hand:
            return reading
        if reading.palm and not self.shared:
            if arms.comes_from_aside(self.sweep):
                return replace(_NEIGHBOURS_HAND, palm=reading.palm)
            if not arms.has_a_heading(self.sweep):
                return replace(reading, sure=False)
        if reading.state is State.PALM:
            return replace(reading, sure=reading.sure and not (laid.holding or laid.coins))
        # The small networks know a shadow or a reflection on the pad better than the large ones.
        fewer = laid.plain and not laid.covered and len(laid.coins) < reading.coins
        return replace(reading, sure=reading.sure and not fewer)
