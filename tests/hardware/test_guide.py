"""The parts lists add up and cover the drawings, and what the guide says to type works."""

import re
from decimal import Decimal
from importlib.resources import files
from math import prod

import pytest

from hardware.layouts import LAYOUTS
from spoof_table.settings.settings import read_settings
from tests.hardware import drawings
from tests.hardware.drawings import HARDWARE

PARTS = (HARDWARE / "parts.md").read_text()
GUIDE = (HARDWARE / "README.md").read_text()
SEATS = {
    "Button build": len(LAYOUTS["six_seats"].seats),
    "Keypad build": len(LAYOUTS["eight_seats"].seats),
}
MOST_LOAD = 0.8
A_SEAT_TAKES = {
    "Button build": {"Arcade button": 3, "Resistor": 1, "Seat cable": 1, "DIN plug": 1},
    "Keypad build": {"Key switch": 12, "Resistor": 2, "Nano": 1, "Beeper": 1, "Keypad lead": 1},
}
ANY_SEAT_TAKES = {"LED": 1, "M3 × 10 screw": 5, "Rubber foot": 4, "Laminating pouch": 1}


def table(heading):
    """Its rows, by their first cell."""
    section = PARTS.split(f"## {heading}\n")[1].split("\n## ")[0]
    lines = [line for line in section.splitlines() if line.startswith("|")][2:]
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]
    return {name: cells for name, *cells in rows}


def pounds(cell):
    return Decimal(cell.removeprefix("£"))


@pytest.mark.parametrize(
    "heading", ["Phone build", "Mast and screen", "Button build", "Keypad build"]
)
def test_a_list_adds_up(heading):
    rows = table(heading)
    total = rows.pop("Total")[-1]
    for name, (_, quantity, each, cost) in rows.items():
        assert int(quantity) * pounds(each) == pounds(cost), name
    assert sum(pounds(row[-1]) for row in rows.values()) == pounds(total)


def test_the_first_page_has_the_price_of_each_build_with_its_screen():
    prices = []
    for headings in (["Phone build"], *([build, "Mast and screen"] for build in SEATS)):
        assert sum("Screen" in table(heading) for heading in headings) == 1
        prices.append(round(sum(pounds(table(heading)["Total"][-1]) for heading in headings)))
    assert "| £{} | £{} | £{} |".format(*prices) in GUIDE


@pytest.mark.parametrize("build", SEATS)
def test_there_is_enough_for_every_seat(build):
    rows, seats = table(build), SEATS[build]
    for name, each in (A_SEAT_TAKES[build] | ANY_SEAT_TAKES).items():
        assert int(rows[name][1]) == each * seats, name


def test_every_printed_part_is_listed():
    assert [name.strip("`") for name in table("Printed parts")] == drawings.PARTS


@pytest.mark.parametrize("supply", table("Power budget"))
def test_a_supply_has_a_fifth_to_spare(supply):
    gives, loads, total = table("Power budget")[supply]
    each = [re.search(r" (?:(\d+) × )?(\d+)$", load).groups("1") for load in loads.split(", ")]
    assert sum(prod(map(int, load)) for load in each) == int(total) <= MOST_LOAD * int(gives)


@pytest.mark.parametrize(
    ("supply", "heading", "part"),
    [
        ("Pi 4, button build", "Button build", "Pi supply"),
        ("Pi 5, keypad build", "Keypad build", "Pi supply"),
        ("Hub", "Keypad build", "Hub"),
        ("Light", "Mast and screen", "Light supply"),
    ],
)
def test_the_budget_is_for_the_supplies_in_the_lists(supply, heading, part):
    (amps,) = re.findall(r"V, (\d) A\b", table(heading)[part][0])
    assert int(table("Power budget")[supply][0]) == 1000 * int(amps)


def test_the_keypad_builds_settings_are_taken(tmp_path):
    seats, keypads = re.findall(r"(?m)^seats = .*", (HARDWARE / "pods.md").read_text())
    settings = (files("spoof_table.settings") / "example.toml").read_text()
    for line, change in ((r"\d = \{.*", ""), (r"seats = \d.*", seats), (r"seats = \[.*", keypads)):
        settings = re.sub(f"(?m)^{line}", change, settings)
    (tmp_path / "spoof.toml").write_text(settings)
    taken = read_settings(tmp_path / "spoof.toml")
    assert taken.keypad_seats == tuple(range(1, SEATS["Keypad build"] + 1))


def test_the_phone_builds_settings_are_taken(tmp_path):
    (settings,) = re.findall(r"```toml(.*?)```", GUIDE, re.DOTALL)
    (tmp_path / "spoof.toml").write_text(settings)
    taken = read_settings(tmp_path / "spoof.toml")
    assert (taken.pins, taken.camera.kind) == ({}, "auto")


def test_the_guide_shows_every_picture_and_no_other():
    pages = "".join(page.read_text() for page in HARDWARE.glob("*.md"))
    drawn = {picture.name for picture in HARDWARE.glob("pictures/*.png")}
    assert set(re.findall(r"\(pictures/(.*?)\)", pages)) == drawn
