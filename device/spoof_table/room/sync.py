"""Carries handouts and cards between the organiser and the tables, on a thread of its own."""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass

import msgspec

from spoof_table.room import messages
from spoof_table.room.client import Login, MqttClient
from spoof_table.room.messages import CARD, HERE, ORGANISER, SCHOOL, Card, Here, Orders, topic
from spoof_table.rules.competition.tables import Handout, handouts, take_in
from spoof_table.rules.fixture import Fixture, Result
from spoof_table.store import championships
from spoof_table.store.journal import notes, schema
from spoof_table.store.journal.writer import JournalWriter

LOOK_EVERY_S = 0.5  # for what the page or the command line has changed
REPEAT_EVERY_S = 10.0  # a busy broker may drop a message

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class SavedSchool:
    """What a table keeps, to play on after a power cut with nobody in touch."""

    handout: Handout | None = None
    card: tuple[Result, ...] = ()
    under_way: Fixture | None = None


class ChampionshipSync:
    """Sends this table's card and takes its school. At table 1 it also runs the room."""

    def __init__(
        self,
        writer: JournalWriter,
        seats: int,
        login: Login | None,
        hand: Callable[[Handout | None], object],
    ) -> None:
        """`hand` passes this table's school to the game loop, from any thread."""
        self.saved_school = _saved_in(writer)
        self.paused = threading.Lock()  # whoever holds it keeps this thread out of the journal
        self._writer, self._hand, self._handed = writer, hand, self.saved_school.handout
        self._table = login.table if login else ORGANISER
        self._cards: dict[int, Card] = {}
        self._seats = {ORGANISER: seats}
        self._dealt_with: object = None
        self._trouble = ""
        self._news, self._stopping = threading.Event(), threading.Event()
        self.client: MqttClient | None = None
        if login:
            hears = [topic(None, CARD), topic(None, HERE)]
            self.client = MqttClient(
                login, hears if self._organises else [topic(self._table, SCHOOL)], self._hear
            )
            self.client.say(topic(self._table, HERE), messages.written(Here(seats)))
        self._send(self.saved_school)
        self._thread = threading.Thread(target=self._run, name="sync", daemon=True)
        self._thread.start()

    def keep(self, saved_school: SavedSchool) -> None:
        """From the game loop. It is stored after the moves behind it, and only then sent."""
        if saved_school != self.saved_school:
            self.saved_school = saved_school
            stored = self._writer.keep_note(notes.SCHOOL, saved_school)
            stored.add_done_callback(lambda _: self._send(saved_school))

    def restart(self) -> SavedSchool:
        """From the game loop, once another journal has been restored."""
        self.saved_school = _saved_in(self._writer)
        self._handed, self._dealt_with = self.saved_school.handout, None
        self._send(self.saved_school)
        return self.saved_school

    def close(self) -> None:
        self._stopping.set()
        self._news.set()
        self._thread.join()
        if self.client:
            self.client.close()

    @property
    def _organises(self) -> bool:
        return self._table == ORGANISER

    def _send(self, saved: SavedSchool) -> None:
        card = Card(saved.card, saved.under_way)
        if self._organises:
            self._cards[ORGANISER] = card
            self._news.set()
        elif self.client:
            self.client.say(topic(self._table, CARD), messages.written(card))

    def _hear(self, on_topic: str, payload: bytes) -> None:
        table, kind = messages.sender(on_topic)
        if kind == SCHOOL:
            self._pass_on(messages.read(payload, Orders).handout)
        elif table != ORGANISER:
            if kind == CARD:
                self._cards[table] = messages.read(payload, Card)
            else:
                self._seats[table] = messages.read(payload, Here).seats
            self._news.set()

    def _pass_on(self, handout: Handout | None) -> None:
        if handout != self._handed:
            self._handed = handout
            self._hand(handout)

    def _run(self) -> None:
        repeated_at = time.monotonic()
        while not self._stopping.is_set():
            self._news.clear()
            if self._organises:
                self._try_to_organise()
            if self.client and time.monotonic() - repeated_at >= REPEAT_EVERY_S:
                repeated_at = time.monotonic()
                self.client.repeat()
            self._news.wait(LOOK_EVERY_S)

    def _try_to_organise(self) -> None:
        try:
            with self.paused:
                self._organise()
        except Exception as error:  # the cards are still in hand for the next try
            if str(error) != self._trouble and self._writer.trouble is None:
                ours = not isinstance(error, sqlite3.Error | OSError)
                log.warning("the championship is not being kept up: %s", error, exc_info=ours)
            self._trouble = str(error)

    def _organise(self) -> None:
        cards, seats = dict(self._cards), dict(self._seats)
        with closing(schema.open_to_read(self._writer.file)) as db:
            if (state := (championships.edition(db), cards, seats)) == self._dealt_with:
                return
            night = championships.read(db)
        due = {}
        if night and not night.put_away:
            in_touch = {table: count for table, count in seats.items() if count}
            results = {table: card.results for table, card in cards.items()}
            under_way = {table: card.under_way for table, card in cards.items()}
            night = championships.amend(
                self._writer.file, lambda night: take_in(night, results, in_touch, under_way)
            )
            due = handouts(night)
        self._pass_on(due.get(ORGANISER))
        if self.client:
            for table in seats.keys() - {ORGANISER}:
                self.client.say(topic(table, SCHOOL), messages.written(Orders(due.get(table))))
        self._dealt_with = state


def _saved_in(writer: JournalWriter) -> SavedSchool:
    try:
        return msgspec.json.decode(writer.school, type=SavedSchool)
    except msgspec.DecodeError:  # the organiser has copies
        return SavedSchool()
