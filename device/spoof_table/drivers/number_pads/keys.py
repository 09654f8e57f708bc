"""What a number pad's keys mean, with Num Lock on or off. No I/O."""

import re
from collections.abc import Collection, Iterable

from spoof_table.drivers.debounce import Gesture, Switch
from spoof_table.values.inputs import Button, Key

# Linux gives these whatever Num Lock says, unless the pad has a Num Lock of its own.
_OF_A_PAD_ALONE: dict[str, Key] = {
    **{f"KEY_KP{digit}": digit for digit in range(10)},
    "KEY_KPENTER": Button.OK,
    "KEY_KPPLUS": Button.UP,
    "KEY_KPMINUS": Button.DOWN,
    "KEY_KPDOT": Button.BACK,
    "KEY_KPASTERISK": Button.MENU,
    "KEY_KPSLASH": Button.MENU,
}
_UNLOCKED = ("INSERT", "END", "DOWN", "PAGEDOWN", "LEFT", "CLEAR", "RIGHT", "HOME", "UP", "PAGEUP")
_OF_A_KEYBOARD_TOO: dict[str, Key] = {
    **{f"KEY_{name}": digit for digit, name in enumerate(_UNLOCKED)},
    **{f"KEY_{digit}": digit for digit in range(10)},
    "KEY_ENTER": Button.OK,
    "KEY_BACKSPACE": Button.BACK,
    "KEY_DELETE": Button.BACK,
}
_MEANINGS = _OF_A_PAD_ALONE | _OF_A_KEYBOARD_TOO
_LETTER = re.compile("KEY_[A-Z]")


def is_of_a_pad_alone(name: str) -> bool:
    return name in _OF_A_PAD_ALONE


def is_a_letter(name: str) -> bool:
    return bool(_LETTER.fullmatch(name))


class PadKeys:
    """Turns one pad's keys, as they go down and up, into taps, a held OK, and jams."""

    def __init__(self, already_down: Collection[str], now: float) -> None:
        down = {_MEANINGS.get(name) for name in already_down}
        self._switches = {
            key: Switch(0, holdable=key is Button.OK, down=key in down, now=now)
            for key in _MEANINGS.values()
        }
        self._alt = False

    @property
    def stuck(self) -> list[Key]:
        return [key for key, switch in self._switches.items() if switch.stuck]

    def hear(self, changes: Iterable[tuple[str, bool]], now: float) -> list[Key]:
        pressed = []
        for name, down in changes:
            if name == "KEY_LEFTALT":  # a pad's = and ( are sent as Alt and their numbers
                self._alt = down
            elif name in _MEANINGS and not (down and self._alt):
                switch = self._switches[key := _MEANINGS[name]]
                pressed += _presses(key, [*switch.edge(down=down, now=now), *switch.poll(now)])
        for key, switch in self._switches.items():
            pressed += _presses(key, switch.poll(now))
        return pressed


def _presses(key: Key, gestures: Iterable[Gesture]) -> list[Key]:
    meanings = {Gesture.TAP: key, Gesture.HOLD: Button.MENU}
    return [meanings[gesture] for gesture in gestures if gesture in meanings]
