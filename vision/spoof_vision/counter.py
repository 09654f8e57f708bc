"""Reads one pad, taking as many glances as it needs."""

from collections.abc import Iterable
from functools import partial
from itertools import islice

from spoof_vision.arrays import Picture
from spoof_vision.judge import Look, judge
from spoof_vision.network import VIEWS, Glance, Network
from spoof_vision.reading import Reading

STEADY_GLANCES = 3


def read_crop(network: Network, crop: Picture) -> Reading:
    """What the table would make of this crop, held still."""
    glances = (network.glance(crop, view) for view in range(VIEWS))
    return weigh(glances, partial(network.magnifier.look, crop))


def weigh(glances: Iterable[Glance], look: Look) -> Reading:
    """Three glances if they are sure; otherwise all there are."""
    more = iter(glances)
    first = list(islice(more, STEADY_GLANCES))
    reading = judge(first, look)
    return reading if reading.sure else judge([*first, *more], look)
