"""Tables of figures, as rows of text and as CSV that a spreadsheet opens cleanly."""

import csv
import io
from collections.abc import Iterable, Sequence

from spoof_table.rules.competition.championship import Championship
from spoof_table.rules.competition.school import School
from spoof_table.rules.fixture import PLAY_OFF
from spoof_table.store.league import League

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


def school_rows(night: Championship, school: School) -> list[Sequence[object]]:
    """The headings, then each player's place in each game, the leader first."""
    orders = [school.orders.get(fixture, ()) for fixture in school.fixtures]
    games = ["Play-off" if game.number == PLAY_OFF else game.number for game in school.fixtures]
    rows: list[Sequence[object]] = [["Name", *games, "Points"]]
    for player in school.ranking:
        places = (order.index(player) + 1 if player in order else "" for order in orders)
        rows.append([night.names[player], *places, school.points[player]])
    return rows


def placing_rows(night: Championship) -> list[Sequence[object]]:
    rows: list[Sequence[object]] = [["Place", "Name", "Last played in", "Points there"]]
    for place, player in enumerate(night.placings, 1):
        school = night.last_school[player]
        rows.append([place, night.names[player], school.label, school.points[player]])
    return rows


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
