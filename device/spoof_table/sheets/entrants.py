"""Reads the entrants from a list as people really have it, and says what it has left out."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from spoof_table.sheets import columns
from spoof_table.sheets.columns import WhichColumnError, could_be_a_name, joined
from spoof_table.sheets.reading import Row, Sheet, rows
from spoof_table.text.spelling import folded, quoted, tidy_name

MOST_NOTES = 8

_NUMBERING = re.compile(
    r"(#?\d{1,3} ?([.):]|[-\u2013] )(?!\d)|(\d\ufe0f?\u20e3)+|🔟|[-\u2013*](?= |$)|[•·▪◦])\s*"
)
_BARE_NUMBER = re.compile(r"#?\d{1,3} +(?=\D)")
_AFTERTHOUGHT = re.compile(
    r"( [-\u2013])?( \(?(un|not )?paid\)?| \+?\d[\d ]{8,}| <?\S+@\S+\.\S+| ?[✅✔✓☑👍]\ufe0f?)$",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r"\b(spoof|championships?|entrants|entries|entry list|sign.?ups?)\b|[:?]\W*$", re.IGNORECASE
)
_CHATTER = re.compile(r"[!:?]|(\S+ ){4}")
_BETWEEN_NAMES = re.compile(r"[,;/&+\n]| and ", re.IGNORECASE)
_CALLED_OFF = re.compile(r"cancell?ed|refunded|not (attending|coming|going)", re.IGNORECASE)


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
    counted = sum(bool(_BARE_NUMBER.match(written)) for _, written in found) * 2 > len(found)
    for row, written in found:
        if not (bare := _bare(written, _BARE_NUMBER if counted else _NUMBERING)):
            continue
        notes += _doubts(row, bare)
        try:
            names.append(tidy_name(bare))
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
    more = [f"{len(notes) - MOST_NOTES} more lines need checking"] if notes[MOST_NOTES:] else []
    return Entrants(names, notes[:MOST_NOTES] + more)


def _listed(found: list[Row], notes: list[str]) -> list[Row]:
    """Without comments and totals, or the talk around a numbered list."""
    numbered = [row.line for row in found if _NUMBERING.match(row.first) and _bare(row.first)]
    from_a_chat = len(numbered) * 2 > len(found)
    kept = []
    for row in found:
        unnumbered = from_a_chat and not _NUMBERING.match(row.first)
        talk = _CHATTER.search(" ".join(row.cells.values()))
        if row.is_an_aside or (unnumbered and (row.line < numbered[0] or talk)):
            notes.append(f"left out {row}")
            continue
        if unnumbered:
            notes.append(f"{row}, has no number, but is entered")
        kept.append(row)
    return kept


def _written_names(
    found: list[Row], picked: Sequence[str], headed: bool, notes: list[str]
) -> Iterator[tuple[Row, str]]:
    if len(found) < 2:  # all on one line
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
    first = found[0]
    alone = len(first.cells) == 1 and not _NUMBERING.match(first.first)
    if alone and _TITLE.search(first.first):
        notes.append(f"left out {first}, as a title; if it is a player, put it lower down")
        found = found[1:]
    if picked:
        notes.append(f"{found[0]}, is entered; if it is a row of headings, pick by heading")
        yield from _in_columns(found, columns.picked_columns(picked, None, found), notes)
        return
    for row in found:
        parts = _name_like(row)
        if parts[1:]:
            raise WhichColumnError(found, headed=False)
        if parts:
            yield row, parts[0]
        elif _bare(row.first):
            notes.append(f"left out {row}")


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
    for row in body:
        if headings and row.cells == headings.cells:
            continue
        if written := joined(row, chosen):
            yield row, written
        elif any(map(str.isalpha, "".join(row.cells.values()))):  # not just a spare numbered row
            notes.append(f"left out {row}, which has no name")


def _name_like(row: Row) -> list[str]:
    parts = [cell for cell in row.cells.values() if could_be_a_name(_bare(cell))]
    initial = len(row.cells) == 1 and len(row.first) == 1 and row.first.isalpha()
    return [row.first] if initial else parts


def _bare(written: str, numbering: re.Pattern[str] = _NUMBERING) -> str:
    """Without its number in the list, or what was added after the name."""
    if number := _NUMBERING.match(written) or numbering.match(written):
        written = written[number.end() :]
    return _AFTERTHOUGHT.sub("", _AFTERTHOUGHT.sub("", written)).strip()


def _doubts(row: Row, name: str) -> list[str]:
    parts = [part.split() for part in _BETWEEN_NAMES.split(name)]
    if sum(len(words) > 1 for words in parts) > 1 or "\n" in name:
        two = quoted(name.replace("\n", " / "), 60)
        raise ValueError(f"line {row.line}: {two} looks like two names; give each a line")
    doubts = []
    if sum(map(bool, parts)) > 1:
        doubts.append(f"line {row.line}, {quoted(name)}, is entered as one player")
    if off := next(filter(_CALLED_OFF.fullmatch, row.cells.values()), None):
        doubts.append(f"line {row.line}, {quoted(name)}, is entered, but is marked {quoted(off)}")
    return doubts
