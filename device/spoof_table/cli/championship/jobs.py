"""`spoof championship`: what the organiser does, on the command line."""

import json
import sqlite3
import subprocess
import sys
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from spoof_table.cli.championship import printout
from spoof_table.room.broker_setup import write_broker
from spoof_table.rules.competition import actions, organiser
from spoof_table.rules.competition.championship import BY_HAND, Championship
from spoof_table.rules.competition.formats import Competition
from spoof_table.rules.competition.tables import move_school
from spoof_table.settings.folders import data_folder, existing_journal
from spoof_table.sheets import reading, writing
from spoof_table.sheets.columns import WhichColumnError
from spoof_table.sheets.entrants import read_entrants
from spoof_table.sheets.figures import placing_rows
from spoof_table.sheets.score_card import read_card
from spoof_table.store import championships
from spoof_table.store.journal import schema
from spoof_table.text.errors import BadInputError, complain
from spoof_table.text.files import open_text
from spoof_table.words import organiser as organiser_words
from spoof_table.words import schools as words
from spoof_table.words.screen import sentence

_NOTHING_CHANGED = "This was a dry run, and nothing has been changed."


def main(args: Namespace) -> None:
    jobs = {
        "demo": _demo,
        "rehearse": _rehearse,
        "broker": _broker,
        "new": _new,
        "show": _show,
        "history": _history,
        "list": _list,
    }
    try:
        jobs.get(args.job, _change)(args)
    except WhichColumnError as error:
        raise BadInputError(f"{error}. Pick with --column, by heading or number") from error
    except (ValueError, LookupError, sqlite3.Error) as error:
        raise BadInputError(str(error)) from error


def _new(args: Namespace) -> None:
    sheet = _sheet(args.file)
    listed, _ = read_entrants(sheet, args.column)
    names = [line.name for line in listed if line.ticked]
    notes = [*sheet.notes, *(str(line) for line in listed if line.remark)]
    plan = (Competition(args.format), args.preset, args.games, args.seed, args.date)
    try:
        night = championships.draw(names, *plan)
    except ValueError as error:
        raise ValueError("; ".join([str(error), *notes])) from error
    journal = data_folder(args.data) / schema.FILE_NAME
    if journal.exists() or not args.dry_run:
        journal.parent.mkdir(parents=True, exist_ok=True)
        championships.add(journal, night, dry_run=args.dry_run)
    printout.show(night, as_json=args.json)
    for note in (*notes, *[_NOTHING_CHANGED] * args.dry_run):
        complain(note)


def _change(args: Namespace) -> None:
    journal = existing_journal(args.data)
    change = championships.change(journal, _action(args), lambda _: not args.dry_run)
    done = organiser_words.change(change.before, change.after)
    lost = organiser_words.what_goes(change.before, change.after)
    if args.dry_run and args.json:
        print(json.dumps({"event": "dry_run", "action": done, "loses": lost}))
    elif args.dry_run:
        print(f"The action would be listed as: {sentence(done)}")
        print(*lost or [organiser_words.NOTHING_LOST], _NOTHING_CHANGED, sep="\n")
    else:
        printout.show(change.after, as_json=args.json)
        if args.job in ("add", "undo") and not args.json:
            print(sentence(done))
        for line in lost:
            complain(line)
        if lost and args.job != "undo":
            complain("to put that back: spoof championship undo")


def _action(args: Namespace) -> championships.Amendment:
    amendments: dict[str, championships.Amendment] = {
        "begin": organiser.begin,
        "end": organiser.put_away,
        "sold": organiser.close_auction,
        "undo": lambda night: actions.undo(night, args.action),
        "result": lambda night: organiser.enter_result(
            night, args.school, args.game, [night.entrant(name.rstrip(",;")) for name in args.names]
        ),
        "card": lambda night: organiser.enter_card(
            night, args.school, read_card(card.text, night, night.school(args.school))
        ),
        "add": lambda night: organiser.add(night, args.name, args.heat),
        "withdraw": lambda night: organiser.withdraw(night, night.entrant(args.name)),
        "substitute": lambda night: organiser.substitute(night, night.entrant(args.name), args.new),
        "bid": lambda night: organiser.bid(
            night, night.entrant(args.name), args.owner, args.chips, correcting=args.correct
        ),
        "second": lambda night: organiser.name_second(night, night.entrant(args.name), args.second),
        "move": lambda night: move_school(night, args.school, args.table or BY_HAND),
    }
    # The card is read now, and not while the journal is locked.
    card = _sheet(args.file) if args.job == "card" else reading.Sheet("")
    for note in card.notes:
        complain(note)
    return amendments[args.job]


def _show(args: Namespace) -> None:
    night = _read(args)
    if args.csv:
        sys.stdout.buffer.write(writing.as_csv(placing_rows(night)))
    elif args.cards or args.school or args.results:
        from spoof_table.web.organiser import paper

        schools = [night.school(args.school)] if args.school else night.to_play
        print(paper.results(night) if args.results else paper.score_cards(night, schools))
    elif args.player is not None:
        printout.show_next(night, args.player, as_json=args.json)
    else:
        printout.show(night, as_json=args.json)


def _history(args: Namespace) -> None:
    night = _read(args)
    for number, action in enumerate(night.actions, 1):
        said = organiser_words.action(night, action)
        event = {"number": number, "kind": action.kind, "text": said, "undone": action.undone}
        line = f"{number:3}  {sentence(said)}{' (Undone.)' * action.undone}"
        print(json.dumps({"event": "action", **event}) if args.json else line)
    if not (night.actions or args.json):
        print("The organiser has done nothing yet.")


def _list(args: Namespace) -> None:
    with closing(schema.open_to_read(existing_journal(args.data))) as db:
        for number in championships.numbers(db):
            if night := championships.read(db, number):
                said = f"{len(night.names)} players, {words.how_it_stands(night)}"
                event = {"number": number, "date": night.date, "format": night.competition}
                line = f"{number:3}  {words.title(night)}: {said}"
                print(json.dumps({"event": "night", **event, "text": said}) if args.json else line)


def _read(args: Namespace) -> Championship:
    with closing(schema.open_to_read(existing_journal(args.data))) as db:
        if not (night := championships.read(db, args.number)):
            raise LookupError(
                "there is no such championship; draw one with: spoof championship new"
            )
    return night


def _sheet(file: str) -> reading.Sheet:
    with sys.stdin.buffer if file == "-" else open_text(Path(file)) as source:
        return reading.read_sheet(source.read(reading.MOST_BYTES + 1))


def _demo(args: Namespace) -> None:
    from spoof_table.demo.house_championship import made_up, play_out

    night = made_up(Competition(args.format), args.players, args.seed)
    printout.show(play_out(night, args.seed), as_json=args.json)


def _rehearse(args: Namespace) -> None:
    from spoof_table.cli.championship.rehearse import at_a_table

    at_a_table(args)


def _broker(args: Namespace) -> None:
    try:
        write_broker(args.folder, args.tables, args.host, args.port, args.listen)
    except (FileNotFoundError, subprocess.CalledProcessError) as error:
        raise BadInputError(f"this needs Mosquitto installed ({error})") from error
    print(f"Start Mosquitto with {args.folder / 'mosquitto.conf'}.")
    print(f"Add {args.folder / 'table-N.toml'} to table N's settings. Table 1 is the organiser's.")
