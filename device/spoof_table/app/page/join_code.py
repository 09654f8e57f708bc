"""The code on the table's screen, which lets a phone in."""

import secrets

CODE_S = 300.0  # on the screen, and then as long again for somebody who has just scanned it
_LETTERS = 6
_ALPHABET = "BCDFGHJKMNPQRSTVWXZ23456789"  # which spells no word, and has no two alike


class JoinCodes:
    """The code changes, so that an old photograph of the screen lets nobody in."""

    def __init__(self) -> None:
        self.shown = self._before = _new_code()
        self._change_at = CODE_S

    def turn(self, now: float) -> None:
        if now >= self._change_at:
            self._before, self.shown, self._change_at = self.shown, _new_code(), now + CODE_S

    def accepts(self, typed: str) -> bool:
        return "".join(typed.split()).upper() in (self.shown, self._before)


def _new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(_LETTERS))
