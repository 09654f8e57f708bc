"""Reads one pad, taking as many glances as it needs."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice

from spoof_vision.arrays import Picture
from spoof_vision.judge import Evidence
from spoof_vision.network import VIEWS, Glance, Network
from spoof_vision.reading import Reading
from spoof_vision.tally import Tally

STEADY_GLANCES = 3


def read_crop(network: Network, crop: Picture) -> Reading:
    """What the table would make of this crop, held still."""
    glances = (network.glance(crop, view) for view in range(VIEWS))
    return read_glances(network, crop, glances)


def read_glances(network: Network, crop: Picture, glances: Iterable[Glance]) -> Reading:
    """Three glances if they are sure; otherwise all there are."""
    more = iter(glances)
    first = list(islice(more, STEADY_GLANCES))
    reading = tally(network, crop, first).reading()
    return reading if reading.sure else tally(network, crop, [*first, *more]).reading()


def tally(network: Network, crop: Picture, glances: Sequence[Glance]) -> Tally:
    """A doubtful heap gets a view for every two glances, and one more."""
    return Tally.of(Evidence.of(glances), partial(network.heaps.look, crop), len(glances) // 2 + 1)
