"""What a number pad's keys mean, with Num Lock on or off. No I/O."""

from collections.abc import Collection, Iterable
from string import ascii_uppercase

from spoof_table.drivers.debounce import Switch
from spoof_table.values.inputs import Button, Key

# Linux gives these whatever Num Lock says, unless the pad has a Num Lock of its own.
OF_A_PAD_ALONE: dict[str, Key] = {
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
_MEANINGS = OF_A_PAD_ALONE | _OF_A_KEYBOARD_TOO
_WHEN_HELD: dict[Key, Key] = {Button.OK: Button.MENU}
LETTERS = {f"KEY_{letter}" for letter in ascii_uppercase}


class PadKeys:
    """Turns one pad's keys, as they go down and up, into taps, a held OK, and jams."""

    def __init__(self, already_down: Collection[str], now: float) -> None:
        down = {_MEANINGS.get(name) for name in already_down}
        self._switches = {
            key: Switch(key, _WHEN_HELD.get(key), 0, down=key in down, now=now)
            for key in _MEANINGS.values()
        }
        self._alt = False

    @property
    def stuck(self) -> list[Key]:
        return [key for key, switch in self._switches.items() if switch.stuck]

    def hear(self, changes: Iterable[tuple[str, bool]], now: float) -> list[Key]:
        pressed: list[Key] = []
        for name, down in changes:
            if name == "KEY_LEFTALT":  # a pad's = and ( are sent as Alt and their numbers
                self._alt = down
            elif name in _MEANINGS and not (down and self._alt):
                switch = self._switches[_MEANINGS[name]]
                pressed += [*switch.edge(down=down, now=now), *switch.poll(now)]
        return pressed + [key for switch in self._switches.values() for key in switch.poll(now)]
