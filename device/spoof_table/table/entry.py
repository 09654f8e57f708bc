"""Picking a number: typed on twelve keys, or stepped to on three buttons."""

from collections.abc import Sequence
from dataclasses import dataclass

from spoof_table.values.inputs import Button, Key

_TOO_BIG = 999  # a leaning elbow stays out of range instead of wrapping round to a real call


@dataclass(frozen=True)
class Entry:
    number: int
    at: float
    typed: bool


def enter(
    entry: Entry | None, key: Key, choices: Sequence[int], now: float, start: float = -1
) -> Entry:
    """The entry after a digit, Up or Down. The first step sets out from `start`."""
    if isinstance(key, int):
        tens = entry.number * 10 if entry and entry.typed else 0
        return Entry(min(tens + key, _TOO_BIG), now, typed=True)
    here = entry.number if entry else start
    if key is Button.UP:
        number = next((choice for choice in choices if choice > here), choices[0])
    else:
        number = next((choice for choice in reversed(choices) if choice < here), choices[-1])
    return Entry(number, now, typed=False)
