"""`spoof stats`: the league, or one game as a table script."""

import json
import sqlite3
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from spoof_table.cli.columns import in_columns
from spoof_table.settings.folders import existing_journal
from spoof_table.sheets import writing
from spoof_table.store.backups.restore_points import RestorePoints
from spoof_table.store.journal import schema
from spoof_table.store.journal.chapters import read_chapter
from spoof_table.store.league.standings import League, read_league
from spoof_table.store.league.transcript import transcript
from spoof_table.store.repair import damage
from spoof_table.text.errors import BadInputError, complain


def main(args: Namespace) -> None:
    file = existing_journal(args.data)
    try:
        with closing(_open(file, args.game)) as db:
            if args.game:
                print(transcript(read_chapter(db, args.game)), end="")
                return
            league = read_league(db, args.season)
    except (sqlite3.Error, LookupError) as error:
        hint = "; each game's page gives its number for --game" if args.game else ""
        raise BadInputError(f"{file}: {error}{hint}") from error
    if args.csv:
        sys.stdout.buffer.write(writing.as_csv(writing.league_rows(league)))
    else:
        print(*(map(json.dumps, _events(league)) if args.json else _lines(league)), sep="\n")


def _open(file: Path, game: int | None) -> sqlite3.Connection:
    """The league reads no moves, and they are most of the journal."""
    if damage.file_is_sound(file, but=() if game else ("moves",)):
        return schema.open_to_read(file)
    salvaged = RestorePoints(file.parent).salvage()
    complain(" ".join((f"{file} is damaged, and this is what is left of it.", *salvaged.lost)))
    return salvaged.db


def _events(league: League) -> Iterator[dict[str, object]]:
    figures = asdict(league)
    figures["tonight"] = dict(league.tonight)
    standings = figures.pop("standings")
    del figures["which_night"]  # the same journal must give the same bytes on any day
    yield {"event": "season", **figures}
    yield from ({"event": "standing", "player": each.pop("name"), **each} for each in standings)


def _lines(league: League) -> Iterator[str]:
    yield f"{league.season}. Games: {league.games}\n"
    yield from (
        in_columns(writing.league_rows(league))
        if league.standings
        else ["Nobody has given a name."]
    )
    yield ""
    if league.tonight:
        rounds = ", ".join(f"{name} {bought}" for name, bought in league.tonight)
        yield f"Rounds bought {league.which_night}: {rounds}"
    for title, luck in (
        ("Beginner's luck", league.beginners),
        ("The proposer's curse", league.proposers),
    ):
        yield f"{title}: lost {luck.losses} of {luck.games}; fair share {luck.fair_share:.1f}"
    camera = league.camera
    yield f"Hands read {camera.read}, asked about {camera.asked}, corrected {camera.corrected}"
