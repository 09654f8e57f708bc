"""Adds up the heaps on one pad, and decides whether the total is sure.

Glances at the whole pad say where the discs are and what the hand is doing. Each heap of discs
is then looked at closely. Both networks have a say in what a heap holds, and the chances of all
the heaps together give the chance of each total.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from spoof_vision.arrays import Floats
from spoof_vision.counting.heap import Contents, Heap, HeapLook, heaps_of
from spoof_vision.counting.judge import Evidence, Peak
from spoof_vision.counting.maps import log_chances
from spoof_vision.counting.network import HandShape
from spoof_vision.reading import MOST_THAT_COUNT, Coin, Reading

_FAINTEST = 0.2  # a lower peak is not worth a close look
_MOST_HEAPS = 6  # that are looked at; the glances alone speak for any more
_PLAIN = 0.995  # a heap that is this certain needs no further view
_NEVER_SURER = 0.02  # a glance is too coarse to rule anything out

HeapLooker = Callable[[Heap, int], HeapLook]


@dataclass(frozen=True)
class Odds:
    """Chosen with `training.calibrate`, on scenes and sources that were held out of training."""

    half_height: float = 0.47  # of a peak that is as likely as not to be a disc
    steepness: float = 22.0  # from its height to the logarithm of the odds that it is
    veto: float = 3.0  # the most that a close look takes from that,
    backing: float = 1.0  # and that it adds, though never past even odds
    close_on_count: float = 0.9  # a close look's say in how many coins there are,
    glances_on_count: float = 0.6  # and the glances'
    plain: float = 0.6  # the lowest peak of a coin that is plainly seen,
    phantom: float = 0.2  # and the most chance, in a close look, that nothing is there
    # The least chances for a reading to be sure.
    total: float = 0.9  # of one coin, or of two
    three: float = 0.85
    no_coin: float = 0.95
    palm: float = 0.85  # that a hand with no coin is open and palm up
    hand: float = 0.8  # that it is closed, or that there is none


ODDS = Odds()


@dataclass(frozen=True)
class SeenHeap:
    """One heap, as the glances and the close looks saw it."""

    heap: Heap
    peaks: tuple[Peak, ...]
    looks: tuple[HeapLook, ...] = ()

    def chances(self, odds: Odds = ODDS) -> Floats:
        """Of each of `Contents`. Is anything there, and how many?"""
        there = odds.steepness * (self.peaks[0].height - odds.half_height)
        counts = self._at_a_glance(odds)
        if self.looks:
            nothing, *coins = np.mean([look.scores for look in self.looks], axis=0)
            # A glance sees what is around a disc, so a close look may raise a doubt, but no more.
            room = np.clip(-there, 0, odds.backing)
            there += np.clip(np.logaddexp.reduce(coins) - nothing, -odds.veto, room)
            counts = odds.glances_on_count * counts + odds.close_on_count * np.array(coins)
        shares = np.exp(log_chances(counts))
        return np.append(_chance(-there), _chance(there) * shares)

    def rings(self, odds: Odds = ODDS) -> tuple[Coin, ...]:
        """One for each coin that it most likely holds."""
        nothing, *counts = self.chances(odds)
        coins = 0 if nothing > 1 / 2 else 1 + int(np.argmax(counts))
        discs = self.heap.discs
        if self.looks and coins > len(discs):
            return self.looks[0].rings(coins, discs[0].radius)
        return discs[:coins]

    def plainly_seen(self, odds: Odds = ODDS) -> int:
        """The most coins that it can be sure of. A shadow is much like a coin under another."""
        # A lamp's reflection can fool a glance, which is too coarse to see that it has no relief.
        nothing = [math.exp(look.scores[Contents.NOTHING]) for look in self.looks]
        if not self.countable or sum(nothing) > odds.phantom * len(nothing):
            return 0
        return sum(peak.height >= odds.plain for peak in self.peaks)

    @property
    def countable(self) -> bool:
        return self.peaks[0].whole_and_coin_sized and all(
            peak.whole_and_coin_sized for peak in self.peaks if peak.counts
        )

    def _at_a_glance(self, odds: Odds) -> Floats:
        """The logarithms of the chances of one, two and three."""
        counts = np.ones(1)
        for number, peak in enumerate(self.peaks):
            there = _chance(odds.steepness * (peak.height - odds.half_height)) if number else 1
            counts = np.convolve(counts, (1 - there, there * (1 - peak.stack), there * peak.stack))
        return np.log(_capped(counts)[1:] + _NEVER_SURER)


@dataclass(frozen=True)
class Tally:
    """All that is known of one pad."""

    evidence: Evidence
    heaps: tuple[SeenHeap, ...]

    @classmethod
    def of(cls, evidence: Evidence, look: HeapLooker, views: int) -> "Tally":
        """Takes up to that many views of each heap, and stops once three coins are certain."""
        peaks = {peak.coin: peak for peak in evidence.peaks if peak.height >= _FAINTEST}
        heaps = [SeenHeap(h, tuple(peaks[disc] for disc in h.discs)) for h in heaps_of([*peaks])]
        for number, seen in enumerate(heaps[:_MOST_HEAPS]):
            for view in range(views):
                heaps[number] = seen = replace(seen, looks=(*seen.looks, look(seen.heap, view)))
                if seen.chances().max() >= _PLAIN:
                    break
            if _totals(heaps[: number + 1], ODDS)[MOST_THAT_COUNT] >= _PLAIN:
                break
        return cls(evidence, tuple(heaps))

    def totals(self, odds: Odds = ODDS) -> Floats:
        """The chances of 0, 1, 2, and 3 or more. What they leave over is for a player to say."""
        return _totals([seen for seen in self.heaps if seen.looks], odds)

    def reading(self, odds: Odds = ODDS) -> Reading:
        rings = tuple(ring for heap in self.heaps for ring in heap.rings(odds))
        coins = min(len(rings), MOST_THAT_COUNT)
        least = (odds.no_coin, odds.total, odds.total, odds.three)[coins]
        likely = self.totals(odds)[coins] >= least
        looked = coins == MOST_THAT_COUNT or all(heap.looks for heap in self.heaps)
        for_a_hand = odds.palm if self.evidence.hand is HandShape.OPEN else odds.hand
        return self.evidence.reading(rings, sure=likely and looked, least_for_a_hand=for_a_hand)


def _totals(heaps: Sequence[SeenHeap], odds: Odds) -> Floats:
    exactly = at_least = np.ones(1)
    for heap in heaps:
        counts = heap.chances(odds)
        seen = heap.plainly_seen(odds)
        exactly = np.convolve(exactly, counts[: seen + 1])
        # A handful of sweets is doubtful all for one reason, so their chances must not add up.
        if 1 - counts[0] >= odds.total:
            at_least = np.convolve(at_least, (*counts[:seen], counts[seen:].sum()))
    # Three coins settle the hand, whatever else lies beside them.
    return np.append(_capped(exactly)[:-1], _capped(at_least)[-1])


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def _capped(counts: Floats) -> Floats:
    capped = np.minimum(np.arange(len(counts)), MOST_THAT_COUNT)
    return np.bincount(capped, counts, MOST_THAT_COUNT + 1)
