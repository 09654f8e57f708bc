import re
from dataclasses import replace

import pytest

from spoof_table.cli.example import example_text
from spoof_table.rules.house import CHOICES, PRESETS
from spoof_table.settings.settings import read_settings


@pytest.fixture
def file(tmp_path):
    return tmp_path / "spoof.toml"


def test_the_example_shows_the_defaults_and_every_rule(file):
    text = example_text()
    file.write_text(text)
    shown = read_settings(file)
    file.write_text("")
    camera = replace(shown.camera, kind="auto")
    assert replace(shown, pins={}, camera=camera) == read_settings(file)
    assert set(CHOICES) < set(re.findall(r"^# (\w+) =", text, re.MULTILINE))
    file.write_text(re.sub(r"^# (?=\w+ =|\[room])", "", text, flags=re.MULTILINE))
    assert read_settings(file).dares == ("Sing your next call", "Speak only in questions")


def test_pins_for_seats_that_the_table_lacks_are_left_alone(file):
    file.write_text(example_text().replace("seats = 6 ", "seats = 4 ").replace("= 16,", "= 2,"))
    assert [*read_settings(file).pins] == [1, 2, 3, 4]


def test_a_camera_number_with_no_kind_still_names_a_pi_camera(file):
    file.write_text("camera.device = 1")
    assert read_settings(file).camera.kind == "picamera2"


def test_a_rule_overrides_the_preset_wherever_it_is_written(file):
    file.write_text('[rules]\ndry_leg = false\npreset = "Friendly"')
    assert read_settings(file).house == replace(PRESETS["friendly"], dry_leg=False)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_reads_as_notepad_saves_it_and_people_type_it(file, encoding):
    file.write_bytes(
        'Seats = "8"\r\n\r\n[Rules]\r\nDry-Leg = "Yes"\r\n[CAMERA]\r\nkind = "USB"'.encode(encoding)
    )
    settings = read_settings(file)
    assert (settings.seats, settings.house.dry_leg, settings.camera.kind) == (8, True, "usb")


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("# ours\nseets = 6", 2, "did you mean 'seats'?"),
        ("seats = 6\n\n[camra]", 3, "did you mean 'camera'?"),
        ("seats = 13", 1, "from 2 to 12"),
        ("seats = true", 1, "whole number"),
        ("seats = 6\nSeats = 8", 2, "set twice"),
        ('camera = "usb"', 1, "a group of settings"),
        ('[camera]\n# kind = "usb"\nkind = "picamera"', 3, "did you mean 'picamera2'?"),
        ("[camera]\nkind = usb", 2, 'straight "quotes"'),
        ('\n[camera]\nkind = "video"', 2, "needs a line such as file ="),
        ('[screen]\nsize = "640x480"', 2, "from 800x480"),
        ('[rules]\ndares = [\n"a",\n"b"]\nbum_shouts = "replai"', 5, "did you mean 'replay'?"),
        ("[rules]\ncoins = 1\ndares = [\n  3,\n]", 3, "dares"),
        ('seats = 3\n[rules]\nformat = "teams"', 3, "even number"),
        ('[gpio]\npin_factory = "mock"', 2, "lgpio"),
        ("[gpio.seats]\n1 = {up = 2, down = 3, okay = 4}", 2, "did you mean 'ok'?"),
        ("[gpio.seats]\n1 = {up = 2, down = 3}", 2, "no pin for ok"),
        ("[gpio.seats]\n1 = {up = 2, down = 3, ok = 40}", 2, "from 2 to 27"),
        (
            "[gpio.seats]\n1 = {up=2, down=3, ok=4}\n2 = {up=5, down=6, ok=3}",
            3,
            "already seat 1's down",
        ),
    ],
)
def test_a_mistake_names_its_line_and_the_nearest_word(spoof, file, text, line, said):
    file.write_text(text)
    status, _, (error,) = spoof("run", "--check")
    assert status == 2
    assert f"spoof.toml, line {line}: " in error
    assert said in error
