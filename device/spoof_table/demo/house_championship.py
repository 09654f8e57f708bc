"""A whole championship, played in memory by the house."""

from itertools import islice, product
from random import Random

from spoof_table.referee.referee import Referee
from spoof_table.referee.rehearsal import rehearse
from spoof_table.rules.competition import organiser
from spoof_table.rules.competition.championship import Championship
from spoof_table.rules.competition.formats import Competition
from spoof_table.rules.competition.tables import fill_tables, handouts, report
from spoof_table.rules.house import MAX_PLAYERS, House
from spoof_table.values.view import Phase
from spoof_table.words.screen import HOUSE_NAMES

_SURNAMES = (
    "Ash Birch Cole Dunn Eve Finch Gale Holt Ives Jay Kerr Lamb Moss Nash Oakes "
    "Pike Quinn Rook Salt Tate Upton Vale Webb Yates Bell Crane Drake Frost Hart Lowe"
)
_PURSE = 100


def made_up(competition: Competition, players: int, seed: int) -> Championship:
    field = (f"{title} {name}" for name, title in product(_SURNAMES.split(), HOUSE_NAMES))
    return organiser.make_the_draw("demo", competition, [*islice(field, players)], seed, House())


def play_out(night: Championship, seed: int) -> Championship:
    """The schools take turns at one table."""
    referee, night = Referee(MAX_PLAYERS, House(), Random(seed)), organiser.begin(night)
    while night.to_play:
        if night.at_auction:
            night = _auction(night, Random(seed))
        night = fill_tables(night, {1: MAX_PLAYERS})
        referee.hand_school(handouts(night)[1])
        while rehearse(referee, seed):
            if referee.phase is Phase.ASKING:  # by coins being tossed
                referee.tick(referee.now + 1)
            referee.take_records()
        night = report(night, {1: referee.card})
    return night


def _auction(night: Championship, dice: Random) -> Championship:
    onlookers = [name for player, name in night.names.items() if player not in night.lots]
    for lot in night.lots:
        night = organiser.bid(night, lot, dice.choice(onlookers), dice.randint(1, _PURSE))
    return organiser.close_auction(night)
