"""Reads the entrants from a list as people really have it, and says what it has left out."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from spoof_table.sheets import columns
from spoof_table.sheets.bare_names import NUMBERING, all_bare, bare
from spoof_table.sheets.columns import WhichColumnError, could_be_a_name, joined
from spoof_table.sheets.reading import Row, Sheet, rows
from spoof_table.text.spelling import folded, quoted, tidy_name

MOST_NOTES = 8
MOST_TITLES = 3
FEWEST_TO_COMPARE = 5

_TITLE = re.compile(
    r"\b(spoof|championships?|tournament|competition|league|cup|open|night|list|votes|entrants|"
    r"entries|sign.?ups?|registrations?|20\d\d)\b|[:?]\W*$",
    re.IGNORECASE,
)
_CHATTER = re.compile(r"[!:?]|(\S+ ){4}|\b(add|please|your|list)\b", re.IGNORECASE)
_RESERVES = re.compile(
    r"\W*(reserves?|subs|substitutes|stand.?by|wait(ing)?.?list|maybes?|apologies|not coming|"
    r"can.?t (make it|come))( list)?[\W\d]*",
    re.IGNORECASE,
)
_STRUCK_OUT = re.compile(r"~+[^~]+~+")
_MORE_THAN_A_NAME = re.compile(r"[(\[{:?!|]| [-\u2013] ")
_COMING = re.compile(r"\b(coming|attend\w*|going|play(ing)?|rsvp|enter(ing)?)\b", re.IGNORECASE)
_BETWEEN_NAMES = re.compile(r"[,;/&+\n]| and ", re.IGNORECASE)
_CALLED_OFF = re.compile(
    r"cancell?ed|refunded|void(ed)?|declined|withdr[ae]wn?|invited|maybe|wait(ing)?.?list(ed)?|"
    r"not (attending|coming|going)|can.?t (go|come|make it)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Entrants:
    """The names on a list, and what the organiser should check."""

    names: list[str]
    notes: list[str]


def read_entrants(sheet: Sheet, picked: Sequence[str] = (), *, headed: bool = False) -> Entrants:
    """`picked` has the columns of the names, and `headed` says that there is a row of headings.

    Raises `ValueError` for a name that cannot be used, or that is there twice.
    """
    notes, lines, names = [*sheet.notes], defaultdict[str, list[int]](list), []
    found = [*_written_names(_listed(rows(sheet.text), notes), picked, headed, notes)]
    for (row, _), name in zip(found, all_bare([written for _, written in found]), strict=True):
        if not name:
            continue
        notes += _doubts(row, name)
        try:
            names.append(tidy_name(name))
        except ValueError as error:
            raise ValueError(f"line {row.line}: {error}") from error
        lines[folded(names[-1])].append(row.line)
    spelled = {folded(name): name for name in reversed(names)}
    twice = [
        f"{quoted(spelled[name])} on lines {' and '.join(map(str, at[:4]))}"
        for name, at in lines.items()
        if at[1:]
    ]
    if twice:
        raise ValueError(f"entered twice: {'; '.join(twice[:10])}. Remove one, or add an initial")
    notes = [*dict.fromkeys(notes)]
    more = [f"{len(notes) - MOST_NOTES} more lines need checking"] if notes[MOST_NOTES:] else []
    return Entrants(names, notes[:MOST_NOTES] + more)


def _listed(found: list[Row], notes: list[str]) -> list[Row]:
    """Without comments, totals, reserves and those struck out, or the talk around a list."""
    for at, row in enumerate(found[1:], 1):
        if len(row.cells) == 1 and _RESERVES.fullmatch(row.first):
            notes += [f"left out {below}, under {quoted(row.first)}" for below in found[at + 1 :]]
            found = found[:at]
            break
    numbered = [row.line for row in found if NUMBERING.match(row.first) and bare(row.first)]
    from_a_chat = len(numbered) * 2 > len(found)
    kept = []
    for row in found:
        unnumbered = from_a_chat and not NUMBERING.match(row.first)
        talk = unnumbered and (row.line < numbered[0] or _CHATTER.search(joined(row, [*row.cells])))
        if row.is_an_aside or talk or _STRUCK_OUT.fullmatch(bare(row.first)):
            notes.append(f"left out {row}")
            continue
        if unnumbered:
            notes.append(f"{row}, has no number, but is entered")
        kept.append(row)
    return kept


def _written_names(
    found: list[Row], picked: Sequence[str], headed: bool, notes: list[str]
) -> Iterator[tuple[Row, str]]:
    if len(found) < 2 and not any(map(columns.plainly_headings, found)):  # all on one line
        yield from ((row, cell) for row in found for cell in row.cells.values())
        return
    top = columns.find_headings(found, picked)
    if top is None and headed:
        top = 0
    if top is None:
        yield from _with_no_headings(found, picked, notes)
        return
    headings, body = found[top], found[top + 1 :]
    notes += [f"left out {row}" for row in found[:top]]
    while body and columns.more_headings(body[0]):
        notes.append(f"left out {body.pop(0)}, as a heading")
    if not (picked or columns.plainly_headings(headings)):
        notes.append(f"left out {headings}, as a heading")
    if not body:
        return
    if picked:
        chosen = columns.picked_columns(picked, headings, body)
    elif len(headings.cells) == 1 and all(min(row.cells) in headings.cells for row in body):
        yield from _under_one_heading(headings, body, notes)
        return
    else:
        chosen = columns.name_columns(headings, body)
    yield from _in_columns(body, chosen, notes, headings)


def _with_no_headings(
    found: list[Row], picked: Sequence[str], notes: list[str]
) -> Iterator[tuple[Row, str]]:
    found = _below_the_title(found, notes)
    if picked:
        notes.append(f"{found[0]}, is entered; if it is a row of headings, pick by heading")
        yield from _in_columns(found, columns.picked_columns(picked, None, found), notes)
        return
    for row in found:
        parts = _name_like(row)
        if parts[1:]:
            raise WhichColumnError(found, headed=False)
        if parts:
            notes += _said_no(row, parts[0], row.cells)
            yield row, parts[0]
        elif bare(row.first):
            notes.append(f"left out {row}")


def _below_the_title(found: list[Row], notes: list[str]) -> list[Row]:
    """A first line that only looks different from the rest is kept, and pointed out."""
    titles = [*takewhile(_is_a_title, found)]
    if len(titles) > MOST_TITLES or titles == found:  # then the names are like that too
        return found
    notes += [f"left out {row}, as a title; if it is a player, put it lower down" for row in titles]
    first, *rest = found = found[len(titles) :]
    one_word = " " not in first.first and all(" " in bare(row.first) for row in rest)
    set_apart = rest and rest[0].line > first.line + 1 and rest[-1].line - rest[0].line < len(rest)
    if len(rest) >= FEWEST_TO_COMPARE and (one_word or set_apart):
        notes.append(f"{first}, is entered; if it is a heading, take it out")
    return found


def _is_a_title(row: Row) -> bool:
    return len(row.cells) == 1 and not NUMBERING.match(row.first) and bool(_TITLE.search(row.first))


def _under_one_heading(
    headings: Row, body: list[Row], notes: list[str]
) -> Iterator[tuple[Row, str]]:
    """A comma may be part of a name, unless it makes a whole column."""
    if sum(len(_name_like(row)) > 1 for row in body) == len(body):
        raise WhichColumnError([headings, *body])
    for row in body:
        parts = _name_like(row)
        if not parts or row.cells == headings.cells:
            notes.append(f"left out {row}")
            continue
        notes += _doubts(row, ", ".join(parts)) if parts[1:] else []
        yield row, " ".join(parts)


def _in_columns(
    body: list[Row], chosen: list[int], notes: list[str], headings: Row | None = None
) -> Iterator[tuple[Row, str]]:
    asked = [at for at, cell in headings.cells.items() if _COMING.search(cell)] if headings else []
    for row in body:
        if headings and row.cells == headings.cells:
            continue
        if written := joined(row, chosen):
            notes += _said_no(row, written, asked)
            yield row, written
        elif any(map(str.isalpha, "".join(row.cells.values()))):  # not just a spare numbered row
            notes.append(f"left out {row}, which has no name")


def _name_like(row: Row) -> list[str]:
    parts = [cell for cell in row.cells.values() if could_be_a_name(bare(cell))]
    initial = len(row.cells) == 1 and len(row.first) == 1 and row.first.isalpha()
    return [row.first] if initial else parts


def _said_no(row: Row, name: str, asked: Iterable[int]) -> list[str]:
    """`asked` has the columns that may say who is coming."""
    if any(folded(row.cells.get(at, "")) in ("no", "n") for at in asked):
        return [f"line {row.line}, {quoted(name)}, is entered, but is marked 'no'"]
    return []


def _doubts(row: Row, name: str) -> list[str]:
    parts = [part.split() for part in _BETWEEN_NAMES.split(name)]
    if sum(len(words) > 1 for words in parts) > 1 or "\n" in name:
        two = quoted(name.replace("\n", " / "), 60)
        raise ValueError(f"line {row.line}: {two} looks like two names; give each a line")
    doubts = []
    if sum(map(bool, parts)) > 1:
        doubts.append(f"line {row.line}, {quoted(name)}, is entered as one player")
    elif _MORE_THAN_A_NAME.search(name):
        doubts.append(f"line {row.line}, {quoted(name)}, is entered just as it is written")
    if off := next(filter(_CALLED_OFF.fullmatch, row.cells.values()), None):
        doubts.append(f"line {row.line}, {quoted(name)}, is entered, but is marked {quoted(off)}")
    return doubts
