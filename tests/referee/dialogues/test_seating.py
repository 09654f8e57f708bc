"""Walking off, going to the bar, whose games are whose, and a new night."""

from pathlib import Path

import pytest

from spoof_table.script.runner import Script
from spoof_table.values.view import SeatStatus
from tests.support.pub import Pub, seat


def cat_has_lost(**rules):
    pub = seat("Ann", "Bob", "Cat", **rules).calls(Ann=3, Bob=4, Cat=5).open(Ann=1, Bob=1, Cat=1)
    return pub.calls(Bob=2, Cat=3).open(Bob=1, Cat=1).play("wait 2")


def nameless(pub):
    """At a new table with the same rules, where names in a script still mean their seats."""
    pub.referee.configure(usual_house=pub.referee.evening.house)
    return pub.play("wait 30000\npress Ann ok\nvote Ann Bob Cat\nvote Ann")


def seat_3_has_lost(**rules):
    pub = nameless(seat("Ann", "Bob", "Cat", **rules))
    pub.calls(Ann=3, Bob=4, Cat=5).open(Ann=1, Bob=1, Cat=1)
    return pub.calls(Bob=2, Cat=3).open(Bob=1, Cat=1).play("wait 2")


def tallies(pub):
    return {seat.name: seat.tally for seat in pub.view.seats if seat.tally}


@pytest.mark.parametrize("excusal", ["wait 60\nvote Ann Bob", "leave Cat"])
def test_an_excusal_that_would_end_the_game_voids_it(excusal):
    pub = seat("Ann", "Bob", "Cat").calls(Ann=3, Bob=4, Cat=5).open(Ann=1, Bob=1, Cat=1)
    pub.calls(Bob=2).play(excusal)
    assert (pub.all("void", "game"), pub.all("loser", "pays")) == ([True], [])
    assert pub.view.headline == "Cat has gone, so nobody pays"
    assert pub.play("again").all("round", "players")[-1] == ["Ann", "Bob"]


def test_nor_does_a_team_pay_because_its_last_opponent_has_gone():
    pub = seat("Ann", "Bob", "Cat", "Dai", format="teams").calls(Ann=5, Bob=4, Cat=6, Dai=7)
    pub.open(Ann=1, Bob=1, Cat=1, Dai=1).calls(Cat=3).play("wait 61\npress Ann ok\npress Bob ok")
    assert not pub.all("left")
    assert pub.play("vote Ann Bob").all("void", "game") == [True]


def test_a_player_who_speaks_up_in_time_is_not_excused():
    pub = seat("Ann", "Bob", "Cat").calls(Ann=3, Bob=4, Cat=5).open(Ann=1, Bob=1, Cat=1)
    pub.calls(Bob=2).play("wait 61\nvote Ann\npress Cat up")
    assert not pub.view.panel
    assert not pub.play("vote Bob").all("left")


def test_hands_that_open_in_turn_each_have_their_own_minute():
    pub = seat("Ann", "Bob", "Cat", reveal="in_turn").calls(Ann=3, Bob=4, Cat=5)
    assert "gone" not in pub.play("wait 57").open(Ann=1).view.notice


@pytest.mark.parametrize(
    "going", ["press Cat menu 2 ok", "again\ncall Ann 3\ncall Bob 4\nwait 61\nvote Ann Bob"]
)
def test_the_loser_comes_back_from_the_bar_to_her_own_seat_and_lives(going):
    pub = cat_has_lost(format="lives").play(going)
    assert (pub.seat("Cat").standing, pub.seat("Cat").tally) == (SeatStatus.AWAY, "2 lives")
    assert pub.play("press Cat ok").view.panel.title == "Is that you, Cat?"
    assert pub.play("press Cat ok").seat("Cat").standing is not SeatStatus.AWAY
    assert tallies(pub)["Cat"] == "2 lives"


def test_two_quick_oks_bring_her_back_too():
    assert len(cat_has_lost().play("leave Cat\npress Cat ok ok").referee.evening.present) == 3


def test_somebody_else_can_take_that_seat_and_she_can_take_another():
    pub = cat_has_lost().play("join Dai\nwalk_out Dai\npress Cat menu 2 ok\npress Cat ok 2 ok")
    assert pub.seat("Cat").standing is SeatStatus.AWAY
    pub.play("vote Ann")
    assert ([seat.name for seat in pub.view.seats][2], tallies(pub)) == ("Seat 3", {})
    pub.play("press Dai ok menu").choose("Dai", "Pick my name").choose("Dai", "Cat")
    assert pub.view.panel.title == "Is that Cat, back at seat 4?"
    pub.play("vote Bob")
    assert (pub.seat("Cat").number, tallies(pub)) == (4, {"Cat": "lost 1"})


def test_a_match_waits_for_a_player_at_the_bar_until_two_agree_to_finish_it():
    pub = seat("Ann", "Bob", "Cat", format="lives", lives=1).play("wait 61\nvote Bob Cat")
    pub.calls(Bob=3, Cat=2).open(Bob=2, Cat=1)
    assert pub.view.detail.startswith("The match waits for Ann")
    assert not pub.play("again\nvote Bob").all("match_over", "losers")
    assert pub.play("vote Cat").all("match_over", "losers") == [["Cat"]]
    assert pub.seat("Ann").standing is SeatStatus.AWAY


@pytest.mark.parametrize("going", ["menu 2 ok\npress Cat ok 2 ok", "menu 10 ok 2 ok\npress Cat ok"])
def test_a_nameless_player_with_no_lives_cannot_sit_down_afresh(going):
    pub = seat_3_has_lost(format="lives", lives=1).play(f"press Cat {going}\npress Cat ok")
    assert pub.view.panel.lines == ("Seat 3 asks. A match for lives is under way.",)
    assert pub.play("wait 20\nagain").all("round", "players")[-1] == ["Seat 1", "Seat 2"]


def five_for_teams():
    return seat("Ann", "Bob", "Cat", "Dai", format="teams", start=False).play("join Eve")


def fifth_before_the_first_call():
    return seat("Ann", "Bob", "Cat", "Dai", format="teams").play("join Eve")


def test_a_fifth_who_comes_before_the_first_call_is_offered_a_partner():
    pub = fifth_before_the_first_call().choose("Eve", "Add a house player")
    assert len(pub.all("round", "players")[-1]) == 6


def test_the_first_call_does_not_wait_for_that_offer():
    pub = fifth_before_the_first_call().calls(Ann=5).play("press Eve 0 ok")
    assert pub.all("call", "call") == [5]
    assert len(pub.referee.evening.present) == 5


def test_uneven_teams_take_turns_to_sit_out():
    pub = five_for_teams().play("again\npress Cat ok")
    assert "sitting out" in pub.seat("Eve").tags
    pub.calls(Ann=4).play("concede Bob\njoin Bob\nagain\nvote Dai")
    assert sorted(pub.all("round", "players")[-1]) == ["Bob", "Cat", "Dai", "Eve"]


@pytest.mark.parametrize(("lines", "players"), [("wait 1", 6), ("leave Eve\nleave Dai", 4)])
def test_or_a_house_player_makes_up_the_numbers(lines, players):
    pub = five_for_teams().play(f"{lines}\nagain").choose("Bob", "Add a house player")
    assert len(pub.all("round", "players")[-1]) == players


def pick(pub, at, name):
    pub.referee.configure(regulars=[name])
    return pub.play(f"press {at} menu 1 ok").choose(at, name)


def test_a_name_on_a_named_seat_is_a_new_person():
    pub = pick(cat_has_lost(), "Cat", "Dai")
    assert (pub.seat("Dai").tally, pub.all("named")) == ("", [])
    assert tallies(pick(pub, "Dai", "Cat").play("vote Ann")) == {"Cat": "lost 1"}


def test_but_not_while_its_player_is_in_a_game():
    pub = pick(seat("Ann", "Bob").calls(Ann=3), "Bob", "Dai")
    assert pub.view.notice.startswith("Bob is still in this game")


@pytest.mark.parametrize(
    ("answer", "tally"), [("1 ok", {"Dai": "lost 1"}), ("2 ok", {}), ("ok", {"Seat 3": "lost 1"})]
)
def test_a_nameless_seats_games_go_to_a_name_only_if_its_player_says_so(answer, tally):
    assert tallies(pick(seat_3_has_lost(), "Cat", "Dai").play(f"press Cat {answer}")) == tally


def test_one_person_is_never_twice_at_the_table_or_in_a_game():
    pub = seat("O'Neil", "Bob", "Cat").play("leave Cat\npress Cat ok 2 ok\nvote Bob")
    pub.referee.configure(regulars=["o’neil"])
    pub.calls(**{"O'Neil": 3}).play("press Cat menu 1 ok")
    assert pub.view.panel.options == ((1, "Cat"),)
    assert "still in this game" in pub.play("press Cat 1 ok").view.notice


def test_an_idle_table_says_who_was_playing_and_ok_carries_on():
    pub = cat_has_lost().play("wait 301")
    assert pub.view.idle.were_playing == "Playing last: Ann, Bob and Cat"
    assert tallies(pub.play("press Ann ok\npress Ann ok")) == {"Cat": "lost 1"}


def test_a_new_table_that_loses_scores_needs_another_seat():
    pub = cat_has_lost().play("wait 301\npress Ann menu 12 ok 2 ok\npress Bob ok")
    assert pub.referee.evening.present
    assert not pub.play("vote Bob").referee.evening.people


@pytest.mark.parametrize("keys", ["press Ann ok", "press Ann back\npress Bob ok"])
def test_after_six_hours_ok_means_a_new_table(keys):
    pub = cat_has_lost().play(f"leave Cat\nwait 21600\n{keys}")
    assert pub.play("vote Bob Cat\nvote Bob").all("round", "players")[-1] == ["Seat 2", "Seat 3"]


def switched_on(evening):
    pub = Pub()
    pub.script = Script([pub._listen], Path(), resumed=evening)
    pub.referee = pub.script.referee
    return pub


@pytest.mark.parametrize(
    ("answer", "names"),
    [("1 ok", {"Ann", "Bob", "Cat"}), ("2 ok", {"Ann", "Bob", "Cat"}), ("2 ok\nvote Ann", {""})],
)
def test_a_table_that_is_switched_on_between_games_asks_who_is_there(answer, names):
    pub = switched_on(cat_has_lost().referee.evening).play("press Ann ok\n" * 4)
    assert not pub.all("round", "first")
    assert {seat.name for seat in pub.play(f"press Ann {answer}").view.seats} == names


def test_but_one_that_comes_back_in_a_round_shows_it_as_it_was():
    pub = switched_on(seat("Ann", "Bob").calls(Ann=3).referee.evening)
    assert pub.play("press Bob 2 ok").referee.evening.round.calls == (3, 2)


def test_a_question_that_another_seats_menu_hides_does_not_take_a_call():
    pub = seat_3_has_lost().play("again")
    caller = pub.referee.evening.round.caller
    name, other = ("Ann", "Bob", "Cat")[caller - 1], "Ann" if caller != 1 else "Bob"
    pick(pub, name, "Dai").play(f"press {other} menu\npress {name} 2 ok")
    assert (pub.all("call", "call")[-1], pub.all("left")) == (2, [])
