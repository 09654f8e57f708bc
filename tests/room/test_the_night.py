"""Whole nights on table processes and a real broker, with things switched off on the way."""

import subprocess
import sys
from contextlib import closing, suppress
from random import Random

import pytest

from spoof_table.cli.championship.printout import as_events
from spoof_table.demo.house_championship import play_out
from spoof_table.rules.competition import organiser
from spoof_table.rules.competition.championship import BY_HAND
from spoof_table.rules.competition.formats import Competition
from spoof_table.rules.house import House, RuleError
from spoof_table.store import championships
from spoof_table.store.journal import schema
from tests.room import mishaps

SEED = 5


class Room:
    def __init__(self, folder, broker):
        self.folder, self.broker, self.tables = folder, broker, {}

    def switch_on(self, table, pace=10):
        settings, data = self.broker.folder / f"table-{table}.toml", self.journal(table).parent
        job = f"championship rehearse --seed {SEED} --pace {pace} --json".split()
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


@pytest.mark.parametrize(
    ("competition", "players"), [(Competition.KENILWORTH, 16), (Competition.TASMANIAN, 9)]
)
def test_a_night_of_mishaps_at_three_tables_is_finished_with_nothing_lost_unannounced(
    room, until, competition, players
):
    def act(mishap):
        with suppress(RuleError):
            change = championships.change(room.journal(1), lambda n: mishap(n, dice), bool)
            watch.tables_played(change.before)
            watch.organiser_acted(change.after)

    def finished():
        watch.tables_played(night := room.night)
        if night.at_auction:
            act(mishaps.bid)
            act(mishaps.sale)
        if any(night.placed.get(school.label) == BY_HAND for school in night.to_play):
            act(mishaps.card)
        return not watch.night.to_play

    def games_heard():
        return sum(not result.stands for result in room.night.results)

    dice, names = Random(players), [f"Player {number}" for number in range(players)]
    drawn = organiser.make_the_draw("tonight", competition, names, SEED, House(), games=3)
    watch = mishaps.Watch(drawn)
    room.journal(1).parent.mkdir()
    championships.add(room.journal(1), drawn)
    for table in (1, 2, 3):
        room.switch_on(table, pace=3)
    until(lambda: len(room.night.tables) == 3)
    act(lambda night, _: organiser.begin(night))

    until(lambda: 3 in room.night.under_way)
    room.pull_the_plug(3)
    until(lambda: 3 not in room.night.tables)
    for mishap in (mishaps.latecomer, mishaps.substitution, mishaps.withdrawal):
        act(mishap)
    room.switch_on(3, pace=3)
    until(lambda: 3 in room.night.tables)
    for mishap in (*mishaps.MISHAPS, mishaps.undo_any, mishaps.correction, mishaps.undo_any):
        heard = games_heard()
        act(mishap)
        until(lambda heard=heard: finished() or games_heard() > heard)
    until(finished)

    assert watch.night.trophies
    assert len({action.kind for action in watch.night.actions}) >= 4
    assert all(room.games_at(table) for table in (1, 2, 3))
