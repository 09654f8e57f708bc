"""A table of people pressing anything, under any rules."""

from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.mashing import Mashed
from spoof_table.rules.play import replay
from tests.support.strategies import houses


@settings(max_examples=30)
@given(houses, st.integers(2, 8), st.integers(0, 2**32))
def test_nothing_breaks_and_the_game_can_always_be_finished(house, seats, seed):
    table = Mashed(house, seats, seed)
    table.mash(500)
    assert table.finish_the_game()
    assert replay(table.moves) == table.referee.evening
