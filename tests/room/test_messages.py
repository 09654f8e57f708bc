import json
import re
import tomllib
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spoof_table.room import messages
from spoof_table.room.client import Login, MqttClient
from spoof_table.room.messages import CARD, HERE, SCHOOL, Card, Here, Orders, topic
from spoof_table.room.sync import ChampionshipSync
from spoof_table.store.journal.writer import JournalWriter

MANUAL = (Path(__file__).parents[2] / "docs/room.md").read_text()
SAMPLES = dict(
    zip((Here, Card, Orders), re.findall("```json\n(.*?)```", MANUAL, re.DOTALL), strict=True)
)


def login(broker, table):
    return Login(**tomllib.loads((broker.folder / f"table-{table}.toml").read_text())["room"])


@pytest.mark.parametrize("kind", SAMPLES)
def test_the_messages_in_the_manual_are_the_ones_that_are_sent(kind):
    message = messages.read(SAMPLES[kind].encode(), kind)
    assert messages.read(messages.written(message), kind) == message
    assert json.loads(messages.written(message)).keys() == json.loads(SAMPLES[kind]).keys()


@pytest.mark.parametrize(
    ("kind", "sound", "spoiled"),
    [
        (Here, "8", "80"),
        (Card, "[7, 2]", "[7, 7]"),
        (Card, "[7, 2]", "[7, 3]"),
        (Card, "{", "[" * 10_000),
        (Card, "{", " " * messages.MOST_BYTES + "{"),
        (Orders, '"coins": 3', '"coins": 300'),
        (Orders, '"games": 7', '"games": 7000000'),
        (Orders, '"7": "Bob"', '"8": "Bob"'),
    ],
    ids=range(8),
)
def test_an_impossible_message_is_refused(kind, sound, spoiled):
    assert sound in SAMPLES[kind]
    with pytest.raises(ValueError, match=r"\w"):
        messages.read(SAMPLES[kind].replace(sound, spoiled, 1).encode(), kind)


@given(st.sampled_from([*SAMPLES]), st.integers(0, 400), st.binary(max_size=4))
def test_a_garbled_message_is_refused_or_sound(kind, at, noise):
    sample = SAMPLES[kind].encode()
    with suppress(ValueError):
        message = messages.read(sample[:at] + noise + sample[at + 1 :], kind)
        assert messages.read(messages.written(message), kind) == message


def test_a_table_can_speak_only_for_itself(broker, until):
    heard = {}
    with (
        closing(MqttClient(login(broker, 1), [topic(None, CARD)], heard.__setitem__)),
        closing(MqttClient(login(broker, 3), [topic(3, SCHOOL)], heard.__setitem__)) as third,
        closing(MqttClient(login(broker, 2), [topic(2, SCHOOL)], heard.__setitem__)) as second,
    ):
        for forged in (topic(3, CARD), topic(3, SCHOOL), topic(2, SCHOOL)):
            second.say(forged, b"forged")
        second.say(topic(2, CARD), b"own")
        until(lambda: heard and not third.trouble)
    assert heard == {topic(2, CARD): b"own"}


def test_a_wrong_password_is_named(broker, until):
    with closing(MqttClient(replace(login(broker, 2), password="guess"), [], print)) as line:
        until(lambda: "password" in line.trouble)


def test_a_bad_message_is_dropped_and_logged_and_the_next_is_heard(broker, until, tmp_path, caplog):
    with (
        closing(JournalWriter(tmp_path / "data")) as writer,
        closing(ChampionshipSync(writer, 6, login(broker, 1), print)) as sync,
        closing(MqttClient(login(broker, 2), [topic(2, SCHOOL)], print)) as second,
    ):
        second.say(topic(2, CARD), b"\xff{")
        until(lambda: "dropped a message on 'spoof/v1/table-2/card'" in caplog.text)
        second.say(topic(2, CARD), b" " * (messages.MOST_BYTES + 1))
        until(lambda: "over 128000 bytes" in caplog.text)
        second.say(topic(2, HERE), messages.written(Here(8)))
        until(lambda: sync._seats.get(2) == 8)
