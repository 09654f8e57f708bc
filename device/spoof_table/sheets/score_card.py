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
_LIKE_A_PLACE = re.compile(
    rf"=?({_PLACE.pattern})=?|first|second|third|fourth|fifth|sixth|last|loser", re.IGNORECASE
)
_NO_PLACE = "-\u2013\u2014"
_NUMBERED = re.compile(
    r"(?:game|g|round|r|leg)?(?:no|number)?(0?[1-9]\d?)(?:st|nd|rd|th)?(?:game|round)?"
)
_PLAY_OFF = re.compile(r"playoff|tiebreak|decider|^po\d?$")
_ANOTHER_GAME = re.compile(r"(final|last)(game|round)")
_PLACE_IN = re.compile(r"(place|position|result)(in)?")
_NOT_A_GAME = re.compile(r"total|points|pts|score|place|position|pos$|rank|seat|table|^no$|number")
_NEVER_A_GAME = re.compile(r"total(points|score)?|points|pts|seat|table|notes?")
_ANY_GAME = re.compile(r"(?:game|round|^g)\D{0,6}(\d+)")


def read_card(text: str, night: Championship, school: School) -> dict[int, dict[Player, int]]:
    """Each player's place, by game. A column of places that it cannot use is refused."""
    # Whoever has withdrawn may have played it before the desk drew it without them.
    players = {folded(night.names[p]): p for p in (*school.players, *night.withdrawn)}
    if not re.search("[\t;,|]", text):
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
    if not any(games.values()):
        games = _games_in_turn(headings, names, max(max(row.cells) for row in found))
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
            if (game := games.get(at)) and cell.strip(_NO_PLACE):
                card[game][player] = place(cell, f"line {row.line}")
            elif game is None and headings and _LIKE_A_PLACE.fullmatch(cell):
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
    return "\t".join([" ".join(words[:end]).removesuffix(":"), *words[end:]])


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
    """0 for a column that is plainly not a game. One that is in doubt is left out."""
    games, play_offs, last = dict.fromkeys(range(names + 1), 0), count(school.terms.games + 1), 0
    others = {}
    for at, cell in headings.cells.items():
        heading = _letters(cell.removesuffix(".0"))
        if re.search(r"\d|game", heading):
            heading = _PLACE_IN.sub("", heading)
        if at == names:
            continue
        if _PLAY_OFF.search(heading):
            games[at] = next(play_offs)
        elif numbered := _NUMBERED.fullmatch(heading):
            games[at] = last = int(numbered[1])
        elif last and _ANOTHER_GAME.fullmatch(heading):
            games[at] = last = last + 1
        else:
            others[at] = heading
    columns: dict[int, int] = {}
    for at, game in games.items():
        if game and columns.setdefault(game, at) != at:
            raise ValueError(f"two columns are game {game}; one is {quoted(headings.cells[at])}")
    for at, heading in others.items():
        # "Game 5 score" is no game if another column is game 5, nor "Final place" on a full card.
        named = _ANY_GAME.search(heading)
        might_be = int(named[1]) if named else school.terms.games * heading.startswith("final")
        if might_be and might_be not in columns:
            games.pop(at, None)
        elif _NOT_A_GAME.search(heading):
            games[at] = 0
        elif heading and min(columns, default=1) > 1:  # even to the left of the names
            games.pop(at, None)
    return games


def _games_in_turn(headings: Row | None, names: int, last: int) -> dict[int, int]:
    """With no heading that names a game, the games follow the names."""
    titles, numbers = headings.cells if headings else {}, count(1)
    return {
        at: 0
        if at <= names or _NEVER_A_GAME.fullmatch(_letters(titles.get(at, "")))
        else next(numbers)
        for at in range(last + 1)
    }


def _letters(heading: str) -> str:
    return "".join(filter(str.isalnum, heading.casefold()))
