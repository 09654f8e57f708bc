"""Players show in turn on one pad, and one player's coins are never counted for the next."""

import pytest

from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import CameraReport, PadReport
from spoof_vision.reading import SHARED_PAD, Flaw, Reading, Sighting, State
from tests.support.pub import seat


def sharing(*names):
    pub = seat(*names or ("Ann", "Bob", "Cat"))
    pub.hear(PadReport(shared=True))
    return show(pub, "bare")


def called():
    return sharing().calls(Ann=4, Bob=5, Cat=6)


def show(pub, stages):
    return pub.film(SHARED_PAD, stages, each_s=1.7)


def hands(pub):
    return [[*hands.values()] for hands in pub.play("wait 4").all("total", "hands")]


def test_each_is_named_in_turn_and_the_total_climbs():
    pub, seen = called(), []
    for stage in ("2:2", "bare", "0p", "bare"):
        seen.append((show(pub, stage).view.headline, pub.view.sum.total))
    assert seen == [
        ("Clear the pad for Bob", 2),
        ("Bob, show your hand", 2),
        ("Clear the pad for Cat", 2),
        ("Cat, show your hand", 2),
    ]
    assert hands(show(pub, "3")) == [[2, 0, 3]]
    assert pub.all("show") == ["Ann", "Bob", "Cat"]
    assert not pub.all("ask")


@pytest.mark.parametrize(
    "anns",
    [
        "2:10",  # left lying
        "2 1 1?",  # picked up one by one
        "2p:1 bare:1 2:8",  # moved from the palm to the squares
        "2 bare:0.6 2p:8",  # shown again, just as Bob is named
        "2 bare:0.7 moving:1 2:8",  # or on its way back by then
        "2 fist:3 2",  # covered and uncovered
    ],
)
def test_one_players_coins_are_never_counted_for_the_next(anns):
    pub = show(called(), anns).play("wait 6")
    assert pub.seat("Bob").hand is None
    assert "not clear" in pub.view.detail
    assert hands(show(pub, "bare 1 bare 0p")) == [[2, 1, 0]]


@pytest.mark.parametrize(
    ("stages", "why"), [("1p:0.5 3p", "changed"), ("1 3p", "late_coin"), ("0 1", "late_coin")]
)
def test_the_next_hand_is_not_counted_for_the_one_before_either(stages, why):
    pub = show(called(), stages)
    assert pub.all("ask", "why") + pub.all("disputed", "why") == [why]
    assert hands(show(pub.play("hand Ann 1"), "bare 3p bare 0p")) == [[1, 3, 0]]


def test_coins_are_counted_as_they_are_laid_down():
    assert hands(show(called(), "1 2 3 bare 1 2 bare 1")) == [[3, 2, 1]]


def test_only_the_first_caller_may_open_before_the_last_call_is_keyed():
    pub = show(sharing().calls(Ann=4, Bob=5), "2~:1")
    assert "Ann shows first" in pub.view.detail
    assert hands(show(pub.calls(Cat=6), "2 bare 1 bare 1")) == [[2, 1, 1]]
    pub = show(sharing().calls(Ann=4, Bob=5), "2:0.5 bare:0.5 1:0.5").calls(Cat=6)
    assert show(pub, "1").seat("Ann").hand is None


def test_spares_on_the_pad_are_pointed_out_during_the_calls_and_never_counted():
    pub = show(sharing().calls(Ann=4), "1:2")
    assert pub.view.detail == "Clear the shared pad"
    assert hands(show(pub.calls(Bob=5, Cat=6), "3 bare 2 bare 0p bare 0p")) == [[2, 0, 0]]


def test_a_hand_that_is_keyed_and_then_shown_is_not_the_next_players():
    pub = show(called().play("press Bob 1 ok"), "2 bare:2 1 bare 3")
    assert hands(pub) == [[2, 1, 3]]


def test_a_pad_that_is_never_cleared_holds_nobody_up():
    assert hands(show(called(), "2").play("hand Bob 1\nhand Cat 0")) == [[2, 1, 0]]


@pytest.mark.parametrize(
    "trouble",
    [
        CameraReport(Fault(FaultKind.CAMERA_STALLED)),
        Sighting(SHARED_PAD, Reading(State.BARE, sure=False, flaw=Flaw.TWO_COPIES)),
        PadReport(shared=False),
    ],
)
def test_once_the_camera_has_lost_track_of_the_turns_the_rest_are_keyed(trouble):
    pub = show(called(), "2 bare")
    pub.hear(trouble)
    pub.hear(CameraReport(None))
    show(pub, "bare 3")
    assert [card.name for card in pub.view.seats if card.asked] == ["Bob", "Cat"]
    assert hands(pub.play("hand Cat 3\nhand Bob 1")) == [[2, 1, 3]]


def test_a_shared_pad_that_is_first_seen_after_the_last_call_is_used():
    pub = seat("Ann", "Bob").calls(Ann=2, Bob=3)
    pub.hear(PadReport(shared=True))
    assert hands(show(pub, "bare 2 bare 1")) == [[2, 1]]
