"""Does what the page asks, on the thread that answers it."""

from spoof_table.app.hardware import computer
from spoof_table.app.page.amend_and_restore import RecordRequests
from spoof_table.rules.house import MIN_PLAYERS, House
from spoof_table.store.journal.held_moves import HeldMoves
from spoof_table.store.landlord_settings import LandlordSettings
from spoof_table.store.league import amend
from spoof_table.values.health import Finding
from spoof_table.values.machine import WifiState
from spoof_table.values.view import View
from spoof_table.web.table_api import Clock, InForce, Speakers, WaitFor, for_the_page
from spoof_table.words import landlord as landlord_words

_WHEN_RULES_START = {
    WaitFor.GAME: landlord_words.RULES_NEXT_GAME,
    WaitFor.MATCH: landlord_words.RULES_NEXT_MATCH,
    WaitFor.CHAMPIONSHIP: landlord_words.RULES_AFTER_THE_CHAMPIONSHIP,
}


class PageRequests(RecordRequests):
    """The table's side of `TableApi`."""

    def view(self) -> View:
        return for_the_page(self._session.public_view)

    def held(self) -> HeldMoves | None:
        return self._writer.held

    def is_the_code(self, typed: str) -> bool:
        return self._session.page.codes.accepts(typed)

    def use_host_link(self, link: str) -> bool:
        return self._ask(lambda: self._session.page.use_host_link(link))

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
        return self._ask(self._in_force)

    def _in_force(self) -> InForce:
        referee, waiting = self._session.referee, self._session.waiting_rules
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

    def choose_rules(self, house: House | None) -> str:
        evening, usual = self._evening(), self._session.usual_house(LandlordSettings(house))
        if house and usual != house:
            raise ValueError(landlord_words.too_few_seats(self._session.settings.seats))
        if house and house != evening.house and len(evening.present) >= MIN_PLAYERS:
            house.check(len(evening.present))
        self.amend(amend.choose_rules, house, usual)
        wait_for, match = self.in_force().wait_for, evening.match
        wipes = wait_for is WaitFor.GAME and not match.carries_on_under(usual)
        tally = bool(match.losses) and not evening.match_losers
        return _WHEN_RULES_START[wait_for] + landlord_words.TALLY_STARTS_AFRESH * (wipes and tally)

    def note_visit(self) -> None:
        self._session.page.note_visit()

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
