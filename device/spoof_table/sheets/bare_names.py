"""Takes off what people write around a name: its number, a bullet, a time, emoji or "paid"."""

import re
from collections.abc import Sequence

_EMOJI = "\u2190-\u21ff\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff\ufe0f\u200d"
_TIME = r"\d\d?(?::|\.(?=\d\d ?[ap]m\b))\d\d(:\d\d)?( ?[ap]m\b)?"
_MONEY = r"[£$€] ?\d[\d.,]*"

NUMBERING = re.compile(
    r"((#?|\()\d{1,3} ?([.):]|[-\u2013] )(?!\d)|(\d\ufe0f?\u20e3)+|🔟|[-\u2013\u2014*+>](?= |$)"
    r"|[•·▪◦●○‣\u2043①-⑳])\s*"
)
_BARE_NUMBER = re.compile(r"#?\d{1,3} +(?=\D)")
_BEFORE = re.compile(
    rf"^(\[[ x]?\] ?|@(?=\S)|~ |[\[(]?([\d/.-]{{6,10}},? )?{_TIME}[\])]? (?![ap]m\b)([-\u2013] )?)",
    re.IGNORECASE,
)
_AFTER = re.compile(
    rf"( [-\u2013])?( \(?({_MONEY} )?(un|not )?paid( {_MONEY}| cash)?\)?| \(?{_MONEY}\)?"
    rf"| [\[(]?{_TIME}[\])]?| \+?\d[\d ]{{8,}}| <?\S+@\S+\.\S+| ?[✅✔✓☑👍]\ufe0f?)$",
    re.IGNORECASE,
)
_BOLD = re.compile(r"^([*_]{1,2})([^*_]+)\1$")
_EMOJI_AT_AN_END = re.compile(rf"^[{_EMOJI} ]+|(?<![{_EMOJI} ])[{_EMOJI} ]+$")
_DASH = re.compile(r"[-\u2013\u2014*](?=\w[^*]*$)")


def bare(written: str) -> str:
    """What can be told from the one line."""
    name = _BEFORE.sub("", _without(NUMBERING, written))
    return _BOLD.sub(r"\2", _AFTER.sub("", _AFTER.sub("", name)).strip())


def all_bare(lines: Sequence[str]) -> list[str]:
    """A number, a dash or an emoji may be part of a name, unless the list is full of them."""

    def most(pattern: re.Pattern[str]) -> bool:
        return sum(bool(pattern.match(line)) for line in lines) * 2 > len(lines)

    decorated = sum(bool(_EMOJI_AT_AN_END.search(line)) for line in lines) * 2 > len(lines)
    for mark in (_BARE_NUMBER, _DASH):
        if most(mark):
            decorated = True
            lines = [line if NUMBERING.match(line) else _without(mark, line) for line in lines]
    names = [*map(bare, lines)]
    if decorated or most(NUMBERING):
        return [bare(_EMOJI_AT_AN_END.sub("", name)) or name for name in names]
    return names


def _without(mark: re.Pattern[str], line: str) -> str:
    return line[found.end() :] if (found := mark.match(line)) else line
