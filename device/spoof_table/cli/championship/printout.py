"""A championship as it stands: in words, or as one JSON object a line."""

import json
from collections.abc import Iterator

from spoof_table.cli.columns import in_columns
from spoof_table.rules.competition.championship import Championship
from spoof_table.rules.competition.school import Stage
from spoof_table.rules.fixture import PLAY_OFF
from spoof_table.sheets.figures import school_rows
from spoof_table.words import schools as words
from spoof_table.words.screen import listed


def show(night: Championship, *, as_json: bool) -> None:
    print(*(map(json.dumps, as_events(night)) if as_json else _in_words(night)), sep="\n")


def show_next(night: Championship, name: str, *, as_json: bool) -> None:
    """Where that player is wanted next or, with no name, where everyone is."""
    wanted = night.entrant(name) if name else None
    for player, place in words.next_for_each(night).items():
        if wanted in (None, player):
            event = {"event": "next", "player": night.names[player], "text": place}
            print(json.dumps(event) if as_json else f"{night.names[player]}: {place}")


def _in_words(night: Championship) -> Iterator[str]:
    yield f"{night.competition.title()} rules. {words.the_draw(night)}"
    for school in night.schools.values():
        state = (
            words.where(night, school) if school.next_game else words.outcome(school, night.names)
        )
        yield f"\n{school.label}: {state}"
        yield from in_columns(school_rows(night, school))
        yield from words.ties(school, night.names)
    yield ""
    for lot in night.lots:
        if bid := night.bids.get(lot):
            yield f"{bid.owner} has {night.names[lot]} for {bid.chips} chips."
    if night.pot_goes_to or night.returned_bids:
        yield from words.the_pot(night)
    for title, player in night.trophies.items():
        cause = words.trophy_in_doubt(night, title)
        yield f"{words.TROPHIES[title]}: {night.names[player]}{words.unless(cause)}"
    if night.put_away:
        if night.to_play:
            yield "It was ended before it was finished. To carry on: spoof championship undo"
    elif not night.begun:
        yield "To accept this draw: spoof championship begin"
    elif night.at_auction:
        yield "The Calcutta is open: spoof championship bid, and then: spoof championship sold"
    elif night.open_lots:
        lots = listed(night.names[lot] for lot in night.open_lots)
        yield f"{lots} can still be bid for: spoof championship bid"


def as_events(night: Championship) -> Iterator[dict[str, object]]:
    names, auctioned = night.names, False
    for school in night.schools.values():
        of_school = {"stage": school.terms.stage, "school": school.label}
        if not auctioned and school.terms.stage is Stage.SEMI_FINAL:
            auctioned = True
            for lot in filter(night.bids.get, night.lots):
                bid = night.bids[lot]
                yield {
                    "event": "sold",
                    "player": names[lot],
                    "owner": bid.owner,
                    "chips": bid.chips,
                }
        yield {"event": "school", **of_school, "players": [names[p] for p in school.players]}
        for fixture, exits in school.played.items():
            order = [names[player] for player in exits]
            yield {
                "event": "game",
                **of_school,
                "order": order,
                "play_off": fixture.number == PLAY_OFF,
            }
        points = {names[player]: school.points[player] for player in school.ranking}
        yield {"event": "standing", **of_school, "points": points, "finished": not school.next_game}
        if cause := night.bracket.awaiting.get(school.label):
            yield {"event": "in_doubt", **of_school, "until": cause}
    for player in sorted(night.withdrawn):
        yield {"event": "withdrawn", "player": names[player]}
    for lot, bid in night.returned_bids.items():
        yield {"event": "returned", "player": names[lot], "owner": bid.owner, "chips": bid.chips}
    if night.pot_goes_to:
        yield {"event": "pot", "owner": night.pot_goes_to, "chips": night.pot}
    for title, player in night.trophies.items():
        yield {"event": "trophy", "title": title, "player": names[player]}
