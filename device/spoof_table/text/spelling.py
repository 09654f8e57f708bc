"""Accepts words, names and numbers however they are typed, and says what is wrong with the rest."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

MAX_NAME_LETTERS = 40

_ONE_APOSTROPHE = dict.fromkeys(
    (0x60, 0xB4, 0x2B9, 0x2BB, 0x2BC, 0x2018, 0x2019, 0x201B, 0x2032, 0xFF07), "'"
)
# Unicode's default ignorable code points, bar those that it classes as format characters.
_IGNORABLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)


def plain(word: str) -> str:
    """`Bum-Shouts`, `bum shouts` and `bum_shouts` are one word."""
    return "_".join(word.casefold().replace("-", " ").split())


def tidy_name(typed: str) -> str:
    """Raises `ValueError` for one that is empty, too long, or has a control code in it."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    codes = any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name)
    if not folded(name) or len(name) > MAX_NAME_LETTERS or codes:
        raise ValueError(f"a name is 1 to {MAX_NAME_LETTERS} letters, and {quoted(typed)} is not")
    return name


def folded(name: str) -> str:
    """The same for names that differ only in case, apostrophes, spacing or invisible characters."""
    seen = "".join(letter for letter in name.translate(_ONE_APOSTROPHE) if not _invisible(letter))
    return " ".join(unicodedata.normalize("NFC", seen.casefold()).split())


def spelled_out(value: object) -> str:
    """As `plain`, and `yes`, `on`, `no` and `off` become `true` or `false`."""
    word = plain(str(value))
    return {"yes": "true", "on": "true", "no": "false", "off": "false"}.get(word, word)


def number_between(least: int, most: int, typed: object) -> int:
    digits = str(typed).strip()
    if not (re.fullmatch("[0-9]{1,20}", digits) and least <= int(digits) <= most):
        raise ValueError(f"must be a whole number from {least} to {most}, not {quoted(typed)}")
    return int(digits)


def screen_size(typed: object) -> tuple[int, int]:
    written = re.fullmatch(r"\s*([0-9]{1,5})\s*[xX×]\s*([0-9]{1,5})\s*", str(typed))
    width, height = map(int, written.groups()) if written else (0, 0)
    if 800 <= max(width, height) <= 3840 and 480 <= min(width, height) <= 2160:
        return width, height
    raise ValueError("a size is written like 1280x720, from 800x480 to 3840x2160, either way up")


def quoted(text: object, most: int = 40) -> str:
    """Someone's text, short and safe enough to go in a one-line message."""
    shown = "".join(c if c.isprintable() else "?" for c in str(text)[: most + 1])
    return f"'{shown[:most]}…'" if len(shown) > most else f"'{shown}'"


def unknown(kind: str, word: object, known: Iterable[str]) -> str:
    choices = {plain(choice): choice for choice in known}
    nearest = difflib.get_close_matches(plain(str(word)[:80]), choices, n=1, cutoff=0.5)
    listed = ", ".join(choices.values()) or "nothing yet"
    advice = f"did you mean {quoted(choices[nearest[0]])}?" if nearest else f"choose from {listed}"
    return f"unknown {kind} {quoted(word)}; {advice}"


@lru_cache(maxsize=1024)
def _invisible(letter: str) -> bool:
    return unicodedata.category(letter) == "Cf" or bool(_IGNORABLE.match(letter))
