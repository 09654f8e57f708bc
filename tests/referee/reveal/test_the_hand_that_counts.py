"""The table gives the total that the players showed, or asks."""

from dataclasses import replace

import pytest

from spoof_table.referee.offers import matters
from spoof_table.referee.parts import parts_of
from spoof_table.rules import moves
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import Button, CameraReport, Press
from spoof_table.values.records import Asked, Doubt, Record
from spoof_table.words import voice
from spoof_vision.reading import Coin, Sighting
from tests.support.pub import reading_of, seat


def called(**rules):
    return seat("Ann", "Bob", "Cat", **rules).calls(Ann=4, Bob=5, Cat=6)


def others_shown():
    """The total waits only for Ann, at seat 1. She is out if she holds 2."""
    pub = called()
    for where in (2, 3):
        pub.hear(Sighting(where, reading_of("1")))
    return pub


def on_anns_phone(pub):
    return [
        line for each in matters(parts_of(pub.referee), 1, on_phone=True) for line in each.lines
    ]


def asked(pub):
    return pub.view.panel.title, *pub.view.panel.lines


def anns(pub):
    return [hands["Ann"] for hands in pub.play("wait 6").all("total", "hands")]


def questions(pub):
    return pub.all("ask", "why") + pub.all("disputed", "why")


def whose_total_waits_for_cat(stages):
    pub = called()
    pub.hear(Sighting(2, reading_of("1")))
    return pub.film(3, "moving:0").film(1, stages)


@pytest.mark.parametrize(
    ("stages", "held"),
    [
        ("1 2 3", 3),
        ("1 2:2", 2),
        ("0:0.2 1 2:2", 2),
        ("2p 1/covered 2:2", 2),
        ("2p bare:1 2:2", 2),
        ("2p:1 1:3.5 2:2", 2),
        ("1h 2:2", 2),
        ("1 1/covered:3 2/covered:4 moving:3 3", 3),
        ("2/covered:4 1/covered:2 2:2", 2),
        ("1 fist:3 2:2", 2),
        ("1 bare/dark:3 2:2", 2),
        ("fist:3 moving:4 1:2", 1),
        ("fist/neighbour:2 2:2", 2),
        ("?/covered 0", 0),
        ("0? 0", 0),
        ("3p", 3),
        ("5h 4 2", 3),
    ],
)
def test_a_hand_that_comes_to_be_complete_takes_no_question(stages, held):
    pub = others_shown().film(1, stages)
    assert (anns(pub), questions(pub)) == ([held], [])


@pytest.mark.parametrize(
    ("stages", "held"),
    [
        ("3 2 1 bare", 3),
        ("3 fist", 3),
        ("0 fist", 0),
        ("2:1.6 1/covered 1 moving", 2),
        ("2:1.6 fist bare fist", 2),
        ("2:1.6 2p:2", 2),
        ("2:1.6 1h bare/dark", 2),
        ("1:1.6 bare:2.6 3:0", 1),
    ],
)
def test_putting_coins_away_changes_nothing_and_holds_nothing_up(stages, held):
    pub = whose_total_waits_for_cat(stages).film(3, "3:1.2")
    assert [hands["Ann"] for hands in pub.all("total", "hands")] == [held]
    assert not questions(pub.play("wait 6"))


def test_fewer_than_a_full_hand_wait_until_the_camera_says_that_they_have_rested():
    pub = others_shown().film(1, "2:1")
    assert not pub.play("wait 2").all("total", "total")
    assert pub.seat("Ann").prompt == "counting: hold still"
    pub.hear(Sighting(1, reading_of("2")))
    pub.script.clock.advance(0.3)
    assert pub.all("total", "total") == [4]


def test_a_fingertip_that_passed_for_a_coin_does_not_delay_the_total():
    assert others_shown().film(1, "2/covered 1:1.8").all("total", "total") == [3]


@pytest.mark.parametrize("players", [2, 6, 12])
@pytest.mark.parametrize("slowest", [0, -1])
def test_the_hands_are_added_up_while_the_last_pad_rests(players, slowest):
    names, seats = [f"P{n}" for n in range(players)], [*range(1, players + 1)]
    pub = seat(*names).calls(**{name: n for n, name in enumerate(names)})
    last = seats.pop(slowest)
    for where in seats:
        pub.hear(Sighting(where, reading_of("3")))
    assert pub.film(last, "moving:1 1:1.8").all("total", "total") == [3 * players - 2]


@pytest.mark.parametrize(
    ("stage", "why", "advice"),
    [
        ("moving", "moving", "hold still"),
        ("fist", "covered", "move the glass or arm"),
        ("1/covered", "covered", "move the glass or arm"),
        ("fist/neighbour", "neighbour", "that is not your hand"),
        ("bare/dark", "dark", "too dark"),
        ("3/flicker", "flicker", "the light flickers"),
        ("1/glare", "glare", "glare"),
    ],
)
@pytest.mark.parametrize("answer", ["key", "show"])
def test_the_total_waits_for_a_pad_that_is_not_in_view_and_then_says_why(
    stage, why, advice, answer
):
    pub = whose_total_waits_for_cat(f"1:1.6 {stage}:0").film(3, "3:4.5")
    assert not questions(pub) + pub.all("total", "total")
    assert (anns(pub), questions(pub), pub.view.lamps) == ([], [why], {1})
    assert advice in pub.view.detail
    assert advice in pub.seat("Ann").prompt
    assert advice in on_anns_phone(pub)[0]
    said = voice.cues(Record(None, (Asked(1, Doubt(why)),), pub.referee.evening))
    assert advice in said[-1].wordings[0].lower()
    assert said[-1].wordings[0] in voice.stock_phrases()
    pub = pub.play("press Ann 1 ok") if answer == "key" else pub.film(1, "1:2")
    assert (anns(pub), questions(pub)) == ([1], [why])


def test_the_picture_of_a_heap_has_no_rings_and_no_number():
    pub, picture = others_shown(), object()
    heap = replace(reading_of("2h"), rings=(Coin(90, 90, 20), Coin(110, 90, 20)))
    pub.hear(Sighting(1, heap, still=picture))
    shown = pub.seat("Ann").still
    assert (shown.still, shown.reading.rings, shown.reading.coins) == (picture, (), 0)


def test_seats_that_need_different_things_are_each_told_their_own():
    pub = called().open(Ann="fist", Bob="2?", Cat="fist")
    assert pub.view.detail == (
        "Ann and Cat: open your hand. Bob: one to a square. Or key the number"
    )


@pytest.mark.parametrize("heap", ["1h", "2h", "2p", "2?", "3?", "?"])
def test_a_guess_is_asked_about_and_is_not_shown(heap):
    def table(hand):
        pub = others_shown().film(1, f"{hand}:2")
        return pub.view, pub.events, pub.said, on_anns_phone(pub)

    assert table(heap) == table("1?")
    pub = others_shown().film(1, f"{heap}:2")
    assert [seat.name for seat in pub.view.seats if seat.unsure] == ["Ann"]
    assert not pub.film(1, "2").seat("Ann").asked
    assert anns(pub.film(1, "2:2")) == [2]
    assert (questions(pub), pub.all("total", "keyed")) == (["unsure"], [[]])


@pytest.mark.parametrize("stages", ["2? bare:2.1 2:2", "2:1 bare:2.1 0", "2? bare:1 0:6", "? 0:6"])
def test_a_doubtful_hand_that_is_taken_away_must_be_keyed(stages):
    pub = others_shown().film(1, stages)
    assert (anns(pub), questions(pub)) == ([], ["changed"])
    assert anns(pub.play("hand Ann 2")) == [2]


@pytest.mark.parametrize("stages", ["2p bare:1 1:5", "2 1:5", "2~ 1:5"])
@pytest.mark.parametrize(
    ("answer", "held"),
    [("vote Bob", [1]), ("press Ann 2 ok", [2]), ("open Ann=2", [2]), ("press Ann back", [])],
)
def test_fewer_than_were_surely_seen_need_another_player(stages, answer, held):
    pub = others_shown().film(1, stages)
    assert asked(pub) == ("Did Ann hold 1?", "Ann laid 1, but the camera saw 2.")
    assert questions(pub) == ["fewer"]
    assert anns(pub.play(answer)) == held


@pytest.mark.parametrize("stages", ["1:3.5 2:2", "1:3.5 moving:2 2:2", "1:3 2?:0.5 2:2"])
def test_a_coin_within_four_seconds_of_the_last_is_counted(stages):
    pub = whose_total_waits_for_cat(stages).film(3, "3")
    assert (anns(pub), pub.all("disputed")) == ([2], [])


LATE_ANSWERS = [
    ("vote Bob", 2),
    ("press Ann ok\nwait 10", 1),
    ("press Ann back\npress Bob ok", 1),
    ("wait 10", 1),
]


@pytest.mark.parametrize(
    "stages", ["1:4.5 2", "1:2 fist:6 2", "1:4.5 2?:2", "1:1.6 bare 2", "1 bare/dark:7 2"]
)
@pytest.mark.parametrize(("answer", "held"), [*LATE_ANSWERS, ("press Ann 1 ok", 1)])
def test_a_later_coin_counts_only_if_another_player_agrees(stages, answer, held):
    pub = whose_total_waits_for_cat(stages).film(3, "3:2")
    assert asked(pub) == ("Did Ann hold 2?", "Ann laid a coin late, after 1 had been counted.")
    assert not pub.all("total", "total")
    assert anns(pub.play(answer)) == [held]


@pytest.mark.parametrize(("answer", "held"), [("vote Bob", 1), ("wait 16", 0)])
def test_so_does_a_coin_that_follows_an_empty_palm_that_was_held_out(answer, held):
    pub = whose_total_waits_for_cat("0:2 1").film(3, "3:2")
    assert asked(pub) == ("Did Ann hold 1?", "Ann laid a coin late, after 0 had been counted.")
    assert anns(pub.play(answer)) == [held]


def just_after_a_total(*names):
    """Ann has one coin down. A script would clear the pads, and this leaves them be."""
    pub = seat(*names).calls(**{name: 3 * len(names) - 1 - n for n, name in enumerate(names)})
    pub.script._lens.clear = lambda seat: None
    for where in range(2, len(names) + 1):
        pub.hear(Sighting(where, reading_of("3")))
    return pub.film(1, "1:1.8")


@pytest.mark.parametrize("names", [("Ann", "Bob"), ("Ann", "Bob", "Cat")])
@pytest.mark.parametrize(("answer", "held"), LATE_ANSWERS)
def test_so_does_one_just_after_the_total_even_of_a_games_last_round(names, answer, held):
    pub = just_after_a_total(*names).film(1, "moving:3.5")
    assert 1 in pub.view.counting
    assert pub.film(1, "2").view.panel.title == "Did Ann hold 2?"
    assert anns(pub.play(answer))[-1] == held
    assert (questions(pub), pub.view.counting) == (["late_coin"], frozenset())


def test_two_players_who_are_late_together_each_have_their_coin():
    pub = seat("Ann", "Bob", "Cat").calls(Ann=9, Bob=8, Cat=7)
    pub.script._lens.clear = lambda seat: None
    pub.film(3, "3").film(2, "1:1.6").film(1, "1:1.8").film(1, "2").film(2, "2")
    assert pub.play("vote Cat\nvote Cat").all("total", "total") == [5, 6, 7]


def test_a_late_coin_beside_a_glass_is_put_to_the_table_too():
    pub = just_after_a_total("Ann", "Bob", "Cat").film(1, "moving:1 2/covered:2")
    assert pub.view.panel.title == "Did Ann hold 2?"


def test_a_slow_player_whose_coin_was_late_may_have_another():
    pub = just_after_a_total("Ann", "Bob", "Cat").film(1, "moving:3.5 2:3.5 moving:0.5 3")
    assert pub.view.panel.title == "Did Ann hold 3?"


@pytest.mark.parametrize("stages", ["bare 2:2", "1:5.5 2:2", "2/covered 1p bare", "3/dark:2"])
def test_but_not_one_on_a_pad_that_was_cleared_or_long_after(stages):
    pub = just_after_a_total("Ann", "Bob").film(1, stages)
    assert (anns(pub), questions(pub)) == ([1], [])


def test_nor_one_that_comes_after_the_table_has_been_cleared():
    pub = just_after_a_total("Ann", "Bob")
    pub.referee.submit(moves.NewTable(pub.referee.usual_house))
    assert not pub.film(1, "2").view.counting
    assert not questions(pub)


def test_a_player_is_told_when_the_hand_may_be_put_away():
    pub = called().film(1, "2:2").film(2, "2")
    assert [s.prompt for s in pub.view.seats] == ["counted: put away", "counting: hold still", ""]


@pytest.mark.parametrize(("early_s", "whys"), [(2, []), (3.2, ["left_over"])])
def test_a_hand_opened_on_hearing_the_last_call_counts_for_four_seconds(early_s, whys):
    pub = seat("Ann", "Bob").calls(Ann=3).film(1, "2~", each_s=early_s).calls(Bob=4)
    pub.film(1, "2:2").open(Bob=1)
    assert (pub.all("ask", "why"), pub.all("total", "total")) == (whys, [] if whys else [3])


def test_an_early_hand_that_is_half_put_away_by_the_last_call_is_put_to_the_table():
    pub = seat("Ann", "Bob").calls(Ann=3).film(1, "3~ 1~").calls(Bob=4)
    assert questions(pub.film(1, "1:2").open(Bob=1)) == ["fewer"]


@pytest.mark.parametrize(
    ("early", "then", "totals"),
    [("1h~", "3", []), ("2h~", "3", []), ("2h~", "2:2", [3]), ("1~", "3", [4]), ("1p~", "3", [4])],
)
def test_loose_coins_that_grow_after_the_last_call_were_spares(early, then, totals):
    pub = seat("Ann", "Bob").calls(Ann=3).film(1, early).calls(Bob=4).film(1, then).open(Bob=1)
    assert pub.all("total", "total") == totals
    assert ("left_over" in questions(pub)) is not bool(totals)


@pytest.mark.parametrize(("early", "totals"), [("3h~", []), ("3~", [5]), ("3p~", [5])])
def test_so_were_any_that_lay_loose_two_calls_before_the_end(early, totals):
    pub = seat("Ann", "Bob", "Cat").calls(Ann=4).film(1, early, each_s=0.1).calls(Bob=5, Cat=6)
    assert pub.film(1, "3").open(Bob=1, Cat=1).all("total", "total") == totals


def test_a_hand_that_is_taken_for_spares_is_counted_afresh_once_its_pad_is_cleared():
    pub = seat("Ann", "Bob").calls(Ann=3).film(1, "1h~").calls(Bob=4).film(1, "1:1.6 2:1")
    assert questions(pub) == ["left_over"]
    assert anns(pub.film(1, "bare:1 1 2:2").film(2, "3")) == [2]


def test_spares_are_pointed_out_and_a_cleared_pad_is_counted():
    pub = seat("Ann", "Bob", "Cat").calls(Ann=4).film(3, "2~:2")
    assert (pub.view.detail, pub.seat("Cat").prompt) == ("Cat, clear your pad", "clear your pad")
    pub.film(3, "bare~").calls(Bob=5, Cat=6).open(Ann=1, Bob=1, Cat=1)
    assert (pub.all("ask"), pub.all("total", "total")) == ([], [3])


@pytest.mark.parametrize("between", ["moving", "bare/dark~", "fist/covered~"])
def test_spares_are_not_made_new_by_going_out_of_sight(between):
    pub = seat("Ann", "Bob").calls(Ann=3).film(1, f"2p~:5 {between} 2p~").calls(Bob=4)
    assert questions(pub) == ["left_over"]


def test_a_fist_that_moves_off_its_pad_is_remarked_on():
    pub = seat("Ann", "Bob", steady_fists="true").calls(Ann=3)
    assert not pub.film(1, "fist~ bare/dark~ fist~").all("fist_moved")
    assert pub.film(1, "bare~").all("fist_moved") == ["Ann"]


@pytest.mark.parametrize("then", [1, 2, 3])
def test_nothing_is_counted_on_a_pad_until_its_spares_are_gone(then):
    pub = seat("Ann", "Bob").calls(Ann=3).open(Bob=2).play("wait 5").calls(Bob=2)
    assert not pub.open(Ann=1, Bob=then).all("total", "total")
    assert pub.open(Bob="bare").open(Bob=1).all("total", "total") == [2]


def test_what_a_camera_finds_on_a_pad_after_a_stall_may_have_lain_there_all_along():
    pub = seat("Ann", "Bob").calls(Ann=3).film(1, "bare~")
    pub.hear(CameraReport(Fault(FaultKind.CAMERA_STALLED)))
    pub.play("wait 9").hear(CameraReport(None))
    assert pub.film(1, "2~:0").calls(Bob=2).all("ask", "why") == ["left_over"]


def test_a_hand_that_is_being_laid_down_when_the_camera_stalls_is_asked_about():
    pub = others_shown().film(2, "bare").film(3, "bare").film(1, "1")
    pub.hear(CameraReport(Fault(FaultKind.CAMERA_STALLED)))
    assert (anns(pub), pub.all("ask")) == ([], ["Ann"])


def test_or_after_a_power_cut_what_is_left_of_a_hand():
    pub = called()
    pub.referee.restart(pub.referee.evening, (), None)
    assert pub.film(1, "1").seat("Ann").prompt == "clear your pad"


@pytest.mark.parametrize(
    "order", [("open Ann=2", "press Ann 1 ok"), ("press Ann 1 ok", "open Ann=2")]
)
@pytest.mark.parametrize(
    ("answer", "held"),
    [
        ("press Bob menu", [1]),
        ("press Bob ok", []),
        ("press Bob back", [2]),
        ("vote Cat", [1]),
        ("press Ann back", [2]),
        ("fix Ann 2", [2]),
        ("press Ann ok", []),
        ("wait 60", [2]),
    ],
)
def test_a_key_against_a_count_needs_another_seat(order, answer, held):
    pub = called().play("\n".join(order)).open(Bob=1, Cat=1)
    assert asked(pub) == ("Did Ann hold 1?", "Ann keyed 1, but the camera saw 2.")
    assert anns(pub.play(answer)) == held


@pytest.mark.parametrize(
    ("stages", "keyed", "against"),
    [
        ("2?", 2, []),
        ("2? 1? bare:3", 2, []),
        ("0?", 0, []),
        ("bare/dark", 1, []),
        ("2?", 3, []),  # one more, which could be hidden
        ("1h", 2, [1]),  # but not if that puts her out
        ("1h", 3, [1]),
        ("2?", 1, [2]),
        ("0?", 1, [0]),
        ("2:1 bare:3", 3, [2]),
        ("?", 1, [None]),
        ("fist", 0, [None]),
        ("bare", 1, [None]),
        ("fist/neighbour", 0, [None]),
    ],
)
def test_a_keyed_hand_is_checked_against_the_cameras_guess(stages, keyed, against):
    pub = others_shown().film(1, stages, each_s=2).play(f"press Ann {keyed} ok")
    assert (anns(pub), pub.all("disputed", "counted")) == ([] if against else [keyed], against)
    assert anns(pub.play("vote Bob")) == [keyed]


@pytest.mark.parametrize(("keyed", "held", "against"), [(2, [2], []), (0, [], [2])])
def test_a_keyed_hand_waits_for_a_fist_that_is_about_to_open(keyed, held, against):
    pub = others_shown().film(1, "fist").play(f"press Ann {keyed} ok").film(1, "1 2:2")
    assert (anns(pub), pub.all("disputed", "counted")) == (held, against)


@pytest.mark.parametrize("keys", ["2 ok", "down ok"])
def test_the_last_call_keyed_again_is_not_a_hand(keys):
    pub = seat("Ann", "Bob").calls(Ann=4).play(f"press Bob {keys}\npress Bob {keys}")
    assert pub.view.notice == "Bob, your call of 2 is in, and is not your hand."
    assert pub.seat("Bob").prompt != "keyed"


@pytest.mark.parametrize("later", ["wait 2\npress Bob 2 ok", "hand Bob 2"])
def test_but_later_or_from_a_script_it_is(later):
    pub = seat("Ann", "Bob").calls(Ann=4, Bob=2).play(f"{later}\nhand Ann 0")
    assert pub.all("total", "total") == [2]


def test_a_call_that_is_begun_again_before_the_last_one_is_not_a_hand():
    pub = seat("Ann", "Bob", "Cat", "Dai").calls(Ann=1, Bob=2, Cat=12)
    for where, key in ((4, 5), (3, 1), (4, Button.OK), (3, Button.OK)):
        pub.hear(Press(where, key))
    assert pub.seat("Cat").prompt != "keyed"


def test_a_hand_that_is_keyed_as_the_total_comes_is_not_the_next_call():
    pub = called().open(Ann=0, Bob="?", Cat=0).open(Bob=2).play("press Bob 2 ok")
    assert pub.referee.evening.round.calls == ()


def test_nor_is_the_last_call_keyed_again_just_after_a_quick_total():
    pub = seat("Ann", "Bob").calls(Ann=3, Bob=4)
    pub.film(1, "3").film(2, "3").play("press Bob 4 ok")
    assert (pub.all("total", "total"), pub.referee.evening.round.calls) == ([6], ())


@pytest.mark.parametrize("rules", [{}, {"reveal": "in_turn"}])
def test_nobody_is_told_what_the_callers_need_from_a_hand_that_is_still_to_be_keyed(rules):
    view = called(**rules).open(Ann=2, Bob=2, Cat="?").play("wait 2").view
    assert "needs" not in view.story
    assert view.sum.total == (4 if rules else 0)


def test_a_seat_is_told_afresh_when_its_heap_has_gone_and_must_be_keyed():
    pub = others_shown().play("open Ann=2?").play("open Ann=bare").play("wait 3")
    assert questions(pub) == ["unsure", "changed"]
