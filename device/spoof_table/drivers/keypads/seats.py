"""The table's serial seats. All is done in `poll`, but for what can block."""

import logging
from collections.abc import Callable, Collection, Iterable
from concurrent.futures import Future, ThreadPoolExecutor

from spoof_table.drivers.keypads.connection import PATIENCE_S, Connection
from spoof_table.drivers.keypads.link import Link
from spoof_table.drivers.keypads.protocol import Tone
from spoof_table.drivers.keypads.seating import KeypadSeating
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import KeypadReport, Press

SEARCH_EVERY_S = 1.0
BLINK_S = 0.5
_MOST_THREADS = 16  # enough that ports which hang do not hold up the rest

log = logging.getLogger(__name__)


class SerialSeats:
    """For the game loop's thread alone."""

    def __init__(
        self,
        seats: Collection[int],
        post: Callable[[Press | KeypadReport], None],
        clock: Callable[[], float],
        ports: Callable[[], Iterable[str]],
    ) -> None:
        self._post, self._ports, self.seating = post, ports, KeypadSeating(seats)
        self._background = ThreadPoolExecutor(_MOST_THREADS, "keypads")
        self._connections: dict[str, Connection] = {}
        self._search: Future[set[str]] | None = None
        self._search_at = self._started_at = clock()
        self._search_failing = self._closed = False
        self._lit: frozenset[int] = frozenset()
        self._found: set[int] = set()
        self._reported: dict[int, Fault | None] = {}

    @property
    def seated(self) -> set[int]:
        """The seats whose keypads are answering."""
        return {*filter(None, map(self.seating.seat_of, self._alive().values()))}

    @property
    def unusable_ports(self) -> dict[str, str]:
        """With the reason for each."""
        return {port: it.trouble for port, it in sorted(self._connections.items()) if it.trouble}

    def poll(self, now: float) -> None:
        if self._closed:
            return
        self._look_for_ports(now)
        keys = {port: connection.listen(now) for port, connection in self._connections.items()}
        alive = self._alive()
        self.seating.follow(list(alive.values()))
        self._report(now)
        for port, link in alive.items():
            for key in keys[port]:
                if press := self.seating.press(link, key, now):
                    self._post(press)
            seat = self.seating.seat_of(link)
            link.lamp = seat in self._lit if seat else now % (2 * BLINK_S) < BLINK_S
        for connection in self._connections.values():
            connection.reply()

    def light(self, seats: Collection[int]) -> None:
        self._lit = frozenset(seats)

    def beep(self, seat: int, tone: Tone) -> None:
        for link in self.seating.claimants(seat):
            link.beep(tone)

    def close(self) -> None:
        self._closed = True
        self.seating.follow(())
        while self._connections:
            self._connections.popitem()[1].close()
        self._background.shutdown()

    def _alive(self) -> dict[str, Link]:
        return {
            port: it.link for port, it in self._connections.items() if it.link and it.link.alive
        }

    def _look_for_ports(self, now: float) -> None:
        if not self._search and now >= self._search_at:
            self._search = self._background.submit(lambda: set(self._ports()))
        if not (self._search and self._search.done()):
            return
        search, self._search, self._search_at = self._search, None, now + SEARCH_EVERY_S
        error = search.exception()  # pyserial raises if a port goes while it is being listed
        if error and not self._search_failing:
            log.warning("the search for keypads has gone wrong", exc_info=error)
        self._search_failing = error is not None
        if error:
            return
        for port in self._connections.keys() - search.result():
            self._connections.pop(port).close()
        for port in sorted(search.result()):
            self._connections.setdefault(port, Connection(port, self._background)).try_to_open()

    def _report(self, now: float) -> None:
        for seat in self.seating.seats:
            fault = self._fault(seat, now)
            if fault != self._reported.get(seat):
                self._reported[seat] = fault
                self._post(KeypadReport(seat, fault))

    def _fault(self, seat: int, now: float) -> Fault | None:
        if self.seating.claimants(seat):
            self._found.add(seat)
            return self.seating.fault(seat)
        due = seat in self._found or now - self._started_at >= PATIENCE_S
        return Fault(FaultKind.KEYPAD_SILENT) if due else None
