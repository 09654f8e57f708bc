import gzip
import io
import re
import shutil
from datetime import date, timedelta
from random import Random

import pytest

from spoof_table.store.backups import copies, upkeep
from tests.support.disks import change_a_byte, full_disk
from tests.support.phone import said

UNDO = "/landlord/undo-restore"


@pytest.mark.parametrize("unpacked_by_the_phone", [False, True])
def test_a_restore_gives_exactly_the_backup_and_one_button_undoes_it(
    table, landlord, restart, unpacked_by_the_phone
):
    table.seat("Ann", "Bob").lose(2)
    backup = landlord.backup()
    table.lose(1, 1)
    restored = landlord.restore(gzip.decompress(backup) if unpacked_by_the_phone else backup)
    assert said(restored) == "Restored."
    assert (landlord.league(), table.tally) == ({"Ann": (0, 1), "Bob": (1, 1)}, {"Bob": "lost 1"})
    table = restart().lose(2)
    assert table.tally == {"Bob": "lost 2"}
    warned = landlord.submit(restored, UNDO)
    assert ("played since" in said(warned), table.tally) == (True, {"Bob": "lost 2"})
    assert "Redo the restore" in landlord.submit(warned, UNDO).text
    assert landlord.league() == {"Ann": (2, 3), "Bob": (1, 3)}
    assert table.tally == restart().tally == {"Ann": "lost 2", "Bob": "lost 1"}


@pytest.mark.parametrize(
    ("mistake", "form"),
    [("erase", {"person": 2}), ("rename", {"person": 2, "name": "Rob"}), ("void", {"game": 3})],
)
def test_a_mistake_does_not_survive_a_restore(table, landlord, mistake, form):
    table.seat("Ann", "Bob").lose(2)
    backup = landlord.backup()
    landlord.post(f"/landlord/{mistake}", sure=1, **form)
    assert table.tally != {"Bob": "lost 1"}
    landlord.restore(backup)
    assert (landlord.league()["Bob"], table.tally) == ((1, 1), {"Bob": "lost 1"})


def test_a_backup_from_the_middle_of_a_game_brings_back_its_seats_and_calls(table, landlord):
    table.seat("Ann", "Bob").deal()
    backup = landlord.backup()
    table.seat()
    landlord.restore(backup)
    assert [(seat.name, seat.call) for seat in table.view.seats[:2]] == [("Ann", 1), ("Bob", None)]
    table.play_out(loser=1)
    assert landlord.league()["Ann"] == (1, 1)


def test_the_page_says_what_will_go_and_changes_nothing_until_told(table, landlord, spoof):
    table.seat("Ann", "Bob").lose(2)
    backup = landlord.backup()
    table.seat("Ann", "Cat").lose(1, 2)
    landlord.post("/landlord/rules", preset="mexican")
    landlord.post("/landlord/dares", dares="Hum")
    landlord.post("/landlord/season", name="Winter")
    entrants = {"entrants": "\n".join("ABCDEF"), "format": "kenilworth", "preset": "classic"}
    landlord.post("/landlord/championship/draw", games=1, **entrants)
    page = landlord.look_over(backup)
    going = " ".join(re.findall("<li><bdi>(.*?)</bdi>", page.text))
    for loss in ("2 games", "name Cat", "season Winter", "Mexican", "dares", "championship"):
        assert loss in going
    assert "Cat" in landlord.league("?season=0")
    landlord.submit(page, "/landlord/restore", sure=1)
    assert landlord.league() == {"Ann": (0, 1), "Bob": (1, 1)}
    assert (table.referee.usual_house.coins, "Hum" in table.referee.dares) == (3, False)


def test_a_restore_takes_back_the_championship_games_that_this_table_has_played(table, landlord):
    def results():
        return re.findall(r",(\d+)\r", landlord.get("/championship/results.csv").text)

    def until(condition):
        for _ in range(600):
            table.wait(0.1)
            if condition():
                return
            table.session.sync._stopping.wait(0.05)
        raise AssertionError("it never happened")

    entrants = {"entrants": "\n".join("ABCDEF"), "format": "kenilworth", "preset": "classic"}
    landlord.post("/landlord/championship/draw", games=3, **entrants)
    landlord.post("/landlord/championship/begin")
    until(lambda: table.referee.in_championship)
    backup = landlord.backup()
    table.game(loser=2)
    until(lambda: "10" in results())
    landlord.restore(backup)
    table.session.sync._stopping.wait(1)
    table.wait(0.5)
    assert ({*results()}, table.referee.card) == ({"0"}, ())
    assert "game 1 of 3" in table.view.billing


def test_moves_that_were_held_are_in_the_copy_that_undoes_a_restore(table, landlord):
    backup = landlord.backup()
    with full_disk():
        table.seat("Ann", "Bob").lose(2)
    restored = landlord.restore(backup)
    assert landlord.league() == {}
    landlord.submit(restored, "/landlord/undo-restore")
    assert landlord.league()["Bob"] == (1, 1)


@pytest.mark.parametrize("spoil", [lambda b: b[:-200], lambda _: b"hello", lambda _: b""])
def test_a_bad_backup_changes_nothing(table, landlord, spoil):
    table.seat("Ann", "Bob").lose(2)
    bad = spoil(landlord.backup())
    assert landlord.look_over(bad).status_code == 400
    assert landlord.league() == {"Ann": (0, 1), "Bob": (1, 1)}
    assert not list(table.folder.glob("restoring*"))


def test_a_backup_of_a_journal_that_has_just_been_damaged_can_be_restored(table, landlord):
    table.seat("Ann", "Bob").lose(2).deal()
    table.session.writer.do(lambda journal: journal.db.execute("PRAGMA wal_checkpoint(TRUNCATE)"))
    change_a_byte(table.session.writer.file, b'"call":1')
    download = landlord.get("/landlord/backup")
    assert "repaired" in download.headers["Content-Disposition"]
    table.session.upkeep.soon().result()
    assert said(landlord.restore(download.data)) == "Restored."
    assert landlord.league()["Bob"] == (1, 1)


def test_a_power_cut_in_the_middle_of_a_restore_only_delays_it(table, landlord, restart):
    table.seat("Ann", "Bob").lose(2)
    backup = landlord.backup()
    table.lose(1).close()
    (kept := table.folder / "replaced-1").mkdir()
    (kept / "incoming").write_bytes(gzip.decompress(backup))
    shutil.move(table.folder / "journal.sqlite", kept)
    assert restart().tally == {"Bob": "lost 1"}


def test_a_few_backups_are_made_when_the_table_is_quiet_and_can_be_restored(
    table, landlord, monkeypatch
):
    monkeypatch.setattr(upkeep, "QUIET_S", 61.0)
    table.seat("Ann", "Bob")
    for day in range(7):
        today = date(2026, 3, 9) - timedelta(day)  # a clock that goes backwards changes nothing
        monkeypatch.setattr(copies, "date", type("", (date,), {"today": lambda t=today: t}))
        table.lose(2)
        table.now += 62
        table.wait(0.1)
        table.session.upkeep._checking.result()
    kept = re.findall('value="(backup-.*?)"', landlord.get("/landlord").text)
    assert len(kept) == 5
    page = landlord.post("/landlord/look-over", automatic=kept[1])
    landlord.submit(page, "/landlord/restore", sure=1)
    assert table.tally == {"Bob": "lost 6"}


def test_an_erased_name_is_in_no_copy_under_any_of_its_spellings(table, landlord, restart):
    table.seat("Ann", "Bartholomew").lose(2).seat("Ann", "Barty").lose(1)
    landlord.restore(landlord.backup())
    table.close()
    change_a_byte(table.session.writer.file, b'"call":1')
    table = restart()
    landlord.post("/landlord/merge", person=landlord.person("Barty"), into=2, sure=1)
    landlord.post("/landlord/rename", person=2, name="Bartimaeus")
    landlord.look_over(landlord.backup())
    assert landlord.post("/landlord/erase", person=2).status_code == 400
    landlord.post("/landlord/erase", person=2, sure=1)
    files = [file for file in table.folder.rglob("*") if file.is_file()]
    assert {"damaged-1", "replaced-1"} < {file.parent.name for file in files}
    for file in files:
        stored = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
        assert b"bart" not in stored.lower(), file
    landlord.submit(landlord.get(UNDO), UNDO)
    assert landlord.league() == {"Ann": (1, 2)}


def test_an_erased_name_is_not_left_where_sqlite_once_had_it(table, landlord):
    dice = Random(1)
    names = ["".join(dice.choices("abcdefgh", k=dice.randrange(12, 30))) for _ in range(2000)]

    def fill(journal):
        with journal.db:
            rows = ((name, name, n) for n, name in enumerate(names))
            journal.db.executemany("INSERT INTO people VALUES (NULL, ?, ?, ?, NULL)", rows)
        return journal.db.serialize()

    image = table.seat("Ann").session.writer.do(fill)
    table.session.upkeep.soon().result()
    most_copied = max(names, key=lambda name: image.count(name.encode()))
    landlord.post("/landlord/erase", person=landlord.person(most_copied), sure=1)
    for file in table.folder.glob("*sqlite*"):
        stored = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
        assert most_copied.encode() not in stored, file


def test_a_page_from_before_a_restore_cannot_erase_whoever_now_has_that_number(table, landlord):
    empty = landlord.backup()
    table.seat("Ann", "Bob").lose(2)
    old = landlord.get("/landlord")
    landlord.restore(empty)
    table.seat("Xan", "Yul").lose(2)
    assert "before a restore" in said(landlord.submit(old, "/landlord/erase", person=2, sure=1))
    new = landlord.get("/landlord")
    assert "Erased Yul" in said(landlord.submit(new, "/landlord/erase", person=2, sure=1))


def test_a_full_card_is_not_blamed_on_the_backup(landlord):
    backup = landlord.backup()
    with full_disk():
        assert "disk is in trouble" in said(landlord.look_over(backup))
    assert "cut short" in said(landlord.look_over(backup[:-200]))


def test_nothing_is_restored_unseen_or_amended_from_a_form_of_unknown_age(table, landlord):
    empty = landlord.backup()
    table.seat("Ann", "Bob").lose(2)
    unseen = landlord.post("/landlord/restore", backup=(io.BytesIO(empty), "b"), sure=1)
    undated = landlord.post("/landlord/erase", person=2, sure=1, drawn_after=None)
    assert (unseen.status_code, undated.status_code) == (400, 400)
    assert landlord.league()["Bob"] == (1, 1)
