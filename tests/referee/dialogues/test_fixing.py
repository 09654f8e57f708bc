"""Calls are fixed as counts are, and a game's last round until the next game's first call."""

import pytest

from spoof_table.store.journal.chapters import read_chapter
from spoof_table.store.league.transcript import transcript
from spoof_table.values.inputs import Button
from tests.support.pub import Pub, seat


def kinds(pub, line):
    before = len(pub.events)
    return [event["event"] for event in pub.play(line).events[before:]]


def nobody_out():
    return seat("Ann", "Bob", "Cat").calls(Ann=4, Bob=5, Cat=6).open(Ann=1, Bob=1, Cat=1)


def ann_has_lost(**rules):
    return seat("Ann", "Bob", **rules).calls(Ann=3, Bob=2).open(Ann=1, Bob=1)


def test_a_call_is_fixed_while_the_calls_go_on_or_the_hands_are_open():
    pub = seat("Ann", "Bob", "Cat").calls(Ann=4, Bob=5)
    assert kinds(pub, "fix_call Ann 2") == ["call", "fixed"]
    pub.calls(Cat=4).open(Ann=1).play("fix_call Bob 3").open(Bob=1, Cat=1)
    assert pub.all("out") == ["Bob"]


def test_a_call_that_is_fixed_after_the_total_sends_the_result_again():
    assert kinds(nobody_out(), "fix_call Cat 3") == ["call", "fixed", "total", "out", "round"]


@pytest.mark.parametrize(("line", "why"), [("Ann 5", "taken"), ("Ann 10", "range")])
def test_but_only_to_a_free_number(line, why):
    assert nobody_out().play(f"fix_call {line}").all("refused", "why") == [why]


def test_a_player_with_a_call_in_both_rounds_is_asked_which():
    pub = nobody_out().calls(Bob=4).play("press Ann back")
    pub.choose("Ann", "Fix a call").choose("Ann", "Bob").choose("Ann", "Last round's 5")
    assert pub.play("press Ann down ok\npress Cat menu").all("out") == ["Bob"]


def test_a_number_that_is_taken_while_its_fix_waits_is_refused():
    pub = seat("Ann", "Bob", "Cat").calls(Ann=4).play("press Cat back 0 ok 1 ok 5 ok").calls(Bob=5)
    assert (
        pub.play("vote Ann").view.notice == "Ann's call cannot be fixed to 5: somebody else has it."
    )


def test_seats_ten_to_twelve_never_run_on_into_the_count():
    names = [f"P{n}" for n in range(1, 13)]
    pub = seat(*names).play("leave P12").calls(**{p: 20 + n for n, p in enumerate(names[:11])})
    pub.open(**dict.fromkeys(names[:11], 0))
    assert pub.play("press P5 back 1 2 ok").view.panel.hint.startswith("There is no 12")
    assert pub.play("press P5 1 1 ok").view.panel.title == "How many did P11 hold?"


@pytest.mark.parametrize(
    ("fix", "losers", "next_round"),
    [
        ("fix Ann 2", ["Ann", "Bob"], ["Ann", "Bob"]),
        ("fix_call Bob 4", ["Ann"], ["Bob", "Ann"]),
    ],
)
def test_the_last_game_is_fixed_after_a_hasty_ok(fix, losers, next_round):
    pub = ann_has_lost().play("again")
    assert "Last game: Ann buys the round" in pub.view.detail
    assert pub.play(fix).all("loser", "pays") == [[loser] for loser in losers]
    assert pub.all("round", "players")[-1] == next_round
    assert not pub.seat("Ann").tally


def test_a_fix_that_changes_nothing_keeps_the_next_games_starter_and_dare():
    pub = ann_has_lost(next_starter="random", forfeit="dare").play("again")
    dealt = pub.referee.evening.game
    assert pub.play("fix_call Ann 4").referee.evening.game == dealt
    assert pub.seat("Ann").tally == "lost 1"


def test_a_fix_that_is_under_way_outlives_the_ok_that_starts_the_next_game():
    pub = ann_has_lost().play("wait 2\npress Ann back 1 ok\npress Bob ok\npress Ann 2 ok")
    assert pub.play("wait 2\npress Bob menu").all("loser", "pays") == [["Ann"], ["Bob"]]


def test_such_a_fix_is_stored_with_its_own_game_and_replays_as_a_script(stored_table):
    table = stored_table().sit("Ann", "Bob").game(loser=2)
    table.press(1, Button.OK)
    table = stored_table()
    table.press(2, Button.BACK, 1, 2, Button.OK)
    table.agree(1)
    assert table.tally == {"Ann": "lost 1"}
    script = transcript(table.session.writer.do(lambda journal: read_chapter(journal.db, 2)))
    assert Pub().play(script).all("loser", "pays") == [["Bob"], ["Ann"]]


@pytest.mark.parametrize("next_starter", ["first_out", "loser_nominates"])
def test_no_starter_is_chosen_for_a_game_that_a_fix_has_brought_back(next_starter):
    pub = ann_has_lost(next_starter=next_starter).play("fix Ann 3")
    revived = pub.referee.evening.game
    assert not revived.ending
    pub.referee.start_game(revived.players[0])
    assert pub.referee.evening.game == revived
    assert pub.play("wait 0.1").view.notice == "A game is already under way."
