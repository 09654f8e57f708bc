"""Who is let in to the pages that need no PIN."""

import re

import pytest

from spoof_table.app.page.host import CODE_S
from spoof_table.web.app import create_app
from spoof_table.web.player import door
from tests.support.phone import PIN, Phone, said


@pytest.fixture
def stranger(table, phone):
    table.seat("Annabel", "Bob").lose(1)
    return phone.another("192.168.0.66", has_scanned=False)


def pass_time(table, seconds):
    table.now += seconds
    table.wait(0.1)


def test_a_stranger_learns_no_name_and_no_way_in_from_any_page(table, stranger):
    secrets = ("Annabel", table.session.page.codes.shown, (table.folder / "guest-pass").read_text())
    let_in = set()
    for rule in stranger.app.url_map.iter_rules():
        path = re.sub("<.*?>", "2", rule.rule)
        reply = stranger.get(path) if "GET" in rule.methods else stranger.post(path)
        assert not [it for it in secrets if it in reply.text + str(reply.headers)], path
        if reply.status_code != 403:
            let_in.add(rule.rule)
    assert let_in <= {"/static/<path:filename>", "/fonts/<name>", "/sign-in"}


def test_one_scan_is_enough_even_after_a_restart(table, stranger, stored_table):
    scanned = stranger.get(f"/join/{table.session.page.codes.shown}")
    assert "Max-Age=34560000" in scanned.headers["Set-Cookie"]
    table = stored_table()
    again = Phone(create_app(table.api, table.folder), table, has_scanned=False)
    again.client.set_cookie(*scanned.headers["Set-Cookie"].split(";")[0].split("="))
    assert "Annabel" in again.get("/league").text
    assert again.get("/join/OLDONE").status_code == 200


def test_the_code_changes_and_the_one_before_works_for_a_while(table, stranger):
    first, late = table.session.page.codes.shown, stranger.another("10.0.0.1", has_scanned=False)
    assert "not the code" in said(stranger.get("/join/AAAAAA"))
    pass_time(table, CODE_S)
    assert table.session.page.codes.shown != first
    assert "Annabel" in stranger.get(f"/league?code=+{first.lower()}").text
    pass_time(table, CODE_S)
    assert late.get(f"/join/{first}").status_code == 403


def test_the_pin_lets_a_phone_in_too(landlord, stranger):
    stranger.post("/sign-in", pin=PIN)
    assert "Annabel" in stranger.post("/sign-out").text


@pytest.mark.parametrize("path", ["/screen", "/championship/screen"])
def test_a_television_is_let_in_by_a_guests_scan_and_not_by_its_own(
    phone, stranger, path, monkeypatch
):
    shown, make_qr = [], door.segno.make_qr
    monkeypatch.setattr(door.segno, "make_qr", lambda it: shown.append(it) or make_qr(it))
    assert stranger.get(path).status_code == 403
    assert stranger.get(shown[0]).status_code == 403
    assert stranger.get(path).status_code == 403
    phone.get(shown[0])
    assert [stranger.get(path).status_code for _ in range(2)] == [200, 200]


def test_a_championships_players_scan_its_television(phone, stranger, monkeypatch):
    shown, make_qr = [], door.segno.make_qr
    monkeypatch.setattr(door.segno, "make_qr", lambda it: shown.append(it) or make_qr(it))
    phone.table.session.page.address = "http://localhost/"
    phone.table.wait(0.1)
    phone.get("/championship/screen")
    assert shown[0].startswith("http://localhost/championship?")
    assert [stranger.get(path).status_code for path in (shown[0], "/championship")] == [200, 200]


@pytest.mark.parametrize(
    "path", ["/", "/league", "/games/2", "/night", "/championship", "/landlord", "/x"]
)
def test_every_page_leads_back_to_the_keypad(phone, stranger, path):
    assert 'href="/play"' in phone.get(path).text


def test_only_an_iphone_is_told_to_scan_with_the_camera_app(phone):
    for make, is_told in (("iPhone; CPU iPhone OS 18_0", True), ("Linux; Android 14", False)):
        page = phone.client.get("/play", headers={"User-Agent": f"Mozilla/5.0 ({make})"})
        assert ("Camera app" in page.text) == is_told
