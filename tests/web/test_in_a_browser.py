"""The real server, in its own process, in Chromium the size of a phone.

`SPOOF_SHOTS=DIR` saves a picture of each page.
"""

import os
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from spoof_table.app.hardware import computer
from spoof_table.values.inputs import Button
from spoof_table.web.landlord.pin import Pin
from tests.support.crowded_table import free_port
from tests.support.phone import PIN

NAMES = ["Ann", "<img src=x onerror=alert(1)>", "李小龍", "Bartholomew Featherstonehaugh"]
ENTRANTS = [f"{given} {family}" for given in ("Ann", "Bob", "Cat") for family in "UVWXYZ"]
PHONE = {"width": 360, "height": 740}

expect.set_options(timeout=30_000)


@pytest.fixture
def table(stored_table):
    table = stored_table(page_port=free_port())
    table.session.page.open(table.api, loopback_only=True)
    return table


@pytest.fixture
def page(table, browser):
    complaints, fetched = [], []
    page = browser.new_page(base_url=table.session.page.address, viewport=PHONE)
    page.on("dialog", complaints.append)
    page.on("pageerror", complaints.append)
    page.on("console", lambda said: "Security Policy" in said.text and complaints.append(said.text))
    page.on("request", lambda request: fetched.append(request.url))
    page.request.get(table.session.page.join_address)
    yield page
    for context in browser.contexts:
        context.close()
    assert not complaints
    assert all(url.startswith((table.session.page.address, "data:")) for url in fetched)


def look(page, name):
    page.wait_for_load_state()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
    if folder := os.environ.get("SPOOF_SHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"), full_page=True)


def sign_in(page, table):
    page.goto("/landlord")
    look(page, "sign-in")
    Pin(table.folder).set(PIN)
    page.get_by_label("PIN").fill(PIN)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("status")).to_contain_text("Signed in")


def test_an_evening_from_a_phone(page, table):
    table.sit(*NAMES)
    page.goto("/")
    table.game(loser=2).game(loser=4).press(1, Button.OK)
    table.call(7)
    expect(page.get_by_role("heading", level=1)).to_have_text(f"{NAMES[1]} to call")
    look(page, "table")
    for link in ("League", "Games"):
        page.get_by_role("link", name=link).click()
        look(page, link.lower())
    page.get_by_text(f"{NAMES[1]} buys the round").click()
    page.get_by_role("link", name="Last").click()
    look(page, "game")

    sign_in(page, table)
    page.get_by_text("Usual rules: Classic rules").click()
    page.get_by_role("button", name="Mexican").click()
    expect(page.get_by_text("Usual rules: Mexican rules")).to_be_visible()
    page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    look(page, "landlord")
    page.get_by_role("link", name="Back up or restore").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download a backup").click()
    page.get_by_label("A backup, up to").set_input_files(download.value.path())
    table.call(2)
    page.get_by_role("button", name="See what it holds").click()
    expect(page.get_by_text("The game under way will go.")).to_be_visible()
    look(page, "restore")
    page.get_by_label("Replace the table's records").check()
    page.get_by_role("button", name="Restore").click()
    expect(page.get_by_role("status")).to_contain_text("Restored")
    look(page, "restored")

    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto("/screen")
    look(page, "screen")
    table.session.page.server.server.kill()
    table.call(3)
    expect(page.get_by_role("heading", level=1)).to_have_text(f"{NAMES[2]} to call")


def test_the_landlord_gets_from_the_screens_code_to_a_test_sound(page, table):
    table.wait(0.1)
    page.goto(table.view.address)
    link, give_up = page.get_by_role("link", name="I am the landlord"), time.monotonic() + 30
    while not link.is_visible():  # the keypad is drawn once the table has answered it
        assert time.monotonic() < give_up
        table.wait(0.1)
    look(page, "keypad")
    link.click()
    expect(page.get_by_role("heading", name="Landlord")).to_be_visible()
    sign_in(page, table)
    page.get_by_text("Sound and quiet hours").click()
    page.get_by_role("button", name="Play a test sound").click()
    expect(page.get_by_text("found no speaker")).to_be_in_viewport()
    expect(page.get_by_role("status")).to_have_count(1)
    look(page, "sound")


def test_a_slow_clock_is_set_from_the_phone(page, table, monkeypatch):
    set_to = []
    monkeypatch.setattr(computer, "is_a_service", lambda: True)
    monkeypatch.setattr(computer, "has_a_time_source", lambda: False)
    monkeypatch.setattr(computer, "set_clock", set_to.append)
    sign_in(page, table)
    expect(page.get_by_text("The clock", exact=True)).to_be_hidden()
    page.clock.set_fixed_time(phones_time := round(time.time()) + 3 * 3600)
    page.reload()
    expect(page.get_by_text("3 hours slow")).to_be_visible()
    look(page, "clock")
    page.get_by_role("button", name="Set it from this phone").click()
    expect(page.get_by_role("status")).to_contain_text("agrees with this phone")
    assert set_to == [phones_time]


def test_a_championship_from_a_phone(page, table):
    sign_in(page, table)
    page.get_by_role("link", name="Run a championship").click()
    page.get_by_label("The entrants").fill("\n".join(["Name,Fee", *ENTRANTS, "Total paid,90"]))
    page.get_by_role("button", name="Check the names").click()
    expect(page.get_by_role("checkbox", name="Total")).not_to_be_checked()
    look(page, "names")
    page.get_by_label("Games in each").fill("1")
    page.get_by_role("button", name="Make the draw").click()
    look(page, "draw")
    page.get_by_role("button", name="Begin").click()
    look(page, "desk")
    for _ in range(4):
        page.get_by_role("link", name="Score card", exact=True).first.click()
        expect(cells := page.get_by_role("textbox")).to_have_count(6)
        for place, cell in enumerate(cells.all(), 1):
            cell.fill(str(place))
        look(page, "card")
        page.get_by_role("button", name="Check and save").click()
    expect(page.get_by_text("Champion:")).to_be_visible()
    page.goto("/championship")
    page.get_by_text("Who plays where next").click()
    look(page, "standings")
    page.set_viewport_size({"width": 1280, "height": 720})
    for path in ("/championship/screen", "/championship/results", "/landlord/championship/cards"):
        page.goto(path)
        look(page, f"championship-{path.rpartition('/')[2]}")
