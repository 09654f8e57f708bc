"""The pages that need no PIN."""

import numpy as np
import pytest

from spoof_table.values.inputs import Button

HOSTILE = "<script>alert(1)</script>"


def test_the_live_table_hides_hands_until_the_last_call_and_never_has_a_picture(table, phone):
    table.sit("Ann", "Bob").press(1, Button.OK)
    table.call(3)
    before = phone.get("/screen").text
    table.show(1, 2, still=np.zeros((256, 256, 3), np.uint8))
    table.wait(1)
    assert phone.get("/screen").text == before
    table.call(4)
    table.wait(1)
    assert table.view.seats[0].still
    assert "held <b>2</b>" in phone.get("/screen").text
    assert not any(seat.still for seat in table.api.view().seats)


@pytest.mark.parametrize("path", ["/", "/screen", "/league", "/games", "/games/2", "/landlord"])
def test_names_stay_text(table, landlord, path):
    table.sit(HOSTILE, "Bob").game(loser=1)
    page = landlord.get(path).text
    assert "&lt;script&gt;" in page
    assert HOSTILE not in page


def test_a_past_game_is_stepped_through(table, phone):
    table.sit("Ann", "Bob").game(loser=2)
    assert "Bob calls 2" in phone.get("/games/2?step=3").text
    assert "Bob buys the round" in phone.get("/games/2?step=4").text
    assert "call Ann 0" in phone.get("/games/2.spoof").text
    assert phone.get("/league.csv").data.startswith(b"\xef\xbb\xbfName,")


@pytest.mark.parametrize(
    "path", ["/games/1", f"/games/{10**30}", "/league?season=9", "/games?before=x", "/fonts/x"]
)
def test_what_is_not_there_gets_a_plain_page(phone, path):
    reply = phone.get(path)
    assert (reply.status_code in (400, 404), "Sorry" in reply.text) == (True, True)


def test_a_form_from_another_site_is_refused(table, landlord):
    assert landlord.client.post("/landlord/shut-down", data={"sure": 1}).status_code == 400
    assert not table.session.stopping


def test_a_big_form_is_refused(phone):
    assert phone.post("/sign-in", pin="1" * 70_000).status_code == 413


def test_a_phone_that_floods_is_refused_and_the_others_are_not(phone):
    statuses = [phone.get("/screen").status_code for _ in range(301)]
    assert statuses == [200] * 300 + [429]
    assert phone.another("192.168.0.8").get("/screen").status_code == 200
