"""The phones at a running table: each button's ticket, and who has which seat."""

import hashlib
import secrets
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from spoof_table.app.loop import Loop
from spoof_table.referee.offers import Offer
from spoof_table.rules.round import Player
from spoof_table.settings.remembered import Remembered
from spoof_table.text.spelling import tidy_name
from spoof_table.values.phones import (
    InTouch,
    Join,
    Phone,
    PhoneButton,
    PhoneNews,
    PhonePart,
    PhoneRequest,
    PhoneView,
    Tap,
)
from spoof_table.words import phones as words
from spoof_table.words import screen as screen_words

HOLDS_FILE = "phones.json"  # so that phones get their seats back after a power cut


@dataclass(frozen=True)
class _Hold:
    player: Player
    digest: str  # of their name, in case another has that number by now
    just_taken_over: bool = False


@dataclass
class _Visit:
    tickets: dict[str, Offer] = field(default_factory=dict)
    answered: int = 0
    refusal: str = ""


class Phones:
    """Passes phones' requests to the referee, and works out what each phone is shown."""

    def __init__(
        self, loop: Loop, folder: Path, background: Executor, on_tap: Callable[[], None]
    ) -> None:
        self._loop, self._seats, self._on_tap = loop, loop.referee.phones, on_tap
        self._background = background
        self._holds = Remembered(folder / HOLDS_FILE, dict[Phone, _Hold])
        self._visits: dict[Phone, _Visit] = {}  # of those in touch
        self._views: Mapping[Phone, PhoneView] = {}
        self._kept = self._holds.read() or {}
        for phone, hold in self._kept.items():
            person = loop.referee.evening.people.get(hold.player)
            if person and hold.digest == _digest(phone, person.name):
                self._seats.resume(phone, hold.player, just_taken_over=hold.just_taken_over)

    def hear(self, news: PhoneNews) -> None:
        """Safe from any thread."""
        self._loop.post(partial(self._act, news))

    def turn(self) -> Mapping[Phone, PhoneView]:
        self._seats.free_those_who_have_gone()
        if not self._loop.is_holding_back:  # or a phone would hear of a result before the screen
            self._keep_the_holds()
            self._views = {phone: self._view(phone, visit) for phone, visit in self._visits.items()}
        return self._views

    def _act(self, news: PhoneNews) -> None:
        if isinstance(news, InTouch):
            self._visits = {phone: self._visits.get(phone) or _Visit() for phone in news.phones}
            self._seats.in_touch(news.phones)
            return
        phone, request = news
        visit = self._visits[phone]
        visit.answered, visit.refusal = visit.answered + 1, ""
        try:
            self._grant(phone, request)
        except ValueError as refusal:
            visit.refusal = screen_words.sentence(str(refusal))

    def _grant(self, phone: Phone, request: PhoneRequest) -> None:
        match request:
            case Join(seat, name):
                self._seats.join(phone, seat, tidy_name(name) if name.strip() else "")
                self._on_tap()
            case Tap(ticket, typed):
                visit = self._visits[phone]
                if ticket not in visit.tickets:
                    raise ValueError(words.TOO_LATE)
                self._seats.tap(phone, visit.tickets.pop(ticket), typed)
                self._on_tap()

    def _view(self, phone: Phone, visit: _Visit) -> PhoneView:
        # A button keeps its ticket for as long as it stays on offer.
        issued = {offer: ticket for ticket, offer in visit.tickets.items()}
        visit.tickets, parts = {}, []
        for matter in self._seats.matters(phone):
            tickets = {issued.get(offer) or _new_ticket(): offer for offer in matter.offers}
            visit.tickets |= tickets
            buttons = tuple(PhoneButton(t, offer.label, offer.role) for t, offer in tickets.items())
            said = (matter.place, matter.title, matter.lines)
            parts.append(PhonePart(*said, buttons, matter.due, matter.seconds_left))
        return PhoneView(
            tuple(parts),
            self._seats.sealed_hand(phone),
            *self._seats.sitter(phone),
            self._seats.open_seats(phone),
            visit.answered,
            visit.refusal,
        )

    def _keep_the_holds(self) -> None:
        people = self._loop.referee.evening.people
        holds = {
            phone: _Hold(
                player,
                _digest(phone, people[player].name),
                self._seats.has_just_taken_over(phone),
            )
            for phone, player in self._seats.players.items()
        }
        if holds != self._kept:
            self._kept = holds
            self._background.submit(self._holds.keep, holds)


def _digest(phone: Phone, name: str) -> str:
    return hashlib.sha256(f"{phone}{name}".encode()).hexdigest()


def _new_ticket() -> str:
    return secrets.token_hex(6)
