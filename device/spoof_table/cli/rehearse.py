"""Championships played by the house: a whole one in memory, or one table's part in a room."""

import time
from argparse import Namespace
from contextlib import closing
from itertools import islice, product
from random import Random

from spoof_table.cli import standings
from spoof_table.rules.competition import organiser
from spoof_table.rules.competition.championship import Championship
from spoof_table.rules.competition.formats import Competition
from spoof_table.rules.competition.tables import fill_tables, handouts, report
from spoof_table.rules.house import MAX_PLAYERS, House
from spoof_table.table.phase import Phase
from spoof_table.table.referee import Referee
from spoof_table.table.rehearsal import rehearse
from spoof_table.words.screen import HOUSE_NAMES

_SURNAMES = (
    "Ash Birch Cole Dunn Eve Finch Gale Holt Ives Jay Kerr Lamb Moss Nash Oakes "
    "Pike Quinn Rook Salt Tate Upton Vale Webb Yates Bell Crane Drake Frost Hart Lowe"
)
_PURSE = 100
_WAIT_S = 0.05


def demo(args: Namespace) -> None:
    field = (f"{title} {name}" for name, title in product(_SURNAMES.split(), HOUSE_NAMES))
    names = list(islice(field, args.players))
    night = organiser.make_the_draw("demo", Competition(args.format), names, args.seed, House())
    standings.show(play_out(night, args.seed), as_json=args.json)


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


def at_a_table(args: Namespace) -> None:
    """With its journal and its line to the broker, but no hardware."""
    from spoof_table.app.session import Session
    from spoof_table.cli import commentary
    from spoof_table.settings.folders import data_folder
    from spoof_table.settings.last_good import checked, settings_file

    settings, started = checked(settings_file(args.settings)), time.monotonic()
    listener = commentary.listener(as_json=args.json)
    with closing(Session(settings, data_folder(args.data), Random(args.seed), listener)) as session:
        session.stop_on_sigterm()
        session.loop.waits_for_the_disk = True
        while not session.stopping:
            session.turn(time.monotonic() - started)
            time.sleep(args.pace / 1000 if rehearse(session.referee, args.seed) else _WAIT_S)


def _auction(night: Championship, dice: Random) -> Championship:
    onlookers = [name for player, name in night.names.items() if player not in night.lots]
    for lot in night.lots:
        night = organiser.bid(night, lot, dice.choice(onlookers), dice.randint(1, _PURSE))
    return organiser.close_auction(night)
