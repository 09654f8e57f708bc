"""Picking a number: typed on twelve keys, or stepped to on three buttons."""

from collections.abc import Sequence
from dataclasses import dataclass

from spoof_table.values.inputs import Button, Key

PAUSE_S = 3.0  # after which a digit starts a new number
FORGOTTEN_S = 10.0  # after which an OK is not for it
_TOO_BIG = 999  # a leaning elbow stays out of range instead of wrapping round to a real call
_MOST_STEPS = 40  # that are remembered


@dataclass(frozen=True)
class Entry:
    """A number that is being picked, and has not had its OK."""

    number: int
    began: float
    at: float  # of its last key
    steps: tuple[Key, ...] = ()  # none, if it was typed

    @classmethod
    def of_a_hand(cls, coins: int, now: float) -> "Entry":
        return cls(coins, now, now, (Button.UP,) * coins or (Button.DOWN,))

    def stale(self, now: float) -> bool:
        return now - self.at >= PAUSE_S

    def forgotten(self, now: float) -> bool:
        return now - self.at >= FORGOTTEN_S

    def repeats(self, other: "Entry") -> bool:
        """The same steps count too, though they lead to another number once a call is in."""
        return self.number == other.number or (bool(self.steps) and self.steps == other.steps)


def enter(
    entry: Entry | None, key: Key, choices: Sequence[int], now: float, start: float = -1
) -> Entry:
    """The entry after a digit, Up or Down. The first step sets out from `start`."""
    if isinstance(key, int):
        if not entry or entry.steps or entry.stale(now):
            return Entry(key, now, now)
        return Entry(min(entry.number * 10 + key, _TOO_BIG), entry.began, now)
    here = entry.number if entry else start
    if key is Button.UP:
        number = next((choice for choice in choices if choice > here), choices[0])
    else:
        number = next((choice for choice in reversed(choices) if choice < here), choices[-1])
    return _stepped(entry, key, number, now)


def enter_a_hand(entry: Entry | None, key: Key, now: float) -> Entry:
    """It is not shown, so it is counted out: Up once for each coin, or Down for none."""
    if isinstance(key, int):
        return enter(entry, key, (), now)
    so_far = entry.number if entry and not entry.stale(now) else 0
    return _stepped(entry, key, so_far + 1 if key is Button.UP else 0, now)


def _stepped(entry: Entry | None, key: Key, number: int, now: float) -> Entry:
    if not entry or entry.stale(now):
        return Entry(number, now, now, (key,))
    return Entry(number, entry.began, now, (*entry.steps, key)[-_MOST_STEPS:])
