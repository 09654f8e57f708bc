"""The night's recap on a phone, the big screen on a television, and the report."""

import io
from functools import cache

import pytest
from PIL import Image

from spoof_table.drivers import report
from tests.support import gallery


def test_the_recap_outlasts_the_table(table, landlord):
    assert "until somebody has lost" in landlord.get("/night").text
    assert landlord.get("/night.png").status_code == 404
    table.seat("<b>Ann", "Bob", "Cat").lose(1, 1, 2).seat("Dai", "Eve")
    page = landlord.get("/night").text
    assert "3 games, 3 players. Bought most: &lt;b&gt;Ann, 2 rounds." in page
    assert Image.open(io.BytesIO(landlord.get("/night.png").data)).size == (1080, 1350)


@cache
def states_with_long_names():
    return list(gallery.states([f"{n} {gallery.AWKWARD[0]}"[:40] for n in range(12)]))


@pytest.mark.parametrize("size", [(1920, 1080), (1280, 720), (1024, 768)])
def test_the_big_screen_fits_twelve_long_names_with_no_scrolling(phone, new_phone, size):
    page = new_phone().page
    page.set_viewport_size({"width": size[0], "height": size[1]})

    def answer(route):
        reply = phone.get(route.request.url.removeprefix("http://table.test"))
        route.fulfill(body=reply.data, content_type=reply.content_type)

    page.route("**/*.js", lambda route: route.fulfill(body=""))
    page.route(lambda url: not url.endswith(".js"), answer)
    page.goto("http://table.test/screen")
    live = phone.app.jinja_env.get_template("live.html")
    spills = """() => [document.documentElement, document.querySelector(".baize")].some(
        (it) => it.scrollHeight > it.clientHeight + 2 || it.scrollWidth > it.clientWidth)"""
    for state, view in states_with_long_names():
        page.locator(".live").evaluate("(it, html) => it.innerHTML = html", live.render(view=view))
        assert not page.evaluate(spills), state


def test_the_report_has_the_faults_and_no_names(table, landlord, monkeypatch):
    log = "Bob sits down at seat 2.\nspoof: the camera has stalled\nValueError: Ann is not here\n"
    monkeypatch.setattr(report, "_output", lambda *command: log * (command[0] == "journalctl"))
    table.seat("Ann", "Bob").lose(1)
    text = landlord.get("/landlord/report").text
    assert all(it in text for it in ("Journal", "numpy", "has stalled", "(a player) is not here"))
    assert "Ann" not in text
    assert "Bob" not in text
    assert landlord.another("192.168.0.9").get("/landlord/report").status_code == 403
