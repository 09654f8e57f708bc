"""Lists the names on a sheet for the organiser to check, with a tick for each that is a player."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from spoof_table.sheets import columns, doubts
from spoof_table.sheets.bare_names import all_bare, bare
from spoof_table.sheets.columns import Column, WhichColumnError, could_be_a_name
from spoof_table.sheets.reading import Row, Sheet, rows
from spoof_table.text.spelling import folded, quoted

FEWEST_TO_COMPARE = 5


@dataclass(frozen=True)
class Listed:
    """One line of a list. A remark finishes a sentence that begins with the name."""

    line: int
    name: str
    remark: str = ""
    ticked: bool = True

    def __str__(self) -> str:
        said = f"line {self.line}, {quoted(self.name, 60)}"
        return f"{said}, {self.remark}" if self.ticked else f"left out {said}, which {self.remark}"


def read_entrants(sheet: Sheet, picked: Sequence[str] = ()) -> tuple[list[Listed], list[Column]]:
    """`picked` has the columns of the names. Raises `WhichColumnError` rather than guess them."""
    every, headings, around = _laid_out(rows(sheet.text), picked)
    body = [row for row in every if not around.get(row)]
    marked = doubts.in_the_columns(headings, body)
    chosen = _columns(headings, [row for row in body if row not in marked] or body, picked)
    parts = [row.at(chosen or _name_like(row)) for row in every]
    listed, lines = [], dict[str, int]()
    # With no headings, a cell that few rows have may be a second player, after a comma.
    beside = {row: [row.cells[at] for at in _name_like(row) if at not in chosen] for row in body}
    stray = chosen and not headings and 2 * sum(map(bool, beside.values())) < len(body)
    for row, cells, name in zip(every, parts, all_bare([*map(" ".join, parts)]), strict=True):
        written = ", ".join(cells) if cells[1:] and not chosen else name
        struck = "is struck out or hidden" * bool(row.struck.intersection(chosen or row.cells))
        if doubt := around.get(row) or struck or marked.get(row) or doubts.of_a_name(written):
            if name or any(map(str.isalpha, row.text)):  # and not just a spare numbered row
                listed.append(Listed(row.line, written or row.text, doubt, ticked=False))
            continue
        remark = "is entered as one name" * bool(re.search(r"[(\[{:?!|,]| [-\u2013] ", written))
        if folded(name) in lines:
            remark = f"is also on line {lines[folded(name)]}"
        elif stray and beside.get(row):
            remark = f"is entered without {quoted(beside[row][0])}, which is beside it"
        elif row in around:
            remark = "has no number, but is entered"
        elif row is body[0] and not headings and (picked or _begins_oddly(*body)):
            remark = "is entered; if it is a heading, take it out"
        lines.setdefault(folded(name), row.line)
        listed.append(Listed(row.line, name, remark))
    used = chosen or [at for row in body[:1] for at in _name_like(row)[:1]]
    return listed, columns.to_pick_from([headings, *body] if headings else body, used)


def _laid_out(every: list[Row], picked: Sequence[str]) -> tuple[list[Row], Row | None, doubts.Why]:
    """The rows to list, the headings, and why each row around the list is no part of it."""
    around = dict(doubts.around_the_list(every))
    body = [row for row in every if not around.get(row)]
    if len(body) == 1 and not columns.plainly_headings(line := body[0]):  # all on one line
        names = [replace(line, cells={at: cell}) for at, cell in line.cells.items()]
        return [*(row for row in every if row is not line), *names], None, around
    if (top := columns.find_headings(body, picked)) is None:
        return every, None, around | doubts.titles(body)
    headings = body[top]
    shown = None if picked or columns.plainly_headings(headings) else headings
    every = [row for row in every if row.cells != headings.cells or row is shown]
    return every, headings, around | dict.fromkeys(body[: top + 1], "looks like a heading")


def _columns(headings: Row | None, body: list[Row], picked: Sequence[str]) -> list[int]:
    """None, if each row has only a name in it. A comma may be part of one, under a heading."""
    if picked and body:
        return columns.picked_columns(picked, headings, body)
    if headings and any({min(row.cells)} != headings.cells.keys() for row in body):
        return columns.name_columns(headings, body)
    two = [_name_like(row)[1:] for row in body if not doubts.is_talk(row.text)]
    if any(two) and (all(two) or not headings):
        raise WhichColumnError([headings, *body] if headings else body)
    return []


def _name_like(row: Row) -> list[int]:
    initial = len(row.text) == 1 and row.text.isalpha()
    return [at for at, cell in row.cells.items() if initial or could_be_a_name(bare(cell))]


def _begins_oddly(first: Row, *rest: Row) -> bool:
    one_word = " " not in first.first and all(" " in bare(row.first) for row in rest)
    set_apart = rest and rest[0].line > first.line + 1 and rest[-1].line - rest[0].line < len(rest)
    return len(rest) >= FEWEST_TO_COMPARE and bool(one_word or set_apart)
