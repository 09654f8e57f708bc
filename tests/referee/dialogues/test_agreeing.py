"""There is one way to agree, and nobody changes a result alone or by accident."""

import pytest

from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import Button, KeypadReport, Press
from tests.support.pub import seat

FALSE_FIX = "press Bob back 2 ok 0 ok"


def bob_has_lost(*onlookers, **rules):
    pub = seat("Ann", "Bob", **rules).calls(Ann=3, Bob=2).open(Ann=2, Bob=1)
    return pub.play("\n".join(f"join {name}" for name in onlookers)).play("wait 4")


def in_a_round(**rules):
    return seat("Ann", "Bob", "Cat", **rules).calls(Ann=4)


REQUESTS = {
    "a count": (bob_has_lost, FALSE_FIX, "fixed"),
    "a call": (in_a_round, "press Bob back 0 ok 1 ok 2 ok", "fixed"),
    "conceding": (in_a_round, "press Bob menu 11 ok 2 ok", "loser"),
    "stepping away": (in_a_round, "press Bob menu 2 ok", "left"),
    "the round again": (in_a_round, "press Bob menu 20 ok", "void"),
    "a swap": (bob_has_lost, "press Bob menu 7 ok 1 ok", "seat"),
    "the rules": (bob_has_lost, "press Bob menu 3 ok 4 ok", "agreed"),
    "a house player": (
        lambda: bob_has_lost("Cat", format="lives").play("walk_out Cat"),
        "press Bob menu 5 ok",
        "seat",
    ),
}


@pytest.mark.parametrize("request_", REQUESTS)
@pytest.mark.parametrize(
    ("answer", "passes"),
    [
        ("press Ann menu", True),
        ("vote Ann", True),
        ("press Ann ok\npress Ann 1 ok\npress Ann up up ok", False),
        ("press Ann back\nvote Ann", False),
        ("press Bob menu\nvote Bob", False),
        ("press Bob back\nvote Ann", False),
        ("wait 21\nvote Ann", False),
    ],
)
def test_only_another_players_hold_agrees(request_, answer, passes):
    table, asking, event = REQUESTS[request_]
    before = len((pub := table()).events)
    assert pub.play(asking).view.panel.lines[0].startswith("Bob asks.")
    assert any(each["event"] == event for each in pub.play(answer).events[before:]) is passes


def test_a_hold_that_began_before_the_question_came_up_does_not_agree():
    pub = bob_has_lost().play(FALSE_FIX)
    pub.hear(Press(1, Button.MENU))
    assert not pub.all("fixed")
    assert pub.play("press Ann menu").all("fixed") == ["Bob"]


def test_back_says_no_even_just_after_ones_own_call():
    pub = in_a_round().play("press Cat back 0 ok 1 ok 2 ok\npress Bob 5 ok back")
    assert (pub.referee.evening.round.calls, pub.view.panel) == ((4, 5), None)


def test_a_second_yes_opens_no_menu():
    pub = in_a_round().play("press Bob back 0 ok 1 ok 2 ok\npress Ann menu")
    pub.hear(Press(3, Button.MENU))
    assert not pub.view.panel


def test_requests_are_put_one_at_a_time_and_each_has_its_whole_time():
    pub = in_a_round().play("press Cat menu\npress Bob menu 20 ok\npress Cat 2 ok")
    assert pub.view.panel.title == "Start this round again?"
    assert pub.play("wait 13").view.panel.title == "Excuse Cat?"
    assert pub.view.panel.seconds_left == (15, 15)


@pytest.mark.parametrize("gone", ["leave Ann", "press Ann menu 10 ok 2 ok"])
def test_a_loser_fixes_nothing_once_the_winner_has_gone(gone):
    pub = bob_has_lost().play(f"{gone}\n{FALSE_FIX}")
    assert "nobody here has a say" in pub.view.notice
    assert not pub.all("fixed")


@pytest.mark.parametrize("then", ["wait 1", "again"])
def test_somebody_who_was_not_dealt_in_has_no_say(then):
    pub = bob_has_lost("Cat").play(f"{then}\n{FALSE_FIX}\npress Cat menu\nvote Cat")
    assert not pub.all("fixed")


def test_nor_may_a_loser_ask_for_a_fix_from_a_free_keypad_and_agree_from_his_own():
    pub = bob_has_lost("Cat").play("press Cat back 2 ok 0 ok\npress Bob menu")
    assert not pub.all("fixed")


@pytest.mark.parametrize(
    ("asking", "event"), [("menu 3 ok 4 ok", "agreed"), ("menu 6 ok 1 ok", "left")]
)
@pytest.mark.parametrize(
    "since", ["wait 1", "press Bob ok\nleave Cat\nleave Bob\njoin Bob\npress Bob ok\nleave Bob"]
)
def test_anything_else_that_a_stranger_asks_takes_two_who_were_dealt_in(asking, event, since):
    """However often a game has since been dealt and called off."""
    pub = bob_has_lost("Cat").play(since)
    pub.play("\n".join(f"join {name}" for name in ("Bob", "Cat") if "leave" in since))
    before = len(pub.all(event, "event"))
    assert len(pub.play(f"press Cat {asking}\nvote Bob").all(event, "event")) == before
    assert len(pub.play("vote Ann").all(event, "event")) == before + 1


def test_one_no_is_still_enough():
    pub = seat("Ann", "Bob", "Cat").calls(Ann=4).play("join Dai\npress Dai menu 9 ok 1 ok")
    assert not pub.play("press Ann back").view.panel


def test_being_dealt_into_the_next_game_gives_no_say_on_a_fix_of_the_last():
    pub = bob_has_lost("Cat").play("press Bob back 2 ok\npress Ann ok\npress Ann 4 ok")
    assert pub.play("press Bob 0 ok").view.panel.jury == (1,)


@pytest.mark.parametrize("keys", ["menu", "ok\nwait 1\npress Ann ok\npress Ann menu"])
def test_a_keypad_loses_its_say_when_its_player_gets_up(keys):
    pub = bob_has_lost().play(f"press Ann menu\n{FALSE_FIX}\npress Ann 2 ok")
    assert (pub.all("left"), pub.view.panel.title) == (["Ann"], "Bob held 0, not 1?")
    assert not pub.play(f"wait 1\npress Ann {keys}").all("fixed")


def test_a_keypad_is_dead_only_if_another_player_says_so_too():
    pub = bob_has_lost().play("press Bob menu 9 ok 1 ok\nwait 16")
    assert not pub.play(f"{FALSE_FIX}\nwait 11").all("fixed")
    assert not pub.view.troubles


def test_a_player_whose_keypad_is_dead_has_a_say_from_a_free_one_and_silence_is_no():
    pub = bob_has_lost("Cat").play("walk_out Cat")
    pub.hear(KeypadReport(1, Fault(FaultKind.KEYPAD_SILENT)))
    assert not pub.play(f"{FALSE_FIX}\nwait 11").all("fixed")
    assert pub.play(f"{FALSE_FIX}\npress Cat menu").all("fixed") == ["Bob"]


def test_a_swap_needs_the_other_seats_player_and_nobody_else_will_do():
    pub = seat("Ann", "Bob", "Cat", start=False).play("press Bob menu 7 ok 1 ok\nvote Cat")
    assert pub.seat("Bob").number == 2
    assert pub.play("vote Ann").seat("Bob").number == 1


@pytest.mark.parametrize(("answer", "lives"), [("press Ann ok", []), ("vote Ann", ["2 lives"])])
def test_a_match_for_lives_is_joined_only_by_agreement(answer, lives):
    pub = bob_has_lost("Cat", format="lives", lives=2).play("walk_out Cat\npress Cat ok")
    assert [s.tally for s in pub.play(answer).view.seats[2:] if s.tally] == lives


def test_a_person_alone_with_house_players_needs_nobody():
    pub = seat("Ann", "Bob", start=False).play("walk_out Bob\npress Ann menu 5 ok\nstart Ann")
    assert pub.calls(Ann=3).play("wait 3\npress Ann menu 20 ok").all("void", "why") == ["again"]


@pytest.mark.parametrize(("whose", "to", "calls"), [("2", 2, ()), ("0 ok 2", 5, (3,))])
def test_a_fix_that_began_in_time_is_finished_after_the_next_games_first_call(whose, to, calls):
    pub = seat("Ann", "Bob").calls(Ann=3, Bob=4).open(Ann=2, Bob=1)
    pub.play(f"wait 2\npress Bob back {whose} ok\npress Ann ok\npress Ann 3 ok")
    assert pub.play(f"press Bob {to} ok\nvote Ann").all("fixed")
    assert pub.referee.evening.round.calls == calls


@pytest.mark.parametrize(
    ("waited", "answer", "voids"),
    [
        (125, "wait 31", [False, True]),
        (125, "wait 25", []),
        (125, "press Cat back\nwait 31", []),
        (125, "press Bob up\nwait 31", []),
        (70, "wait 31", []),
    ],
)
def test_a_player_who_is_left_alone_voids_the_game_after_a_warning(waited, answer, voids):
    pub = in_a_round().play(f"wait {waited}\npress Ann menu\n{answer}")
    assert (pub.all("void", "game"), pub.all("loser", "pays")) == (voids, [])


@pytest.mark.parametrize(("answer", "cleared"), [("wait 31", True), ("press Cat back", False)])
def test_or_clears_the_table(answer, cleared):
    pub = seat("Ann", "Bob").calls(Ann=3).play("join Cat\nwait 135\npress Ann menu 12 ok 2 ok")
    assert bool(pub.play(f"{answer}\nwait 31").referee.evening.people) is not cleared
