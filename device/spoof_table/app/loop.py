"""The one loop that owns the game: queue, referee, journal, and only then the listeners."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from queue import SimpleQueue
from typing import TypeVar

from spoof_table.referee.referee import Referee
from spoof_table.rules.moves import Call, Move
from spoof_table.values.inputs import Click, Input, Press
from spoof_table.values.records import Record
from spoof_table.values.view import View
from spoof_table.view.build import view_of
from spoof_table.view.unsaved import hold_back
from spoof_vision.set_up.view import SetUp

SLOW_DISK_S = 4.0  # after which play goes on, and the screen says that it is not being saved
Done = TypeVar("Done")
Posted = Input | SetUp | Callable[[], None]


@dataclass(frozen=True)
class _Batch:
    records: list[Record]
    stored: Future[None]
    since: float


class Loop:
    """Passes queued inputs to the referee, and its records to the journal and then to listeners."""

    def __init__(
        self,
        referee: Referee,
        listeners: Sequence[Callable[[Record], None]],
        store: Callable[[list[Record]], Future[None]] | None = None,
        on_press: Callable[[], None] = lambda: None,
    ) -> None:
        self.referee = referee
        self.set_up: SetUp | None = None
        self.waits_for_the_disk = False  # set where the clock is not a real one
        self._listeners, self._store, self._on_press = listeners, store, on_press
        self._queue: SimpleQueue[Posted] = SimpleQueue()
        self._posted = threading.Event()
        self._unannounced: deque[_Batch] = deque()
        self._overdue: Future[None] | None = None
        self._shown = view_of(referee)

    @property
    def disk_is_slow(self) -> bool:
        return self._overdue is not None and not self._overdue.done()

    @property
    def all_stored(self) -> bool:
        """Whether the journal has had every move that has been made."""
        return not self._unannounced and not self.disk_is_slow

    @property
    def has_news(self) -> bool:
        stored = self._unannounced and self._unannounced[0].stored.done()
        return bool(stored) or not self._queue.empty()

    @property
    def is_holding_back(self) -> bool:
        """Whether the view is waiting for a move to reach the disk. A call does not wait."""
        return any(not isinstance(move, Call) for move in self._unstored())

    def post(self, news: Posted) -> None:
        """Safe from any thread. A job is run in the loop's next turn."""
        self._queue.put(news)
        self._posted.set()

    def sleep(self, seconds: float) -> None:
        """Returns early if something is posted."""
        self._posted.wait(seconds)
        self._posted.clear()

    def ask(self, job: Callable[[], Done]) -> Future[Done]:
        """As `post`, for a job whose outcome is wanted."""
        outcome: Future[Done] = Future()

        def run() -> None:
            try:
                outcome.set_result(job())
            except Exception as error:
                outcome.set_exception(error)

        self.post(run)
        return outcome

    def turn(self, now: float) -> None:
        self.referee.tick(now)
        for _ in range(self._queue.qsize()):
            match news := self._queue.get():
                case SetUp():
                    self.set_up = news
                    self.referee.configure(pad_checks=news.pads)
                case Press() | Click():
                    self._on_press()
                    self.referee.handle(news)
                case _ if callable(news):
                    news()
                case _:
                    self.referee.handle(news)
        self.referee.tick(now)
        if records := self.referee.take_records():
            if self._store:
                self._unannounced.append(_Batch(records, self._store(records), now))
            else:
                self.announce(records)
        self._announce_what_is_stored(now)

    def view(self) -> View:
        unstored = self._unstored()
        self._shown = hold_back(view_of(self.referee), self._shown, unstored, self.referee.evening)
        return self._shown

    def _unstored(self) -> list[Move]:
        return [r.move for batch in self._unannounced for r in batch.records if r.move]

    def _announce_what_is_stored(self, now: float) -> None:
        while self._unannounced:
            batch = self._unannounced[0]
            if self.waits_for_the_disk or batch.stored.done():
                batch.stored.result()  # raises if storing failed through a bug, not the disk
            elif self.disk_is_slow or now - batch.since >= SLOW_DISK_S:
                self._overdue = batch.stored
            else:
                return
            self.announce(self._unannounced.popleft().records)

    def announce(self, records: list[Record]) -> None:
        """Tells the listeners of what has been stored."""
        for record in records:
            for listener in self._listeners:
                listener(record)
