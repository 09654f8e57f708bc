import gzip
import io
import re
import shutil
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from random import Random

import pytest

from spoof_table.rules import moves
from spoof_table.store import championships
from spoof_table.store.backups import upkeep
from tests.support.disks import change_a_byte, full_disk
from tests.support.phone import previewed, said

RELEASES = Path(__file__).parents[2] / "promises"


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
    landlord.put_things_back(restored)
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
    entrants = {"name": [*"ABCDEF"], "format": "kenilworth", "preset": "classic"}
    landlord.post("/landlord/championship/draw", games=1, **entrants)
    page = landlord.look_over(backup)
    for loss in ("2 games", "name Cat", "season Winter", "usual rules", "dares", "championship"):
        assert loss in previewed(page)[0]
    assert "Cat" in landlord.league("?season=0")
    table.lose(1)
    warned = landlord.submit(page, "/landlord/restore", sure=1)
    assert ("played since" in said(warned), "3 games" in previewed(warned)[0]) == (True, True)
    landlord.submit(warned, "/landlord/restore", sure=1)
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

    entrants = {"name": [*"ABCDEF"], "format": "kenilworth", "preset": "classic"}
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
    landlord.put_things_back(restored)
    assert landlord.league()["Bob"] == (1, 1)


@pytest.mark.parametrize("spoil", [lambda b: b[:-200], lambda _: b"hello", lambda _: b""])
def test_a_bad_backup_changes_nothing(table, landlord, spoil):
    table.seat("Ann", "Bob").lose(2)
    bad = spoil(landlord.backup())
    assert landlord.look_over(bad).status_code == 400
    assert landlord.league() == {"Ann": (0, 1), "Bob": (1, 1)}
    assert not list(table.folder.glob("restoring*"))


def test_a_download_does_not_tell_a_hand_that_is_still_sealed(table, landlord):
    table.seat("Ann", "Bob").lose(2).deal(first_call=False)
    ann, bob = table.referee.evening.round.players
    table.move(moves.Seal(ann, 3), moves.Seal(bob, 2), moves.Call(ann, 4))
    backup = landlord.backup()
    assert re.findall(rb'"player":\d,"coins":(\d)', gzip.decompress(backup)) == [b"0", b"0"]
    assert table.referee.evening.game.sealed == {ann: 3, bob: 2}

    assert said(landlord.restore(backup)) == "Restored."
    evening = table.referee.evening
    assert (evening.round.players, evening.round.calls, evening.game.sealed) == ((ann, bob), (), {})
    assert landlord.league() == {"Ann": (0, 1), "Bob": (1, 1)}


def test_a_backup_of_a_journal_that_has_just_been_damaged_can_be_restored(table, landlord):
    table.seat("Ann", "Bob").lose(2).deal()
    table.session.writer.do(lambda journal: journal.db.execute("PRAGMA wal_checkpoint(TRUNCATE)"))
    change_a_byte(table.session.writer.file, b'"call":1')
    download = landlord.get("/landlord/backup")
    assert "repaired" in download.headers["Content-Disposition"]
    table.session.upkeep.soon().result()
    assert said(landlord.restore(download.data)) == "Restored."
    assert landlord.league()["Bob"] == (1, 1)


def test_a_power_cut_in_the_middle_of_a_repair_only_delays_it(table, landlord, restart):
    table.seat("Ann", "Bob").lose(2)
    backup = landlord.backup()
    table.lose(1).close()
    (kept := table.folder / "damaged-1").mkdir()
    (kept / "incoming").write_bytes(gzip.decompress(backup))
    shutil.move(table.folder / "journal.sqlite", kept)
    assert restart().tally == {"Bob": "lost 1"}


def test_a_few_backups_are_made_when_the_table_is_quiet_and_can_be_restored(
    table, landlord, monkeypatch
):
    monkeypatch.setattr(upkeep, "QUIET_S", 61.0)
    table.seat("Ann", "Bob")
    for day in range(7):
        today = datetime(2026, 3, 9 - day, 21, 30)  # a clock that goes backwards changes nothing
        monkeypatch.setattr("time.time", today.timestamp)
        table.lose(2)
        table.now += 62
        table.wait(0.1)
        table.session.upkeep._checking.result()
    links, words = zip(*landlord.points(), strict=True)
    assert (len(words), words[-2]) == (5, "Wed 04 Mar 2026, 21:30 6 games")
    landlord.go_back_to(links[-2])
    assert table.tally == {"Bob": "lost 6"}


def test_an_erased_name_is_in_no_copy_under_any_of_its_spellings(table, landlord, restart):
    table.seat("Ann", "Bartholomew").lose(2).seat("Ann", "Barty").lose(1)
    landlord.restore(landlord.backup())
    table.close()
    (table.folder / "replaced-1").mkdir()
    shutil.copy(table.session.writer.file, table.folder / "replaced-1")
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
    landlord.go_back_to(landlord.points()[-1][0])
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
    assert (unseen.status_code, undated.status_code) == (404, 400)
    assert landlord.league()["Bob"] == (1, 1)


def test_copies_that_earlier_releases_left_are_points_to_go_back_to(table, landlord, restart):
    table.close()
    shutil.unpack_archive(RELEASES / "0.2.0/rest-of-data.zip", table.folder)
    first_release = gzip.decompress((RELEASES / "0.1.0/journal.sqlite.gz").read_bytes())
    for folder, start in (("replaced-2", b""), ("damaged-1", b"?" * 50)):
        (table.folder / folder).mkdir()
        (table.folder / folder / "journal.sqlite").write_bytes(start + first_release[len(start) :])
    for _ in range(2):
        restart()
        points = landlord.points()
        kinds = sorted(words.partition(" · ")[2] for _, words in points)
        assert kinds == ["", "", "after damage", "before a restore", "before a restore"]
    landlord.go_back_to(next(link for link, words in points if "7 games · after damage" in words))
    assert landlord.league("?season=0")["Ann"] == (3, 5)


def test_a_point_that_the_card_has_spoilt_is_not_relied_on_to_put_things_back(table, landlord):
    empty = landlord.backup()
    table.seat("Ann", "Bob").lose(2).session.upkeep.soon().result()
    next(table.folder.glob("backup-*")).write_bytes(b"?")
    landlord.put_things_back(landlord.restore(empty))
    assert landlord.league()["Bob"] == (1, 1)


def test_a_journal_that_is_deleted_under_a_running_table_loses_nothing(table, landlord, restart):
    table.seat("Ann", "Bob").lose(2, 1).session.writer.file.unlink()
    table.lose(2)
    assert "had gone from the data folder" in landlord.get("/landlord").text
    assert restart().tally == {"Ann": "lost 1", "Bob": "lost 2"}


def test_no_command_starts_an_empty_journal_in_place_of_a_missing_one(table, spoof, tmp_path):
    table.seat("Ann", "Bob").lose(2).session.upkeep.soon().result()
    table.close()
    table.session.writer.file.unlink()
    (tmp_path / "names").write_text("\n".join(["Ann", "Bob", "Cat", "Dan", "Eve", "Fay"]))
    status, _, err = spoof("championship", "new", "names", "--data", table.folder)
    assert (status, "is missing" in err[0], table.session.writer.file.exists()) == (2, True, False)


def test_an_erasure_spares_whoever_was_merged_into_them_in_an_older_copy(table, landlord):
    table.seat("Ann", "Bob").lose(2).seat("Ann", "Cat").lose(2)
    landlord.post("/landlord/merge", person=landlord.person("Cat"), into=2, sure=1)
    table.session.upkeep.soon().result()
    landlord.submit(landlord.get("/landlord"), "/landlord/undo-merge")
    landlord.post("/landlord/erase", person=2, sure=1)
    landlord.go_back_to(landlord.points()[0][0])
    assert landlord.league() == {"Ann": (0, 2), "Cat": (1, 1)}


def test_a_championship_that_has_been_put_away_does_not_go_without_warning(table, landlord):
    backup = landlord.backup()
    entrants = {"name": [*"ABCDEF"], "format": "kenilworth", "preset": "classic"}
    landlord.post("/landlord/championship/draw", games=1, **entrants)
    championships.amend(table.session.writer.file, lambda night: replace(night, put_away=True))
    assert "A championship will go" in previewed(landlord.look_over(backup))[0]
