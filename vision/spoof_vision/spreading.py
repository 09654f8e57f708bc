"""Notices that a doubtful heap has been pushed apart.

Any coin may have another under it, and for two coins those small doubts can add up to a question.
Somebody who has just spread their coins has looked for that, and is not asked again.
"""

import math
from dataclasses import replace
from itertools import combinations

from spoof_vision.reading import Reading, State
from spoof_vision.tally import ODDS, Tally

_ONCE_SPREAD = replace(ODDS, total=0.7)


def reading_after(before: Reading | None, tally: Tally) -> Reading:
    """`before` is the last steady reading of the same hand."""
    now = tally.reading()
    if now.sure or not before or before.sure or before.state is not State.COINS:
        return now
    was_a_heap = before.coins < now.coins or not _apart(before)
    spread = was_a_heap and now.coins >= max(2, before.coins) and _apart(now)
    return tally.reading(_ONCE_SPREAD) if spread else now


def _apart(reading: Reading) -> bool:
    pairs = combinations(reading.rings, 2)
    return all(math.hypot(a.x - b.x, a.y - b.y) >= a.radius + b.radius for a, b in pairs)
