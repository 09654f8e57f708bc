from fractions import Fraction
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spoof_table.rules.good_play import best_calls, choose_call
from spoof_table.rules.house import BumShouts, House
from spoof_table.rules.round import Round
from tests.support.strategies import schools


@pytest.mark.parametrize("coins", [3, 1])
def test_with_two_left_no_strategy_has_an_edge_on_the_house(coins):
    """Worked out exactly, over every hand and call that an opponent could choose."""
    house, hands = House(coins=coins), range(coins + 1)

    def edge(mine, theirs, call, reply_to):
        replies = reply_to(theirs)
        total = mine + theirs
        return sum(Fraction((call == total) - (reply == total), len(replies)) for reply in replies)

    for held, call in product(hands, range(2 * coins + 1)):
        after = Round(house, (1, 2), (call,))
        assert sum(edge(held, own, call, lambda h, r=after: best_calls(r, h)) for own in hands) <= 0

    (opening,) = {call for own in hands for call in best_calls(Round(house, (1, 2)), own)}
    for held, call in product(hands, Round(house, (1, 2), (opening,)).open_calls):
        assert sum(edge(held, own, call, lambda _: [opening]) for own in hands) <= 0


def test_high_calls_are_read_as_full_hands():
    def reply(*calls):
        (call,) = best_calls(Round(House(), (1, 2, 3), calls), 0)
        return call

    assert reply(6, 7) > reply(3, 2) + 2


@given(schools(), st.integers(0, 2**32))
def test_its_calls_are_always_accepted_and_never_a_bum_shout_that_it_could_avoid(school, seed):
    (house, players), dice = school, Random(seed)
    round_ = Round(house, tuple(range(1, players + 1)))
    while round_.caller:
        held = dice.randint(0, house.coins)
        call = choose_call(round_, None if round_.blind else held, dice)
        assert round_.refusal(call) is None
        fair = set(round_.possible_totals(held)) & set(round_.open_calls)
        assert call in fair or not fair or house.bum_shouts is BumShouts.ALLOWED
        round_ = Round(house, round_.players, (*round_.calls, call))
