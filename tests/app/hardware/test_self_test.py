"""Test my table, on a video of hands under the real counter: from the menu, and from the doctor."""

import io
import json
import re
import time
from contextlib import closing
from dataclasses import replace

import cv2
import numpy as np
import pytest

from spoof_table.app.hardware import self_test_at_a_terminal as at_a_terminal
from spoof_table.app.running_table import RunningTable
from spoof_table.rules import moves
from spoof_table.settings.settings import read_settings
from spoof_table.store import corrected_pictures
from spoof_table.values import self_test
from spoof_table.values.inputs import Button, Press, keys_for
from spoof_table.values.self_test import Outcome, SelfTest, Showing, Shown, Wanted, hands_to_show
from spoof_table.words import self_test as words
from spoof_table.words.prompts import Item
from spoof_vision.reading import Hindrance, Reading, Sighting, State
from spoof_vision.set_up.view import PadCheck
from tests.support.film_clock import FilmClock
from tests.support.hands_video import HandsVideo
from tests.support.pub import seat
from training.photos import labelled

STILL = np.full((256, 256, 3), 90, np.uint8)
NUMBERS = {"no": 0, "one": 1, "two": 2, "three": 3}


@pytest.fixture
def video(tmp_path, monkeypatch):
    monkeypatch.setattr(self_test, "_HANDS_IN_ALL", 4)
    (tmp_path / "spoof.toml").write_text('seats = 2\ncamera = {kind = "video", file = "hands.avi"}')
    return HandsVideo(tmp_path / "hands.avi", seats=2)


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(at_a_terminal, "time", clock := FilmClock(monkeypatch))
    return clock


def obey(video, asked, *, cheat):
    """Shows what the words ask for. A cheat shows three coins where one is asked for."""
    pad, coins = re.search(r"Pad (\d): (\w+)", asked).groups()
    video.show({int(pad): 3 if cheat and coins == "one" else NUMBERS.get(coins)})


def test_from_the_menu_it_scores_advises_and_keeps_only_what_it_is_told_to(tmp_path, video, clock):
    def until(seen):
        deadline = time.monotonic() + 60
        while not seen(view := table.turn()):
            assert time.monotonic() < deadline, view.panel
            time.sleep(0.02)
        return view

    def press(seat, *keys):
        for key in keys:
            table.loop.post(Press(seat, key))
            table.turn()
            clock.sleep(0.6)

    settings = read_settings(tmp_path / "spoof.toml")
    with closing(RunningTable(settings, tmp_path, lambda _: None, clock.monotonic)) as table:
        table.turn()
        table.session.referee.submit(moves.Sit(1, 1, moves.Person("Ann")))
        press(1, Button.MENU, *keys_for(Item.SELF_TEST.number))
        until(lambda _: table.loop.set_up)
        press(2, Button.OK)
        for hand in range(1, 5):
            view = until(lambda view, n=hand: f"hand {n} of 4" in " ".join(view.panel.lines))
            obey(video, view.panel.title, cheat=True)
            press(2, 0, Button.OK)
        result = until(lambda view: view.panel.options).panel
        assert result.title == "3 right, 0 asked about and 1 wrong, of 4"
        assert not [*tmp_path.glob("table-test.json"), *tmp_path.glob("corrections")]
        press(2, 3, Button.OK)
        until(lambda view: view.notice == words.SAVED)
        assert not table.session.referee.evening.game
    report = json.loads((tmp_path / "table-test.json").read_text())
    assert [hand["outcome"] for hand in report["hands"]] == ["right", "right", "right", "wrong"]
    labels = map(json.loads, (tmp_path / "corrections/labels.jsonl").read_text().splitlines())
    assert [(it["state"], it["coins"]) for it in labels][1:3] == [("palm", 0), ("fist", 0)]


def test_back_ends_it_early_with_a_score():
    pub = seat("Ann", "Bob", start=False)
    pub.referee.configure(pad_checks=found(1, 2))
    pub.play("press Ann menu").choose("Ann", "Test my").play("press Bob ok\npress Bob ok\nwait 3")
    assert pub.play("press Bob back").view.panel.title == "0 right, 1 asked about and 0 wrong, of 1"


def test_from_the_doctor_and_into_its_report(spoof, tmp_path, video, clock, monkeypatch):
    def ask(question):
        if "Pad" in question:
            obey(video, question, cheat=False)
            clock.sleep(0.6)
        return True

    run = at_a_terminal.run_self_test
    monkeypatch.setattr("spoof_table.cli.doctor.run_self_test", lambda it, _: run(it, ask))
    monkeypatch.setattr("sys.stdin", io.StringIO("Yes\n\n"))
    status, out, _ = spoof("doctor", "--hands", "--data", "data")
    assert (status, out[0]) == (0, "4 right, 0 asked about and 0 wrong, of 4.")
    assert not (tmp_path / "data/corrections").exists()
    spoof("doctor", "--report", "--data", "data")
    assert '"outcomes": {"right": 4}' in (tmp_path / "spoof-report.txt").read_text()


def test_with_no_camera_it_says_why(spoof, tmp_path):
    (tmp_path / "spoof.toml").write_text('camera.kind = "none"')
    status, _, errors = spoof("doctor", "--hands")
    assert (status, "has no camera" in errors[0]) == (2, True)


def found(*seats):
    return tuple(PadCheck(seat, ((0, 0),) * 4, 2, light=200) for seat in seats)


@pytest.mark.parametrize("pads", [1, 2, 6, 12])
def test_every_pad_is_tried_with_every_kind_of_hand_in_about_two_minutes(pads):
    hands = hands_to_show((*found(*range(1, pads + 1)), PadCheck(99)))
    assert {hand.pad for hand in hands} == set(range(1, pads + 1))
    assert {hand.pose for hand in hands} == set(Showing)
    assert 12 <= len(hands) <= 24


def perfectly(wanted: Wanted):
    state = {Showing.FIST: State.FIST, Showing.PALM: State.PALM}.get(wanted.pose, State.COINS)
    return Reading(state, wanted.coins, squared=state is State.COINS)


def tried(spoil, only=lambda wanted: True):
    def shown(wanted):
        reading = spoil(perfectly(wanted)) if only(wanted) else perfectly(wanted)
        return Shown(wanted, reading and Sighting(wanted.pad, reading, still=STILL))

    pads = found(1, 2, 3, 4)
    return SelfTest(pads, tuple(map(shown, hands_to_show(pads))))


def hindered(hindrance):
    return lambda _: Reading(State.FIST, sure=False, hindrance=hindrance)


def of(pose):
    return lambda wanted: wanted.pose is pose


@pytest.mark.parametrize(
    ("test", "advice"),
    [
        (tried(lambda it: it), "Nothing needs changing"),
        (tried(lambda _: None, lambda wanted: wanted.pad == 2), "Pad 2 did far worse"),
        (tried(lambda _: None), "steady the camera"),
        (tried(lambda it: replace(it, squared=False)), "reprint any pad with no squares"),
        (tried(lambda it: replace(it, sure=False)), "add soft light"),
        (tried(lambda _: Reading(State.BARE)), "the pad looked bare"),
        (tried(lambda _: Reading(State.FIST), of(Showing.PALM)), "turn your palm up"),
        (tried(lambda _: Reading(State.FIST), of(Showing.ON_THE_PAD)), "take your hand right off"),
        (tried(lambda _: Reading(State.PALM), of(Showing.FIST)), "Check each total"),
        (tried(hindered(Hindrance.COVERED)), "glasses and arms"),
        (tried(hindered(Hindrance.NEIGHBOUR)), "words face its player"),
        (tried(hindered(Hindrance.DARK)), "too dark"),
        (tried(hindered(Hindrance.FLICKER)), "dimmer"),
        (tried(hindered(Hindrance.GLARE)), "glare"),
    ],
)
def test_the_advice_follows_what_went_wrong(test, advice):
    assert advice in words.advice(test)[0]


def test_a_guess_is_asked_about_whether_it_is_right_or_wrong():
    for guess in (1, 2):
        hand = Shown(Wanted(1, Showing.ON_THE_PAD, 2), Sighting(1, Reading(State.COINS, guess)))
        assert hand.outcome is Outcome.ASKED
        assert words.verdict(hand).endswith("the coins were not each in a square.")


def test_the_only_pad_that_was_tried_is_not_worse_than_the_others():
    test = tried(lambda _: None)
    assert "far worse" not in " ".join(words.advice(replace(test, shown=test.shown[:3])))


def test_flicker_that_hides_every_pad_is_named():
    pub = seat("Ann", "Bob", start=False)
    pub.referee.configure(pad_checks=(PadCheck(1, flickers=True),))
    pub.play("press Ann menu").choose("Ann", "Test my").play("press Bob ok")
    assert "flicker" in pub.view.notice


def test_new_pictures_join_those_of_earlier_releases_unless_they_are_unlit(tmp_path):
    earlier = {"file": "a.png", "state": "coins", "coins": 2, "source": "table", "in_hand": True}
    (tmp_path / "labels.jsonl").write_text(json.dumps(earlier) + "\n")
    cv2.imwrite(str(tmp_path / "a.png"), STILL)
    corrected_pictures.keep_self_test(tmp_path, tried(hindered(Hindrance.DARK)))
    corrected_pictures.keep_self_test(tmp_path, test := tried(lambda it: it))
    photos = labelled(tmp_path)
    assert [photo.coins for photo in photos] == [2, *(hand.wanted.coins for hand in test.shown)]
    assert {photo.picture.shape for photo in photos} == {STILL.shape}
