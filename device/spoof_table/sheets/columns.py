"""Finds the column of a list that holds the names, or says that it is not plain which does."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from spoof_table.sheets.reading import Row
from spoof_table.text.spelling import folded, quoted, unknown

MOST_COLUMNS_SHOWN = 40
_TOP_ROWS = 10  # a title and the headings are among these

# The words that head a column of names, in English and then in other languages.
_A_NAME = "names?|noms?|nombres?|nomes?|nomi|naam|namen|namn|navn|enw|enwau|ainm|имя|姓名|名前|氏名"
_WHOLE = re.compile(
    rf"((full|player|entrant)s? |.*your (full )?|(dein|ihr|votre|tu|je) )?({_A_NAME})"
    r"( complet| completo| llawn)?|imię i nazwisko"
)
_NAME = re.compile(
    rf".*\b({_A_NAME})\b.*|who(s| is| are| will) (?!your).*|fullname|playername|imię i nazwisko"
)
_PERSON = re.compile(
    r"(player|entrant|competitor|contestant|participante?|attendee|spoofer|ticket holder|"
    r"deelnemer|speler|joueur)s?|who|(teilnehmer|spieler)(in|innen| innen)?|jugador(es)?|"
    r"jogador(es)?|giocator[ei]|partecipant[ei]|chwaraew[y]?r|deltagare|deltager|gracz|uczestnik"
)
_BOTH = re.compile(
    r".*\b(first|forename)\b.*\b(last|surname|second)\b.*|"
    r".*\b(name and surname|nombre y apellidos?|nome e cognome|nom et prénom|prénom et nom)\b.*"
)
_GIVEN = re.compile(
    r"(.* )?((first|given|christian) ?names?|forenames?|vorname|pr[ée]nom|voornaam|förnamn|"
    r"fornavn|etunimi|imię|enw cyntaf)|(name )?first"
)
_FAMILY = re.compile(
    r"(?!imię )(.* )?((last|family|second) ?names?|surnames?|nachname|familienname|"
    r"nom de famille|apellidos?|cognome|sobrenome|achternaam|efternamn|etternavn|sukunimi|"
    r"nazwisko|cyfenw)|(name )?last"
)
_KINDS = (_NAME, _PERSON, _GIVEN, _FAMILY)
# The words on either side of "name" that say whose it is, as in "Pub name" or "Name of your local".
_WHOSE = re.compile(
    r"(\w*?)(?:\b| )(?:(?:full|real|first|last|given|family|second|christian|and) )*"
    rf"(?:{_A_NAME}|surnames?|forenames?)\b(?: (?:of|du|del|for your|your) (?:your |the )?(\w+))?"
)
_THE_PLAYERS = re.compile(
    r"|your|the|what|enter|display|preferred|stage|(guest|member|holder|customer|registrant)s?|"
    rf"person|dein|ihr|vollständiger|votre|tu|je|{_PERSON.pattern}"
)
_OTHER_HEADING = re.compile(
    r"(member|guest|pub|team|club|phone|mobile|ticket|order|buyer|note|comment|fee|seat)s?( .*)?|"
    r"people|person|e ?mail( address)?|timestamp|date|time|number|id|status|nickname"
)
_ANSWER = re.compile(r"yes|no|y|n|x|true|false|(un|not )?paid|cash|card|maybe|tbc|n/a|[✅✔✓❌👍]")
_NOT_WORDS = re.compile(r"\d{1,4}[/:.-]\d{1,2}([/:.-]\d| |$).*|\S+@\S+|https?://\S+")


@dataclass(frozen=True)
class Column:
    """One column, as it is shown to be picked from."""

    number: int  # from 1
    cells: tuple[str, ...]  # its first few
    used: bool  # for the names

    def __str__(self) -> str:
        example = "".join(f" ({quoted(cell, 24)})" for cell in self.cells[1:2])
        return f"{self.number} {quoted(self.cells[0], 60)}{example}"


class WhichColumnError(ValueError):
    """It is not plain which column holds the names."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.columns = to_pick_from(rows)
        listed = "; ".join(map(str, self.columns))
        super().__init__(f"it is not plain which column holds the names. The columns are {listed}")


def by_column(rows: Sequence[Row]) -> dict[int, dict[Row, str]]:
    columns: dict[int, dict[Row, str]] = {}
    for row in rows:
        for at, cell in row.cells.items():
            columns.setdefault(at, {})[row] = cell
    return columns


def to_pick_from(rows: Sequence[Row], used: Sequence[int] = ()) -> list[Column]:
    cells = by_column(rows)
    shown = sorted({*sorted(cells)[:MOST_COLUMNS_SHOWN], *used})
    return [Column(at + 1, (*cells[at].values(),)[:3], at in used) for at in shown]


def could_be_a_name(cell: str) -> bool:
    """It is not a number, a sum of money, a date, an address or a yes or no."""
    word = folded(cell)
    lettered = any(map(str.isalpha, word)) or not (word.isascii() or re.search(r"\d", word))
    return lettered and not _ANSWER.fullmatch(word) and not _NOT_WORDS.fullmatch(word)


def find_headings(rows: Sequence[Row], picked: Sequence[str] = ()) -> int | None:
    """The place among the rows of the one that heads the columns, if any does."""
    top = rows[:_TOP_ROWS]
    named = {folded(column) for column in picked if not column.isdecimal()}
    for at, row in enumerate(top):
        if named and named <= {*map(folded, row.cells.values())}:
            return at
    found = [at for at in range(len(top)) if _heads_columns(rows, at)]
    return max(found, key=lambda at: _how_like_headings(rows[at]), default=None)


def plainly_headings(row: Row) -> bool:
    """On its own, "No Name Nick" could be a player."""
    alone = any(kind.fullmatch(_words(row.first)) for kind in (_WHOLE, _PERSON))
    return alone if len(row.cells) == 1 else _names_a_column(row)


def picked_columns(picked: Sequence[str], headings: Row | None, body: Sequence[Row]) -> list[int]:
    """Each is a heading, or a number from 1."""
    cells = headings.cells if headings else body[0].cells
    by_heading = {folded(cell): at for at, cell in reversed(cells.items())}
    filled, columns = by_column(body), []
    for column in picked:
        at = int(column[:9]) - 1 if column.isdecimal() else by_heading.get(folded(column))
        if at is None:
            raise ValueError(unknown("column", column, [*cells.values()][:MOST_COLUMNS_SHOWN]))
        if at not in filled:
            raise ValueError(f"there is nothing in column {quoted(column)}")
        columns.append(at)
    return [*dict.fromkeys(columns)]


def name_columns(headings: Row, body: Sequence[Row]) -> list[int]:
    """One, or a first name and a surname. Raises `WhichColumnError` rather than guess."""
    cells = by_column(body)
    wordy = (at for at in cells if any(map(could_be_a_name, cells[at].values())))
    titles = {at: _words(headings.cells.get(at, "")) for at in sorted(wordy)}
    whose = {at: found for at, title in titles.items() if (found := _WHOSE.search(title))}
    others = {at for at in whose if not all(map(_THE_PLAYERS.fullmatch, whose[at].groups("")))}
    ours = {at: title for at, title in titles.items() if at not in others}
    if not any(kind.fullmatch(title) for title in ours.values() for kind in _KINDS):
        # "Customer name" will do if no column rivals it. A pub or a team comes up again and again.
        rest = {at: title for at, title in titles.items() if not _OTHER_HEADING.fullmatch(title)}
        if not any(len({*cells[at].values()}) == len(body) for at in rest.keys() - others):
            ours |= {at: rest[at] for at in others & rest.keys() if not whose[at][2]}
    parts = {at: title for at, title in ours.items() if not _BOTH.fullmatch(title)}
    given = [at for at, title in parts.items() if _GIVEN.fullmatch(title)]
    family = [at for at, title in parts.items() if _FAMILY.fullmatch(title)]
    whole = [
        at
        for at, title in ours.items()
        if at not in given + family and (_NAME.fullmatch(title) or _PERSON.fullmatch(title))
    ]
    if max(len(given), len(family)) > 1 or len(whole) > 3:
        raise WhichColumnError([headings, *body])
    choices = [[at] for at in whole]
    if family and not given and len(whole) == 1:
        choices = [whole if _repeats(body, family[0], whole[0]) else whole + family]
    elif given and not family and len(whole) == 1 and not _repeats(body, given[0], whole[0]):
        # Beside a first name, a plain "Name" is the surname.
        plain = re.fullmatch(_A_NAME, titles[whole[0]])
        choices = [given + whole] if plain else [whole, given]
    elif given and (family or not whole):
        choices.append(given + family)
    elif not whole and len(titles) == len(ours) == 1:
        choices = [[*ours]]
    readings = {tuple(folded(" ".join(row.at(each))) for row in body) for each in choices}
    if len(readings) != 1:
        raise WhichColumnError([headings, *body])
    return choices[0]


def _repeats(body: Sequence[Row], part: int, whole: int) -> bool:
    """Whether one column is mostly just a part of the other."""
    pairs = ((row.cells.get(part, ""), row.cells.get(whole, "")) for row in body)
    return sum({*folded(a).split()} <= {*folded(b).split()} for a, b in pairs) * 2 > len(body)


def _how_like_headings(row: Row) -> tuple[bool, int, bool]:
    """Above the headings there may be a line such as "Event name, The Open"."""
    plainly = any(_WHOLE.fullmatch(_words(cell)) for cell in row.cells.values())
    return _names_a_column(row), len(row.cells), plainly


def _heads_columns(rows: Sequence[Row], at: int) -> bool:
    cells = rows[at].cells
    titles = [_words(cell) for cell in cells.values()]
    if any(_WHOLE.fullmatch(title) for title in titles) and at < _TOP_ROWS // 2:
        return True
    if any(len(above.cells) >= len(cells) for above in rows[:at]):  # no title is as wide
        return False
    known = filter(_OTHER_HEADING.fullmatch, titles)
    if _names_a_column(rows[at]) or any(titles[1:] or " " not in title for title in known):
        return True
    # Words over a column of numbers, addresses or yes and no.
    for column, cell in [*cells.items()][:MOST_COLUMNS_SHOWN]:
        below = [row.cells[column] for row in rows[at + 1 : at + _TOP_ROWS] if column in row.cells]
        answers = [folded(other) for other in below if not could_be_a_name(other)]
        heads = could_be_a_name(cell) or (folded(cell) == "paid" and {"yes", "y"} & {*answers})
        if len(cells) > 1 and heads and 1 < len(answers) == len(below):
            return True
    return False


def _names_a_column(headings: Row) -> bool:
    return any(kind.fullmatch(_words(cell)) for cell in headings.cells.values() for kind in _KINDS)


def _words(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", folded(heading).replace("'", "")))
