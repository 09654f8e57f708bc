"""One thing at the table cutting across another."""

import pytest

from spoof_table.values.inputs import Button, Press
from tests.support.pub import seat


def ann_has_lost(**rules):
    return seat("Ann", "Bob", **rules).calls(Ann=3, Bob=2).open(Ann=1, Bob=1)


def second_round(**rules):
    return seat("Ann", "Bob", "Cat", "Dai", **rules).calls(Ann=4, Bob=5, Cat=6, Dai=7)


@pytest.mark.parametrize(("keys", "calls"), [("1 2 ok", []), ("back 2 ok", [2]), ("down ok", [2])])
def test_a_key_wakes_an_idle_table_and_a_number_is_still_a_call(keys, calls):
    pub = seat("Ann", "Bob").play(f"wait 301\npress Ann {keys}")
    assert (pub.all("call", "call"), pub.view.panel, pub.view.idle) == (calls, None, None)


def test_a_number_between_games_neither_changes_the_rules_nor_starts_a_game():
    pub = ann_has_lost().play("wait 2\npress Bob 2 ok\npress Ann 1 ok")
    assert pub.view.notice == "Not now, Ann: no round is being played."
    assert (pub.all("agreed", "event"), pub.referee.evening.between_games) == ([], True)


def test_nor_does_a_call_that_is_keyed_before_anybody_has_started():
    pub = seat("Ann", "Bob", start=False).play("press Bob 2 ok\nwait 2\npress Ann ok")
    assert (pub.all("rules", "preset"), pub.all("call")) == (["classic"], [])


def test_calls_that_are_keyed_twice_after_a_long_chat_are_only_calls():
    pub = seat("Ann", "Bob", "Cat", "Dai").calls(Ann=5).play("wait 400\npress Bob 2 ok 2 ok")
    pub.play("press Cat 1 ok\nwait 1\npress Ann ok")
    assert pub.referee.evening.round.calls == (5, 2, 1)


def test_a_bare_ok_puts_the_menu_away():
    assert not seat("Ann", "Bob").play("press Bob menu\npress Bob ok").view.panel


def test_a_menu_left_open_does_not_take_its_owners_call():
    pub = seat("Ann", "Bob").play("press Bob menu\npress Ann 3 ok\npress Bob 4 ok")
    assert pub.all("call", "call") == [3, 4]


def test_a_fix_that_is_opened_and_dropped_leaves_a_half_typed_call_alone():
    pub = second_round().open(Ann=0, Bob=0, Cat=0, Dai=0)
    pub.play("press Bob 1\npress Cat back back\npress Bob 0 ok")
    assert pub.all("call", "call")[-1] == 10


def test_a_fix_cannot_be_held_open():
    pub = second_round().open(Ann=0, Bob=0, Cat=0, Dai=0).play("press Cat back")
    assert pub.play("press Cat up\n" * 8).view.panel is None


def test_a_dropped_fix_keeps_the_votes_on_an_exit():
    pub = second_round(gentlemans_exit=True).open(Ann=1, Bob=1, Cat=1, Dai=1)
    pub.play("wait 9\npress Bob menu\npress Ann back\nwait 10\npress Dai menu")
    assert pub.all("sent_back") == ["Ann"]


def test_an_exit_that_falls_as_the_table_goes_idle_is_still_made():
    pub = second_round(gentlemans_exit=True).play("wait 292").open(Ann=1, Bob=1, Cat=1, Dai=1)
    assert pub.play("wait 4\npress Bob ok").view.headline == "Ann, take your leave"


def test_a_dropped_fix_goes_back_to_the_nomination_and_an_agreed_one_does_not():
    pub = ann_has_lost(next_starter="loser_nominates").play("again\npress Bob back back")
    assert pub.view.headline == "Ann, who calls first?"
    assert pub.play("fix Ann 2").view.headline == "Bob buys the round"


def test_nominating_someone_with_no_lives_passes_clockwise():
    pub = seat("Ann", "Bob", "Cat", format="lives", lives=1, next_starter="loser_nominates")
    pub.calls(Ann=3, Bob=4, Cat=5).open(Ann=1, Bob=1, Cat=1).calls(Bob=3, Cat=2).open(Bob=1, Cat=1)
    assert pub.play("again\npress Bob 2 ok").all("round", "first")[-1] == "Cat"


def test_a_fix_finds_its_player_after_another_has_taken_their_seat():
    for name in ("Ann", "Bob"):
        pub = ann_has_lost().play("join Cat\nswap Ann Cat\nleave Ann\nswap Bob Ann")
        assert pub.play(f"fix {name} 2").all("fixed") == [name]


def test_a_concession_falls_away_if_a_fix_shows_that_its_player_was_already_out():
    pub = second_round().open(Ann=0, Bob=1, Cat=1, Dai=1).play("concede Ann\nfix Ann 1")
    assert pub.all("round", "players")[-1] == ["Bob", "Cat", "Dai"]


def test_leaving_before_the_first_call_voids_the_round_and_can_end_a_match():
    pub = seat("Ann", "Bob", "Cat", format="lives", lives=1).play("call Ann 3\nconcede Ann\nagain")
    pub.play("leave Bob")
    assert "Bob has left, so that game is off." in pub.said
    assert pub.all("match_over", "losers") == [["Ann"]]


def test_those_asked_to_excuse_a_player_are_told_if_that_ends_the_game():
    pub = seat("Ann", "Bob").calls(Ann=3).play("wait 61")
    assert pub.view.notice.endswith("The game will be void, and nobody pays.")


def test_a_take_back_that_comes_too_late_offers_a_fix():
    pub = seat("Ann", "Bob").calls(Ann=3).play("wait 3")
    pub.hear(Press(1, Button.BACK))
    assert pub.referee.evening.round.calls == (3,)
    assert pub.view.panel.options == ((0, "Fix a call"),)


def test_a_forfeit_in_a_script_keeps_its_punctuation():
    pub = seat("Ann", "Bob", forfeit="crisps, nuts; x = 2  # and a comment")
    assert pub.view.stake == "crisps, nuts; x = 2"
