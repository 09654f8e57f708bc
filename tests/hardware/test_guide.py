"""The parts lists add up and cover the drawings, and what the guide says to type works."""

import re
from decimal import Decimal
from importlib.resources import files
from math import prod
from pathlib import Path

import pytest

from hardware.layouts import LAYOUTS
from spoof_table.settings.settings import read_settings

HARDWARE = Path(__file__).parents[2] / "hardware"
PARTS = (HARDWARE / "parts.md").read_text()
GUIDE = (HARDWARE / "README.md").read_text()
MOST_LOAD = 0.8
A_SEAT_TAKES = {
    "cheap": {"Arcade button": 3, "Resistor": 1, "Seat cable": 1, "Jumper socket": 5},
    "full": {"Key switch": 12, "Resistor": 2, "Nano": 1, "Beeper": 1, "Keypad lead": 1},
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


@pytest.mark.parametrize("heading", ["Cheapest build", "Both builds", "Cheap build", "Full build"])
def test_a_list_adds_up(heading):
    rows = table(heading)
    total = rows.pop("Total")[-1]
    for name, (_, quantity, each, cost) in rows.items():
        assert int(quantity) * pounds(each) == pounds(cost), name
    assert sum(pounds(row[-1]) for row in rows.values()) == pounds(total)


@pytest.mark.parametrize("build", LAYOUTS)
def test_a_build_costs_its_own_list_and_the_shared_one(build):
    lists = table("Both builds"), table(f"{build.title()} build")
    total = sum(pounds(rows["Total"][-1]) for rows in lists)
    assert pounds(table("Totals")[build.title()][0]) == round(total)


@pytest.mark.parametrize("build", LAYOUTS)
def test_there_is_enough_for_every_seat(build):
    rows, seats = table(f"{build.title()} build"), len(LAYOUTS[build].seats)
    for name, each in (A_SEAT_TAKES[build] | ANY_SEAT_TAKES).items():
        assert int(rows[name][1]) == each * seats, name


def test_every_printed_part_is_listed():
    drawn = re.findall(r'part == "(\w+)"', (HARDWARE / "cad/print.scad").read_text())
    assert [name.strip("`") for name in table("Printed parts")] == drawn


@pytest.mark.parametrize("supply", table("Power budget"))
def test_a_supply_has_a_fifth_to_spare(supply):
    gives, loads, total = table("Power budget")[supply]
    each = [re.search(r" (?:(\d+) × )?(\d+)$", load).groups("1") for load in loads.split(", ")]
    assert sum(prod(map(int, load)) for load in each) == int(total) <= MOST_LOAD * int(gives)


@pytest.mark.parametrize(
    ("supply", "heading", "part"),
    [
        ("Pi 4, cheap build", "Cheap build", "Pi supply"),
        ("Pi 5, full build", "Full build", "Pi supply"),
        ("Hub", "Full build", "Hub"),
        ("Light", "Both builds", "Light supply"),
    ],
)
def test_the_budget_is_for_the_supplies_in_the_lists(supply, heading, part):
    (amps,) = re.findall(r"V, (\d) A\b", table(heading)[part][0])
    assert int(table("Power budget")[supply][0]) == 1000 * int(amps)


def test_the_full_builds_settings_are_taken(tmp_path):
    seats, keypads = re.findall(r"(?m)^seats = .*", GUIDE)
    settings = (files("spoof_table.settings") / "example.toml").read_text()
    for line, change in ((r"\d = \{.*", ""), (r"seats = \d.*", seats), (r"seats = \[.*", keypads)):
        settings = re.sub(f"(?m)^{line}", change, settings)
    (tmp_path / "spoof.toml").write_text(settings)
    taken = read_settings(tmp_path / "spoof.toml")
    assert taken.keypad_seats == tuple(range(1, len(LAYOUTS["full"].seats) + 1))


def test_the_cheapest_build_has_its_price_and_settings_that_are_taken(tmp_path):
    assert pounds(table("Totals")["Cheapest"][0]) == pounds(table("Cheapest build")["Total"][-1])
    (settings,) = re.findall(r"```toml(.*?)```", (HARDWARE / "cheapest.md").read_text(), re.DOTALL)
    (tmp_path / "spoof.toml").write_text(settings)
    taken = read_settings(tmp_path / "spoof.toml")
    assert (taken.pins, taken.camera.kind) == ({}, "auto")


def test_the_guide_shows_every_picture_and_no_other():
    pages = "".join(page.read_text() for page in HARDWARE.glob("*.md"))
    drawn = {picture.name for picture in HARDWARE.glob("pictures/*.png")}
    assert set(re.findall(r"\(pictures/(.*?)\)", pages)) == drawn
