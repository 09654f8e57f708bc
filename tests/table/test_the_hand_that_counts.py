"""The table gives the total that the players showed, or asks."""

import pytest

from pub import seat
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import Button, CameraReport, Press
from spoof_vision.reading import Reading, Sighting, State


def called(**rules):
    return seat("Ann", "Bob", "Cat", **rules).calls(Ann=4, Bob=5, Cat=6)


def others_shown():
    """The total waits only for Ann, at seat 1."""
    pub = called()
    return film(film(pub, 2, "1"), 3, "1")


def film(pub, where, *stages, each_s=0.6, keen=True):
    """As the real camera reports: a glimpse, and in a reveal a steady sighting after it."""
    for stage in stages:
        hand, steady = stage.rstrip("?~"), keen and "~" not in stage
        state = State(hand) if hand.isalpha() else State.COINS if int(hand) else State.PALM
        reading = Reading(state, 0 if hand.isalpha() else int(hand), "?" not in stage)
        pub.hear(Sighting(where, reading, steady=False))
        if steady:
            pub.hear(Sighting(where, reading))
        pub.script.clock.advance(each_s)
    return pub


def anns(pub):
    return [hands["Ann"] for hands in pub.play("wait 6").all("total", "hands")]


@pytest.mark.parametrize(
    ("stages", "held"),
    [
        ("3 2 1 bare", 3),
        ("2 1? 0 fist", 2),
        ("2 1", 2),
        ("1 2 3", 3),
        ("0 1 2 1 bare", 2),
        ("fist? 2 fist? 2", 2),
        ("1 1? 2", 2),
        ("5 4 2", 3),
    ],
)
def test_coins_are_counted_as_they_are_laid_down_and_not_as_they_are_picked_up(stages, held):
    pub = film(others_shown(), 1, *stages.split(), each_s=0.4)
    assert anns(pub) == [held]
    assert not pub.all("ask")


def test_the_total_waits_for_the_last_players_last_coin():
    assert anns(film(others_shown(), 1, "1", "2", "3", each_s=1.7)) == [3]


@pytest.mark.parametrize(
    "stages", ["3? 2 1 bare", "2? 2 1", "3~ 2", "2?~ 1 bare", "1 2~ 1", "1 1?"]
)
def test_a_hand_that_goes_before_it_is_counted_is_asked_about(stages):
    pub = film(others_shown(), 1, *stages.split())
    assert (anns(pub), {*pub.all("ask")}) == ([], {"Ann"})


@pytest.mark.parametrize("spread", [1, 2, 3])
def test_an_unsure_heap_is_shown_to_its_player_and_spreading_it_takes_no_key(spread):
    pub = film(others_shown(), 1, "2?", each_s=1)
    assert [seat.name for seat in pub.view.seats if seat.unsure and seat.still] == ["Ann"]
    assert anns(film(pub, 1, str(spread))) == [spread]
    assert pub.all("total", "keyed") == [[]]


@pytest.mark.parametrize("later", ["3", "2?", "bare 2"])
def test_a_count_that_rises_after_lying_still_is_asked_about(later):
    pub = film(called(), 1, "1", each_s=2.1)
    film(pub, 1, *later.split()).open(Bob=1, Cat=1)
    assert pub.all("ask", "why") == ["changed"]
    assert pub.play("press Ann 2 ok").all("disputed") == ["Ann"]
    assert anns(pub.play("press Ann 1 ok")) == [1]


def test_a_player_is_told_when_the_hand_may_be_put_away():
    pub = film(film(called(), 1, "2"), 2, "2?", "2")
    assert [s.prompt for s in pub.view.seats] == ["counted: put away", "counting: hold still", ""]


@pytest.mark.parametrize(("early_s", "asked"), [(2, []), (3.2, ["left_over"])])
def test_a_hand_opened_on_hearing_the_last_call_counts_for_four_seconds(early_s, asked):
    pub = film(seat("Ann", "Bob").calls(Ann=3), 1, "2", each_s=early_s, keen=False).calls(Bob=4)
    film(pub, 1, "2").open(Bob=1)
    assert (pub.all("ask", "why"), pub.all("total", "total")) == (asked, [] if asked else [3])


def test_an_early_hand_that_is_half_put_away_by_the_last_call_is_asked_about():
    pub = film(seat("Ann", "Bob").calls(Ann=3), 1, "3", "1", keen=False).calls(Bob=4)
    assert film(pub, 1, "1").open(Bob=1).all("ask", "why") == ["changed"]


def test_spares_are_pointed_out_and_a_cleared_pad_is_counted():
    pub = film(seat("Ann", "Bob", "Cat").calls(Ann=4), 3, "2", each_s=2, keen=False)
    assert (pub.view.detail, pub.seat("Cat").prompt) == ("Cat, clear your pad", "clear your pad")
    film(pub, 3, "bare", keen=False).calls(Bob=5, Cat=6).open(Ann=1, Bob=1, Cat=1)
    assert (pub.all("ask"), pub.all("total", "total")) == ([], [3])


@pytest.mark.parametrize("then", [1, 2, 3])
def test_nothing_is_counted_on_a_pad_until_its_spares_are_gone(then):
    pub = (
        seat("Ann", "Bob")
        .calls(Ann=3)
        .open(Bob=2)
        .play("wait 5")
        .calls(Bob=2)
        .open(Ann=1, Bob=then)
    )
    assert not pub.all("total", "total")
    assert pub.open(Bob="bare").open(Bob=1).all("total", "total") == [2]


def test_what_a_camera_finds_on_a_pad_after_a_stall_may_have_lain_there_all_along():
    pub = film(seat("Ann", "Bob").calls(Ann=3), 1, "bare", keen=False)
    pub.hear(CameraReport(Fault(FaultKind.CAMERA_STALLED)))
    pub.play("wait 9").hear(CameraReport(None))
    assert film(pub.calls(Bob=2), 1, "2").all("ask", "why") == ["left_over"]


def test_a_hand_that_is_being_laid_down_when_the_camera_stalls_is_asked_about():
    pub = film(others_shown().play("wait 2"), 1, "1")
    pub.hear(CameraReport(Fault(FaultKind.CAMERA_STALLED)))
    assert (anns(pub), pub.all("ask")) == ([], ["Ann"])


def test_or_after_a_power_cut_what_is_left_of_a_hand():
    pub = called()
    pub.referee.restart(pub.referee.evening, (), None)
    assert film(pub, 1, "1").all("ask", "why") == ["left_over"]


@pytest.mark.parametrize(
    "order", [("open Ann=2", "press Ann 1 ok"), ("press Ann 1 ok", "open Ann=2")]
)
@pytest.mark.parametrize(
    ("answer", "held"),
    [
        ("press Bob ok", [1]),
        ("vote Cat", [1]),
        ("press Ann back", [2]),
        ("press Ann 2 ok", [2]),
        ("fix Ann 2", [2]),
        ("press Ann ok", []),
        ("wait 60", []),
    ],
)
def test_a_key_against_a_sure_count_needs_another_seat(order, answer, held):
    pub = called().play("\n".join(order)).open(Bob=1, Cat=1)
    assert pub.view.headline == "Ann keyed 1, but 2 was counted"
    assert anns(pub.play(answer)) == held


def test_so_does_one_against_a_sure_count_that_did_not_stay():
    pub = film(others_shown(), 1, "2?", "1", "bare").play("press Ann 3 ok")
    assert pub.all("disputed", "counted") == [1]


@pytest.mark.parametrize(
    ("stages", "counted"),
    [("2 2? bare", [2]), ("2 2?", [2]), ("2? 2 1? bare", [2]), ("2 3?", []), ("2 3? 2?", [])],
)
def test_a_blur_frees_a_key_from_a_sure_count_only_if_it_showed_more_coins(stages, counted):
    pub = film(others_shown(), 1, *stages.split()).play("press Ann 3 ok")
    assert (pub.all("disputed", "counted"), anns(pub)) == (counted, [] if counted else [3])


def test_a_keyed_hand_goes_on_waiting_while_that_fist_opens():
    pub = film(others_shown(), 1, "fist", each_s=0.1).play("press Ann 3 ok")
    assert anns(film(film(pub, 1, "1~", each_s=0.2), 1, "1")) == []
    assert pub.all("disputed") == ["Ann"]


def test_a_keyed_hand_waits_for_a_fist_that_is_about_to_open():
    pub = film(others_shown(), 1, "fist").play("press Ann 0 ok")
    assert film(pub, 1, "2").all("disputed", "counted") == [2]


def test_a_keyed_hand_is_not_changed_at_leisure_without_another_seat():
    pub = called().play("press Ann 1 ok\npress Ann 2 ok\nwait 3")
    assert not pub.all("disputed")
    assert pub.play("press Ann 3 ok").all("disputed", "counted") == [2]


@pytest.mark.parametrize("keys", ["2 ok", "down ok"])
def test_the_last_call_keyed_again_is_not_a_hand(keys):
    pub = seat("Ann", "Bob").calls(Ann=4).play(f"press Bob {keys}\npress Bob {keys}")
    assert pub.view.notice == "Bob, your call of 2 is in, and is not your hand."
    assert not pub.seat("Bob").hand


@pytest.mark.parametrize("later", ["wait 2\npress Bob 2 ok", "hand Bob 2"])
def test_but_later_or_from_a_script_it_is(later):
    assert seat("Ann", "Bob").calls(Ann=4, Bob=2).play(later).seat("Bob").hand.coins == 2


def test_a_call_that_is_begun_again_before_the_last_one_is_not_a_hand():
    pub = seat("Ann", "Bob", "Cat", "Dai").calls(Ann=1, Bob=2, Cat=12)
    for where, key in ((4, 5), (3, 1), (4, Button.OK), (3, Button.OK)):
        pub.hear(Press(where, key))
    assert not pub.seat("Cat").hand


def test_a_hand_that_is_keyed_as_the_total_comes_is_not_the_next_call():
    pub = called().open(Ann=0, Bob="?", Cat=0).open(Bob=2).play("press Bob 2 ok")
    assert pub.referee.evening.round.calls == ()


def test_nor_is_the_last_call_keyed_again_just_after_a_quick_total():
    pub = seat("Ann", "Bob").calls(Ann=3, Bob=4)
    film(film(pub, 1, "3"), 2, "3").play("press Bob 4 ok")
    assert (pub.all("total", "total"), pub.referee.evening.round.calls) == ([6], ())


@pytest.mark.parametrize("rules", [{}, {"reveal": "in_turn"}])
def test_nobody_is_told_what_the_callers_need_from_a_hand_that_is_still_to_be_keyed(rules):
    view = called(**rules).open(Ann=2, Bob=2, Cat="?").play("wait 2").view
    assert "needs" not in view.story
    assert view.sum.total == (4 if rules else 0)
