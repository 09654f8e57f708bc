import os
import threading
from contextlib import closing
from queue import SimpleQueue

import numpy as np
import pygame
import pytest

from spoof_table.drivers.sound import speaker as speaker_module
from spoof_table.drivers.sound import tunes
from spoof_table.drivers.sound.phrasebook import Phrasebook
from spoof_table.drivers.sound.speaker import Speaker
from spoof_table.store.league import amend
from spoof_table.values.inputs import Button
from spoof_table.words import voice
from spoof_table.words.voice import Speech, Tune
from tests.support.pub import Pub

PATIENCE_S = 30


@pytest.fixture
def heard(monkeypatch):
    """What reaches the mixer's channels."""
    played = SimpleQueue()

    class Channel:
        def __init__(self, number):
            self.number = number

        def play(self, sound):
            self.samples = sound.get_raw()

        def set_volume(self, volume):
            played.put((self.number, self.samples, volume))

    monkeypatch.setattr(pygame.mixer, "Channel", Channel)
    return played


def recorded(folder, *phrases):
    book = Phrasebook(folder)
    for phrase in phrases:
        book.file(phrase, named=True).parent.mkdir(exist_ok=True)
        book.file(phrase, named=True).write_bytes(phrase.encode("utf-16-le"))
    return book


def test_a_game_is_called_aloud_in_phrases_that_are_recorded_beforehand():
    class Listening(Pub):
        def _listen(self, record):
            said.extend(voice.cues(record))

    said = []
    pub = Listening().play("players Ann Bob Cat Dai")
    said.clear()
    pub.play("start Ann").calls(Ann=0).calls(Bob=0).calls(Bob=12, Cat=3, Dai=4).open(
        Ann=0, Bob=0, Cat=0, Dai=0
    )
    pub.calls(Bob=1, Cat=2, Dai=3).open(Bob=1, Cat=0, Dai=0).calls(Cat=1, Dai=2).open(Cat=2, Dai=1)
    pub.calls(Dai=2, Cat=1).open(Cat=1, Dai=1)
    script = [cue.wordings[0] if isinstance(cue, Speech) else cue for cue in said]
    assert script[:6] == [
        "Ann to call.",
        "Spoof!",
        "Bob to call.",
        Tune.REFUSAL,
        "Full house!",
        "Cat to call.",
    ]
    assert script[9:13] == ["Open your hands!", "That makes 0.", "Ann is out!", "And safe."]
    assert script[script.index("The last two.") - 2] == "Bob is out!"
    assert script[script.index("One off!") + 1] == "Nobody is out."
    assert script.count(Tune.COME_AND_JOIN_US) == 1
    assert script[-2:] == [Tune.LOSER, "Cat buys the round!"]
    assert {cue.wordings[-1] for cue in said if isinstance(cue, Speech)} <= {*voice.stock_phrases()}


def test_every_tune_is_short_distinct_and_starts_and_ends_in_silence():
    assert len({tunes.samples(tune) for tune in Tune}) == len(Tune)
    for tune in Tune:
        wave = np.frombuffer(tunes.samples(tune), "<i2")
        assert len(wave) < 2 * tunes.RATE
        assert np.abs(wave[[0, -1]]).max() < 500 < wave.max()


@pytest.mark.parametrize("ready", [["Ann", "Seat 1"], ["Seat 1"], []])
def test_a_name_not_yet_recorded_gives_way_to_the_seat_and_then_to_a_tone(heard, tmp_path, ready):
    with closing(Speaker(recorded(tmp_path, *ready))) as speaker:
        speaker.play([Speech(("Ann", "Seat 1"), Tune.OUT)], 1)
        _, samples, _ = heard.get(timeout=PATIENCE_S)
    assert samples == (ready[0].encode("utf-16-le") if ready else tunes.samples(Tune.OUT))


def test_a_stalled_card_neither_blocks_the_game_nor_builds_a_backlog(heard, tmp_path, monkeypatch):
    stalled, book = threading.Event(), recorded(tmp_path, *"abc")
    monkeypatch.setattr(book, "record", lambda *_, **__: stalled.wait())
    with closing(Speaker(book)) as speaker:
        for phrase in "abc":
            speaker.play([Speech((phrase,))], 1)
        speaker.play([Tune.CLICK], 1)
        stalled.set()
        played = [heard.get(timeout=PATIENCE_S)[:2] for _ in range(2)]
    assert played == [(0, b"c\0"), (1, tunes.samples(Tune.CLICK))]


def test_with_no_audio_device_it_says_so_once_and_takes_one_up_later(
    heard, tmp_path, monkeypatch, caplog
):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none at all")
    monkeypatch.setattr(speaker_module, "RETRY_S", 0.01)
    with closing(Speaker(Phrasebook(tmp_path))) as speaker:
        for _ in range(3):
            speaker.tried.clear()
            speaker.tried.wait(PATIENCE_S)
        assert speaker.findings()[0].remedy.startswith("Plug in a speaker")
        monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
        for _ in range(2):
            speaker.tried.clear()
            speaker.tried.wait(PATIENCE_S)
        speaker.play([Tune.OUT], 1)
        assert heard.get(timeout=PATIENCE_S)
    assert caplog.text.count("there is no sound") == 1


@pytest.mark.parametrize(("volume", "loudness"), [(10, {1}), (5, {0.25}), (0, set())])
def test_keys_click_at_the_landlords_volume(heard, stored_table, tmp_path, volume, loudness):
    stored_table().api.amend(amend.choose, {"volume": volume})
    with closing(Speaker(Phrasebook(tmp_path))) as speaker:
        table = stored_table(speaker=speaker)
        table.press(1, Button.OK)
        assert {heard.get(timeout=PATIENCE_S)[2] for _ in loudness} == loudness
    assert heard.empty()


def test_erasing_a_person_erases_the_recordings_of_names(stored_table, tmp_path):
    stored_table().sit("Ann")
    book = recorded(tmp_path, "Ann to call.")
    with closing(Speaker(Phrasebook(tmp_path))) as speaker:
        stored_table(speaker=speaker).api.erase(1)
    assert not book.look_up("Ann to call.")


def test_a_second_speaker_waits_for_the_first_to_let_go_of_the_mixer(tmp_path):
    with closing(Speaker(Phrasebook(tmp_path))) as first:
        first.tried.wait(PATIENCE_S)
        second = Speaker(Phrasebook(tmp_path))
        shared_it = second.tried.wait(0.2)
    with closing(second):
        assert (shared_it, second.tried.wait(PATIENCE_S)) == (False, True)


STAND_IN_FOR_PIPER = """
from types import SimpleNamespace

class PiperVoice:
    load = classmethod(lambda cls, model: cls())

    def synthesize(self, phrase):
        return [SimpleNamespace(audio_float_array=[0.5] * len(phrase))]
"""


def test_the_recorder_runs_as_a_process_of_its_own(tmp_path, monkeypatch):
    (tmp_path / "piper.py").write_text(STAND_IN_FOR_PIPER)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    book = Phrasebook(tmp_path)
    book.model.touch()
    assert book.record(["Open up"], named=False).wait() == 0
    assert [*np.frombuffer(book.look_up("Open up"), "<i2")] == [2**14 - 1] * 7
