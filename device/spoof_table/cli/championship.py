"""`spoof championship`: the organiser's desk, on the command line."""

import secrets
import sqlite3
import subprocess
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from spoof_table.cli import standings
from spoof_table.room.broker_setup import write_broker
from spoof_table.rules.competition import organiser
from spoof_table.rules.competition.championship import BY_HAND, Championship
from spoof_table.rules.competition.formats import Competition
from spoof_table.rules.competition.tables import move_school
from spoof_table.rules.house import House
from spoof_table.settings.folders import data_folder, existing_journal
from spoof_table.sheets import reading, writing
from spoof_table.store import championships, schema
from spoof_table.text.errors import BadInputError, complain
from spoof_table.text.files import open_text
from spoof_table.words import championship as championship_words


def main(args: Namespace) -> None:
    try:
        match args.job:
            case "demo" | "rehearse":
                from spoof_table.cli import rehearse

                (rehearse.demo if args.job == "demo" else rehearse.at_a_table)(args)
            case "broker":
                _broker(args)
            case "new":
                _show(_new(args), args)
            case "show":
                _show(_read(args), args)
            case _:
                before, after = (
                    _read(args),
                    championships.amend(existing_journal(args.data), _change(args)),
                )
                _show(after, args)
                if warning := championship_words.upset(before, after):
                    complain(warning)
    except (ValueError, LookupError, sqlite3.Error) as error:
        raise BadInputError(str(error)) from error


def _change(args: Namespace) -> Callable[[Championship], Championship]:
    changes: dict[str, Callable[[Championship], Championship]] = {
        "begin": organiser.begin,
        "end": organiser.put_away,
        "sold": organiser.close_auction,
        "result": lambda night: organiser.enter_result(
            night, args.school, args.game, [night.entrant(name.rstrip(",;")) for name in args.names]
        ),
        "card": lambda night: organiser.enter_card(
            night, args.school, reading.score_card(card, night, night.school(args.school))
        ),
        "withdraw": lambda night: organiser.withdraw(night, night.entrant(args.name)),
        "substitute": lambda night: organiser.substitute(night, night.entrant(args.name), args.new),
        "bid": lambda night: organiser.bid(night, night.entrant(args.name), args.owner, args.chips),
        "second": lambda night: organiser.name_second(night, night.entrant(args.name), args.second),
        "move": lambda night: move_school(night, args.school, args.table or BY_HAND),
    }
    card = _text(args.file) if args.job == "card" else ""  # not while the journal is locked
    return changes[args.job]


def _new(args: Namespace) -> Championship:
    seed = secrets.randbelow(10**6) if args.seed is None else args.seed
    night = organiser.make_the_draw(
        secrets.token_hex(8),
        Competition(args.format),
        reading.entrants(_text(args.file)),
        seed,
        House().set("preset", args.preset),
        args.games,
    )
    folder = data_folder(args.data)
    folder.mkdir(parents=True, exist_ok=True)
    championships.add(folder / schema.FILE_NAME, night)
    return night


def _read(args: Namespace) -> Championship:
    with closing(schema.open_to_read(existing_journal(args.data))) as db:
        if not (night := championships.read(db, getattr(args, "number", None))):
            raise LookupError(
                "there is no such championship; draw one with: spoof championship new"
            )
    return night


def _text(file: str) -> str:
    with sys.stdin.buffer if file == "-" else open_text(Path(file)) as source:
        return reading.decoded(source.read(reading.MOST_BYTES + 1))


def _show(night: Championship, args: Namespace) -> None:
    if getattr(args, "csv", False):
        sys.stdout.buffer.write(writing.as_csv(writing.placing_rows(night)))
    elif getattr(args, "cards", False):
        from spoof_table.web.score_cards import score_cards

        print(score_cards(night))
    else:
        standings.show(night, as_json=args.json)


def _broker(args: Namespace) -> None:
    try:
        write_broker(args.folder, args.tables, args.host, args.port, args.listen)
    except (FileNotFoundError, subprocess.CalledProcessError) as error:
        raise BadInputError(f"this needs Mosquitto installed ({error})") from error
    print(f"Start Mosquitto with {args.folder / 'mosquitto.conf'}.")
    print(f"Add {args.folder / 'table-N.toml'} to table N's settings. Table 1 is the organiser's.")
