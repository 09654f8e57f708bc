"""The landlord's PIN. It is kept beside the journal, so that no backup holds it."""

import re
import secrets
import time
from contextlib import suppress
from pathlib import Path

from werkzeug.security import check_password_hash, generate_password_hash

from spoof_table.text.files import write_whole

FILE_NAME = "pin"
SIGNED_IN_FOR_S = 3600.0  # since the last request
_A_HASH = re.compile(r"scrypt:32768:8:1\$\w+\$[0-9a-f]{128}")


class Pin:
    """Checks and changes the PIN, and knows which phones have given it."""

    def __init__(self, folder: Path) -> None:
        self._file = folder / FILE_NAME
        self._tickets: dict[str, tuple[str, float]] = {}  # the hash that it was for, and till when

    @property
    def is_set(self) -> bool:
        """A file that has been emptied or spoiled holds no PIN."""
        return bool(_stored_hash(self._file))

    def opens(self, guess: str) -> bool:
        stored = _stored_hash(self._file)
        return bool(stored) and check_password_hash(stored, "".join(guess.split()))

    def draw(self) -> str:
        """Sets one at random, and gives the words that tell the host. Only its hash is kept."""
        while _is_easy(pin := f"{secrets.randbelow(10**6):06}"):
            pass
        self.set(pin)
        return f"The landlord's PIN is {pin}. Write it down: it is not shown again."

    def set(self, pin: str) -> None:
        """Signs every phone out. Raises `ValueError` for a poor PIN."""
        pin = "".join(pin.split())
        if not re.fullmatch("[0-9]{6,12}", pin):
            raise ValueError("a PIN is 6 to 12 digits")
        if _is_easy(pin):
            raise ValueError("that PIN is too easy to guess")
        hashed = generate_password_hash(pin, "scrypt:32768:8:1")
        write_whole(self._file, hashed.encode(), secret=True)

    def sign_in(self) -> str:
        """A ticket, for a phone that has given the PIN."""
        now, ticket = time.monotonic(), secrets.token_hex()
        self._tickets = {t: kept for t, kept in [*self._tickets.items()] if kept[1] > now}
        self._tickets[ticket] = (_stored_hash(self._file), now + SIGNED_IN_FOR_S)
        return ticket

    def admits(self, ticket: str) -> bool:
        stored, until = self._tickets.get(ticket, ("", 0.0))
        if not (time.monotonic() < until and stored == _stored_hash(self._file)):
            return False
        self._tickets[ticket] = (stored, time.monotonic() + SIGNED_IN_FOR_S)
        return True

    def sign_out(self, ticket: str) -> None:
        self._tickets.pop(ticket, None)


def _stored_hash(file: Path) -> str:
    with suppress(OSError):
        stored = file.read_text("ascii", "replace").strip()
        return stored if _A_HASH.fullmatch(stored) else ""
    return ""


def _is_easy(pin: str) -> bool:
    return len(set(pin)) == 1 or pin in "01234567890 09876543210"
