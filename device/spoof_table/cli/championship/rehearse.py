"""`spoof championship rehearse`: one table of a room, with the house playing for its entrants."""

import time
from argparse import Namespace
from contextlib import closing
from random import Random

from spoof_table.app.session import Session
from spoof_table.cli import commentary
from spoof_table.referee.rehearsal import rehearse
from spoof_table.settings.folders import data_folder
from spoof_table.settings.last_good import checked, settings_file
from spoof_table.settings.settings import EXAMPLE

_WAIT_S = 0.05


def at_a_table(args: Namespace) -> None:
    """With its journal and its connection to the broker, but no hardware."""
    settings, started = checked(settings_file(args.settings) or EXAMPLE), time.monotonic()
    listener = commentary.listener(as_json=args.json)
    with closing(Session(settings, data_folder(args.data), Random(args.seed), listener)) as session:
        session.stop_on_sigterm()
        session.loop.waits_for_the_disk = True
        while not session.stopping:
            session.turn(time.monotonic() - started)
            time.sleep(args.pace / 1000 if rehearse(session.referee, args.seed) else _WAIT_S)
