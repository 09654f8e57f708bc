"""A table that people play at, apart from its hardware: the referee, its journal and its page."""

import signal
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from spoof_table.app.hardware.machine import MachineControls
from spoof_table.app.hardware.sound import Sound
from spoof_table.app.hardware.wifi import Wifi
from spoof_table.app.health import HealthMonitor, HealthSource, JournalHealth, RoomHealth
from spoof_table.app.journal_readers import LeagueBoard, PastReader
from spoof_table.app.loop import Loop
from spoof_table.app.page.host import PageHost
from spoof_table.app.page.phones import Phones
from spoof_table.referee.referee import Referee
from spoof_table.room.sync import ChampionshipSync, SavedSchool
from spoof_table.rules import moves
from spoof_table.rules.competition.tables import Handout
from spoof_table.rules.evening import Evening
from spoof_table.rules.house import House
from spoof_table.settings.settings import Settings
from spoof_table.store.backups.upkeep import Upkeep
from spoof_table.store.journal.writer import Reloaded, open_journal
from spoof_table.store.landlord_settings import LandlordSettings
from spoof_table.values.health import Audience
from spoof_table.values.machine import Machine
from spoof_table.values.phones import Broadcast
from spoof_table.values.records import Record
from spoof_table.values.view import JoinCode, Page, View

if TYPE_CHECKING:
    from spoof_table.drivers.sound.speaker import Speaker

NOTICE_S = 10.0


class Devices(HealthSource):
    """What a session asks of the hardware around it. This one has none, and says nothing."""

    def prompt(self) -> str | None:
        """A question from the hardware, which takes the place of any notice."""
        return None


class Session:
    """Joins the referee to the journal, the other tables, the page and the speaker."""

    def __init__(
        self,
        settings: Settings,
        folder: Path,
        dice: Random,
        listener: Callable[[Record], None],
        *,
        devices: Devices | None = None,
        speaker: "Speaker | None" = None,
        hands_are_drawn: bool = False,
    ) -> None:
        self.settings, self._devices, self._parts = settings, devices or Devices(), ExitStack()
        self.writer, resumed = open_journal(folder)
        self._parts.callback(self.writer.close)
        self.upkeep = self._parts.enter_context(closing(Upkeep(self.writer)))
        self.choices, self.waiting_rules = self.writer.choices, self.writer.waiting_rules
        self.referee = Referee(
            settings.seats,
            self.usual_house(self.choices),
            dice,
            dares=self.choices.dares or settings.dares,
            hands_are_drawn=hands_are_drawn,
            resumed=self._resumable(resumed),
        )
        self.sound = Sound(speaker, lambda: self.volume)
        listeners = [listener, self.sound.announce, self._obey_the_menu]
        self.loop = Loop(self.referee, listeners, self.writer.store, on_press=self.sound.click)
        self.sync = ChampionshipSync(self.writer, settings.seats, settings.room, self._hand_school)
        self._parts.callback(self.sync.close)
        self.referee.resume_school(self.sync.saved_school.handout, self.sync.saved_school.card)
        self.background = self._parts.enter_context(ThreadPoolExecutor(1, "background"))
        self.league = LeagueBoard(self.writer, self.background)
        self.phones = Phones(self.loop, folder, self.background, self.sound.click)
        self.referee.configure(
            seats_with_keys={*settings.pins, *settings.keypad_seats},
            seats_with_buttons={*settings.pins},
        )
        self._past_reader = PastReader(self.writer, self.loop, self.background)
        self.wifi = self._parts.enter_context(closing(Wifi()))
        self.page = PageHost(folder, settings, self.wifi, self.phones.hear)
        self._parts.callback(self.page.close)
        self.controls = MachineControls(
            self.writer, self.sound, self.wifi, self.background, self.show_privately, self._stop
        )
        journal, room = JournalHealth(self.writer, self.loop), RoomHealth(self.sync, self.referee)
        sources = [self._devices, self.sound, journal, self.wifi, self.page, room]
        self.health = HealthMonitor(sources, folder)
        self.public_view = self.loop.view()  # as the page may show it
        self.stopping = False
        self._private_notice, self._private_until, self._now = "", 0.0, 0.0

    @property
    def volume(self) -> int:
        return self.choices.volume_at(datetime.now().time())

    def turn(self, now: float, show: Callable[[View], None] = lambda _: None) -> View:
        """Deals with all that is waiting, and gives the view for the table's own screen.

        `show` has that view before the phones are seen to, so that they never delay a key's echo.
        """
        self._now = now
        self.referee.configure(regulars=self.writer.regulars, machine=self._machine())
        self.sound.choose_speaker(self.choices.speaker)
        self._take_up_waiting_rules()
        self.loop.turn(now)
        if reloaded := self.writer.take_reloaded():
            self._reload(reloaded)
        self.upkeep.turn(now)
        self._past_reader.turn()
        referee = self.referee
        self.sync.keep(SavedSchool(referee.handout, referee.card, referee.fixture_under_way))
        self.page.turn(now)
        view = self.loop.view()
        if view.idle:
            self.league.refresh()
        self.public_view, own_view = self._decorate(view, now)
        show(own_view)
        self.sound.follow(view)
        self.page.push(Broadcast(self.public_view, self.phones.turn()))
        return own_view

    def usual_house(self, choices: LandlordSettings) -> House:
        """The landlord's rules, unless they came from a table with more seats and need them."""
        house = choices.house
        return house if house and house.fits(self.settings.seats) else self.settings.house

    def show_privately(self, notice: str) -> None:
        """Shows it on the table's own screen, and not on the page. Safe from any thread."""
        self._private_notice, self._private_until = notice, self._now + NOTICE_S

    def open_landlords_page(self) -> None:
        self.page.open_for_the_host(self.show_privately)

    def stop_on_sigterm(self) -> None:
        """Call it from the main thread."""
        signal.signal(signal.SIGTERM, lambda *_: self._stop())

    def close(self) -> None:
        self._parts.close()

    def _decorate(self, view: View, now: float) -> tuple[View, View]:
        """Adds all that the referee does not know: once for the page, and once for the screen."""
        panel = view.panel
        if panel and panel.page is Page.SERVICE:
            panel = replace(panel, findings=self.health.recent_findings(now))
        troubles = self.health.troubles()
        for_everyone = (each.text for each in troubles if each.audience is Audience.EVERYONE)
        public = replace(
            view,
            panel=panel,
            troubles=(*for_everyone, *view.troubles),
            address=self.page.address,
            league=self.league.rows,
        )
        notice = self._private_notice if now < self._private_until else view.notice
        must_scan = self.wifi.on_trial and view.join_code is JoinCode.NONE
        return public, replace(
            public,
            address=self.page.join_address,
            why_no_code="" if self.page.address else self.wifi.why_no_code,
            join_code=JoinCode.SMALL if must_scan else view.join_code,
            hotspot=self.wifi.hotspot,
            troubles=(*(each.text for each in troubles), *view.troubles),
            notice=self._devices.prompt() or notice,
        )

    def _reload(self, reloaded: Reloaded) -> None:
        """Makes the table what a restart would make it."""
        referee, before = self.referee, self.referee.evening
        self.choices, self.waiting_rules = self.writer.choices, self.writer.waiting_rules
        dares = self.choices.dares or self.settings.dares
        referee.configure(usual_house=self.usual_house(self.choices), dares=dares)
        if reloaded.replaced:
            saved = self.sync.restart()
            referee.restart(self._resumable(reloaded.evening), saved.card, saved.handout)
            return
        referee.reload(evening := reloaded.evening)
        renamed = (
            moves.Name(player, person.name)
            for player, person in evening.people.items()
            if person != before.people.get(player, person)
        )
        self.loop.announce([*reloaded.records, *(Record(None, (r,), evening) for r in renamed)])

    def _resumable(self, evening: Evening | None) -> Evening | None:
        return evening if evening and evening.anybody_here else None

    def _take_up_waiting_rules(self) -> None:
        waiting, referee = self.waiting_rules, self.referee
        if not waiting:
            return
        evening = referee.evening
        free = evening.between_games and not referee.in_championship
        if evening.house != waiting.house and free and not waiting.wait_for_the_match(evening):
            referee.agree(waiting.house)
        if referee.evening.house == waiting.house:
            self.waiting_rules = None

    def _hand_school(self, handout: Handout | None) -> None:
        self.loop.ask(lambda: self.referee.hand_school(handout))

    def _stop(self) -> None:
        self.stopping = True

    def _machine(self) -> Machine:
        volume = self.choices.volume if self.sound.is_fitted else None
        return Machine(volume, self.wifi.can_start_hotspot, can_shut_down=True)

    def _obey_the_menu(self, record: Record) -> None:
        self.controls.follow(record)
