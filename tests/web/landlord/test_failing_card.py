"""Nothing that was held is lost, and damage costs only what is damaged."""

import gzip
import re
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

from spoof_table.app.page import amend_and_restore
from spoof_table.store.backups.upkeep import RETRY_S
from spoof_table.store.journal import file as journal_file
from spoof_table.store.journal import writer
from spoof_table.words.landlord import ON_SCREEN
from tests.support.disks import change_a_byte, full_disk, run_unprivileged, set_writable
from tests.support.phone import said
from tests.support.programs import need

THREE_GAMES = {"Ann": (1, 3), "Bob": (2, 3)}


@pytest.fixture
def journal(table, landlord):
    """Of a table that has been switched off after three games and a call."""
    landlord.post("/landlord/dares", dares="Hum")
    table.seat("Ann", "Bob").lose(2, 1, 2).deal().close()
    return table.session.writer.file


def test_held_moves_are_on_the_page_and_are_saved_with_no_further_move(table, landlord, tmp_path):
    table.seat("Ann", "Bob")
    with full_disk():
        table.lose(2)
        assert table.view.troubles[0].startswith("Scores are not being saved")
        assert landlord.league()["Bob"] == (1, 1)
        assert "could not be saved" in said(landlord.post("/landlord/season", name="Winter"))
    table.wait(RETRY_S + 0.1)
    table.session.upkeep._retry.result()
    table.wait(0.1)
    assert not table.view.troubles
    with closing(sqlite3.connect(table.session.writer.file)) as db:
        assert db.execute("SELECT count(*) FROM results").fetchone() == (2,)


def test_a_season_and_an_erasure_wait_their_turn_behind_held_moves(table, landlord):
    table.seat("Ann", "Bob")
    with full_disk():
        table.lose(2).seat("Bob", "Cat").lose(1)
    landlord.post("/landlord/season", name="Winter")
    landlord.post("/landlord/erase", person=2, sure=1)
    assert (landlord.league(), landlord.league("?season=1")) == ({}, {"Ann": (0, 1), "Cat": (0, 1)})


def test_stopping_saves_what_is_held_or_says_that_it_cannot(table, landlord, restart):
    table.seat("Ann", "Bob")
    with full_disk():
        table.lose(2)
        warning = landlord.post("/landlord/shut-down", sure=1)
        assert ("would lose them" in said(warning), table.session.stopping) == (True, False)
        backup = landlord.backup()
        assert "are lost" in landlord.submit(warning, "/landlord/shut-down", sure=1).text
    assert restart().lose(1).tally == {"Ann": "lost 1", "Bob": "lost 1"}
    landlord.restore(backup)
    assert landlord.table.tally == {"Bob": "lost 1"}


def test_a_hung_card_refuses_a_change_and_warns_before_stopping(table, landlord, monkeypatch):
    for module in (writer, amend_and_restore):
        monkeypatch.setattr(module, "PATIENCE_S", 0.2)
    table.session.loop.waits_for_the_disk, answering = False, threading.Event()
    table.session.writer._thread.submit(answering.wait)
    refusal = said(landlord.post("/landlord/season", name="Winter"))
    stopping = landlord.post("/landlord/shut-down", sure=1).status_code
    answering.set()
    assert ("not answering" in refusal, stopping) == (True, 409)
    assert "Winter" not in landlord.get("/league").text


ON_A_READ_ONLY_CARD = """
import sys
from pathlib import Path
from tests.support.disks import set_writable
from tests.support.phone import PIN, Phone
from spoof_table.cli.main import main
from spoof_table.web.app import create_app
from tests.support.stored_table import StoredTable

table = StoredTable(folder := Path(sys.argv[1]))
phone = Phone(create_app(table.api, folder), table)
phone.post("/sign-in", pin=PIN)
assert "not being saved" in table.view.troubles[0]
assert (table.view.headline, table.referee.usual_house.coins) == ("Bob to call", 1)
assert main(["stats", "--data", str(folder)]) == 0
table.lose(1)
assert phone.league() == {"Ann": (1, 2), "Bob": (1, 2)}
assert phone.get("/games").text.count("buys the round") == 2
backup = phone.backup()
set_writable(folder, True)
phone.post("/landlord/dares", dares="Hum")
assert table.session.choices.house.coins == 1
assert len(table.view.troubles) == (folder / 'damaged-1').exists()
phone.restore(backup)
assert table.tally == {"Ann": "lost 1", "Bob": "lost 1"}
table.close()
"""


@pytest.mark.parametrize("stopped_by", ["a power cut", "the landlord", "damage"])
def test_a_read_only_card_is_still_read(table, landlord, tmp_path, stopped_by):
    need("setpriv")
    landlord.post("/landlord/rules", preset="mexican")
    table.seat("Ann", "Bob").lose(2).deal()
    if stopped_by != "a power cut":
        table.close()
    if stopped_by == "damage":
        change_a_byte(table.session.writer.file, b"SQLite")
    set_writable(card := shutil.copytree(table.folder, tmp_path / "card"), False)
    ran = run_unprivileged("-c", ON_A_READ_ONLY_CARD, card)
    assert ran.returncode == 0, ran.stderr


def test_a_damaged_move_in_the_game_under_way_costs_only_that_move(journal, landlord, restart):
    with closing(sqlite3.connect(journal)) as db, db:
        db.execute("UPDATE moves SET fields = replace(fields, ':1}', ':2}') WHERE chapter = 6")
    damaged = journal.read_bytes()
    table = restart()
    assert (landlord.league(), table.view.headline) == (THREE_GAMES, "Fists out, then Ann calls")
    assert (journal.parent / "damaged-1" / journal.name).read_bytes() == damaged
    assert ON_SCREEN in restart().view.troubles
    page = landlord.get("/landlord")
    assert "Some moves were lost" in page.text
    landlord.submit(page, "/landlord/damage-seen")
    assert not landlord.table.view.troubles + restart().view.troubles


@pytest.mark.parametrize("game", [3, 5])
def test_a_finished_game_with_a_damaged_move_keeps_its_loser(table, landlord, restart, game):
    table.seat("Ann", "Bob").lose(2, 1, 2).close()
    with closing(sqlite3.connect(table.session.writer.file)) as db, db:
        db.execute("UPDATE moves SET fields = '{' WHERE chapter = ? AND number = 2", (game,))
    assert restart().tally == {"Ann": "lost 1", "Bob": "lost 2"}
    assert landlord.league() == THREE_GAMES
    assert landlord.get("/games").text.count("Bob lost") == 1
    assert "Its result stands" in landlord.get(f"/games/{game}").text
    landlord.post("/landlord/void", game=4, sure=1)
    assert landlord.table.tally == {"Bob": "lost 2"}


def test_a_name_that_is_no_longer_text_keeps_its_seat_and_games(journal, landlord, restart):
    change_a_byte(journal, b"Bo", 0xFF)
    assert (restart().view.headline, landlord.league()) == ("Bob to call", THREE_GAMES)
    page = landlord.post("/landlord/erase", person=2, sure=1).text
    assert "One name was damaged, and is now erased" in page


@pytest.mark.parametrize("backed_up", [False, True])
def test_damaged_choices_are_never_reset_in_silence(journal, landlord, restart, backed_up):
    if backed_up:
        restart().close()
    change_a_byte(journal, b'["Hu')
    assert (restart().referee.dares == ("Hum",)) == backed_up
    fate = "are as they were in the last automatic backup" if backed_up else "were lost"
    assert f"Your rules, dares and volume {fate}" in landlord.get("/landlord").text


@pytest.mark.parametrize(
    ("spoil", "needs_the_backup"),
    [
        (lambda sound: b"?" * 50 + sound[50:], False),
        (lambda sound: b"?" * 4096 + sound[4096:], False),
        (lambda sound: sound[:4096].ljust(len(sound), b"?"), True),
        (lambda sound: sound[:9000], True),
        (lambda _: b"", True),
    ],
    ids=["header", "first page", "all the rest", "cut short", "emptied"],
)
def test_a_ruined_file_is_read_round_or_the_backup_is_used(
    journal, landlord, restart, spoil, needs_the_backup
):
    if needs_the_backup:
        restart().close()
    journal.write_bytes(spoil(journal.read_bytes()))
    table = restart()
    assert (landlord.league(), table.view.troubles) == (THREE_GAMES, (ON_SCREEN,))
    assert table.lose(1).tally == {"Ann": "lost 2", "Bob": "lost 2"}


def test_a_lost_page_in_a_long_history_costs_no_result(table, landlord, restart):
    table.seat("Ann", "Bob").lose(*[1, 2] * 25).close()
    stored = bytearray((file := table.session.writer.file).read_bytes())
    pages = sorted({found.start() // 4096 for found in re.finditer(rb'Open\{"hands"', stored)})
    for page in (pages[2], pages[-2]):
        stored[page * 4096 : (page + 1) * 4096] = bytes(4096)
    file.write_bytes(stored)
    assert restart().tally == {"Ann": "lost 25", "Bob": "lost 25"}
    assert landlord.league() == {"Ann": (25, 50), "Bob": (25, 50)}
    assert sum(landlord.get(f"/games/{n}.spoof").status_code == 200 for n in range(3, 53)) > 15


def test_damage_in_the_log_after_a_power_cut_is_reported(table, landlord, restart, tmp_path):
    table.seat("Ann", "Bob").lose(2, 1, 2)
    # The log is emptied after a game, unless something happened to be reading the journal.
    before_the_deal = (table.folder / "journal.sqlite-wal").stat().st_size
    table.deal()
    cut = shutil.copytree(table.folder, tmp_path / "cut")
    table.close()
    log = bytearray((cut / "journal.sqlite-wal").read_bytes())
    log[log.index(b'Start{"first"', before_the_deal) + 2] ^= 1
    (cut / "journal.sqlite-wal").write_bytes(log)
    shutil.copytree(cut, table.folder, dirs_exist_ok=True)
    assert ON_SCREEN in restart().view.troubles
    assert "saved could not be read" in landlord.get("/landlord").text
    assert landlord.league() == THREE_GAMES


def test_a_big_journal_is_repaired_during_play_when_the_page_meets_damage(
    journal, landlord, restart, monkeypatch
):
    monkeypatch.setattr(journal_file, "CHECKED_AT_ONCE_BYTES", 0)
    with closing(sqlite3.connect(journal)) as db, db:
        db.execute("UPDATE moves SET fields = '{' WHERE chapter = 3 AND number = 2")
    table = restart()
    assert not table.view.troubles
    assert "Bob lost" in landlord.get("/games").text
    table.session.upkeep.soon().result()
    table.wait(0.1)
    assert (table.view.headline, table.view.troubles) == ("Bob to call", (ON_SCREEN,))
    assert table.lose(1).tally == restart().tally == {"Ann": "lost 2", "Bob": "lost 2"}


def test_stats_and_doctor_say_that_it_is_damaged(journal, spoof, tmp_path):
    change_a_byte(journal, b"Bo", 0xFF)
    status, out, err = spoof("stats", "--data", journal.parent, "--csv")
    assert (status, out[-1].startswith("Bob,3,2,"), "is damaged" in err[0]) == (0, True, True)


def test_a_damaged_journal_of_the_first_format_is_repaired_as_it_is_brought_up_to_date(
    journal, landlord, restart
):
    released = Path(__file__).parents[2] / "promises/0.1.0/journal.sqlite.gz"
    journal.write_bytes(gzip.decompress(released.read_bytes()))
    change_a_byte(journal, b'"dares":["H', 0xFF)
    assert ON_SCREEN in restart().view.troubles
    assert "Your rules, dares and volume were lost" in landlord.get("/landlord").text
    assert landlord.league("?season=0")["Ann"] == (3, 5)


def test_a_game_that_is_written_again_from_memory_is_not_reported_lost(table, landlord):
    table.seat("Ann", "Bob").lose(2)
    change_a_byte(table.session.writer.file, b'"call":1')
    table.session.upkeep.soon().result()
    assert table.session.writer.damage_report == ("Nothing is known to be missing.",)
    assert "damaged" not in landlord.get("/games/3").text
