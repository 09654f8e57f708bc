"""Which number pad is at which seat, and what to ask when that is not known. No I/O."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial

from spoof_table.drivers.which_seat import SeatAnswer
from spoof_table.values.inputs import Button, Key, Press
from spoof_table.words import hardware as words

ASKING_S = 20.0  # a keyboard or a spare pad must not keep the question up all night


class NumberPadSeating:
    """Matches pads to seats, by the port that each is plugged into."""

    def __init__(
        self,
        seats: Callable[[], Sequence[int]],
        remembered: Mapping[str, int],
        remember: Callable[[dict[str, int]], None],
    ) -> None:
        """`seats` gives all of the table's, with those that most need a pad first."""
        self.ports: Collection[str] = ()  # that have a pad in them now
        self._seats, self._remember = seats, remember
        self._by_port = {port: seat for port, seat in remembered.items() if seat in seats()}
        self._asking_until = -math.inf
        self._answers = defaultdict[str, SeatAnswer](SeatAnswer)
        self._answering = SeatAnswer()  # the latest, which is the one on the screen
        self._refused: int | None = None

    def seat_of(self, port: str) -> int | None:
        return self._by_port.get(port)

    def prompt(self, now: float) -> str | None:
        if now >= self._asking_until or all(map(self.seat_of, self.ports)):
            return None
        if not (free := self._free()):
            return words.NO_SEAT_FOR_A_PAD
        if self._answering.typed is not None:
            return words.confirm(self._answering.typed)
        return words.which_seat(free[0], self._refused)

    def ask(self, now: float) -> None:
        if now >= self._asking_until:
            self._answering.typed = self._refused = None
        self._asking_until = now + ASKING_S

    def forget(self, ports: Collection[str] | None = None) -> None:
        """All of them unless told, even those that are unplugged just now."""
        kept = {port: s for port, s in self._by_port.items() if ports and port not in ports}
        if kept != self._by_port:
            self._by_port = kept
            self._remember(dict(kept))

    def press(self, port: str, key: Key, now: float) -> Press | None:
        """None if the key is not for the game. A new pad's first key only puts the question up."""
        answer = self._answers[port]
        if seat := self.seat_of(port):
            return answer.once_seated(seat, key, now)
        asked = self.prompt(now) is not None
        self.ask(now)
        if answer is not self._answering:
            self._answering, answer.typed = answer, None
        self._refused = None
        if key is Button.BACK and answer.typed is None:
            self._asking_until = now
        elif asked:
            answer.hear(key, now, partial(self._settle, port))
        return None

    def _free(self) -> list[int]:
        taken = set(map(self.seat_of, self.ports))
        return [seat for seat in self._seats() if seat not in taken]

    def _settle(self, port: str, typed: int | None) -> None:
        free = self._free()
        seat = next(iter(free), None) if typed is None else typed
        if seat is None or seat not in free:
            self._refused = seat
            return
        self._by_port = {other: s for other, s in self._by_port.items() if s != seat} | {port: seat}
        self._remember(dict(self._by_port))
