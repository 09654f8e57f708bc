"""The real referee on a fake clock, with keypads, a screen and a camera round it."""

import heapq
import math
from collections.abc import Callable, Generator
from dataclasses import replace
from itertools import count
from random import Random
from typing import TypeAlias, TypeVar

from spoof_table.referee.referee import Referee
from spoof_table.rules.house import House
from spoof_table.values.inputs import Input, Press
from spoof_table.values.records import Record
from spoof_table.values.view import View
from spoof_table.view.build import view_of
from spoof_vision.reading import Sighting

_Outcome = TypeVar("_Outcome")
Doing: TypeAlias = Generator[float, None, _Outcome]  # it yields the seconds that it waits
Activity: TypeAlias = Doing[None]

GLANCE_S = 2.0  # how old a view may be, if nothing has been pressed or announced since
_TICK_S = 0.4


class Bench:
    """Runs activities side by side."""

    def __init__(self, seats: int, house: House, seed: int) -> None:
        self.referee = Referee(seats, house, Random(seed))
        self.listeners: list[Callable[[Record], None]] = []
        self.now, self.moves = 0.0, 0
        self._ticked_at = self._switched_on_at = 0.0
        self.log: list[str] | None = None
        self._due: list[tuple[float, int, Activity]] = []
        self._order = count()
        self._view, self._viewed_at = view_of(self.referee), -math.inf

    def start(self, activity: Activity, after_s: float = 0) -> None:
        heapq.heappush(self._due, (self.now + after_s, next(self._order), activity))

    def run(self, main: Activity) -> None:
        """Until that activity ends."""
        self.start(main)
        while True:
            at, _, activity = heapq.heappop(self._due)
            while at - self._ticked_at > _TICK_S and not self.referee.needs_a_player:
                self._tick(max(self.now, self._ticked_at + _TICK_S))
            self.now = max(self.now, at)
            try:
                self.start(activity, next(activity))
            except StopIteration:
                if activity is main:
                    return

    def post(self, news: Input) -> None:
        if self.log is not None:
            self.note(_in_brief(news))
        self.catch_up()
        self.referee.handle(news)
        if isinstance(news, Press):
            self._viewed_at = -math.inf
        self._announce()

    def cut_the_power(self) -> None:
        """The table comes back with the stored evening, and knows nothing else."""
        self.note("power cut")
        was, self._switched_on_at = self.referee, self.now
        self.referee = Referee(
            len(was.seats), was.usual_house, Random(self.moves), resumed=was.evening
        )
        self._ticked_at, self.moves = self.now, self.moves + 1
        self._announce()

    def look(self, within_s: float = 0) -> View:
        if self.now - self._viewed_at > within_s:
            self.catch_up()
            self._view, self._viewed_at = view_of(self.referee), self.now
            if not self.referee.hands_due:  # people cannot tell that the camera is still watching
                self._view = replace(self._view, counting=frozenset())
        return self._view

    def note(self, what: object) -> None:
        if self.log is not None:
            self.log.append(f"{self.now:9.2f} {what}")

    def catch_up(self) -> None:
        """The referee is ticked only when it has something to do, or somebody could tell."""
        if self.now > self._ticked_at:
            self._tick(self.now)

    def _tick(self, now: float) -> None:
        self.now = self._ticked_at = now
        self.referee.tick(now - self._switched_on_at)
        self._announce()

    def _announce(self) -> None:
        for record in self.referee.take_records():
            self.moves += record.move is not None
            self._viewed_at = -math.inf  # everybody looks up
            for listener in self.listeners:
                listener(record)


def _in_brief(news: Input) -> object:
    if not isinstance(news, Sighting):
        return news
    seen, how = news.reading, "rested" if news.rested else "steady" if news.steady else "glimpse"
    lying = "squared" if seen.squared else seen.hindrance or ""
    return f"camera {news.seat}: {how} {seen.state} {seen.coins}{'?' * (not seen.sure)} {lying}"
