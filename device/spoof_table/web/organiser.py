"""The organiser's pages, behind the landlord's PIN."""

import secrets
from collections import defaultdict
from collections.abc import Callable

from flask import Blueprint, render_template, request
from werkzeug import Response

from spoof_table.room.messages import MOST_TABLES
from spoof_table.rules.competition import organiser
from spoof_table.rules.competition.championship import Championship
from spoof_table.rules.competition.formats import Competition
from spoof_table.rules.competition.tables import move_school
from spoof_table.rules.house import House
from spoof_table.rules.round import Player
from spoof_table.sheets import reading
from spoof_table.store import championships
from spoof_table.web import landlord
from spoof_table.web.championship import latest, the_championship
from spoof_table.web.site import be_sure, done, site, whole_number
from spoof_table.words import championship as championship_words
from spoof_table.words.screen import sentence

pages = Blueprint("organiser", __name__, url_prefix="/landlord/championship")
pages.before_request(landlord.keep_out)


def _field(name: str) -> str:
    return request.values.get(name, "")


def _amend(message: str, change: Callable[[Championship], Championship]) -> Response:
    before = the_championship()
    if warning := championship_words.upset(before, championships.amend(site().journal, change)):
        message = f"{message}. {warning}"
    return done(message, ".desk")


@pages.get("")
def desk() -> str:
    night = latest()
    if night and night.begun and not night.put_away:
        return render_template("championship/desk.html", night=night)
    on_offer = night if night and not night.put_away else None
    typed = "\n".join(on_offer.names.values()) if on_offer else ""
    return render_template("championship/entries.html", night=on_offer, typed=typed)


@pages.post("/draw")
def draw() -> Response | tuple[str, int]:
    typed, upload = _field("entrants"), request.files.get("file")
    try:
        typed = reading.decoded(upload.read(reading.MOST_BYTES + 1) if upload else typed.encode())
        night = organiser.make_the_draw(
            secrets.token_hex(8),
            Competition(_field("format")),
            reading.entrants(typed),
            whole_number("seed", 0) if _field("seed").strip() else secrets.randbelow(10**6),
            House().set("preset", _field("preset")),
            whole_number("games", 1, organiser.MOST_GAMES),
        )
        championships.add(site().journal, night)
    except ValueError as error:
        why = sentence(str(error))
        return render_template("championship/entries.html", typed=typed, complaint=why), 400
    return done("here is the draw; check the names, then begin", ".desk")


@pages.post("/begin")
def begin() -> Response:
    return _amend("the championship has begun", organiser.begin)


@pages.post("/end")
def end() -> Response:
    be_sure()
    return _amend("the tables are back to ordinary play", organiser.put_away)


@pages.get("/cards")
def cards() -> str:
    return render_template("championship/cards.html", night=the_championship())


@pages.get("/card")
def card(complaint: str = "") -> str:
    night = the_championship()
    school = night.school(_field("school"))
    return render_template(
        "championship/card.html", night=night, school=school, complaint=complaint
    )


@pages.post("/card")
def enter_card() -> Response | tuple[str, int]:
    try:
        return _amend("that card adds up, and is in", _with_card)
    except ValueError as error:
        return card(sentence(str(error))), 400


def _with_card(night: Championship) -> Championship:
    school, places = night.school(_field("school")), defaultdict[int, dict[Player, int]](dict)
    for game in range(1, len(school.fixtures) + 1):
        cells = {player: _field(f"{game}-{player}").strip() for player in school.players}
        # A game that was left as it was shown may since have come in from a table.
        if ",".join(cells.values()) == _field(f"{game}-shown"):
            continue
        for player in filter(cells.get, cells):
            places[game][player] = reading.place(cells[player], f"game {game}")
        if game not in places and _field(f"{game}-shown").strip(","):
            night = organiser.enter_result(night, school.label, game, ())
    return organiser.enter_card(night, school.label, places)


@pages.post("/move")
def move() -> Response:
    table = whole_number("table", 0, MOST_TABLES)
    return _amend("moved", lambda night: move_school(night, _field("school"), table))


@pages.post("/withdraw")
def withdraw() -> Response:
    be_sure()
    return _amend(
        "withdrawn", lambda night: organiser.withdraw(night, night.entrant(_field("who")))
    )


@pages.post("/substitute")
def substitute() -> Response:
    return _amend(
        "the substitute has that place and its points",
        lambda night: organiser.substitute(night, night.entrant(_field("who")), _field("name")),
    )


@pages.post("/bid")
def bid() -> Response:
    chips = whole_number("chips", 0, organiser.MOST_CHIPS)
    return _amend(
        "bid taken",
        lambda night: organiser.bid(night, night.entrant(_field("who")), _field("owner"), chips),
    )


@pages.post("/sold")
def sold() -> Response:
    return _amend("sold; the semi-finals can start", organiser.close_auction)


@pages.post("/second")
def second() -> Response:
    return _amend(
        "saved",
        lambda night: organiser.name_second(night, night.entrant(_field("who")), _field("name")),
    )
