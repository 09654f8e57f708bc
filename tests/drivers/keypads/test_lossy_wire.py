"""No press is lost or doubled, whatever the wire does."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spoof_table.drivers.keypads.link import Link
from tests.drivers.keypads.noise import spoil
from tests.support.mock_keypad import MockKeypad

TURN_S = 0.02


class Wire:
    """One way. It delays, loses, spoils and repeats, but like any wire it keeps the order."""

    def __init__(self, dice, faults):
        self._dice, self._faults, self._held = dice, faults, b""

    def carry(self, data):
        for line in data.splitlines(keepends=True):
            if self._dice.random() < self._faults:
                line = self._dice.choice([b"", spoil(line, self._dice), line * 2])
            self._held += line
        cut = self._dice.randint(0, len(self._held)) if self._dice.random() < 0.3 else None
        arrived = self._held[:cut]
        self._held = self._held[len(arrived) :]
        return arrived


class Pair:
    def __init__(self, keypad, dice, faults):
        self.keypad, self.link, self.keys, self.now = keypad, Link(0), [], 0.0
        self._up, self._down = Wire(dice, faults), Wire(dice, faults)

    def wait(self, seconds):
        for _ in range(round(seconds / TURN_S)):
            self.now += TURN_S
            said = self.keypad.turn(self._down.carry(self.link.to_say()), self.now)
            self.keys += self.link.hear(self._up.carry(said), self.now)


@pytest.mark.parametrize("seed", range(4))
def test_every_press_arrives_once_and_in_order_though_a_quarter_of_lines_go_wrong(keypad, seed):
    dice = Random(seed)
    pair, pressed = Pair(keypad(1, 1), dice, 0.25), dice.choices([1, 1, 2, 3], k=30)
    pair.wait(2)
    for key in pressed:
        pair.keypad.press(key)
        pair.wait(dice.choice([0.1, 0.3]))
    pair.wait(1.5)
    assert pair.keys == pressed


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from([None, "keypad", "table"]), min_size=1, max_size=10),
    st.floats(0, 0.8),
    st.integers(0, 2**32),
)
def test_through_resets_of_either_end_none_is_doubled_and_each_that_clicked_arrived(
    resets, faults, seed
):
    dice = Random(seed)
    pair = Pair(MockKeypad(1, 1), dice, faults)
    for key, reset in enumerate(resets):
        clicks = pair.keypad.clicks
        pair.keypad.press(key)
        pair.wait(dice.choice([0, 0.02, 0.04, 0.06, 0.2]))
        if reset == "keypad":
            pair.keypad.reset()
        elif reset == "table":
            pair.link = Link(pair.now)
        pair.wait(dice.choice([2.1, 3]))
        assert pair.keypad.clicks - clicks <= pair.keys.count(key) <= 1
    assert pair.keys == sorted(set(pair.keys))
