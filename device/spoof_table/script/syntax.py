"""Splits a line of a table script into words, and reads the words."""

import re
import unicodedata
from itertools import takewhile

from spoof_table.text.spelling import plain, quoted, unknown
from spoof_table.values.inputs import Button, Key

MAX_WAIT_S = 7 * 24 * 3600
_MAX_DIGITS = 9

# An apostrophe opens a quotation only at the start of a word, so O'Brien needs no care.
_QUOTATION = r"""["“][^"“”]*["”]|(?<![^\s=])['‘][^'‘’]*['’](?![^\s=,;])"""
_WORD = re.compile(rf"""(?:{_QUOTATION}|\s*=\s*|[^\s"“”,;]|(?<=\d),(?=\d))+|["“”]""")


def split(line: str) -> list[str]:
    """Words, without their quotes or any comment. Commas and semicolons count as spaces."""
    words = []
    for word in _WORD.findall(unicodedata.normalize("NFC", line)):
        if word.startswith("#"):
            break
        if word in '"“”':
            raise ValueError("a quotation mark is never closed")
        words.append(re.sub(rf"{_QUOTATION}|\s*=\s*", _unwrapped, word))
    return words


def rest(line: str, skipping: int) -> str:
    """What follows so many words, as it was written, up to any comment."""
    line = unicodedata.normalize("NFC", line)
    found = list(takewhile(lambda word: not word[0].startswith("#"), _WORD.finditer(line)))
    return line[found[skipping].start() : found[-1].end()]


def is_number(word: str) -> bool:
    return word.isascii() and word.isdigit()


def number(word: str) -> int:
    if plain(word) == "spoof":
        return 0
    if not is_number(word) or len(word) > _MAX_DIGITS:
        raise ValueError(f"{quoted(word)} is not a number that a keypad can type")
    return int(word)


def seconds(word: str) -> float:
    written = re.fullmatch(r"[0-9]*[.,]?[0-9]+", word)
    if not written or (wait := float(word.replace(",", "."))) > MAX_WAIT_S:
        raise ValueError(f"wait takes 0 to {MAX_WAIT_S} seconds, not {quoted(word)}")
    return wait


def keys(word: str) -> list[Key]:
    if is_number(word):
        return [int(digit) for digit in word]
    if plain(word) not in [*Button]:
        raise ValueError(unknown("key", word, [*Button, "a digit"]))
    return [Button(plain(word))]


def _unwrapped(found: re.Match[str]) -> str:
    return "=" if found[0].strip() == "=" else found[0][1:-1]
