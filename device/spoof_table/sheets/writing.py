"""Tables of figures, as rows of text and as CSV that a spreadsheet opens cleanly."""

import csv
import io
from collections.abc import Iterable, Sequence

from spoof_table.store.league.standings import League

HEADINGS = {
    "name": "Name",
    "games": "Games",
    "losses": "Lost",
    "fair_share": "Fair share",
    "spared": "Spared",
    "streak": "Streak",
    "best_streak": "Best streak",
    "first_outs": "First outs",
    "spoofs": "SPOOFs",
    "full_houses": "FULL HOUSEs",
    "bum_shouts": "Bum shouts",
    "rounds_bought": "Rounds bought",
}
_FORMULA_OPENERS = tuple("=+-@\t\r＝＋－＠")  # noqa: RUF001


def league_rows(league: League) -> list[Sequence[object]]:
    """The headings first."""
    rows = [[getattr(standing, column) for column in HEADINGS] for standing in league.standings]
    # Adding nought turns a rounded -0.0 into 0.0.
    tidy = [
        [round(cell, 1) + 0 if isinstance(cell, float) else cell for cell in row] for row in rows
    ]
    return [[*HEADINGS.values()], *tidy]


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """With a BOM, or Excel guesses the encoding; and no text that it would run as a formula."""
    sheet = io.StringIO()
    csv.writer(sheet).writerows(
        [
            f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_OPENERS) else cell
            for cell in row
        ]
        for row in rows
    )
    return sheet.getvalue().encode("utf-8-sig")
