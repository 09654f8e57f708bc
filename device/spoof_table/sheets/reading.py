"""Lists and cards as people really have them: pasted, typed, or saved from a spreadsheet."""

import codecs
import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from spoof_table.rules.competition.championship import Championship
from spoof_table.rules.competition.school import School
from spoof_table.rules.round import Player
from spoof_table.text.spelling import folded, plain, quoted, tidy_name, unknown

MOST_BYTES = 200_000

_WHOLE = re.compile(r"((full|player|entrant)('?s)?_|.*your_(full_)?)?names?")
_PERSON = re.compile(r"players?|entrants?|competitors?|who")
_GIVEN = re.compile(r"(first|given|christian)_?names?|forenames?|first")
_FAMILY = re.compile(r"(last|family|second)_?names?|surnames?|last")
_NUMBERING = re.compile(r"^(\d{1,3}[.)]|[-•*])(\s+|$)")
_AFTERTHOUGHT = re.compile(r"\s+(\(?(un)?paid\)?|\+?\d[\d ]{8,}|\S+@\S+\.\S+)$", re.IGNORECASE)
_TITLE = re.compile(
    r"\b(spoof|championships?|entrants|entries|entry list|sign.?ups?)\b", re.IGNORECASE
)
_PLACE = re.compile(r"(\d{1,2})(st|nd|rd|th|[.,]0+)?", re.IGNORECASE)
_ASIDE = re.compile(r"|# .*|```.*|totals?:? ?\d*", re.IGNORECASE)  # how a row of no player begins
_GAME = re.compile(r"(game|g|round)?_?(\d{1,2})")
_TOP_ROWS = 5  # a title and the headings are among these


def decoded(saved: bytes) -> str:
    """UTF-8, UTF-16 with a BOM, or else the Windows alphabet that Excel falls back on."""
    if len(saved) > MOST_BYTES:
        raise ValueError(f"a list or a card is {MOST_BYTES // 1000} kB at most")
    wide = saved.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = saved.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeError:
        text = saved.decode("cp1252", "replace")
    if "\0" in text:
        raise ValueError("that is not text; in a spreadsheet, choose Save as CSV")
    return text


def entrants(text: str) -> list[str]:
    """Raises `ValueError` for a name that cannot be used, or names that are there twice."""
    lines: dict[str, list[int]] = defaultdict(list)
    names = []
    for line, written in _names(_rows(text)):
        if not (written := _AFTERTHOUGHT.sub("", _NUMBERING.sub("", written))):
            continue
        try:
            names.append(tidy_name(written))
        except ValueError as error:
            raise ValueError(f"line {line}: {error}") from error
        lines[folded(names[-1])].append(line)
    spelled = {folded(name): name for name in reversed(names)}
    twice = [
        f"{quoted(spelled[name])} on lines {' and '.join(map(str, at[:4]))}"
        for name, at in lines.items()
        if at[1:]
    ]
    if twice:
        raise ValueError(f"entered twice: {'; '.join(twice[:10])}. Remove one, or add an initial")
    return names


def score_card(text: str, night: Championship, school: School) -> dict[int, dict[Player, int]]:
    """A row for each player: their name, then their place in each game."""
    players = {folded(night.names[player]): player for player in school.players}
    if not re.search("[\t;,]", text):  # typed, with only spaces between the places
        text = re.sub(r" +(?=(\d+|-)( +(\d+|-))*\s*$)", "\t", text, flags=re.MULTILINE)
    rows, card = _rows(text), defaultdict[int, dict[Player, int]](dict)
    found = [
        (n, c) for n, row in enumerate(rows) for c, x in enumerate(row[1]) if folded(x) in players
    ]
    if not found:
        raise ValueError(f"nobody from {school.label} is on that card")
    first, column = found[0]
    games = _game_columns(rows[first - 1][1] if first else [], column, school)
    seen = set()
    for line, row in rows[first:]:
        name = "".join(row[column : column + 1])
        if (player := players.get(folded(name))) is None:
            known = (night.names[player] for player in school.players)
            raise ValueError(f"line {line}: {unknown('player', name, known)}")
        if player in seen:
            raise ValueError(f"line {line}: {quoted(name)} is on the card twice")
        seen.add(player)
        for at, cell in enumerate(row):
            game = games.get(at, 0) if games else at - column
            if game > 0 and cell.strip("-–"):  # noqa: RUF001
                card[game][player] = place(cell, f"line {line}")
    return card


def _game_columns(headings: Sequence[str], names: int, school: School) -> dict[int, int]:
    """The game in each column that a heading gives one. With none, they follow the names."""
    games, play_offs = {}, count(len(school.games) + 1)
    for at, heading in enumerate(map(plain, headings)):
        if at != names and (found := _GAME.fullmatch(heading)):
            games[at] = int(found[2])
        elif heading.replace("_", "").startswith("playoff"):
            games[at] = next(play_offs)
    return games


def place(written: str, where: str) -> int:
    if not (found := _PLACE.fullmatch(written.strip())):
        raise ValueError(f"{where}: {quoted(written)} is not a place; the first out is 1")
    return int(found[1])


def _rows(text: str) -> list[tuple[int, list[str]]]:
    """Each with its line, and none that is blank or an aside."""
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    text = re.sub(r"\Asep=.(?=\n)", "", text, flags=re.IGNORECASE)
    unquoted = re.sub(r'"[^"]*"', "", text).splitlines()
    delimiter = max("\t;,", key=lambda mark: sum(mark in line for line in unquoted))
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [" ".join(cell.split()) for cell in row]) for row in reader]
    except csv.Error as error:
        raise ValueError(f"line {reader.line_num}: {error}") from error
    return [(line, row) for line, row in rows if not _ASIDE.fullmatch(next(filter(None, row), ""))]


def _names(rows: Sequence[tuple[int, list[str]]]) -> Iterator[tuple[int, str]]:
    for top, (_, headings) in enumerate(rows[:_TOP_ROWS]):
        if columns := _name_columns(headings):
            for line, row in rows[top + 1 :]:
                cells = row if len(headings) == 1 else [row[at] for at in columns if at < len(row)]
                if name := " ".join(cells).strip():
                    yield line, name
                elif any(map(_is_lettering, "".join(row))):  # and not just a spare numbered row
                    raise ValueError(
                        f"line {line} has no name under {quoted(headings[columns[0]])}"
                    )
            return
    if len(rows) == 1:  # all on one line
        yield from ((rows[0][0], cell) for cell in rows[0][1] if cell)
        return
    for number, (line, row) in enumerate(rows):
        # With no headings, whatever is not a number or an address is part of the name.
        parts = [cell for cell in row if any(map(_is_lettering, cell)) and "@" not in cell[1:]]
        name = " ".join(parts or row)
        if len(parts) > 2:
            raise ValueError(
                f"line {line} has several columns: give each name a line, or head one column Name"
            )
        if number or not (_TITLE.search(name) or name.endswith(":")):
            yield line, name


def _is_lettering(mark: str) -> bool:
    return mark.isalpha() or not mark.isascii()


def _name_columns(headings: Sequence[str]) -> list[int]:
    def column(kind: re.Pattern[str]) -> list[int]:
        return [at for at, cell in enumerate(headings) if kind.fullmatch(plain(cell.strip(":?")))][
            :1
        ]

    given = column(_GIVEN) or column(_WHOLE) or column(_PERSON)
    return given + column(_FAMILY)
