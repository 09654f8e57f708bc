"""What the demo's players do with their coins, apart from what the counter makes of it."""

import numpy as np
import pytest

from spoof_table.demo import drawn_player
from spoof_table.demo.drawn_player import DrawnPlayer, Gesture
from spoof_vision.draw.punter import Punter
from spoof_vision.pads.design import COIN_PLACES_MM, PAD_MM


@pytest.fixture(scope="module")
def punter():
    return Punter(np.random.default_rng(0), 1, 0)


def after(player, pose):
    """The squares that hold a coin, and how many things are held above the pad."""
    for _ in range(90):
        player.move(pose)
    assert not player.move(pose)
    laid = [np.add(thing.at, PAD_MM / 2) for thing in player.things if not thing.above_mm]
    squares = [n for at in laid for n, it in enumerate(COIN_PLACES_MM) if abs(at - it).max() < 5]
    assert len(set(squares)) == len(laid)
    return len(laid), len(player.things) - len(laid)


def test_coins_go_one_to_a_square_and_the_hand_is_taken_away(punter, monkeypatch):
    monkeypatch.setattr(drawn_player, "HEAPS", 0)
    player = DrawnPlayer(punter, np.random.default_rng(1))
    for coins in (1, 3, 2):
        assert after(player, Gesture()) == (0, 1)
        assert after(player, Gesture(coins)) == (coins, 0)
        assert after(player, None) == (0, 0)
    assert after(player, Gesture(0)) == (0, 1)


def test_a_heap_is_held_until_the_table_asks(punter, monkeypatch):
    monkeypatch.setattr(drawn_player, "HEAPS", 1)
    player = DrawnPlayer(punter, np.random.default_rng(1))
    assert after(player, Gesture(2)) == (0, 3)
    player.move(Gesture(2, asked=True))  # the request is dropped as soon as the hand moves
    assert after(player, Gesture(2)) == (2, 0)
