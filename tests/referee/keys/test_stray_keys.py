"""People mash OK, lean on buttons and press Back until something happens."""

from random import Random

import pytest

from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import Button, KeypadReport, Press
from spoof_table.words.prompts import Item
from tests.support.pub import seat

NAMES = ("Ann", "Bob", "Cat", "Dai")


def second_round(**rules):
    pub = seat(*NAMES, **rules).calls(Ann=4, Bob=5, Cat=6, Dai=7)
    return pub.open(Ann=1, Bob=1, Cat=1, Dai=1)


def the_final(**rules):
    return second_round(**rules).calls(Bob=3, Cat=4, Dai=5).open(Bob=1, Cat=1, Dai=1).calls(Cat=3)


def dai_has_lost(**rules):
    return the_final(**rules).calls(Dai=2).open(Cat=2, Dai=1).play("wait 2")


SITUATIONS = {
    "a silence in the final": lambda: the_final().play("wait 61"),
    "between the games of a match": lambda: dai_has_lost(format="lives"),
    "asleep in a match": lambda: dai_has_lost(format="losses").play("wait 301"),
    "a match that waits": lambda: (
        seat("Ann", "Bob", "Cat", format="lives", lives=1)
        .play("wait 61\nvote Bob Cat")
        .calls(Bob=3, Cat=2)
        .open(Bob=2, Cat=1)
    ),
}


@pytest.mark.parametrize("situation", SITUATIONS)
@pytest.mark.parametrize("brushed", [1, 2, 5, 6, Button.UP, Button.DOWN])
def test_no_run_of_oks_and_backs_with_one_brushed_key_decides_anything(situation, brushed):
    for seed in range(3):
        pub, dice = SITUATIONS[situation](), Random(seed)
        house, before = pub.referee.evening.house, len(pub.events)
        keys = dice.choices([Button.OK, Button.BACK, Button.MENU], [6, 1, 1], k=14)
        keys.insert(dice.randrange(5), brushed)
        where = 2
        for key in keys:
            where = where if dice.random() < 0.6 else dice.choice(pub.referee.seats)
            pub.hear(Press(where, key))
            pub.script.clock.advance(dice.choice([0.2, 1]))
        happened = pub.events[before:]
        assert not {"total", "loser", "match_over"} & {event["event"] for event in happened}
        assert not any(event.get("game") for event in happened)
        assert pub.referee.evening.house == house
        assert pub.referee.evening.people


def test_a_digit_after_a_pause_starts_a_new_number():
    pub = seat(*NAMES).play("press Ann 1\nwait 2\npress Ann 0 ok\npress Bob 1\npress Bob 0 ok")
    assert pub.all("call", "call") == [0, 10]


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        ("press Ann ok", "Ann, pick a number first, then OK."),
        ("press Bob ok", "No need, Bob: it is Ann's call."),
        (
            "call Ann 3\ncall Bob 2\nopen Ann=2\npress Ann ok",
            "No need, Ann: we are waiting for Bob.",
        ),
        ("call Ann 3\npress Bob back ok", "Pick a number first, then OK."),
    ],
)
def test_an_ok_that_does_nothing_says_why(lines, why):
    assert seat("Ann", "Bob").play(lines).view.notice == why


@pytest.mark.parametrize("keys", ["1 back back", "1 back back back", "back back back"])
def test_backs_in_a_run_start_no_fix(keys):
    pub = second_round().play(f"press Bob {keys}\npress Bob 3 ok")
    assert pub.referee.evening.round.calls == (3,)


@pytest.mark.parametrize("keys", ["menu", "menu 4 ok", "back", "back 2 0 ok"])
def test_one_seats_menu_or_fix_neither_hides_nor_holds_up_a_call(keys):
    view = (pub := second_round().play(f"press Ann {keys}\npress Bob 4")).view
    assert view.panel.small
    assert (view.headline, view.lamps, pub.seat("Bob").entry) == (
        "Fists out, then Bob calls",
        {2},
        4,
    )
    assert pub.play("press Bob ok").referee.evening.round.calls == (4,)


def test_a_number_that_is_left_half_keyed_goes_with_its_player():
    assert (
        second_round().play("press Ann 4\nleave Ann").view.headline == "Fists out, then Bob calls"
    )


def test_two_seats_can_each_be_in_a_menu():
    pub = second_round().play("press Ann menu\npress Dai menu\npress Ann 4 ok")
    assert pub.view.panel.title == "How to play"
    assert pub.play("press Ann ok").view.panel.title == "Menu"


@pytest.mark.parametrize(("then", "totals"), [("vote Bob", [4, 3]), ("wait 10", [4, 3])])
def test_the_hands_wait_for_a_fix_of_the_round_before(then, totals):
    pub = second_round().play("press Ann back 1 0 ok").calls(Bob=3, Cat=4, Dai=5)
    assert pub.open(Bob=1, Cat=1, Dai=1).all("total", "total") == [4]
    assert pub.play(then).play("wait 2").all("total", "total") == totals
    assert pub.all("out") == (["Ann"] if "vote" in then else ["Ann", "Bob"])


def test_no_number_of_oks_agrees_to_anything():
    pub = second_round()
    for where, key in ((4, Button.OK), (1, Button.BACK), (1, 1), (1, 0), (1, Button.OK)):
        pub.hear(Press(where, key))
    assert not pub.play("press Dai ok\npress Dai ok\npress Dai ok").all("fixed")
    assert pub.play("press Dai menu").all("fixed") == ["Ann"]


def test_nor_does_a_second_ok_after_a_call():
    assert (
        not second_round().play("press Cat back 1 0 ok\npress Bob 3 ok\npress Bob ok").all("fixed")
    )


@pytest.mark.parametrize(("pause", "calls"), [(7, [3]), (10, [])])
def test_a_number_that_has_waited_ten_seconds_for_its_ok_is_dropped(pause, calls):
    assert (
        seat(*NAMES).play(f"press Ann 3\nwait {pause}\npress Ann ok").all("call", "call") == calls
    )


def test_mashers_do_not_send_anybody_back_in():
    pub = second_round(gentlemans_exit=True)
    for _ in range(16):
        for where in (2, 3, 4):
            pub.hear(Press(where, Button.OK))
        pub.script.clock.advance(0.85)
    assert not pub.all("sent_back")


def test_the_rules_of_a_match_change_only_by_choice_and_agreement():
    pub = dai_has_lost().play("press Ann menu 3 ok 2 ok\npress Bob ok\npress Bob 1 ok")
    assert pub.referee.evening.house.preset == "classic"
    assert pub.play("vote Bob").referee.evening.house.preset == "friendly"


def test_a_menu_item_has_one_number_in_a_game_and_between_games():
    for pub in (second_round(), dai_has_lost()):
        options = pub.play("press Dai menu").view.panel.options
        assert {(2, "Step away"), (4, "How to play")} < {*options}
        assert all(Item(label).number == number for number, label in options)


@pytest.mark.parametrize("jammed", ["up", "7", "back", "menu"])
def test_the_one_press_of_a_key_that_jams_is_forgotten(jammed):
    pub = second_round().play(f"press Bob {jammed}")
    pub.hear(KeypadReport(2, Fault(FaultKind.KEYS_STUCK, "OK")))
    assert (pub.view.panel, pub.seat("Bob").entry) == (None, None)
