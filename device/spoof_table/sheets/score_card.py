"""Reads a score card: a row for each player, with their name and their place in each game."""

import re
from collections import defaultdict
from itertools import count

from spoof_table.rules.competition.championship import Championship
from spoof_table.rules.competition.school import School
from spoof_table.rules.round import Player
from spoof_table.sheets.reading import Row, rows
from spoof_table.text.spelling import folded, quoted, unknown

MOST_PLAY_OFFS = 2  # one at each end of the ranking

_PLACE = re.compile(r"(\d{1,2})(st|nd|rd|th|[.,]0+)?", re.IGNORECASE)
_NO_PLACE = "-\u2013\u2014"
_NUMBERED = re.compile(r"(?:game|g|round|r|leg)?(?:no)?(\d{1,2})(?:st|nd|rd|th)?(?:game|round)?")
_PLAY_OFF = re.compile(r"playoff|tiebreak|decider|^po\d?$")
_ANOTHER_GAME = re.compile(r"(final|last)(game|round)")
_PLACE_IN = re.compile(r"(place|position|result)(in)?")
_NOT_A_GAME = re.compile(r"total|points|pts|score|place|position|pos$|rank|seat|table|^no$|number")


def read_card(text: str, night: Championship, school: School) -> dict[int, dict[Player, int]]:
    """Each player's place, by game. A column of places that it cannot use is refused."""
    players = {folded(night.names[player]): player for player in school.players}
    if not re.search("[\t;,]", text):
        text = "\n".join(_with_tabs(line, players) for line in text.splitlines())
    found = [row for row in rows(text) if not row.is_an_aside]
    ours = (
        (number, at)
        for number, row in enumerate(found)
        for at, cell in row.cells.items()
        if folded(cell) in players
    )
    if not (start := next(ours, None)):
        raise ValueError(f"nobody from {school.label} is on that card")
    first, names = start
    while first and _is_a_players_row(found, first - 1, names):
        first -= 1
    headings = found[first - 1] if first and len(found[first - 1].cells) > 1 else None
    games = _games_by_column(headings, names, school) if headings else {}
    card, seen = defaultdict[int, dict[Player, int]](dict), set()
    for row in found[first:]:
        name = row.cells.get(names, "")
        if (player := players.get(folded(name))) is None:
            known = (night.names[player] for player in school.players)
            raise ValueError(f"line {row.line}: {unknown('player', name, known)}")
        if player in seen:
            raise ValueError(f"line {row.line}: {quoted(name)} is on the card twice")
        seen.add(player)
        for at, cell in row.cells.items():
            game = games.get(at) if games else max(0, at - names)
            if game and cell.strip(_NO_PLACE):
                card[game][player] = place(cell, f"line {row.line}")
            elif game is None and headings and at > names and _PLACE.fullmatch(cell):
                column = quoted(headings.cells[at]) if at in headings.cells else at + 1
                raise ValueError(
                    f"which game is in column {column}? Head it Game and its number, or take it out"
                )
    if not card:
        raise ValueError("there are no places on that card")
    return card


def place(written: str, where: str) -> int:
    if not (found := _PLACE.fullmatch(written.strip())):
        raise ValueError(f"{where}: {quoted(written)} is not a place; the first out is 1")
    return int(found[1])


def _with_tabs(line: str, players: dict[str, Player]) -> str:
    """A typed line has only spaces between its places, and a name may end in a number."""
    words = line.split()
    end = len(words)
    while end and (_PLACE.fullmatch(words[end - 1]) or not words[end - 1].strip(_NO_PLACE)):
        end -= 1
    end += folded(" ".join(words[: end + 1])) in players
    return "\t".join([" ".join(words[:end]), *words[end:]])


def _is_a_players_row(found: list[Row], number: int, names: int) -> bool:
    """Places with a misspelt name. Headings that are numbers run 1, 2, 3, with none above them."""
    cells = found[number].cells
    after = [cell for at, cell in cells.items() if at > names]
    named = folded(cells.get(names, "name")) not in ("name", "player", "game")
    in_order = after == [str(game) for game in range(1, len(after) + 1)]
    headed = number and len(found[number - 1].cells) >= len(cells)
    return (
        named and bool(after) and all(map(_PLACE.fullmatch, after)) and bool(headed or not in_order)
    )


def _games_by_column(headings: Row, names: int, school: School) -> dict[int, int]:
    """0 for a column that is plainly not a game, and nothing at all if no column is one."""
    games, play_offs, last = dict[int, int](), count(school.terms.games + 1), 0
    for at, cell in headings.cells.items():
        heading = "".join(filter(str.isalnum, cell.casefold()))
        if re.search(r"\d|game", heading):
            heading = _PLACE_IN.sub("", heading)
        if at == names:
            games[at] = 0
        elif _PLAY_OFF.search(heading):
            games[at] = next(play_offs)
        elif numbered := _NUMBERED.fullmatch(heading):
            games[at] = last = int(numbered[1])
        elif last and _ANOTHER_GAME.fullmatch(heading):
            games[at] = last = last + 1
        elif _NOT_A_GAME.search(heading):
            games[at] = 0
    columns: dict[int, int] = {}
    for at, game in games.items():
        if game and columns.setdefault(game, at) != at:
            raise ValueError(f"two columns are game {game}; one is {quoted(headings.cells[at])}")
    return games if columns else {}
