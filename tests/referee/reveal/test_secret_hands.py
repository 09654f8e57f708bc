"""Whoever keys last learns nothing by waiting, and a sealed hand opens only with the rest."""

import pytest

from spoof_table.values.inputs import Button, Press
from tests.support.pub import Pub, seat


def no_camera(*names, **rules):
    return seat(*names, start=False, **rules).play(f"camera off\nstart {names[0]}")


def all_that_is_told(pub, lines):
    views = [pub.play(line).view for line in lines.splitlines()]
    return views, pub.events, pub.said


@pytest.mark.parametrize("reveal", ["together", "in_turn"])
@pytest.mark.parametrize(
    "story",
    [
        "camera off\nstart Ann\n{calls}\nwait 4\npress Ann {n}\npress Ann ok\nhand Bob {n}\nwait 9",
        "camera off\nstart Ann\nseal Ann {n}\nseal Bob {n}\n{calls}\nwait 9",
        "start Ann\n{calls}\nopen Ann=fist Bob=1\npress Ann {n} ok\nwait 9",
        "start Ann\n{calls}\nopen Ann=1? Bob=1\npress Ann {n} ok\nwait 9",
    ],
)
def test_nothing_tells_of_a_hand_while_another_is_to_come(story, reveal):
    def told(coins):
        pub = seat("Ann", "Bob", "Cat", start=False, reveal=reveal)
        return all_that_is_told(
            pub, story.format(n=coins, calls="call Ann 4\ncall Bob 5\ncall Cat 6")
        )

    assert told(0) == told(1) == told(3)


def test_nor_of_a_house_players():
    pub = seat("Ann", "Bob", start=False).play("walk_out Bob\npress Ann menu 5 ok\ncamera off")
    view = pub.play("start Ann\ncall Ann 3\nwait 20").view
    assert pub.referee.hands_due
    assert (view.sum.total, [seat.hand for seat in view.seats]) == (0, [None, None])


def test_a_hand_may_be_keyed_afresh_until_all_are_in_and_not_after():
    pub = no_camera("Ann", "Bob").calls(Ann=5, Bob=6).play("wait 4\npress Ann 1 ok\nwait 5")
    pub.play("press Ann 2 ok\npress Bob 0 ok 3 ok\nwait 3")
    assert pub.all("total", "hands") == [{"Ann": 2, "Bob": 0}]


@pytest.mark.parametrize(
    ("keys", "held"),
    [("up", 1), ("up up up", 3), ("down", 0), ("up down", 0), ("up up up up", None), ("4", None)],
)
def test_on_three_buttons_it_is_up_for_each_coin_and_too_many_are_refused(keys, held):
    pub = no_camera("Ann", "Bob").calls(Ann=5, Bob=6).play(f"hand Bob 0\nwait 4\npress Ann {keys}")
    assert (pub.seat("Ann").entry, pub.seat("Ann").prompt) == (None, "keying…")
    pub.play("press Ann ok\nwait 3")
    assert pub.all("total", "total") + pub.all("refused", "why") == [
        "range" if held is None else held
    ]


@pytest.mark.parametrize("after_s", [0, 0.3, 0.6, 0.9])
def test_a_hand_that_is_keyed_as_the_sum_climbs_stays_in_the_sum(after_s):
    pub = seat("Ann", "Bob").calls(Ann=5, Bob=6).film(1, "3:0.1").film(2, f"3:{after_s + 0.1}")
    pub.hear(Press(1, 3))
    pub.hear(Press(1, Button.OK))
    assert pub.view.sum.hands[0] == (1, 3)
    assert pub.play("wait 3").all("total", "total") == [6]


def held_back():
    pub = seat("Ann", "Bob", "Cat").calls(Ann=3, Bob=6, Cat=4).open(Ann=2, Bob=1)
    return pub.play("press Cat 1 ok\nwait 5")


def test_a_fist_that_never_opens_cannot_key_what_it_needs():
    pub = held_back()
    assert (pub.all("disputed"), pub.all("total", "total")) == (["Cat"], [])
    assert not any(call.note for call in pub.view.moment.calls)
    assert pub.play("press Ann back").open(Cat=3).all("total", "total") == [6]


@pytest.mark.parametrize("no", ["press Ann back", "wait 16", "press Cat back"])
def test_after_a_second_no_or_lapse_the_round_is_played_again(no):
    pub = held_back().play(no)
    assert not pub.all("void")
    pub.play(f"press Cat 1 ok\n{no}")
    assert (pub.all("void", "why"), pub.referee.evening.round.calls) == (["again"], ())
    assert pub.calls(Ann=3, Bob=6, Cat=4).open(Ann=1, Bob=1, Cat=1).all("out") == ["Ann"]


def test_a_coin_that_is_added_once_the_secrets_are_out_is_put_to_the_table():
    pub = seat("Ann", "Bob").calls(Ann=3, Bob=4).open(Bob="2?").play("press Bob 2 ok")
    assert pub.film(1, "1:1.6 2:2").all("disputed", "why") == ["late_coin"]


@pytest.mark.parametrize("reveal", ["together", "in_turn"])
def test_sealed_hands_open_after_the_last_call_with_no_key(reveal):
    pub = no_camera("Ann", "Bob", reveal=reveal).play("seal Ann 2\nseal Bob 0").calls(Ann=2, Bob=3)
    assert pub.play("wait 3").all("total", "sealed") == [["Ann", "Bob"]]
    assert (pub.all("loser", "pays"), pub.all("ask")) == ([["Bob"]], [])


def test_a_sealed_hand_cannot_change_and_stands_if_the_camera_returns():
    pub = no_camera("Ann", "Bob").play("seal Ann 2\nseal Ann 3\ncamera on").calls(Ann=2, Bob=3)
    pub.play("wait 4\npress Ann 0 ok\nhand Ann 1").open(Ann=3, Bob=1)
    assert pub.play("fix Ann 0").all("total", "hands") == [{"Ann": 2, "Bob": 1}]


@pytest.mark.parametrize(
    "lines",
    [
        "start Ann\nseal Bob 1",
        "camera off\nstart Ann\ncall Ann 3\nseal Bob 1",
        "camera off\nstart Ann\nseal Bob 4",
        "set blind_first_call true\ncamera off\nstart Ann\nseal Bob 1",
    ],
)
def test_a_hand_is_sealed_only_with_no_camera_and_with_the_fists(lines):
    pub = Pub().play(f"players Ann Bob\n{lines}")
    assert (pub.all("sealed"), pub.events[-1]["event"]) == ([], "objection")


def test_a_round_that_starts_again_has_new_fists():
    pub = no_camera("Ann", "Bob").play("seal Ann 2\npress Bob menu 20 ok\nvote Ann\nseal Ann 1")
    pub.calls(Ann=2, Bob=3).play("hand Bob 0")
    assert pub.all("total", "total") == [1]


def test_they_stay_shut_while_a_fix_is_put_to_the_table():
    pub = no_camera("Ann", "Bob").play("seal Ann 2\nseal Bob 0").calls(Ann=3)
    pub.play("wait 3\npress Ann back 0 ok 1 ok 2 ok").calls(Bob=4).play("wait 4")
    assert [seat.hand for seat in pub.view.seats] == [None, None]
    assert pub.play("vote Bob\nwait 4").all("out") == ["Ann"]


def test_a_player_who_steps_away_voids_the_hands_that_were_sealed():
    pub = no_camera("Ann", "Bob", "Cat").play("seal Ann 2\nleave Cat\nseal Ann 1")
    assert pub.all("sealed") == ["Ann", "Ann"]
