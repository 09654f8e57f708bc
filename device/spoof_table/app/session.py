"""What stands behind a table that people play at: its journal, its page and its league."""

import logging
import os
import signal
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from random import Random

from spoof_table.app.journal import open_journal
from spoof_table.app.loop import Loop
from spoof_table.drivers import system_health
from spoof_table.room.sync import ChampionshipSync, SavedSchool
from spoof_table.rules.competition.tables import Handout
from spoof_table.settings.settings import Settings
from spoof_table.store import league, schema
from spoof_table.store.landlord_settings import LandlordSettings
from spoof_table.table.referee import Referee
from spoof_table.values.health import Finding, Health
from spoof_table.values.records import Record
from spoof_table.values.view import League, Page, View
from spoof_table.web.address import own_address
from spoof_table.web.server_process import ServerProcess
from spoof_table.web.table_api import TableApi
from spoof_table.words import remedies
from spoof_table.words import screen as words

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
CHECK_EVERY_S = 2.0
ON_THE_BOARD = 8

log = logging.getLogger(__name__)


class Session:
    def __init__(
        self,
        settings: Settings,
        folder: Path,
        dice: Random,
        listener: Callable[[Record], None],
        *,
        house_hands_on_camera: bool = False,
    ) -> None:
        self._settings, self._folder, self._parts = settings, folder, ExitStack()
        self.writer, resumed = open_journal(folder)
        self._parts.callback(self.writer.close)
        self.choices = LandlordSettings()
        with suppress(ValueError):  # the writer's own trouble says why
            self.choices = self.writer.do(LandlordSettings.read)
        self.referee = Referee(
            settings.seats,
            self.choices.house or settings.house,
            dice,
            dares=self.choices.dares or settings.dares,
            house_hands_on_camera=house_hands_on_camera,
            resumed=resumed if resumed and max(resumed.seated) <= settings.seats else None,
        )
        self.loop = Loop(self.referee, [listener, self._follow], self.writer.store)
        self.sync = ChampionshipSync(self.writer, settings.seats, settings.room, self._hand)
        self._parts.callback(self.sync.close)
        self.referee.resume_school(self.sync.saved_school.handout, self.sync.saved_school.card)
        self.public_view = self.loop.view()
        self.other_findings: Callable[[], Iterable[Finding]] = tuple
        self.forget_names: Callable[[], None] = lambda: None
        self.is_a_service = "STATE_DIRECTORY" in os.environ and "NOTIFY_SOCKET" in os.environ
        self.closing_time = False
        self.league_has_changed = True
        self.address = ""
        self.page_server: ServerProcess | None = None
        self._host, self._page_trouble = EVERYWHERE, ""
        self._private = ("", 0.0)
        self._league: League = ()
        self._findings: tuple[Finding, ...] = ()
        self._check_at = 0.0
        self.in_the_background = self._parts.enter_context(ThreadPoolExecutor(1, "chores")).submit

    @property
    def volume(self) -> int:
        return self.choices.volume_at(datetime.now().time())

    def open_page(self, api: TableApi, *, loopback_only: bool) -> None:
        if not self._settings.page_port:
            return
        self._host, port = LOOPBACK if loopback_only else EVERYWHERE, self._settings.page_port
        try:
            page_server = ServerProcess(api, self._folder, self._host, port, or_any=loopback_only)
        except OSError as error:
            self._page_trouble = (
                f"port {port} cannot be used ({os.strerror(error.errno or 0).lower()})"
            )
            log.warning("there is no page: %s", self._page_trouble)
        else:
            self.page_server = self._parts.enter_context(closing(page_server))
            self._find_address()

    def turn(self, now: float) -> View:
        referee = self.referee
        referee.configure(regulars=self.writer.regulars)
        self.loop.turn(now)
        self.sync.keep(SavedSchool(referee.handout, referee.card))
        view = self.loop.view()
        servicing = view.panel is not None and view.panel.page is Page.SERVICE
        if now >= self._check_at:
            self._check_at = now + CHECK_EVERY_S
            self._find_address()
            self._findings = self.findings() if servicing else ()
        if view.panel and servicing:
            self._findings = self._findings or self.findings()
            view = replace(view, panel=replace(view.panel, findings=self._findings))
        if view.idle and self.league_has_changed:
            self.league_has_changed = False
            self.in_the_background(self._read_league)
        troubles = (*self._troubles(), *view.troubles)
        self.public_view = view = replace(
            view, troubles=troubles, address=self.address, league=self._league
        )
        said, until = self._private
        return replace(view, notice=said) if now < until else view

    def adopt(self, choices: LandlordSettings) -> None:
        if choices.house != self.choices.house:
            self.referee.configure(house=choices.house or self._settings.house)
        self.referee.configure(dares=choices.dares or self._settings.dares)
        self.choices = choices

    def show_privately(self, said: str, seconds: float) -> None:
        """On the table's own screen, and not on the page."""
        self._private = (said, self.referee.now + seconds)

    def findings(self) -> tuple[Finding, ...]:
        return (*self.other_findings(), *self._own_findings(), *system_health.the_box(self._folder))

    def close_when_told(self) -> None:
        """By systemd, or `kill`. From the main thread."""
        signal.signal(signal.SIGTERM, lambda *_: setattr(self, "closing_time", True))

    def close(self) -> None:
        self._parts.close()

    def _own_findings(self) -> Iterator[Finding]:
        if self.writer.trouble:
            yield Finding("Journal", Health.BAD, self.writer.trouble, remedies.NOT_SAVING)
        elif self.writer.set_aside:
            yield Finding(
                "Journal",
                Health.BAD,
                f"was damaged; see {self.writer.set_aside}",
                remedies.SET_ASIDE,
            )
        else:
            yield Finding("Journal", Health.GOOD, "every move is being saved")
        if self._page_trouble:
            yield Finding("Page", Health.BAD, self._page_trouble, remedies.NO_PAGE)
        elif self.address:
            yield Finding("Page", Health.GOOD, self.address)
        elif self.page_server:
            yield Finding("Page", Health.NOTE, "on no network", remedies.NO_NETWORK)

        if line := self.sync.line:
            health = Health.NOTE if line.trouble else Health.GOOD
            remedy = remedies.NO_BROKER if line.trouble else ""
            yield Finding("Room", health, line.trouble or "in touch with the broker", remedy)

    def _hand(self, handout: Handout | None) -> None:
        self.loop.ask(lambda: self.referee.hand_school(handout))

    def _troubles(self) -> Iterator[str]:
        if self.sync.line and self.sync.line.trouble and self.referee.in_championship:
            yield words.OUT_OF_TOUCH
        if self.writer.trouble or self.loop.disk_is_slow:
            yield self.writer.trouble or words.not_saving(words.SLOW_DISK)
        if self.writer.set_aside:
            yield words.SET_ASIDE

    def _find_address(self) -> None:
        if self.page_server:
            host = LOOPBACK if self._host == LOOPBACK else own_address()
            self.address = f"http://{host}:{self.page_server.port}/" if host else ""

    def _follow(self, record: Record) -> None:
        self.league_has_changed |= record.move is not None

    def _read_league(self) -> None:
        with suppress(sqlite3.Error), closing(schema.open_to_read(self.writer.file)) as db:
            rows = [tuple(map(str, row)) for row in league.board(db, ON_THE_BOARD)]
            self._league = (words.BOARD, *rows) if rows else ()
