"""Says why a row of a list may not be a player. Each reason follows the word "which"."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from spoof_table.sheets.bare_names import NUMBERING, bare
from spoof_table.sheets.columns import by_column, could_be_a_name
from spoof_table.sheets.reading import Row
from spoof_table.text.spelling import folded, quoted

Why = dict[Row, str]

MOST_TITLES = 3
NOT_A_NAME = "does not look like a name"

_TITLE = re.compile(
    r"\b(spoof|championships?|tournament|competition|league|cup|open|night|list|votes|"
    r"sign.?ups?|registrations?|20\d\d)\b|[:?]\W*$"
)
_RESERVES = re.compile(
    r"\W*(reserves?|subs|substitutes|stand.?by|wait(ing)?.?list|maybes?|apologies|not coming|"
    r"can.?t (make it|come))( list)?[\W\d]*"
)
_TALK = re.compile(  # Average Joe is a player
    r"(?i)\b((sub)?totals?|players|entrants|entries|please|your|importid|open.ended)\b|"
    r"^(sum|count|add|average|balance|outstanding)\b(?!(?-i: [A-Z][a-z]))"
)
_CALLED_OFF = re.compile(
    r"\b(cancell?ed|refunded|declined|withdr[ae]wn?|(dropped|pulled) out|"
    r"(not|can.?t|cannot|won.?t|unable to) (be )?(attend|com|go|play|mak|ther)(e|ing)?)\b|"
    r"(^|[(,:\u2013-] ?)(void(ed)?|invited|maybe|sorry|out|reserve|wait(ing)?.?list(ed)?)\W*$"
)
_WHO_IS_COMING = re.compile(
    r"(?!who|.*\b(did|before|last|ever|name)\b).*\b(coming|attend\w*|going|play(ing)?|"
    r"rsvp|enter(ing)?|make it|you (in|come|be there))\b|(response|reply|answer)$"
)
_YES = re.compile(r"(y|yes|yep|yeah|true|going|attending|definitely|sure|ok)\b|[✅✔✓👍]")
_NO = re.compile(r"\b(n|no|not|nope|false|sorry|unable|maybe)\b|❌")
_SUM = re.compile(r"[£$€]? ?(\d{1,9})(?:[.,](\d\d?))?")


def around_the_list(found: list[Row]) -> Iterator[tuple[Row, str]]:
    """Comments, reserves and a chat's talk. A name that only lacks its number has no reason."""
    numbered = [row.line for row in found if NUMBERING.match(row.first) and bare(row.first)]
    from_a_chat, under = len(numbered) * 2 > len(found), ""
    for row in found:
        if len(row.cells) == 1 and row is not found[0] and _RESERVES.fullmatch(folded(row.first)):
            under = f"is under {quoted(row.first)}"
            yield row, "looks like a heading"
        elif under or row.is_an_aside:
            yield row, under or NOT_A_NAME
        elif from_a_chat and not NUMBERING.match(row.first):
            talk = row.line < numbered[0] or re.search("[!:?]", row.text) or is_talk(row.text)
            yield row, NOT_A_NAME if talk else ""


def titles(body: list[Row]) -> Why:
    alone = takewhile(lambda row: len(row.cells) == 1 and not NUMBERING.match(row.first), body)
    top = [*takewhile(lambda row: _TITLE.search(folded(row.first)) or is_talk(row.first), alone)]
    few = len(top) <= MOST_TITLES and top != body  # or else the names are like that too
    return dict.fromkeys(top if few else (), "looks like a title")


def of_a_name(written: str) -> str:
    if is_talk(written) or (written[1:] and not could_be_a_name(written)):
        return NOT_A_NAME
    full_names = sum(" " in part.strip() for part in written.split(","))
    two = full_names > 1 or re.search(r"\w ?([;&+\n]|(?<!<)/| and ) ?\w", written)
    return "may be two players" if two else "" if written else "has no name"


def is_talk(written: str) -> bool:
    """A name has none of these words, and is no sentence."""
    words = re.sub(r"\(.*", "", written).split()
    sentence = len(words) > 3 and sum(map(str.islower, words)) * 2 > len(words)
    return sentence or bool(_TALK.search(written))


def in_the_columns(headings: Row | None, body: Sequence[Row]) -> Why:
    """Each row that a column says is not coming, or that adds up those above it."""
    doubts: Why = {}
    for at, cells in by_column(body).items():
        answers = {*map(folded, cells.values())}
        off = {answer for answer in answers if _CALLED_OFF.search(answer)}
        if not headings:
            off |= answers & {"no"}
        elif _WHO_IS_COMING.match(folded(headings.cells.get(at, ""))):
            # A form offers a few answers, and whichever is not the yes is a no, in any words.
            others = {answer for answer in answers if not _YES.match(answer)}
            off |= others if len(others) < len(answers) <= 3 else {*filter(_NO.search, others)}
        doubts |= {r: f"says {quoted(cell)}" for r, cell in cells.items() if folded(cell) in off}
        if sums := [(row, pence) for row, cell in cells.items() if (pence := _pence(cell))]:
            *above, (last, total) = sums
            if above[3:] and sum(pence for _, pence in above) == total:
                doubts[last] = "looks like a total"
    return doubts


def _pence(cell: str) -> int:
    found = _SUM.fullmatch(cell)
    return int(found[1] + (found[2] or "").ljust(2, "0")) if found else 0
