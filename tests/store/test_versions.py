"""Every release must open what any earlier one stored. Never change a file in `journals/`."""

import gzip
import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import get_args

import pytest

from spoof_table.rules.moves import Move
from spoof_table.store.journal import chapters, schema
from spoof_table.store.league import history

JOURNALS = Path(__file__).with_name("journals")
READINGS = (
    "stats --season 0",
    "championship show --number 1",
    "championship show",
    f"play {os.devnull}",
)


@pytest.fixture(params=range(1, schema.VERSION + 1))
def version(request, tmp_path):
    (tmp_path / "data").mkdir()
    packed = (JOURNALS / f"v{request.param}.sqlite.gz").read_bytes()
    (tmp_path / "data" / schema.FILE_NAME).write_bytes(gzip.decompress(packed))
    return request.param


def test_it_reads_as_it_did_when_it_was_stored(version, spoof):
    now = [line for job in READINGS for line in spoof(*job.split(), "--data", "data", "--json")[1]]
    then = [*map(json.loads, (JOURNALS / f"v{version}.jsonl").read_text().splitlines())]
    known = {event["event"] for event in then}
    same_kinds = (event for event in map(json.loads, now) if event["event"] in known)
    for old, new in zip(then, same_kinds, strict=True):
        assert old == {field: new[field] for field in old}


def test_a_table_carries_on_from_it(version, stored_table):
    table = stored_table()
    assert (table.view.billing, table.view.troubles) == ("Heat, game 2 of 5", ())
    assert (table.session.choices.volume, table.session.choices.dares) == (4, ("Hum the news",))
    with closing(schema.open_to_read(table.session.writer.file)) as db:
        assert [game.void for game in history.past_games(db)] == [False, False, True, False, True]


@pytest.mark.parametrize("last_step", ["SELECT 1;", "a mistake;"])
def test_a_migration_is_made_whole_or_not_at_all(version, tmp_path, monkeypatch, last_step):
    file, later = tmp_path / "data" / schema.FILE_NAME, "ALTER TABLE people ADD town TEXT;"
    monkeypatch.setattr(schema, "_STEPS", (*schema._STEPS, later, last_step))
    try:
        schema.open_to_write(file).close()
    except sqlite3.OperationalError:
        expected = (version, 4 + (version > 1))
    else:
        expected = (schema.VERSION + 2, 6)
    with closing(sqlite3.connect(file)) as db:
        ann = db.execute("SELECT * FROM people WHERE name = 'Ann'").fetchone()
        assert (db.execute("PRAGMA user_version").fetchone()[0], len(ann)) == expected
    assert (expected[0] == version) == ("mistake" in last_step)


def test_every_move_has_one_stored_name():
    assert sorted(map(id, chapters.KINDS.values())) == sorted(map(id, get_args(Move)))
