"""Reads an `.xlsx` file."""

import csv
import io
import warnings
import zipfile
from typing import Any
from xml.etree.ElementTree import iterparse

MOST_UNPACKED_BYTES = 3_000_000
MOST_CELLS = 500_000  # empty ones too, up to the last in each row
_SET = ("1", "true")


class _TooBigError(ValueError):
    def __init__(self) -> None:
        super().__init__("that spreadsheet is too big; copy just the names into a new one")


def first_sheet(saved: bytes, most_letters: int) -> tuple[str, list[str]]:
    """The first with anything in it, as tab-separated text, and the titles of any others."""
    import openpyxl  # slow to load, and seldom needed

    try:
        with zipfile.ZipFile(io.BytesIO(saved)) as packed:
            if sum(part.file_size for part in packed.infolist()) > MOST_UNPACKED_BYTES:
                raise _TooBigError
        texts, cells_left = {}, MOST_CELLS
        with warnings.catch_warnings(action="ignore"):  # of styles and features that it skips
            book = openpyxl.load_workbook(io.BytesIO(saved), True, data_only=True, rich_text=True)
            for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
                sheet.reset_dimensions()  # some programs write them wrongly
                texts[sheet.title], cells_left = _as_text(sheet, cells_left, most_letters)
    except _TooBigError:
        raise
    except Exception as error:  # openpyxl has no one error for a damaged file
        raise ValueError("that cannot be read as an .xlsx file; choose Save as CSV") from error
    filled = [title for title, text in texts.items() if text.strip()]
    return texts[filled[0]] if filled else "", filled[1:]


def _as_text(sheet: Any, cells_left: int, most_letters: int) -> tuple[str, int]:
    """Whatever is hidden, filtered or struck out is put between tildes."""
    # openpyxl tells of hidden rows only in the mode that has no bound on its memory.
    rows = (row for _, row in iterparse(sheet._get_source()) if row.tag.endswith("}row"))  # noqa: SLF001
    hidden = {r.get("r") for r in rows if r.get("hidden") in _SET or r.findall(".//{*}strike")}
    text = io.StringIO()
    for number, row in enumerate(sheet.rows, 1):
        cells_left -= len(row) + 1
        cells = [_written(cell, hidden=str(number) in hidden) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells_left < 0 or text.tell() + sum(map(len, cells)) > most_letters:
            raise _TooBigError
        # The last tab marks the cells as parted by tabs, even where there is only one.
        csv.writer(text, "excel-tab").writerow([*cells, ""] if cells else [])
    return text.getvalue(), cells_left


def _written(cell: Any, *, hidden: bool) -> str:
    if cell.value is None or not (text := str(cell.value).strip()):
        return ""
    runs = [cell, *cell.value] if isinstance(cell.value, list) else [cell]
    struck = any(run.font.strike for run in runs if getattr(run, "font", None))
    return f"~{text}~" if hidden or struck else text
