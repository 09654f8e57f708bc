"""Sets a line of type in any script. Letters that our own faces lack come from the system's."""

import subprocess
import unicodedata
from contextlib import suppress
from enum import Enum
from functools import lru_cache
from itertools import groupby
from pathlib import Path

import pygame
from pygame import Surface
from pygame.font import Font

from spoof_table.screen.drawing.theme import Colour

_FONTS = Path(__file__).with_name("fonts")
_OWN = ((0x20, 0x52F), (0x1E00, 0x1FFF), (0x2010, 0x203A), (0x20AC, 0x20AC))
_LAST_LATIN = "\u024f"
_JOINERS = " \u200c\u200d\ufe0f"
_RIGHT_TO_LEFT = ("Arab", "Hebr")
# Those whose letters change shape with their neighbours, by the first word of a letter's name.
_SHAPED = {
    "ARABIC": "Arab",
    "BENGALI": "Beng",
    "DEVANAGARI": "Deva",
    "GUJARATI": "Gujr",
    "GURMUKHI": "Guru",
    "HEBREW": "Hebr",
    "TAMIL": "Taml",
    "THAI": "Thai",
}


class Face(Enum):
    """The typefaces that ship with the table."""

    SIGN = "AlfaSlabOne-Regular.ttf"
    PLAIN = "FiraSansCondensed-SemiBold.ttf"


@lru_cache(maxsize=2048)
def width(text: str, face: Face, points: int) -> int:
    runs = _runs(text)
    if any(borrowed for borrowed, _ in runs):
        return set_line(text, (0, 0, 0), face, points).get_width()
    return _own(face, text, points).size(text)[0]


def baseline(face: Face, points: int) -> int:
    """How far down a line the letters stand."""
    return _own(face, "", points).get_ascent()


def set_line(text: str, colour: Colour, face: Face, points: int) -> Surface:
    own = _own(face, text, points)
    parts = [
        _borrowed(run, colour, file, points) if file else _set(own, run, colour)
        for file, run in _runs(text)
    ]
    if len(parts) == 1:
        return parts[0]
    height = max((part.get_height() for part in parts), default=0)
    line, left = Surface((sum(part.get_width() for part in parts), height), pygame.SRCALPHA), 0
    for part in parts:
        left = line.blit(part, part.get_rect(midleft=(left, height // 2))).right or left
    return line


def _set(font: Font, text: str, colour: Colour) -> Surface:
    # SDL refuses to draw what has no width, such as a combining mark on its own.
    return font.render(text, True, colour) if font.size(text)[0] else Surface((0, 0))


def _own(face: Face, text: str, points: int) -> Font:
    if any(letter.isalpha() and letter > _LAST_LATIN and _is_own(letter) for letter in text):
        face = Face.PLAIN  # the sign-writer's face has no Greek or Cyrillic
    return _font(f"{_FONTS}/{face.value}", points, "")


def _borrowed(text: str, colour: Colour, file: str, points: int) -> Surface:
    script = _SHAPED.get(unicodedata.name(text[0], "").partition(" ")[0], "")
    if script in _RIGHT_TO_LEFT and not hasattr(Font, "set_direction"):
        text = text[::-1]
    try:
        run = _set(_font(file, max(6, int(points * 0.9)), script), text, colour)
    except pygame.error:
        return _set(_own(Face.PLAIN, "", points), text, colour)
    if "Emoji" in file and run.get_width():  # which come in one size
        return pygame.transform.smoothscale(
            run, (run.get_width() * points // run.get_height(), points)
        )
    return run


@lru_cache(maxsize=256)
def _runs(text: str) -> list[tuple[str, str]]:
    """Each stretch of the text with the font file that it borrows, if any."""
    files = ["" if _is_own(letter) else _lender(letter) for letter in text]
    for at in range(1, len(text)):
        within = text[at] != " " or files[at + 1 : at + 2] == [files[at - 1]]
        if (text[at] in _JOINERS and within) or unicodedata.combining(text[at]):
            files[at] = files[at - 1]
    letters = groupby(zip(files, text, strict=True), lambda pair: pair[0])
    return [(file, "".join(letter for _, letter in run)) for file, run in letters]


def _is_own(letter: str) -> bool:
    return letter in _JOINERS or any(first <= ord(letter) <= last for first, last in _OWN)


_lenders: dict[int, str] = {}


def _lender(letter: str) -> str:
    """One font for each block of 128 letters, which is one script or part of one."""
    block = ord(letter) >> 7
    if block not in _lenders:
        colour = ":color=true" * (unicodedata.category(letter) == "So")
        _lenders[block] = _match(f"sans:bold:charset={ord(letter):x}{colour}")
    return _lenders[block]


def _match(pattern: str) -> str:
    with suppress(OSError, subprocess.SubprocessError):
        return subprocess.check_output(["fc-match", "-f", "%{file}", pattern], text=True, timeout=2)
    return ""


@lru_cache(maxsize=160)
def _font(file: str, points: int, script: str) -> Font:
    pygame.font.init()
    font = Font(file, points)
    with suppress(AttributeError, pygame.error):  # only pygame-ce can shape
        if script:
            font.set_script(script)
        if script in _RIGHT_TO_LEFT:
            font.set_direction(pygame.DIRECTION_RTL)
    return font
