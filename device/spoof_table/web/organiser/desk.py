"""The organiser's pages, behind the landlord's PIN."""

from collections import defaultdict
from hashlib import blake2b

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from spoof_table.room.messages import MOST_TABLES
from spoof_table.rules.competition import actions, organiser
from spoof_table.rules.competition.championship import Championship
from spoof_table.rules.competition.formats import FORMATS, KENILWORTH_GAMES, Competition
from spoof_table.rules.competition.tables import move_school
from spoof_table.rules.round import Player
from spoof_table.sheets import reading, score_card
from spoof_table.sheets.columns import WhichColumnError
from spoof_table.sheets.entrants import Listed, read_entrants
from spoof_table.store import championships
from spoof_table.web.organiser import standings
from spoof_table.web.organiser.standings import latest, the_championship
from spoof_table.web.site import be_sure, done, site, whole_number
from spoof_table.words import organiser as words
from spoof_table.words.schools import ties
from spoof_table.words.screen import sentence

_TOKENS = ("csrf_token", "mark")  # each form has its own

pages = Blueprint("organiser", __name__, url_prefix="/landlord/championship")


def _field(name: str) -> str:
    return request.values.get(name, "")


def _change(amendment: championships.Amendment, message: str = "") -> ResponseReturnValue:
    """Whatever would lose something is done only once the organiser has seen just what."""

    def go_ahead(change: championships.Change) -> bool:
        lost = words.what_goes(change.before, change.after)
        return not lost or _field("preview") == _digest(lost)

    change = championships.change(site().journal, amendment, go_ahead)
    if not change.made:
        lost = words.what_goes(change.before, change.after)
        fields = {name: _field(name) for name in request.values if name not in _TOKENS}
        return render_template(
            "championship/preview.html", lost=lost, fields=fields | {"preview": _digest(lost)}
        )
    if not message or change.after == change.before:
        message = words.change(change.before, change.after)
    reply = done(message, ".desk")
    for label, school in change.after.schools.items():
        was = change.before.schools.get(label)
        if (due := ties(school, change.after.names)) and not (
            was and was.fixtures == school.fixtures
        ):
            flash(" ".join([f"{label}:", *due]))
    return reply


def _digest(lost: list[str]) -> str:
    return blake2b("\n".join(lost).encode(), digest_size=8).hexdigest()


@pages.get("")
def desk() -> str:
    night = latest()
    if night and night.begun and not night.put_away:
        return render_template("championship/desk.html", night=night, said=words)
    on_offer = night if night and not night.put_away else None
    names = on_offer.names if on_offer else {}
    listed = [Listed(line, name) for line, name in enumerate(names.values(), 1)]
    values = {"typed": "\n".join(names.values()), "ended": None if on_offer else night}
    return _entries(night=on_offer, listed=listed, **values)


@pages.get("/edition")
def edition() -> str:
    """Behind the PIN, so that an open page learns when a restart has signed it out."""
    return standings.edition()


def _entries(**values: object) -> str:
    last = latest()  # a change of list keeps the other choices
    values |= {
        "formats": FORMATS,
        "games": KENILWORTH_GAMES,
        "last": None if last and last.begun else last,
    }
    return render_template("championship/entries.html", **values)


@pages.post("/names")
def names(complaint: str = "") -> ResponseReturnValue:
    """The list, with a tick beside each name. It changes nothing."""
    typed, upload = _field("entrants"), request.files.get("file")
    try:
        saved = upload.read(reading.MOST_BYTES + 1) if upload else typed.encode()
        sheet = reading.read_sheet(saved)
        typed = sheet.text
        listed, columns = read_entrants(sheet, request.form.getlist("column"))
    except WhichColumnError as error:
        return _entries(typed=typed, columns=error.columns), 400
    except ValueError as error:
        return _entries(typed=typed, complaint=str(error)), 400
    complaint = complaint or ("" if listed else "there are no names on that list")
    found = {"listed": listed, "columns": columns, "notes": sheet.notes}
    return _entries(typed=typed, complaint=complaint, **found), 400 if complaint else 200


@pages.post("/draw")
def draw() -> ResponseReturnValue:
    try:
        plan = championships.Plan(
            Competition(_field("format")),
            _field("preset"),
            whole_number("games", 1, organiser.MOST_GAMES),
            whole_number("seed", 0, organiser.MOST_SEED) if _field("seed").strip() else None,
            _field("date"),
        )
        championships.add(site().journal, championships.draw(request.form.getlist("name"), plan))
    except ValueError as error:
        return names(str(error))
    return done("here is the draw", ".desk")


@pages.post("/begin")
def begin() -> ResponseReturnValue:
    return _change(organiser.begin, "the championship has begun")


@pages.post("/end")
def end() -> ResponseReturnValue:
    be_sure()
    return _change(organiser.put_away, "the tables are back to ordinary play")


@pages.post("/undo")
def undo() -> ResponseReturnValue:
    return _change(lambda night: actions.undo(night, whole_number("action")))


@pages.get("/cards")
def cards() -> str:
    night = the_championship()
    schools = [night.school(_field("school"))] if _field("school") else night.to_play
    return render_template("championship/cards.html", night=night, schools=schools)


@pages.get("/card")
def card(complaint: str = "") -> str:
    night = the_championship()
    school = night.school(_field("school"))
    return render_template(
        "championship/card.html", night=night, school=school, complaint=complaint
    )


@pages.post("/card")
def enter_card() -> ResponseReturnValue:
    try:
        return _change(_with_card, "that card adds up, and is in")
    except ValueError as error:
        return card(sentence(str(error))), 400


def _with_card(night: Championship) -> Championship:
    school, places = night.school(_field("school")), defaultdict[int, dict[Player, int]](dict)
    taken_back = []
    for game in range(1, school.terms.games + score_card.MOST_PLAY_OFFS + 1):
        cells = {player: _field(f"{game}-{player}").strip() for player in school.players}
        # A game that was left as it was shown may since have come in from a table.
        if ",".join(cells.values()).rstrip(",") == _field(f"{game}-shown").rstrip(","):
            continue
        for player, cell in cells.items():
            if cell.strip("-"):
                places[game][player] = score_card.place(cell, f"game {game}")
        if game not in places and _field(f"{game}-shown").strip(","):
            taken_back.append(game)
    return organiser.enter_card(night, school.label, places, taken_back)


@pages.post("/move")
def move() -> ResponseReturnValue:
    table = whole_number("table", 0, MOST_TABLES)
    return _change(lambda night: move_school(night, _field("school"), table))


@pages.post("/add")
def add() -> ResponseReturnValue:
    return _change(lambda night: organiser.add(night, _field("name"), _field("school")))


@pages.post("/withdraw")
def withdraw() -> ResponseReturnValue:
    be_sure()
    return _change(lambda night: organiser.withdraw(night, night.entrant(_field("who"))))


@pages.post("/substitute")
def substitute() -> ResponseReturnValue:
    return _change(
        lambda night: organiser.substitute(night, night.entrant(_field("who")), _field("name"))
    )


@pages.post("/bid")
def bid() -> ResponseReturnValue:
    chips, correcting = whole_number("chips", 0, organiser.MOST_CHIPS), bool(_field("correct"))
    return _change(
        lambda night: organiser.bid(
            night, night.entrant(_field("who")), _field("owner"), chips, correcting=correcting
        )
    )


@pages.post("/sold")
def sold() -> ResponseReturnValue:
    return _change(organiser.close_auction, "sold; the semi-finals can start")


@pages.post("/second")
def second() -> ResponseReturnValue:
    return _change(
        lambda night: organiser.name_second(night, night.entrant(_field("who")), _field("name"))
    )
