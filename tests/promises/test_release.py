"""What release 0.1.0 stored still opens, and what it offered still works. See docs/public.md.

Never change a file in `0.1.0/`. A later release may say more than those do, but not otherwise.
"""

import io
import json
import re
import shlex

import pytest
from PIL import Image
from werkzeug.datastructures import FileStorage

from spoof_table.room import messages
from spoof_table.settings.settings import read_settings
from tests.promises.outside import running_table


def covers(now, then):
    """Whether it is the same, but for fields that have been added."""
    if isinstance(then, dict) and isinstance(now, dict):
        return all(field in now and covers(now[field], then[field]) for field in then)
    if isinstance(then, list) and isinstance(now, list):
        return len(now) == len(then) and all(map(covers, now, then))
    return now == then


def test_commands_give_what_they_gave_from_its_journal_backup_and_championship(
    released, recorded, spoof
):
    for line, then in recorded("commands"):
        status, now, complaints = spoof(*shlex.split(line))
        assert status == 0, (line, complaints)
        if "--json" in line:
            events = map(json.loads, now)
            for old in map(json.loads, then):  # in order, with any new events between them
                assert any(covers(new, old) for new in events), (line, old)
        elif then:
            assert len(now) == len(then), line
            if "championship" in line and "--csv" in line:  # level players now share a place
                now, then = ([row.partition(",")[2] for row in rows] for rows in (now, then))
            assert all(map(str.startswith, now, then)), line


def test_every_route_answers_as_it_did_and_its_pin_and_backup_are_taken(released, recorded):
    with running_table(released / "data") as page:
        for method, path, form, status, kept in recorded("visits"):
            if "backup" in form:
                packed = (released / form["backup"]).read_bytes()
                shown = page.post(
                    "/landlord/look-over", backup=FileStorage(io.BytesIO(packed), "b")
                )
                looked_over = re.search(rb'"looked_over" value="(.*?)"', shown[1])[1].decode()
                form = {"looked_over": looked_over, "sure": 1}
            form["drawn_after"] = "replaced-1"
            now, body = page.post(path, **form) if method == "POST" else page.get(path)
            assert now == status, (path, body)
            in_order = ".*".join(map(re.escape, kept))
            assert re.search(in_order, body.decode(errors="replace"), re.DOTALL), (path, kept)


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


def test_its_settings_file_means_what_it_meant(released, spoof):
    assert spoof("run", "--check", "--settings", "spoof.toml")[0] == 0
    settings = read_settings(released / "spoof.toml")
    house, camera, room = settings.house, settings.camera, settings.room
    assert (settings.seats, settings.window, settings.flat) == (5, (800, 480), True)
    assert (house.coins, house.bum_shouts, house.dry_leg, house.lives) == (1, "forfeit", False, 2)
    assert (house.forfeit, settings.dares) == ("A bag of crisps", ("Hum the news",))
    assert (camera.device, camera.corrections_folder) == ("/dev/video2", released / "pictures")
    assert (room.table, room.port, settings.page_port) == (2, 1884, 8123)
    assert (settings.keypad_seats, settings.pins[1].lamp, settings.debounce_ms) == ((3, 4), 17, 20)


def test_its_broker_messages_are_read_and_are_still_what_is_sent(recorded):
    kinds = {"here": messages.Here, "card": messages.Card, "school": messages.Orders}
    for topic, payload in recorded("messages"):
        table, kind = messages.sender(topic)
        assert messages.topic(table, kind) == topic
        sent = messages.written(messages.read(payload.encode(), kinds[kind]))
        assert covers(json.loads(sent), json.loads(payload))
