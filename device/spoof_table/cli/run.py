"""`spoof run`: the table, on the hardware that the settings name."""

import os
import time
from argparse import Namespace
from contextlib import closing

from spoof_table.app.page_requests import PageRequests
from spoof_table.app.table import RunningTable
from spoof_table.cli import commentary
from spoof_table.settings.folders import data_folder
from spoof_table.settings.last_good import checked, settings_file, settings_or_last_good


def main(args: Namespace) -> None:
    file, folder = settings_file(args.settings), data_folder(args.data)
    # Somebody at a terminal can mend a mistake at once. A table in a pub must play on.
    unattended = not args.check and (args.data or "STATE_DIRECTORY" in os.environ)
    settings, mistake = settings_or_last_good(file, folder) if unattended else (checked(file), "")
    if args.check:
        if not args.json:
            print(f"{file} is in order.")
        return
    started = time.monotonic()
    listener = commentary.listener(as_json=args.json)
    with closing(
        RunningTable(settings, folder, listener, lambda: time.monotonic() - started, mistake)
    ) as table:
        table.session.stop_on_sigterm()
        table.session.page.open(PageRequests(table.session), loopback_only=False)
        table.play()
