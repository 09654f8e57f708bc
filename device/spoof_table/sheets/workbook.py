"""Reads an `.xlsx` file."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import closing

MOST_UNPACKED_BYTES = 3_000_000
MOST_CELLS = 500_000  # empty ones too, up to the last in each row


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
        with (
            warnings.catch_warnings(action="ignore"),  # of styles and features that it skips
            closing(openpyxl.load_workbook(io.BytesIO(saved), True, data_only=True)) as book,
        ):
            for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
                sheet.reset_dimensions()  # some programs write them wrongly
                texts[sheet.title], cells_left = _as_text(sheet.values, cells_left, most_letters)
    except _TooBigError:
        raise
    except Exception as error:  # openpyxl has no one error for a damaged file
        raise ValueError("that cannot be read as an .xlsx file; choose Save as CSV") from error
    filled = [title for title, text in texts.items() if text.strip()]
    return texts[filled[0]] if filled else "", filled[1:]


def _as_text(
    rows: Iterable[Sequence[object]], cells_left: int, most_letters: int
) -> tuple[str, int]:
    text = io.StringIO()
    for row in rows:
        cells_left -= len(row) + 1
        cells = list(row)
        while cells and cells[-1] is None:
            cells.pop()
        if cells_left < 0 or text.tell() + sum(len(str(c or "")) for c in cells) > most_letters:
            raise _TooBigError
        # The last tab marks the cells as parted by tabs, even where there is only one.
        csv.writer(text, "excel-tab").writerow([*cells, ""] if cells else [])
    return text.getvalue(), cells_left
