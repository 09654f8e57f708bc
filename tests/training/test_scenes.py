"""A scene's labels must say only what a camera could see."""

import numpy as np
import pytest

from training.made import Pad
from training.pile import LEAST_SHOWING, showing, tell_apart


def test_what_shows_of_a_coin_is_what_those_above_it_leave():
    assert showing([(50, 50, 20), (100, 50, 20)]) == [1, 1]
    assert showing([(50, 50, 14), (53, 50, 20)]) == [0, 1]
    assert showing([(50, 50, 20), (50, 50, 10)]) == pytest.approx([0.75, 1], abs=0.03)


def test_coins_that_merely_overlap_are_each_a_coin():
    pile = [(50, 50, 20), (75, 50, 20)]
    assert tell_apart(pile) == (pile, [])


def test_a_buried_coin_makes_a_stack_of_the_one_on_top():
    under, top, apart = (50, 50, 20), (58, 50, 20), (120, 50, 20)
    assert tell_apart([under, apart, top]) == ([apart, top], [top])


def test_a_coin_can_be_buried_by_two_that_are_neither_on_top_of_it():
    under, left, right = (50, 50, 16), (34, 50, 21), (67, 50, 21)
    assert tell_apart([under, left, right]) == ([left, right], [left])


@pytest.mark.parametrize("seed", range(20))
def test_a_made_stack_never_hides_a_coin_altogether(seed):
    pad = Pad(np.random.default_rng(seed)).money(2, overlap=(0.25, 0.6))
    assert min(showing(pad.circles)) >= LEAST_SHOWING
