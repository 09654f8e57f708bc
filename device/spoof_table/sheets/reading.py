"""Turns a list or a card into rows of cells, whether it was pasted, typed or saved."""

import csv
import io
import re
from dataclasses import dataclass

from spoof_table.sheets import workbook
from spoof_table.text.files import as_text
from spoof_table.text.spelling import quoted

MOST_BYTES = 200_000
MOST_ROWS, MOST_COLUMNS = 5000, 400  # that have anything in them
MOST_CELL_LETTERS = 200  # more is never a name, a heading or a place

_ZIP = b"PK\3\4"
# What a Mac's accented letters look like in the Windows alphabet.
_GARBLED = re.compile("[^\\W\\d_][\u201aƒ„†‡ˆ‰Š\u2039ŒŽ‘“•˜™\u203aŸ]|\ufffd")  # noqa: RUF001
_UNSEEN = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_CHAT_STAMP = re.compile(
    r"^(?:\[\d[\d/.:, apm\u202f]{4,30}\]|\d[\d/.]{5,9}, [\d:. apm\u202f]{4,12}-) ([^:\n]{1,40}): ",
    re.IGNORECASE | re.MULTILINE,
)
_BAR = re.compile(r"\|")
_SPACED_DASH = re.compile(r"(?<=[^\s\d]) [-\u2013] (?=\S)")
_RULED_LINE = re.compile(r"^[-|: ]+$", re.MULTILINE)
_STRUCK = re.compile(r"~+([^~]+)~+")
_ASIDE = re.compile(r"# .*|totals?:? ?\d*", re.IGNORECASE)


@dataclass(frozen=True)
class Sheet:
    """What a file says, as text, with anything about it that its owner should check."""

    text: str
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Row:
    """One line of a sheet that is not blank."""

    line: int
    cells: dict[int, str]  # by column, from 0; none is empty, and only a line break parts lines
    struck: frozenset[int]  # the columns that were struck out, as a chat does it: ~Ann~

    @property
    def first(self) -> str:
        return next(iter(self.cells.values()))

    @property
    def is_an_aside(self) -> bool:
        return bool(_ASIDE.fullmatch(self.first))

    def at(self, columns: list[int]) -> list[str]:
        return [self.cells[at] for at in columns if at in self.cells]

    @property
    def text(self) -> str:
        return ", ".join(self.cells.values())


def read_sheet(saved: bytes) -> Sheet:
    """An `.xlsx`, UTF-8, UTF-16 with a BOM, or the Windows alphabet that Excel falls back on."""
    if len(saved) > MOST_BYTES:
        raise ValueError(f"a list or a card is {MOST_BYTES // 1000} kB at most")
    if saved.startswith(_ZIP):
        text, others = workbook.first_sheet(saved, MOST_BYTES)
        return Sheet(text, tuple(f"left out the sheet called {quoted(title)}" for title in others))
    decoded = as_text(io.BufferedReader(io.BytesIO(saved), MOST_BYTES), "cp1252")
    doubt = "the file is not UTF-8, so check any accents; if wrong, save it as UTF-8"
    sheet = Sheet(decoded.read(), (doubt,) * (decoded.encoding == "cp1252" and not saved.isascii()))
    if "\0" in sheet.text:
        raise ValueError("that is not text; in a spreadsheet, choose Save as CSV, or as .xlsx")
    if sheet.notes and _GARBLED.search(sheet.text):
        raise ValueError("its accents cannot be read; save it again as UTF-8 (CSV UTF-8 in Excel)")
    return sheet


def rows(text: str) -> list[Row]:
    text = _UNSEEN.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    text = re.sub(r"\Asep=.(?=\n)", "", text, flags=re.IGNORECASE)
    # Of one chat message only the text matters. Of several, it may be the senders.
    text = _CHAT_STAMP.sub(r"\1\t" if len(_CHAT_STAMP.findall(text)) > 1 else "", text)
    text = _with_tabs_for_bars(text)
    unquoted = re.sub(r'"[^"]*"', "", text).splitlines()
    delimiter = max("\t;,", key=lambda mark: sum(mark in line for line in unquoted))
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    found: list[Row] = []
    try:
        for cells in filter(None, map(_filled, reader)):
            if len(found) == MOST_ROWS or len(cells) > MOST_COLUMNS:
                most = f"{MOST_ROWS} lines of {MOST_COLUMNS} columns"
                raise ValueError(f"line {reader.line_num}: a list or a card has {most} at most")
            plain = {at: _STRUCK.sub(r"\1", cell) for at, cell in cells.items()}
            struck = frozenset(at for at in cells if plain[at] != cells[at])
            found.append(Row(reader.line_num, plain, struck))
    except csv.Error as error:
        raise ValueError(f"line {reader.line_num}: {error}") from error
    return [row for row in found if not row.first.startswith("```")]


def _with_tabs_for_bars(text: str) -> str:
    """In a typed table, a bar or a spaced dash on most lines parts the columns."""
    lines = [line for line in text.split("\n") if line.strip()]
    for mark in (_BAR, _SPACED_DASH):
        parted = sum(bool(mark.search(line)) for line in lines if not re.search("[\t;,]", line))
        if parted * 2 > len(lines) > 1:
            return mark.sub("\t", _RULED_LINE.sub("", text))
    return text


def _filled(cells: list[str]) -> dict[int, str]:
    """Cut short, so that no pattern is ever tried on a long text."""
    tidy = (re.sub(r"[^\S\n]+", " ", cell).strip()[:MOST_CELL_LETTERS] for cell in cells)
    return {at: cell for at, cell in enumerate(tidy) if cell}
