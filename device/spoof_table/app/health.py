"""Gathers how each part of the running table is doing."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from spoof_table.app.loop import Loop
from spoof_table.drivers import system_health
from spoof_table.referee.referee import Referee
from spoof_table.room.sync import ChampionshipSync
from spoof_table.store.journal.writer import JournalWriter
from spoof_table.values.health import Finding, Health, Trouble
from spoof_table.words import hardware
from spoof_table.words import landlord as landlord_words
from spoof_table.words import screen as words

CHECK_EVERY_S = 2.0


class HealthSource:
    """A part that can say how it is doing."""

    def findings(self) -> Iterable[Finding]:
        """Its lines for the service view and the landlord's page. These may read a file or two."""
        return ()

    def troubles(self) -> Iterable[Trouble]:
        """This is asked on every turn, so it must be quick."""
        return ()


class HealthMonitor:
    """The findings and troubles of the parts in the order given, and then the computer's."""

    def __init__(self, sources: Sequence[HealthSource], folder: Path) -> None:
        self._sources, self._folder = sources, folder
        self._recent: tuple[Finding, ...] = ()
        self._check_at = 0.0

    def findings(self) -> tuple[Finding, ...]:
        of_parts = (finding for source in self._sources for finding in source.findings())
        return (*of_parts, *system_health.findings(self._folder))

    def recent_findings(self, now: float) -> tuple[Finding, ...]:
        """For a screen that is drawn many times a second."""
        if now >= self._check_at:
            self._recent, self._check_at = self.findings(), now + CHECK_EVERY_S
        return self._recent

    def troubles(self) -> tuple[Trouble, ...]:
        return tuple(trouble for source in self._sources for trouble in source.troubles())


class JournalHealth(HealthSource):
    """Whether moves are being saved."""

    def __init__(self, writer: JournalWriter, loop: Loop) -> None:
        self._writer, self._loop = writer, loop

    def findings(self) -> Iterator[Finding]:
        if trouble := self._writer.trouble:
            yield Finding("Journal", Health.BAD, trouble, hardware.NOT_SAVING)
        if report := self._writer.damage_report:
            yield repaired(report)
        elif not trouble:
            yield Finding("Journal", Health.GOOD, "every move is being saved")

    def troubles(self) -> Iterator[Trouble]:
        if self._writer.trouble or self._loop.disk_is_slow:
            yield Trouble(self._writer.trouble or words.not_saving(words.SLOW_DISK))
        if self._writer.damage_report:
            yield Trouble(landlord_words.ON_SCREEN)


def repaired(report: Iterable[str]) -> Finding:
    detail = f"was damaged, and has been repaired. {' '.join(report)}"
    return Finding("Journal", Health.BAD, detail, hardware.DAMAGE_REPAIRED)


class RoomHealth(HealthSource):
    """Whether a table in a room of them is in touch with the broker."""

    def __init__(self, sync: ChampionshipSync, referee: Referee) -> None:
        self._sync, self._referee = sync, referee

    def findings(self) -> Iterator[Finding]:
        if (client := self._sync.client) and client.trouble:
            yield Finding("Room", Health.NOTE, client.trouble, hardware.NO_BROKER)
        elif client:
            yield Finding("Room", Health.GOOD, "in touch with the broker")

    def troubles(self) -> Iterator[Trouble]:
        if (client := self._sync.client) and client.trouble and self._referee.in_championship:
            yield Trouble(words.OUT_OF_TOUCH)
