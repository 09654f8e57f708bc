"""Changes one random byte of a journal, starts a table on it, and sees what has been lost.

The truth is every row as plain SQLite read it before the damage.
"""

import argparse
import logging
import shutil
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.years import night
from spoof_table.app.session import Session
from spoof_table.rules.competition import organiser
from spoof_table.rules.competition.formats import Competition
from spoof_table.rules.house import House
from spoof_table.settings.settings import EXAMPLE, read_settings
from spoof_table.store import championships
from spoof_table.store.backups.restore_points import RestorePoints
from spoof_table.store.journal import schema
from spoof_table.store.journal.transactions import Journal
from spoof_table.store.journal.writer import JournalWriter
from spoof_table.store.league import amend
from spoof_table.values.records import Record

SETTINGS = read_settings(EXAMPLE)
OUTCOMES = ("Unharmed", "Repaired in full", "Lost some, and said so", "Lost in silence", "No start")
_LEAGUE = """
    SELECT name, game, lost FROM chapters JOIN results ON game = chapters.id
    JOIN players ON players.evening = chapters.evening AND players.player = results.player
    JOIN people ON people.id = person WHERE NOT void
"""
_THE_REST = (
    "SELECT id, evening, season, began, void FROM chapters",
    "SELECT chapter, number, kind, fields FROM moves",
    "SELECT game, player, fair_share, rounds_bought, first_out, spoofs, bum_shouts FROM results",
    "SELECT id, name FROM seasons",
    "SELECT value FROM notes WHERE name = 'choices'",
    "SELECT id, json_extract(state, '$.names', '$.results') FROM championships",
)


@dataclass(frozen=True)
class Rows:
    """What a journal holds, with the league's own rows apart."""

    league: frozenset[object]
    rest: frozenset[object]

    @classmethod
    def of(cls, folder: Path) -> "Rows":
        try:
            with closing(sqlite3.connect(folder / schema.FILE_NAME)) as db:
                rest = frozenset((query, row) for query in _THE_REST for row in db.execute(query))
                return cls(frozenset(db.execute(_LEAGUE)), rest)
        except sqlite3.Error:
            return cls(frozenset(), frozenset())


def journals(scratch: Path) -> Iterator[tuple[str, Path, str]]:
    """Three evenings, stopped in a game. Each has a title, a folder, and the file to damage."""
    (live := scratch / "live").mkdir()
    with closing(schema.open_to_write(live / schema.FILE_NAME)) as db:
        journal = Journal(db)
        journal.write([*night(1), *night(2)])
        with journal.db:
            choices = {"house": House(dry_leg=True), "dares": ("Hum the news",), "volume": 4}
            amend.choose(journal, choices)
            amend.start_season(journal, "Winter")
            amend.void(journal, 3)
        draw = organiser.make_the_draw("a", Competition.KENILWORTH, [*"ABCDEF"], 1, House(), 5)
        championships.add(live / schema.FILE_NAME, draw)
        RestorePoints(live).back_up(journal.db)
    with closing(JournalWriter(live)) as writer:
        writer.resume()
        for step in night(3)[:130]:
            writer.store([Record(step.move, (), step.after)]).result()
        cut = shutil.copytree(live, scratch / "cut", ignore=shutil.ignore_patterns("*-shm"))
    alone = shutil.copytree(live, scratch / "alone", ignore=shutil.ignore_patterns("backup-*"))
    yield "The journal, with no backup", alone, schema.FILE_NAME
    yield "The journal, backed up the night before", live, schema.FILE_NAME
    yield "Its log, after a power cut", cut, f"{schema.FILE_NAME}-wal"


def trials(sound: Path, file: str, count: int, seed: int) -> Iterator[tuple[str, int, int]]:
    """Each one's outcome, how many of the league's rows are gone or wrong, and the byte."""
    dice, folder = Random(seed), sound.with_name("trial")
    truth = Rows.of(shutil.copytree(sound, folder))
    for _ in range(count):
        shutil.rmtree(folder)
        stored = bytearray((shutil.copytree(sound, folder) / file).read_bytes())
        stored[at := dice.randrange(len(stored))] ^= dice.randrange(1, 256)
        (folder / file).write_bytes(stored)
        try:
            with closing(Session(SETTINGS, folder, Random(0), lambda _: None)) as session:
                told, saving = bool(session.turn(0).troubles), not session.writer.trouble
        except Exception:
            yield OUTCOMES[4], len(truth.league), at
            continue
        now = Rows.of(folder)
        whole = saving and now.league == truth.league and now.rest >= truth.rest
        yield OUTCOMES[told if whole else 3 - told], len(truth.league - now.league), at
    shutil.rmtree(folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bytes", type=int, default=1000, help="for each row (default 1000)")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    logging.disable(logging.WARNING)
    print("| A byte of |", *(f"{title} |" for title in (*OUTCOMES, "Cost the league over one row")))
    print("|---" * (len(OUTCOMES) + 2) + "|")
    with TemporaryDirectory() as scratch:
        for title, folder, file in journals(Path(scratch)):
            made = [*trials(folder, file, args.bytes, args.seed)]
            counts = Counter(outcome for outcome, _, _ in made)
            costly = sum(lost > 1 for _, lost, _ in made)
            print(f"| {title} |", *(f"{counts[o]} |" for o in OUTCOMES), f"{costly} |", flush=True)


if __name__ == "__main__":
    main()
