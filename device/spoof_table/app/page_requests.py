"""Does what the page asks, on the thread that answers it. The game is touched only in the loop."""

import os
import subprocess
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from spoof_table.app.session import Session
from spoof_table.rules import moves
from spoof_table.rules.house import MIN_PLAYERS
from spoof_table.store import amend
from spoof_table.store.chapters import Chapter, read_chapter
from spoof_table.store.journal import Journal
from spoof_table.store.landlord_settings import LandlordSettings
from spoof_table.text.spelling import folded
from spoof_table.values.health import Finding
from spoof_table.values.view import View
from spoof_table.web.table_api import InForce
from spoof_table.words import screen as words

PATIENCE_S = 5.0
Done = TypeVar("Done")


class PageRequests:
    """The table's side of `TableApi`."""

    def __init__(self, session: Session) -> None:
        self._session, self._referee = session, session.referee

    def view(self) -> View:
        view = self._session.public_view
        return replace(
            view, seats=tuple(replace(seat, still=None) for seat in view.seats), panel=None
        )

    def claim(self, seat: int, name: str) -> None:
        self._ask(lambda: self._referee.claim(seat, name))

    def show_pin(self, pin: str, seconds: float) -> None:
        self._ask(lambda: self._session.show_privately(words.first_pin(pin), seconds))

    def findings(self) -> tuple[Finding, ...]:
        return self._ask(self._session.health.findings)

    def in_force(self) -> InForce:
        return InForce(self._referee.usual_house, tuple(self._referee.dares), self._session.choices)

    def choose(self, choices: LandlordSettings) -> None:
        seated = len(self._referee.evening.present)
        if choices.house and choices.house != self._session.choices.house and seated >= MIN_PLAYERS:
            choices.house.check(seated)
        self._amend(choices.keep)
        self._ask(lambda: self._session.adopt(choices))

    def rename(self, person: int, name: str) -> None:
        old = self._name_of(person)
        self._amend(lambda journal: amend.rename(journal.db, person, name))
        self._ask(lambda: self._rename_at_the_table(old, name))

    def merge(self, person: int, into: int) -> None:
        old, new, evening = self._name_of(person), self._name_of(into), self._referee.evening
        if person != into and {evening.named(old), evening.named(new)} <= evening.present:
            raise ValueError("they are both at the table now, so they cannot be one person")
        self._amend(lambda journal: amend.merge(journal.db, person, into))
        self._ask(lambda: self._rename_at_the_table(old, new))

    def erase(self, person: int) -> None:
        old = self._name_of(person)
        self._amend(lambda journal: amend.erase(journal.db, person))
        self._ask(lambda: self._rename_at_the_table(old, ""))
        self._session.sound.forget_names()

    def void(self, game: int) -> None:
        def void(journal: Journal) -> tuple[Chapter, tuple[int | None, int | None]]:
            chapter = read_chapter(journal.db, game)
            if (played := chapter.closing.game) and played.fixture and played.ending:
                raise ValueError("a championship's game is corrected on the organiser's page")
            amend.void(journal.db, game)
            return chapter, journal.place

        chapter, (tonight, latest) = self._amend(void)
        if chapter.evening == tonight:
            self._ask(lambda: self._take_off_the_tally(chapter, on_the_table=game == latest))

    def start_season(self, name: str) -> None:
        self._amend(lambda journal: amend.start_season(journal.db, name))

    def restore(self, journal: Path) -> None:
        self._session.writer.swap_in(journal)
        choices = self._amend(LandlordSettings.read)
        self._ask(lambda: self._session.adopt(choices))

    def shut_down(self) -> None:
        is_a_service = "STATE_DIRECTORY" in os.environ and "NOTIFY_SOCKET" in os.environ
        if not is_a_service:  # nobody's own computer is switched off from a phone
            self._session.stopping = True
            return
        off = subprocess.run(["systemctl", "poweroff"], capture_output=True, text=True, check=False)
        if off.returncode:
            raise ValueError(f"the computer would not shut down: {off.stderr.strip()}")

    def _ask(self, job: Callable[[], Done]) -> Done:
        return self._session.loop.ask(job).result(PATIENCE_S)

    def _amend(self, job: Callable[[Journal], Done]) -> Done:
        done = self._session.writer.do(job)
        self._session.league.mark_stale()
        return done

    def _name_of(self, person: int) -> str:
        return self._session.writer.do(lambda journal: amend.name_of(journal.db, person))

    def _rename_at_the_table(self, old: str, new: str) -> None:
        for player, person in self._referee.evening.people.items():
            if not person.house_player and folded(person.name) == folded(old):
                self._referee.amend(moves.Name(player, new))

    def _take_off_the_tally(self, chapter: Chapter, *, on_the_table: bool) -> None:
        evening, game = self._referee.evening, chapter.closing.game
        slate = evening.match_before
        if on_the_table and evening.game:
            self._referee.submit(moves.Abandon())
        elif game and game.ending and chapter.opening.match_before.number == slate.number:
            losses = slate.losses - Counter(game.ending.pays)
            self._referee.amend(moves.Chalk(dict(losses), slate.dry_leg))
