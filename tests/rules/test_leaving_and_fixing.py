"""Excusals, stepping away, and the fixes that reach back, in the rules alone."""

import pytest

from spoof_table.rules.game import How
from spoof_table.rules.house import House, RuleError
from spoof_table.rules.moves import (
    Call,
    Chalk,
    Fix,
    FixCall,
    Leave,
    NewTable,
    Open,
    Person,
    Reopen,
    Sit,
    Start,
)
from spoof_table.rules.play import RefusedCallError, play, replay
from spoof_table.rules.verdict import Hand
from spoof_table.text.spelling import folded, tidy_name

ANN, BOB, CAT, DAI = 1, 2, 3, 4


def evening(players, *moves, **rules):
    house = House()
    for rule, value in rules.items():
        house = house.set(rule, value)
    seated = [Sit(player, player, Person()) for player in range(1, players + 1)]
    return replay([NewTable(house), *seated, Start(ANN), *moves])


def a_round(calls):
    """Everybody holds one coin."""
    return [*(Call(*call) for call in calls.items()), Open(dict.fromkeys(calls, Hand(1)))]


def excuse(player):
    return Leave(player, voids=True, keeps_seat=True)


NOBODY_OUT = a_round({ANN: 3, BOB: 4})
ANN_OUT = a_round({ANN: 2, BOB: 4})


def test_an_excusal_that_would_end_the_game_voids_it_but_an_older_one_keeps_its_payer():
    assert evening(2, *NOBODY_OUT, excuse(BOB)).game.ending.pays == ()
    assert evening(2, *NOBODY_OUT, Leave(BOB)).game.ending.pays == (ANN,)


@pytest.mark.parametrize(("coins", "pays"), [(2, (BOB,)), (3, (ANN,)), (0, ())])
def test_a_fix_can_show_that_the_game_was_lost_before_anyone_left(coins, pays):
    assert evening(2, *NOBODY_OUT, excuse(BOB), Fix(ANN, coins)).game.ending.pays == pays


def test_a_fix_that_revives_a_game_whose_loser_is_at_the_bar_makes_nobody_pay():
    game = evening(2, *ANN_OUT, excuse(BOB), Fix(ANN, 0, voids=True)).game
    assert (game.ending.how, game.ending.pays) == (How.LEFT, ())


def test_an_excused_player_does_not_pay_with_their_team():
    rounds = (*a_round({ANN: 3, BOB: 4, CAT: 5}), *a_round({BOB: 1, CAT: 2}))
    game = evening(4, Call(ANN, 1), excuse(DAI), *rounds, format="teams").game
    assert game.ending.pays == (BOB,)


def test_a_game_that_was_left_does_not_use_up_a_dry_leg():
    left = evening(2, *ANN_OUT, Start(ANN), Call(ANN, 1), excuse(ANN), dry_leg=True)
    assert left.match.dry_leg == {BOB}


def test_a_match_waits_for_a_player_with_lives_who_has_only_stepped_away():
    played = (excuse(CAT), *ANN_OUT)
    assert evening(3, *played, format="lives", lives=1).match_losers == ()
    back = evening(3, *played, Sit(CAT, 3, Person()), format="lives", lives=1)
    assert back.contenders == (ANN, CAT)
    assert evening(3, *played, Leave(CAT), format="lives", lives=1).match_losers == (BOB,)


def test_a_seat_is_kept_until_another_person_takes_it():
    assert evening(3, excuse(CAT), Sit(DAI, 3, Person("Doc", True))).kept_seats == {3: CAT}
    assert evening(3, excuse(CAT), Sit(DAI, 3, Person())).kept_seats == {}


def test_a_call_is_fixed_in_the_round_under_way_or_in_the_last():
    assert evening(3, Call(ANN, 3), FixCall(ANN, 4, judged=False)).round.calls == (4,)
    assert evening(2, *NOBODY_OUT, FixCall(BOB, 2, judged=True)).game.ending.pays == (ANN,)


@pytest.mark.parametrize(
    ("player", "call", "why"), [(ANN, 4, "taken"), (ANN, 7, "range"), (ANN, 0, "limit")]
)
def test_a_call_is_fixed_only_to_one_that_could_have_been_made(player, call, why):
    with pytest.raises(RefusedCallError, match=why):
        evening(2, *NOBODY_OUT, FixCall(player, call, judged=True), two_player_limit=True)


def test_the_last_game_can_be_reopened_until_the_next_has_a_total():
    reopened = evening(2, *ANN_OUT, Start(ANN), Reopen(), Fix(ANN, 3))
    assert reopened.match.losses == {ANN: 1}
    with pytest.raises(RuleError):
        evening(2, *ANN_OUT, Start(ANN), *a_round({ANN: 3, BOB: 4}), Reopen())


def test_a_life_that_is_given_back_deals_its_player_in():
    cat_loses = (*a_round({ANN: 3, BOB: 4, CAT: 5}), *a_round({BOB: 2, CAT: 3}))
    before = evening(3, *cat_loses, Start(ANN), format="lives", lives=1)
    assert play(before, Chalk({}, for_this_game=True))[0].game.players == (ANN, BOB, CAT)


@pytest.mark.parametrize(
    "typed", ["O’BRIEN", "o`brien", "O\u02bcBrien", "O'Bri\u200ben\ufe0f", "\ufeffO'Brien \u2060"]
)
def test_names_that_differ_only_in_case_apostrophe_or_invisible_letters_are_one(typed):
    assert folded(typed) == folded("O'Brien") != folded("OBrien")


def test_a_name_must_have_something_to_see():
    with pytest.raises(ValueError, match="a name is"):
        tidy_name("\u200b\u3164")
