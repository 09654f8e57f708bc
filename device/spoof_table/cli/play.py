"""`spoof play`."""

import io
import sys
from argparse import Namespace
from concurrent.futures import Future
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from spoof_table.cli import commentary
from spoof_table.script.runner import Script
from spoof_table.text.errors import BadInputError
from spoof_table.text.files import numbered_lines, open_text
from spoof_table.values.records import Record

if TYPE_CHECKING:
    from spoof_table.store.journal.writer import JournalWriter


def main(args: Namespace) -> None:
    piped = args.script == "-"
    name, path = "standard input" if piped else args.script, Path(args.script)
    if args.screens:
        args.screens.mkdir(parents=True, exist_ok=True)
    with ExitStack() as opened:
        source = (
            cast("io.BufferedReader", sys.stdin.buffer)
            if piped
            else opened.enter_context(open_text(path))
        )
        store = resumed = None
        if args.data:
            from spoof_table.store.journal.writer import open_journal

            writer, resumed = open_journal(args.data)
            opened.callback(writer.close)
            store = partial(_store_or_stop, writer)
        listener = commentary.listener(as_json=args.json)
        script = Script([listener], path.parent, args.seed, store, resumed)
        if resumed:
            _save_screen(script, 0, args)
        for number, line in numbered_lines(source, name):
            try:
                played = script.play(line)
            except ValueError as error:
                raise BadInputError(f"{name}, line {number}: {error}") from error
            if played:
                _save_screen(script, number, args)
        script.finish()
    if not script.players_named and not args.data:
        raise BadInputError(f"{name}: the script has no players; begin with: players Ann Bob")


def _store_or_stop(writer: "JournalWriter", records: list[Record]) -> Future[None]:
    """A table plays on when its disk fails, but a script prints only what has been stored."""
    (stored := writer.store(records)).result()
    if writer.trouble and any(record.move for record in records):
        raise OSError(f"stopped, since the next move could not be saved in {writer.file.parent}")
    return stored


def _save_screen(script: Script, line: int, args: Namespace) -> None:
    if args.screens:
        from spoof_table.screen.screen import USUAL_SIZE, save

        save(
            script.loop.view(),
            args.screens / f"{line:04}.png",
            args.size or USUAL_SIZE,
            flat=args.flat,
        )
