"""The organiser's pages, behind the landlord's PIN."""

from collections import defaultdict
from functools import partial
from hashlib import blake2b

from flask import Blueprint, abort, flash, render_template, request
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
from spoof_table.web.organiser import onlookers
from spoof_table.web.organiser.onlookers import latest, the_championship
from spoof_table.web.site import be_sure, done, site, whole_number
from spoof_table.words import organiser as words
from spoof_table.words.schools import ties
from spoof_table.words.screen import sentence

_TOKENS = ("csrf_token", "mark")  # each form has its own

pages = Blueprint("organiser", __name__, url_prefix="/landlord/championship")


def _field(name: str) -> str:
    return request.values.get(name, "")


def _change(amendment: championships.Amendment) -> ResponseReturnValue:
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
    reply = done(words.change(change.before, change.after), ".desk")
    for tie in _ties(change.after) - _ties(change.before):
        flash(tie)
    return reply


def _ties(night: Championship) -> set[str]:
    return {f"{s.label}: {tie}" for s in night.to_play for tie in ties(s, night.names)}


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
    return onlookers.edition()


def _entries(**values: object) -> str:
    last = latest()  # a change of list keeps the other choices
    values |= {"formats": FORMATS, "last": None if last and last.begun else last}
    return render_template("championship/entries.html", games=KENILWORTH_GAMES, **values)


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
        night = championships.draw(
            request.form.getlist("name"),
            Competition(_field("format")),
            _field("preset"),
            whole_number("games", 1, organiser.MOST_GAMES),
            whole_number("seed", 0, organiser.MOST_SEED) if _field("seed").strip() else None,
            _field("date"),
        )
        championships.add(site().journal, night)
    except ValueError as error:
        return names(str(error))
    return done("here is the draw", ".desk")


@pages.post("/<deed>")
def act(deed: str) -> ResponseReturnValue:
    def who(night: Championship) -> Player:
        return night.entrant(_field("who"))

    name, school, correcting = _field("name"), _field("school"), bool(_field("correct"))
    chips = partial(whole_number, "chips", 0, organiser.MOST_CHIPS)
    deeds: dict[str, championships.Amendment] = {
        "begin": organiser.begin,
        "end": organiser.put_away,
        "undo": lambda night: actions.undo(night, whole_number("action")),
        "move": lambda night: move_school(night, school, whole_number("table", 0, MOST_TABLES)),
        "add": lambda night: organiser.add(night, name, school),
        "withdraw": lambda night: organiser.withdraw(night, who(night)),
        "substitute": lambda night: organiser.substitute(night, who(night), name),
        "bid": lambda n: organiser.bid(n, who(n), _field("owner"), chips(), correcting=correcting),
        "sold": organiser.close_auction,
        "second": lambda night: organiser.name_second(night, who(night), name),
    }
    if deed in ("end", "withdraw"):
        be_sure()
    return _change(deeds.get(deed) or abort(404))


@pages.get("/cards")
def cards() -> str:
    night = the_championship()
    schools = [night.school(_field("school"))] if _field("school") else night.to_play
    return render_template("championship/cards.html", night=night, schools=schools)


@pages.get("/card")
def card(complaint: str = "") -> str:
    night = the_championship()
    shown = {"school": night.school(_field("school")), "complaint": complaint}
    return render_template("championship/card.html", night=night, **shown)


@pages.post("/card")
def enter_card() -> ResponseReturnValue:
    try:
        return _change(_with_card)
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
