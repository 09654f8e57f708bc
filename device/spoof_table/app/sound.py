"""Gives a table its sound."""

from pathlib import Path

from spoof_table.app.session import Session
from spoof_table.drivers.sound.phrasebook import Phrasebook
from spoof_table.drivers.sound.speaker import Speaker
from spoof_table.store.landlord_settings import LOUDEST
from spoof_table.values.records import Record
from spoof_table.words.voice import Tune, cues


def connect_sound(session: Session, voice: Path) -> Speaker:
    speaker = Speaker(Phrasebook(voice))

    def announce(record: Record) -> None:
        evening = record.evening
        speaker.names = [evening.people[player].name for player in evening.present]
        speaker.play(cues(record), session.volume / LOUDEST)

    session.loop.listeners.append(announce)
    session.loop.on_press = lambda: speaker.play([Tune.CLICK], session.volume / LOUDEST)
    session.forget_names = speaker.phrasebook.forget_names
    return speaker
