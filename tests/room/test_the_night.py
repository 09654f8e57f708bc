"""Thirty-six players on six table processes, with things switched off on the way."""

import subprocess
import sys
from contextlib import closing

import pytest

from spoof_table.cli.standings import as_events
from spoof_table.demo.championship import play_out
from spoof_table.rules.competition import organiser
from spoof_table.rules.competition.formats import Competition
from spoof_table.rules.house import House
from spoof_table.store import championships, schema

SEED = 5


class Room:
    def __init__(self, folder, broker):
        self.folder, self.broker, self.tables = folder, broker, {}

    def switch_on(self, table):
        settings, data = self.broker.folder / f"table-{table}.toml", self.journal(table).parent
        job = f"championship rehearse --seed {SEED} --pace 10 --json".split()
        command = [
            sys.executable,
            "-m",
            "spoof_table",
            *job,
            "--settings",
            settings,
            "--data",
            data,
        ]
        self.tables[table] = subprocess.Popen(command, stdout=subprocess.DEVNULL)

    def pull_the_plug(self, table):
        self.tables[table].kill()
        self.tables.pop(table).wait()

    def journal(self, table):
        return self.folder / str(table) / schema.FILE_NAME

    @property
    def night(self):
        with closing(schema.open_to_read(self.journal(1))) as db:
            return championships.read(db)

    def games_at(self, table):
        with closing(schema.open_to_read(self.journal(table))) as db:
            return db.execute("SELECT count(DISTINCT game) FROM results").fetchone()[0]


@pytest.fixture
def room(tmp_path, broker):
    room = Room(tmp_path, broker)
    yield room
    for table in list(room.tables):
        room.pull_the_plug(table)


def test_the_standings_are_those_of_a_night_with_no_faults(room, broker, until):
    names = [f"Player {number}" for number in range(36)]
    drawn = organiser.make_the_draw("tonight", Competition.KENILWORTH, names, SEED, House())
    room.journal(1).parent.mkdir()
    championships.add(room.journal(1), drawn)
    for table in range(1, 7):
        room.switch_on(table)
    until(lambda: len(room.night.tables) == 6)
    championships.amend(room.journal(1), organiser.begin)

    until(lambda: all(heat.orders for heat in room.night.stages[0]))
    broker.kill()
    room.pull_the_plug(3)
    room.switch_on(3)
    until(lambda: all(room.games_at(table) >= 5 for table in range(1, 7)))
    assert not room.night.finalists
    room.pull_the_plug(4)
    room.switch_on(4)
    broker.start()

    until(lambda: room.night.finalists and room.night.stages[-1][0].orders)
    room.pull_the_plug(1)
    room.switch_on(1)
    until(lambda: not room.night.to_play)

    assert list(as_events(room.night)) == list(as_events(play_out(drawn, SEED)))
    assert sum(map(room.games_at, range(1, 7))) == len(room.night.results)
