"""What goes wrong with the computer under the table."""

import json
import resource
import shutil
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import Future
from contextlib import closing
from random import Random

import pytest

from benchmarks.kills import kill_and_resume
from benchmarks.years import night
from spoof_table.app.loop import SLOW_DISK_S
from spoof_table.settings.last_good import settings_or_last_good
from spoof_table.store.journal import schema
from spoof_table.store.journal.transactions import Journal
from spoof_table.store.league import history
from spoof_table.text.errors import BadInputError
from spoof_table.values.inputs import Button
from spoof_table.words import screen as words

OPENING = "players Ann Bob Cat\nstart Ann\ncall Ann 4\ncall Bob 5\n"


def stored_moves(folder):
    with closing(schema.open_to_read(folder / schema.FILE_NAME)) as db:
        return [kind for (kind,) in db.execute("SELECT kind FROM moves ORDER BY chapter, number")]


def test_switched_off_at_the_wall_it_comes_back_with_the_calls_on_the_screen(stored_table):
    table = stored_table().sit("Ann", "Bob", "Cat").game(loser=3)
    table.press(1, Button.OK)
    table.call(4)
    table = stored_table()
    assert [(s.name, s.call, s.tally) for s in table.view.seats[:3]] == [
        ("Ann", 4, ""),
        ("Bob", None, ""),
        ("Cat", None, "lost 1"),
    ]
    assert table.view.headline == "Bob to call"


def test_a_script_resumes_and_may_leave_out_its_players(spoof, tmp_path):
    (tmp_path / "a").write_text(OPENING)
    (tmp_path / "b").write_text("call Cat 3\nopen Ann=1 Bob=1 Cat=1\n")
    spoof("play", "a", "--data", "d")
    status, out, _ = spoof("play", "b", "--data", "d", "--json")
    resumed, *events = map(json.loads, out)
    assert (status, resumed["event"]) == (0, "resumed")
    assert (resumed["players"], resumed["calls"]) == (["Ann", "Bob", "Cat"], {"Ann": 4, "Bob": 5})
    assert [event["event"] for event in events] == ["call", "total", "out", "round"]


def test_killed_at_any_moment_it_loses_and_doubles_nothing(tmp_path):
    assert kill_and_resume(tmp_path, 8)[0] > 0


def test_a_write_cut_short_at_any_byte_keeps_every_move_before_it(tmp_path):
    log, steps, sizes = tmp_path / f"{schema.FILE_NAME}-wal", night(1)[:60], []
    with closing(schema.open_to_write(tmp_path / schema.FILE_NAME)) as db:
        journal = Journal(db)
        for step in steps:
            journal.write([step])
            sizes.append(log.stat().st_size)
        main, whole = (tmp_path / schema.FILE_NAME).read_bytes(), log.read_bytes()
    dice = Random(1)
    for trial in range(60):
        cut, folder = dice.randrange(sizes[0], sizes[-1]), tmp_path / str(trial)
        folder.mkdir()
        (folder / schema.FILE_NAME).write_bytes(main)
        (folder / log.name).write_bytes(whole[:cut] + dice.randbytes(5000) * (trial % 2))
        kept = sum(size <= cut for size in sizes)
        with closing(schema.open_to_write(folder / schema.FILE_NAME)) as db:
            journal = Journal(db)
            assert journal.resume().closing.game == steps[kept - 1].after.game
        assert len(stored_moves(folder)) == kept


def test_a_journal_from_a_later_release_is_left_alone(stored_table):
    table = stored_table()
    file = table.session.writer.file
    table.close()
    with closing(sqlite3.connect(file)) as db:
        db.execute("PRAGMA user_version = 99")
    before = file.read_bytes()
    assert "later spoof table" in stored_table().sit("Ann", "Bob").view.troubles[0].lower()
    assert file.read_bytes() == before


@pytest.mark.parametrize("room_for", [0, 80_000, 140_000])
def test_on_a_full_disk_a_script_stops_and_has_printed_only_what_is_stored(tmp_path, room_for):
    played = subprocess.run(
        [sys.executable, "-B", "-m", "spoof_table", "play", "-", "--json", "--data", tmp_path],
        input=OPENING + "call Cat 3\nopen Ann=1 Bob=1 Cat=1\n",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room_for, room_for)),
        capture_output=True,
        text=True,
        check=False,
    )
    printed = [json.loads(line)["event"] for line in played.stdout.splitlines()]
    stored = stored_moves(tmp_path) if printed else []
    assert (played.returncode, "total" in printed) == (1, False)
    assert printed.count("call") <= stored.count("Call") < 3
    assert bool(printed) == (room_for > 80_000)
    assert played.stderr.startswith("spoof: Scores are not being saved")


def test_a_call_is_pending_until_it_is_stored_and_a_disk_that_hangs_is_given_up_on(stored_table):
    table = stored_table().sit("Ann", "Bob")
    table.press(1, Button.OK)
    table.session.loop.waits_for_the_disk, table.session.loop._store = False, lambda _: Future()
    table.call(3)
    assert (table.view.seats[0].call, table.view.seats[0].pending) == (3, True)
    assert not table.all("call")
    table.wait(SLOW_DISK_S)
    assert table.all("call") == ["Ann"]
    assert "not being saved" in table.view.troubles[0]


def test_two_tables_cannot_share_a_journal(stored_table, spoof, tmp_path):
    (tmp_path / "a").write_text(OPENING)
    status, _, err = spoof("play", "a", "--data", stored_table().folder)
    assert (status, len(err)) == (2, 1)
    assert "another table" in err[0]


def test_a_mistake_in_the_settings_names_its_line_and_the_last_good_ones_are_used(tmp_path):
    file = tmp_path / "spoof.toml"
    file.write_text("seats = 4\n")
    assert settings_or_last_good(file, tmp_path / "data")[1] == ""
    file.write_text("# ours\nseets = 5\n")
    settings, mistake = settings_or_last_good(file, tmp_path / "data")
    assert settings.seats == 4
    assert "line 2" in mistake
    shutil.rmtree(tmp_path / "data")
    with pytest.raises(BadInputError, match="line 2"):
        settings_or_last_good(file, tmp_path / "data")


@pytest.mark.parametrize("left", [b"", b"\0" * 900, b"\xef\xbb\xbf\r\n"])
def test_settings_that_a_power_cut_has_emptied_are_a_mistake(tmp_path, spoof, left):
    file = tmp_path / "spoof.toml"
    file.write_text("seats = 4\n")
    settings_or_last_good(file, tmp_path / "data")
    file.write_bytes(left)
    for _ in range(2):
        settings, mistake = settings_or_last_good(file, tmp_path / "data")
        assert (settings.seats, "is empty" in mistake) == (4, True)
    assert spoof("run", "--check")[0] == 2


def test_the_clock_jumping_back_changes_neither_order_nor_timing(stored_table, monkeypatch):
    table = stored_table().sit("Ann", "Bob").game(loser=1)
    monkeypatch.setattr(time, "time", lambda: 86_400.0)
    table.game(loser=2)
    with closing(schema.open_to_read(table.session.writer.file)) as db:
        latest, first = history.past_games(db)
    assert latest.began < first.began
    assert words.ending(latest.chapter.game, latest.chapter.closing) == "Bob buys the round"
    assert stored_table().view.headline == "Bob buys the round"


def test_resuming_does_the_same_work_however_long_the_history(tmp_path):
    def instructions(nights):
        with closing(schema.open_to_write(tmp_path / f"{nights}.sqlite")) as db:
            journal = Journal(db)
            journal.write(steps * nights)
            counted = []
            journal.db.set_progress_handler(lambda: counted.append(1), 1)
            journal.resume()
            journal.regulars()
            journal.write(steps)
            return len(counted)

    steps = night(1)
    assert instructions(30) == pytest.approx(instructions(1), rel=0.02)
