"""Things that go on at once. An act is a generator, which yields the seconds until it next acts."""

import heapq
import math
from collections.abc import Callable, Iterator
from itertools import count
from typing import TypeAlias

Act: TypeAlias = Iterator[float]

GLANCE_S = 0.1  # between one look at the screen and the next


class Acts:
    """Runs acts in their own time, so that nobody's pace depends on the frame rate."""

    def __init__(self) -> None:
        self.now = 0.0
        self._due: list[tuple[float, int, Act]] = []
        self._order = count()

    @property
    def over(self) -> bool:
        return not self._due

    def start(self, act: Act, after_s: float = 0.0) -> None:
        heapq.heappush(self._due, (self.now + after_s, next(self._order), act))

    def run_until(self, now: float) -> None:
        while self._due and self._due[0][0] <= now:
            self.now, _, act = heapq.heappop(self._due)
            if (wait := next(act, None)) is not None:
                self.start(act, max(wait, 0))
        self.now = now


def until(happened: Callable[[], object], at_most_s: float = math.inf) -> Act:
    while at_most_s > 0 and not happened():
        yield min(GLANCE_S, at_most_s)
        at_most_s -= GLANCE_S
