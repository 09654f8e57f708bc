"""A short run of the adversary benchmark, and proof that it can fail."""

from collections import Counter

import pytest

from benchmarks.adversary.guards import GUARDS
from benchmarks.adversary.search import search

TABLES, STEPS = 5, 100


def test_one_player_changes_nothing_alone_and_learns_no_hand():
    counts = Counter()
    assert [search(seed, counts, STEPS) for seed in range(TABLES)] == [None] * TABLES
    assert counts["rounds"] > 10
    assert counts["twins that parted"]


@pytest.mark.parametrize(
    "guard", ["A press of OK does not agree", "A keyed hand is secret until all are in"]
)
def test_he_gets_past_a_guard_that_is_taken_out(guard):
    with GUARDS[guard]():
        assert any(search(seed, Counter(), STEPS) for seed in range(TABLES, 6 * TABLES))
