"""Which keypad is at which seat, and what to ask when that is not known. No I/O."""

from collections.abc import Collection, Sequence
from functools import partial

from spoof_table.drivers.debounce import jam
from spoof_table.drivers.keypads.link import Link
from spoof_table.drivers.keypads.protocol import Tone
from spoof_table.drivers.which_seat import SeatAnswer
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import Button, Key, Press
from spoof_table.words import hardware as words

NO_SEAT = 0
TYPING_S = 5.0


class KeypadSeating:
    """Matches keypads to seats."""

    def __init__(self, seats: Collection[int]) -> None:
        self.seats = sorted(seats)
        self._links: Sequence[Link] = ()
        self._answers: dict[Link, SeatAnswer] = {}
        self._seated_since_reseat: set[int] | None = None  # identities

    @property
    def prompt(self) -> str | None:
        for seat in self.seats:
            if (count := len(self.claimants(seat))) > 1:
                return words.claimed_by_several(seat, count)
        new, free = [link for link in self._links if link.seat not in self.seats], self._free
        if not new:
            return None
        if not free:
            return words.NO_SEAT_FREE
        # With fewer new keypads than free seats, the first free seat may have no keypad at all.
        return words.new_keypad(free[0], may_be_elsewhere=len(new) < len(free))

    def follow(self, links: Sequence[Link]) -> None:
        """These are the keypads that are answering now."""
        self._links = links
        self._answers = {link: self._answers.get(link) or SeatAnswer(TYPING_S) for link in links}
        identities, trusted = set(), self._seated_since_reseat
        for link in links:
            if link.identity in identities:  # one was copied from the other, EEPROM and all
                link.rename()
            identities.add(link.identity)
            if trusted is not None and link.identity not in trusted:
                link.seat = NO_SEAT

    def reseat(self) -> None:
        """Forget every keypad's seat, even one that is unplugged just now, and ask again."""
        self._seated_since_reseat = set()
        self.follow(self._links)

    def claimants(self, seat: int) -> list[Link]:
        return [link for link in self._links if link.seat == seat]

    def seat_of(self, link: Link) -> int | None:
        settled = link.seat in self.seats and self.claimants(link.seat) == [link]
        return link.seat if settled else None

    def fault(self, seat: int) -> Fault | None:
        """What is wrong with the keypad that claims this seat, if there is one."""
        claimants = self.claimants(seat)
        if len(claimants) > 1:
            return Fault(FaultKind.SEAT_CLAIMED_TWICE)
        return jam(key for it in claimants if it.status for key in it.status.stuck)

    def press(self, link: Link, key: Key, now: float) -> Press | None:
        """None if the key is an answer to the prompt, and so not for the game."""
        answer = self._answers[link]
        if seat := self.seat_of(link):
            return answer.once_seated(seat, key, now)
        meant = Button.OK if key is Button.MENU else key  # leaning on OK still means it
        answer.hear(meant, now, partial(self._settle, link))
        return None

    @property
    def _free(self) -> list[int]:
        return [seat for seat in self.seats if not self.claimants(seat)]

    def _settle(self, link: Link, typed: int | None) -> None:
        seat = self._asked_of(link) if typed is None else typed
        if seat is None or seat not in self.seats or seat not in (link.seat, *self._free):
            link.beep(Tone.BAD)
            return
        for rival in self.claimants(seat):
            rival.seat = NO_SEAT
        link.seat = seat
        link.beep(Tone.GOOD)
        if self._seated_since_reseat is not None:
            self._seated_since_reseat.add(link.identity)

    def _asked_of(self, link: Link) -> int | None:
        """The seat that the prompt names, if it is speaking to this keypad."""
        for seat in self.seats:
            if len(claimants := self.claimants(seat)) > 1:
                return seat if link in claimants else None
        return min(self._free, default=None)
