"""What the room sees of a championship: on a phone, on a television and on paper."""

import io
import os
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from spoof_table.demo.house_championship import made_up
from spoof_table.rules.competition import organiser
from spoof_table.rules.competition.formats import Competition
from spoof_table.store import championships
from tests.room import mishaps
from tests.support.phone import PIN
from tests.web import test_in_a_browser as browser
from tests.web.test_in_a_browser import look, sign_in

page, table = browser.page, browser.table

KENILWORTH, TASMANIAN = Competition
TELEVISION = {"width": 1920, "height": 1080}
LEGIBLE_ROWS = """() => [...document.querySelectorAll('.screenful:not([hidden]) li')]
  .map((row) => [row.querySelector('bdi').textContent, row.getBoundingClientRect()])
  .filter(([_, at]) => at.top >= 0 && at.bottom <= innerHeight && at.height >= 24)
  .map(([name]) => name)"""


def night_of(competition, players, cards=0):
    night, dice = organiser.begin(made_up(competition, players, 1)), Random(1)
    for _ in range(cards):
        night = mishaps.card(night, dice) if night.to_play else night
    return replace(night, date="2026-03-14")


def first_game(night):
    return organiser.enter_result(night, "Heat C", 1, night.school("Heat C").players)


@pytest.fixture
def amend(table, page):
    page.goto(f"/?code={table.session.page.codes.shown}")
    championships.add(table.session.writer.file, night_of(KENILWORTH, 17))
    return lambda amendment: championships.amend(table.session.writer.file, amendment)


def printed(page, name):
    pdf = page.pdf(format="A4")
    if folder := os.environ.get("SPOOF_SHOTS"):
        Path(folder, f"{name}.pdf").write_bytes(pdf)
    return [sheet.extract_text() for sheet in PdfReader(io.BytesIO(pdf)).pages]


def test_the_big_screen_shows_everyone_who_is_playing_on_a_television(page, amend):
    page.set_viewport_size(TELEVISION)
    page.clock.install()
    for field in ((KENILWORTH, 36, 99), (KENILWORTH, 100, 0), (TASMANIAN, 64, 9)):
        night = amend(lambda _, field=field: night_of(*field))
        page.goto("/championship/screen")
        seen = set()
        # Twice round, since the page's own clock runs on and may turn a screenful unseen.
        for _ in range(2 * page.locator(".screenful").count()):
            seen.update(page.evaluate(LEGIBLE_ROWS))
            look(page, f"wall-{field[1]}")
            page.clock.fast_forward(10_000)
        assert seen == {*night.names.values()}


def test_open_pages_keep_up_and_leave_alone_what_is_being_typed(page, table, amend):
    name = amend(lambda night: night).names[3]
    page.goto("/championship")
    page.get_by_label("Your name").fill(name.lower())
    page.get_by_role("button", name="Where am I?").click()
    page.get_by_text("Who plays where next").click()
    expect(page.locator(".you")).to_contain_text("Heat B")
    look(page, "where")
    amend(lambda night: organiser.withdraw(night, 3))
    expect(page.locator(".you")).to_contain_text("Withdrawn")
    expect(page.locator(".next").get_by_text("withdrawn")).to_be_visible()

    sign_in(page, table)
    page.goto("/landlord/championship")
    page.get_by_text("Add a latecomer").click()
    page.get_by_label("Latecomer's name").fill("Zed")
    page.get_by_role("combobox", name="Heat").select_option("Heat C")
    look(page, "latecomer")
    amend(first_game)
    expect(page.get_by_text("game 2 of 5")).to_be_visible()
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.get_by_role("status")).to_contain_text("Added Zed to Heat C")
    page.get_by_text("What you have done").click()
    look(page, "desk-actions")
    page.get_by_role("button", name="Undo").nth(1).click()
    expect(page.get_by_text("It no longer counts").first).to_be_visible()
    look(page, "preview")
    page.get_by_role("button", name="Go ahead").click()
    expect(page.get_by_role("status")).to_contain_text("Undid action 3")

    page.goto("/landlord/championship/card?school=Heat+C")
    for place, cell in enumerate(page.get_by_label("game 1").all(), 1):
        cell.fill(str(place))
    table.session.page.server.server.kill()
    page.get_by_label("PIN").fill(PIN)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_text("as you left it")).to_be_visible()
    look(page, "card-after-a-restart")
    page.get_by_role("button", name="Check and save").click()
    expect(page.get_by_text("game 2 of 5")).to_be_visible()
    page.go_back()
    page.reload()
    expect(page.get_by_text("as you left it")).to_be_hidden()


def test_each_school_has_a_sheet_and_the_results_lead_with_the_placings(page, table, amend):
    amend(first_game)
    sign_in(page, table)
    page.goto("/landlord/championship/cards")
    sheets = printed(page, "cards")
    assert [sheet.splitlines()[0] for sheet in sheets] == ["Heat A", "Heat B", "Heat C"]
    assert all("14 March 2026" in sheet for sheet in sheets)
    assert "10, 9, 8, 7 and 0" in sheets[2]
    assert "10 so far" in " ".join(sheets[2].split())

    amend(lambda _: organiser.withdraw(night_of(KENILWORTH, 36, cards=3), 1))
    for _ in range(12):
        amend(lambda night: mishaps.card(night, Random(1)) if night.to_play else night)
    page.goto("/championship/results")
    first = printed(page, "results")[0]
    assert all(sign in first for sign in ("Champion", "Placings", "=", "withdrew"))
