"""What is made of the network's maps, whichever network drew them."""

import numpy as np
import pytest

from spoof_vision.counting import judge as margins
from spoof_vision.counting.judge import judge
from spoof_vision.counting.network import CELLS, Glance, HandShape
from spoof_vision.reading import State

COIN, FAINT, STACK = {}, {"disc": 0.45}, {"stack": 0.95}


def glance_at(*discs, hand=HandShape.OPEN):
    maps = {name: np.zeros((CELLS, CELLS), np.float32) for name in ("disc", "stack")}
    for place, disc in enumerate(discs):
        layers = {"disc": 0.95, "column": 10 + 6 * place, **disc}
        column = layers.pop("column")
        for name, chance in layers.items():
            maps[name][20, column] = chance
    palm = np.zeros((CELLS, CELLS), np.float32)
    palm[20, 20] = 1
    radius_px = np.full((CELLS, CELLS), 20, np.float32)
    return Glance(
        **maps, palm=palm, radius_px=radius_px, hand=np.eye(len(HandShape))[hand], legible=True
    )


@pytest.mark.parametrize(
    ("discs", "coins", "sure"),
    [
        ([], 0, True),
        ([COIN, COIN], 2, True),
        ([FAINT], 0, False),
        ([COIN, FAINT], 1, False),
        ([COIN, COIN, FAINT], 2, False),
        ([COIN, STACK], 2, False),
        ([COIN, {"column": 0}], 2, False),
        ([COIN, {"column": CELLS - 1}], 2, False),
        ([{"column": 0, "disc": 0.6}], 0, False),
    ],
)
def test_whatever_might_change_the_count_is_asked_about(discs, coins, sure):
    reading = judge([glance_at(*discs)] * 3)
    assert (reading.coins, reading.sure) == (coins, sure)


@pytest.mark.parametrize("discs", [[COIN, COIN, STACK], [COIN, COIN, COIN, FAINT]])
def test_three_coins_are_three_whatever_lies_under_or_beside_them(discs):
    reading = judge([glance_at(*discs)] * 3)
    assert (reading.answer, reading.sure) == ((State.COINS, 3), True)


def test_a_trace_of_a_coin_matters_more_under_another_than_in_the_open():
    trace = (margins.TUCKED + margins.FAINT) / 2
    assert judge([glance_at(COIN, {"disc": trace, "column": 30})] * 3).sure
    assert not judge([glance_at(COIN, {"disc": trace, "column": 14})] * 3).sure


def test_a_hint_of_a_stack_matters_more_where_two_coins_overlap():
    hint = {"stack": 0.7 * margins.STACK}
    assert judge([glance_at(hint, {"column": 30})] * 3).sure
    assert not judge([glance_at(hint, {"column": 14})] * 3).sure


def test_a_coin_that_one_glance_missed_is_asked_about():
    glances = [glance_at(COIN)] * 7 + [glance_at()]
    assert judge(glances[:3]).sure
    assert not judge(glances).sure


def test_a_coin_beside_a_fist_is_asked_about():
    assert not judge([glance_at(COIN, hand=HandShape.CLOSED)] * 3).sure
