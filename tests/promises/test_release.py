"""What each release stored still opens whole, and what its user docs showed still works.

Never change a release's record. Today's code may add events and fields, and reword its sentences.
Any other difference is a broken promise, unless `changes.py` states it exactly.
"""

import json
import re
import shlex
from datetime import datetime

import pytest
from PIL import Image

from spoof_table.drivers.sound.phrasebook import Phrasebook
from spoof_table.room import messages
from spoof_table.settings.last_good import settings_or_last_good
from spoof_table.settings.remembered import number_pad_seats, set_up_choices
from spoof_table.settings.settings import read_settings
from tests.promises.changes import as_it_should_be
from tests.promises.outside import running_table, tour
from training.photos import labelled

# Every kind that a release has documented. Only a kind that is new may come between the old ones.
EVENTS = {
    *("rules", "round", "call", "refused", "ask", "disputed", "total", "out", "void", "loser"),
    *("match_over", "resumed", "seat", "left", "named", "taken_back", "fixed", "sent_back", "toss"),
    *("fist_moved", "show", "agreed", "abandoned", "idle", "objection", "question", "season"),
    *("school", "game", "standing", "sold", "pot", "returned", "withdrawn", "in_doubt", "trophy"),
    *("dry_run", "action", "night", "next"),
}
LONG_AFTER = datetime(2035, 1, 1).timestamp()  # any record was made
SENTENCES = {"text", "reason", "action", "loses"}
since_0_2 = pytest.mark.parametrize("release", ["0.2.0"])


def like(now, then):
    """`now` without the fields that have been added, and with the old wording."""
    if isinstance(then, dict) and "event" in then and now.get("event") == then["event"]:
        reworded = {f: then[f] for f in SENTENCES & then.keys() if now.get(f)}
        return {field: like(now[field], then[field]) for field in then if field in now} | reworded
    if isinstance(then, list) and isinstance(now, list):
        return [*map(like, now, then), *now[len(then) :]]
    return now


def test_commands_give_what_they_gave_from_its_journals_and_backup(
    release, released, recorded, spoof, monkeypatch
):
    monkeypatch.setattr("time.time", lambda: LONG_AFTER)
    for line, said in recorded("commands"):
        status, now, complaints = spoof(*shlex.split(line))
        assert status == 0, (line, complaints)
        then = as_it_should_be(release, line, said)
        if "--json" in line:
            now = [event for event in map(json.loads, now) if event["event"] in EVENTS]
            then = [*map(json.loads, then)]
        assert not then or like(now, then) == then, line


def test_its_pin_signs_in_its_phones_have_their_seats_and_the_pages_show_what_they_did(
    release, released, recorded
):
    with running_table(released / "data") as page:
        if release != "0.1.0":
            phone = page.phone()
            assert (phone["seat"], phone["name"]) == (2, "Bob")
        assert "Cat" in page.text("/screen")
        then = {what: as_it_should_be(release, what, rows) for what, rows in recorded("pages")}
        assert dict(tour(page, released)) == then


@since_0_2
def test_its_own_backup_stands_in_for_a_journal_that_is_all_lost(released, recorded, spoof):
    (released / "data/journal.sqlite").write_bytes(b"\xff" * 8192)
    status, league, _ = spoof("stats", "--data", "data", "--season", 0, "--csv")
    rows = [row.lstrip("\N{BYTE ORDER MARK}") for row in league]
    assert (status, rows) == (0, dict(recorded("pages"))["league of the backup"])


@since_0_2
def test_the_rest_of_its_data_folder_is_read(released, spoof):
    data = released / "data"
    chosen = set_up_choices(data).read()
    assert (chosen.seats, chosen.camera_kind, chosen.camera_device) == (7, "usb", "/dev/video2")
    assert number_pad_seats(data).read() == {"usb-0000:01:00.0-1.3": 5}
    assert Phrasebook(data / "voice").look_up("Bob") == b"\0\1"
    (kept,) = labelled(data / "corrections")
    assert (kept.state, kept.coins, kept.in_hand, kept.picture.max()) == ("coins", 2, True, 90)
    (released / "emptied.toml").touch()
    last_good, mistake = settings_or_last_good(released / "emptied.toml", data)
    assert (last_good, bool(mistake)) == (read_settings(released / "spoof.toml"), True)
    spoof("doctor", "--settings", "bare.toml", "--data", "data", "--report", "report.txt")
    assert "from_a_fist" in (released / "report.txt").read_text()  # from Test my table


def test_every_command_takes_the_flags_that_it_took(recorded, spoof, capfd):
    for command, offered in recorded("flags"):
        with pytest.raises(SystemExit, match="0"):
            spoof(*command.split(), "--help")
        assert {*offered} <= {*re.findall(r"[\w-]+", capfd.readouterr().out)}, command


def test_count_and_doctor_give_the_fields_that_they_gave(recorded, spoof, tmp_path):
    Image.new("RGB", (256, 256), "green").save(tmp_path / "pad.png")
    (tmp_path / "bare.toml").write_text('camera.kind = "none"')
    arguments = {"count": ["pad.png"], "doctor": ["--settings", "bare.toml"]}
    for command, fields in recorded("fields"):
        assert {*fields} <= json.loads(spoof(command, *arguments[command], "--json")[1][0]).keys()


def test_its_settings_file_means_what_it_meant(release, released, spoof):
    assert spoof("run", "--check", "--settings", "spoof.toml")[0] == 0
    settings = read_settings(released / "spoof.toml")
    house, camera, room = settings.house, settings.camera, settings.room
    assert (settings.seats, settings.window, settings.flat) == (5, (800, 480), True)
    assert (house.coins, house.bum_shouts, house.dry_leg, house.lives) == (1, "forfeit", False, 2)
    assert (house.forfeit, settings.dares) == ("A bag of crisps", ("Hum the news",))
    assert (camera.device, camera.corrections_folder) == ("/dev/video2", released / "pictures")
    assert (room.table, room.port, settings.page_port) == (2, 1884, 8123)
    assert (settings.keypad_seats, settings.pins[1].lamp, settings.debounce_ms) == ((3, 4), 17, 20)
    if release != "0.1.0":
        assert (settings.calm, settings.number_pads, settings.hotspot) == (True, True, False)
        assert (settings.page_address, settings.gpio_chip) == ("192.168.1.20", 4)


def test_its_broker_messages_are_read_and_are_still_what_is_sent(recorded):
    def covers(now, then):
        if isinstance(then, dict):
            return all(field in now and covers(now[field], then[field]) for field in then)
        if isinstance(then, list):
            return len(now) == len(then) and all(map(covers, now, then))
        return now == then

    kinds = {"here": messages.Here, "card": messages.Card, "school": messages.Orders}
    for topic, payload in recorded("messages"):
        table, kind = messages.sender(topic)
        assert messages.topic(table, kind) == topic
        sent = messages.written(messages.read(payload.encode(), kinds[kind]))
        assert covers(json.loads(sent), json.loads(payload))
