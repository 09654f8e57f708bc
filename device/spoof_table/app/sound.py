"""Turns what happens at the table into sound."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from spoof_table.app.health import HealthSource
from spoof_table.store.landlord_settings import LOUDEST
from spoof_table.values.health import Finding
from spoof_table.values.records import Record
from spoof_table.words.voice import Tune, cues

if TYPE_CHECKING:  # a table with no speaker need not load pygame
    from spoof_table.drivers.sound.speaker import Speaker


class Sound(HealthSource):
    """Plays each record's cues, and a click for each key. With no speaker it does nothing."""

    def __init__(self, speaker: "Speaker | None", volume: Callable[[], int]) -> None:
        self._speaker, self._volume = speaker, volume

    def announce(self, record: Record) -> None:
        if speaker := self._speaker:
            evening = record.evening
            speaker.names = [evening.people[player].name for player in evening.present]
            speaker.play(cues(record), self._volume() / LOUDEST)

    def click(self) -> None:
        if self._speaker:
            self._speaker.play([Tune.CLICK], self._volume() / LOUDEST)

    def forget_names(self) -> None:
        """Erases the recordings of people's names."""
        if self._speaker:
            self._speaker.phrasebook.forget_names()

    def findings(self) -> list[Finding]:
        return self._speaker.findings() if self._speaker else []
