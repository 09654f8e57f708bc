"""A short run of the rowdy benchmark, and proof that its audit can fail."""

import pytest

from benchmarks.rowdy.__main__ import play
from benchmarks.rowdy.audit import Figures
from spoof_table.referee.reveal import late_coins, shown_hand


def figures_of(seeds):
    figures = Figures()
    for seed in seeds:
        play(seed, figures)
    return figures


def test_no_result_that_stands_differs_from_the_truth_and_no_table_sticks():
    figures = figures_of(range(8))
    assert figures.faults == []
    assert figures.counts["rounds"] >= 320
    assert figures.counts["questions"]
    assert figures.mended


@pytest.mark.parametrize(
    ("part", "name", "broken"),
    [
        (shown_hand.ShownHand, "stands", lambda hand, *_: hand.coins or hand.counted),
        (late_coins.LateCoins, "found", lambda *_: ()),
    ],
)
def test_the_audit_notices_a_ruling_that_is_broken(monkeypatch, part, name, broken):
    monkeypatch.setattr(part, name, broken)
    assert any(figures_of([seed]).faults for seed in range(20))
