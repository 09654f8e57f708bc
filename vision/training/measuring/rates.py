"""Rates, always with their sample size and confidence interval."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

from spoof_vision.reading import MOST_THAT_COUNT, Reading, State
from training.measuring.samples import Sample

_Z = 1.96


@dataclass(frozen=True)
class Rate:
    """So many out of so many."""

    hits: int
    of: int

    @classmethod
    def among(cls, outcomes: Iterable[object]) -> "Rate":
        truths = [bool(outcome) for outcome in outcomes]
        return cls(sum(truths), len(truths))

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%."""
        middle = (self.hits + _Z**2 / 2) / (self.of + _Z**2)
        spread = self.hits * (self.of - self.hits) / self.of + _Z**2 / 4
        half = _Z * math.sqrt(spread) / (self.of + _Z**2)
        return max(0.0, middle - half), min(1.0, middle + half)

    def __str__(self) -> str:
        if not self.of:
            return "-"
        share = self.hits / self.of
        places = 2 if share < 0.01 else 1
        low, high = (f"{100 * end:.{places}f}" for end in self.interval)
        return f"{self.hits}/{self.of} = {share:.{places}%} ({low}-{high})"


HEADING = "| | Taken with no key | Taken wrongly | Guess right |\n|---|---|---|---|"


def row(title: str, results: Iterable[tuple[Sample, Reading]]) -> str:
    """What the table would do with these hands."""
    results = list(results)
    scored = [(sample, reading) for sample, reading in results if sample.scored]
    taken = Rate.among(sample.taken_from(reading) for sample, reading in scored)
    misled = Rate.among(sample.misled_by(reading) for sample, reading in results)
    right = Rate.among(sample.right(reading) for sample, reading in scored)
    return f"| {title} | {taken} | {misled} | {right} |"


def rows_by_group(results: Iterable[tuple[Sample, Reading]]) -> str:
    groups: dict[str, list[tuple[Sample, Reading]]] = {}
    for sample, reading in results:
        groups.setdefault(sample.showing or sample.group, []).append((sample, reading))
    return "\n".join(row(group, members) for group, members in sorted(groups.items()))


def rows_by_showing(title: str, results: Iterable[tuple[Sample, Reading]]) -> str:
    return rows_by_group(
        (replace(sample, showing=f"{title}: {sample.showing or _showing(sample)}"), reading)
        for sample, reading in results
    )


def _showing(sample: Sample) -> str:
    if sample.state != State.COINS:
        return sample.state
    if sample.hides_a_coin:
        return "a coin all but hidden"
    return "three coins or more" if sample.coins >= MOST_THAT_COUNT else "one or two coins"
