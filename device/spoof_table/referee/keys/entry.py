"""Picking a number: typed on twelve keys, or stepped to on three buttons."""

from collections.abc import Sequence
from dataclasses import dataclass

from spoof_table.values.inputs import Button, Key

PAUSE_S = 3.0  # after which a digit starts a new number
_TOO_BIG = 999  # a leaning elbow stays out of range instead of wrapping round to a real call
_MOST_STEPS = 40  # that are remembered


@dataclass(frozen=True)
class Entry:
    """A number that is being picked, and has not had its OK."""

    number: int
    began: float
    at: float  # of its last key
    steps: tuple[Key, ...] = ()  # none, if it was typed

    def stale(self, now: float) -> bool:
        return now - self.at >= PAUSE_S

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
    if not entry or entry.stale(now):
        return Entry(number, now, now, (key,))
    return Entry(number, entry.began, now, (*entry.steps, key)[-_MOST_STEPS:])
