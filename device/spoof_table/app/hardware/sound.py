"""Turns what happens at the table into sound."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from spoof_table.app.health import HealthSource
from spoof_table.values.health import Finding
from spoof_table.values.machine import LOUDEST
from spoof_table.values.moments import RevealMoment
from spoof_table.values.records import Record
from spoof_table.values.view import View
from spoof_table.web.table_api import Speakers
from spoof_table.words.voice import OPEN, Speech, Tune, cues

if TYPE_CHECKING:  # a table with no speaker need not load pygame
    from spoof_table.drivers.sound.speaker import Speaker


class Sound(HealthSource):
    """Plays each record's cues, and a click for each key. With no speaker it does nothing."""

    def __init__(self, speaker: "Speaker | None", volume: Callable[[], int]) -> None:
        self._speaker, self._volume = speaker, volume
        self._added = 0

    def announce(self, record: Record) -> None:
        if speaker := self._speaker:
            evening = record.evening
            speaker.names = [evening.people[player].name for player in evening.present]
            speaker.play(cues(record), self._volume() / LOUDEST)

    def follow(self, view: View) -> None:
        """A chink for each hand, as the screen adds it to the total."""
        reveal = view.moment if isinstance(view.moment, RevealMoment) else None
        before, self._added = self._added, reveal.added if reveal and not reveal.settled else 0
        if self._speaker and self._added > before:
            self._speaker.play([Tune.ADDED], self._volume() / LOUDEST)

    def click(self) -> None:
        if self._speaker:
            self._speaker.play([Tune.CLICK], self._volume() / LOUDEST)

    @property
    def is_fitted(self) -> bool:
        return self._speaker is not None

    @property
    def speakers(self) -> Speakers:
        if not (speaker := self._speaker):
            return Speakers()
        in_use = speaker.output.name if speaker.output and not speaker.trouble else ""
        return Speakers(tuple(output.name for output in speaker.outputs), in_use)

    def choose_speaker(self, name: str) -> None:
        if self._speaker:
            self._speaker.choose(name)

    def reopen(self) -> None:
        if self._speaker:
            self._speaker.reopen()

    def test(self, volume: int) -> None:
        """It is played in quiet hours too, since somebody has asked for it."""
        if self._speaker:
            self._speaker.play([Tune.COME_AND_JOIN_US, Speech((OPEN,))], volume / LOUDEST)

    def forget_names(self) -> None:
        """Erases the recordings of people's names."""
        if self._speaker:
            self._speaker.phrasebook.forget_names()

    def findings(self) -> list[Finding]:
        return self._speaker.findings() if self._speaker else []
