"""Does what the page asks, on the thread that answers it.

A change is made in the journal alone. The table then reloads from there, as it would on a restart.
"""

import sqlite3
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from spoof_table.app.hardware import computer
from spoof_table.app.session import Session
from spoof_table.rules.house import MIN_PLAYERS, House
from spoof_table.rules.moves import Move
from spoof_table.store.journal import notes
from spoof_table.store.journal.held_moves import HeldMoves
from spoof_table.store.journal.transactions import Journal
from spoof_table.store.landlord_settings import WAITING_NOTE, LandlordSettings, WaitingRules
from spoof_table.store.league import amend, history, names
from spoof_table.values.health import Finding
from spoof_table.values.machine import WifiState
from spoof_table.values.view import View
from spoof_table.web.table_api import Clock, InForce, Speakers, WaitFor, for_the_page
from spoof_table.words import landlord as landlord_words
from spoof_table.words import screen as words

PATIENCE_S = 5.0
Done = TypeVar("Done")
_WHEN_RULES_START = {
    WaitFor.GAME: landlord_words.RULES_NEXT_GAME,
    WaitFor.MATCH: landlord_words.RULES_NEXT_MATCH,
    WaitFor.CHAMPIONSHIP: landlord_words.RULES_AFTER_THE_CHAMPIONSHIP,
}


class ComputerRequests:
    """The table's side of `ComputerApi`."""

    _session: Session

    def note_visit(self) -> None:
        self._session.visits.note()
        self._session.wifi.note_visit()

    def wifi(self) -> WifiState | None:
        return self._session.wifi.state

    def join_wifi(self, name: str, password: str) -> None:
        self._session.wifi.join(name, password)

    def choose_hotspot(self, always: bool) -> None:
        self._session.wifi.choose(always=always)

    def change_hotspot_password(self) -> None:
        self._session.wifi.change_password()

    def speakers(self) -> Speakers:
        return self._session.sound.speakers

    def play_test_sound(self) -> None:
        self._session.sound.test(self._session.choices.volume)


class PageRequests(ComputerRequests):
    """The table's side of `TableApi`."""

    def __init__(self, session: Session) -> None:
        self._session, self._referee, self._writer = session, session.referee, session.writer

    def view(self) -> View:
        return for_the_page(self._session.public_view)

    def held(self) -> HeldMoves | None:
        return self._writer.held

    def changes(self) -> int:
        return self._writer.changes

    def claim(self, seat: int, name: str) -> None:
        self._ask(lambda: self._referee.claim(seat, name))

    def show_pin(self, pin: str, seconds: float) -> None:
        self._ask(lambda: self._session.show_privately(words.first_pin(pin), seconds))

    def findings(self) -> tuple[Finding, ...]:
        return self._ask(self._session.health.findings)

    def check_journal(self) -> None:
        self._session.upkeep.soon()

    def damage_report(self) -> tuple[str, ...]:
        return self._writer.damage_report

    def mark_damage_report_read(self) -> None:
        self._writer.mark_damage_report_read()
        self._let_the_table_catch_up()

    def in_force(self) -> InForce:
        referee, waiting = self._referee, self._session.waiting_rules
        wait_for = WaitFor.GAME
        if referee.in_championship:
            wait_for = WaitFor.CHAMPIONSHIP
        elif waiting and waiting.wait_for_the_match(referee.evening):
            wait_for = WaitFor.MATCH
        return InForce(
            referee.evening.house,
            referee.usual_house,
            waiting.house if waiting else None,
            wait_for,
            tuple(referee.dares),
            self._session.choices,
            game_under_way=not referee.evening.between_games,
        )

    def choose(self, changes: Mapping[str, Any]) -> None:
        self._amend(lambda journal: _change_choices(journal, changes))

    def choose_rules(self, house: House | None) -> str:
        evening, usual = self._referee.evening, self._session.usual_house(LandlordSettings(house))
        if house and usual != house:
            raise ValueError(landlord_words.too_few_seats(len(self._referee.seats)))
        if house and house != evening.house and len(evening.present) >= MIN_PLAYERS:
            house.check(len(evening.present))

        def choose(journal: Journal) -> Iterable[Move]:
            chapter = journal.resume()
            if chapter and chapter.closing.house == usual:
                notes.drop(journal.db, WAITING_NOTE)
            else:
                WaitingRules(usual).keep(journal.db)
            return _change_choices(journal, {"house": house})

        self._amend(choose)
        wait_for, match = self.in_force().wait_for, evening.match
        wipes = wait_for is WaitFor.GAME and not match.carries_on_under(usual)
        tally = bool(match.losses) and not evening.match_losers
        return _WHEN_RULES_START[wait_for] + landlord_words.TALLY_STARTS_AFRESH * (wipes and tally)

    def end_match_for_waiting_rules(self) -> None:
        def hurry(journal: Journal) -> Iterable[Move]:
            if waiting := WaitingRules.read(journal.db):
                replace(waiting, may_end_a_match=True).keep(journal.db)
            return ()

        self._amend(hurry)

    def rename(self, person: int, name: str) -> None:
        self._amend(lambda journal: amend.rename(journal, person, name))

    def merge(self, person: int, into: int) -> None:
        self._amend(lambda journal: amend.merge(journal, person, into))

    def undo_merge(self, person: int) -> None:
        self._amend(lambda journal: amend.undo_merge(journal, person))

    def erase(self, person: int) -> None:
        """The copies go first, so that an erasure which is cut short can be done again."""
        writer = self._writer
        with writer.copies.lock:
            spellings = writer.do(lambda journal: names.spellings(journal.db, person))
            try:
                writer.copies.erase(spellings)
            except (sqlite3.Error, OSError) as error:
                raise ValueError(f"the name could not be cleared from a backup: {error}") from error
            self._amend(lambda journal: amend.erase(journal, person))
            self._session.sound.forget_names()
            writer.do(lambda journal: names.leave_no_trace(journal.db))

    def void(self, game: int) -> list[str]:
        before = self._referee.evening
        self._amend(lambda journal: amend.void(journal, game))
        after = self._referee.evening
        with self._writer.reading() as db:
            if after.match.losses == before.match.losses and history.was_lost_tonight(db, game):
                return [landlord_words.MATCH_STAYS_CLOSED]
        return [*landlord_words.what_follows(before, after, voided=True)]

    def undo_void(self, game: int) -> list[str]:
        before = self._referee.evening
        self._amend(lambda journal: amend.undo_void(journal, game))
        return [*landlord_words.what_follows(before, self._referee.evening, voided=False)]

    def start_season(self, name: str) -> None:
        self._amend(lambda journal: amend.start_season(journal, name))

    def undo_season(self, season: int) -> None:
        self._amend(lambda journal: amend.undo_season(journal, season))

    def restore(self, journal: Path) -> None:
        with self._writer.copies.lock:
            with self._session.sync.paused:  # or this table's card would go into the backup's draw
                self._writer.replace_with(journal)
                self._let_the_table_catch_up()
            # A repair draws on the latest backup, which must not be of the journal that has gone.
            self._session.upkeep.check_and_back_up(keep_todays=True)

    def clock(self) -> Clock:
        if not computer.is_a_service():
            return Clock.ON_THE_COMPUTER
        return Clock.SETS_ITSELF if computer.has_a_time_source() else Clock.FROM_A_PHONE

    def set_clock(self, unix_time: int) -> None:
        if self.clock() is not Clock.FROM_A_PHONE:
            raise ValueError("this computer's clock cannot be set from a phone")
        computer.set_clock(unix_time)

    def has_unsaved_moves(self) -> bool:
        self._let_the_table_catch_up()
        return self._session.controls.has_unsaved_moves()

    def shut_down(self) -> None:
        self._session.controls.shut_down()

    def _ask(self, job: Callable[[], Done]) -> Done:
        return self._session.loop.ask(job).result(PATIENCE_S)

    def _amend(self, change: Callable[[Journal], Iterable[Move]]) -> None:
        self._writer.amend(change)
        self._let_the_table_catch_up()

    def _let_the_table_catch_up(self) -> None:
        """It reloads at the end of a turn, and acts on that in the next."""
        give_up = time.monotonic() + PATIENCE_S
        while self._writer.has_reloaded and time.monotonic() < give_up:
            self._ask(lambda: None)
        for _ in range(2):
            self._ask(lambda: None)


def _change_choices(journal: Journal, changes: Mapping[str, Any]) -> Iterable[Move]:
    replace(LandlordSettings.read(journal.db), **changes).keep(journal.db)
    return ()
