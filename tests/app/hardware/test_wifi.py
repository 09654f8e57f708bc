"""The page, the menu and the screen, with the Wi-Fi's own thread running."""

import threading
import time

import cv2
import pygame
import pytest

from spoof_table.app.hardware import wifi
from spoof_table.screen.screen import draw
from spoof_table.values.inputs import Button, keys_for
from spoof_table.values.view import JoinCode
from spoof_table.web.app import create_app
from spoof_table.words.prompts import Item
from tests.support.fake_network import HOTSPOT, FakeNetwork
from tests.support.phone import Phone

PUB, SECRET = "<b>Lion & Lamb</b>", "best bitter"


@pytest.fixture
def air(monkeypatch):
    air = FakeNetwork()
    air.in_range = {PUB: SECRET, "Guests": SECRET}
    air.saved, air.on = {"Guests": SECRET}, "Guests"
    monkeypatch.setattr(wifi, "STEP_EVERY_S", 0.01)
    monkeypatch.setattr(wifi, "LAST_REPLY_S", 0)
    monkeypatch.setattr(wifi, "own_address", lambda: air.connected and "192.168.0.2")
    return air


@pytest.fixture
def table(stored_table, air):
    table = stored_table()
    table.session.wifi.start(air, in_a_room=False)
    until(table, lambda: table.api.wifi().network)
    return table


def until(table, is_so):
    give_up = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < give_up
        time.sleep(0.005)
    table.wait(0.1)


def test_the_landlord_joins_the_pubs_network_at_the_second_try(table, air):
    phone = Phone(create_app(table.api, table.folder), table)
    assert phone.post("/landlord/wifi/hotspot", when="always").status_code in (401, 403)
    assert "&lt;b&gt;Lion &amp; Lamb" in phone.sign_in().get("/landlord").text
    assert "8 to 63" in phone.post("/landlord/wifi/join", network=PUB, password="short").text
    assert "type its name" in phone.post("/landlord/wifi/join", network="", password=SECRET).text

    phone.post("/landlord/wifi/join", network=PUB, password="worst bitter")
    until(table, lambda: table.api.wifi().failed_join)
    assert "the password was not accepted" in phone.get("/landlord").text
    phone.post("/landlord/wifi/join", network=PUB, password=SECRET)
    until(table, lambda: table.api.wifi().on_trial)
    until(table, lambda: (phone.get("/static/coin.svg") and time.sleep(0.1)) or PUB in air.saved)


@pytest.mark.parametrize(
    ("name", "password", "says"),
    [
        ("", SECRET, "choose a network"),
        ("🍺" * 9, SECRET, "too long"),
        ("Red\nLion", SECRET, "line breaks"),
        (PUB, "", "needs a password"),
    ],
)
def test_a_join_that_cannot_work_is_refused_before_the_network_goes(table, name, password, says):
    with pytest.raises(ValueError, match=says):
        table.api.join_wifi(name, password)


@pytest.mark.parametrize("name", ["Pub 🏴\u200d☠️", "Red\u00a0Lion"])
def test_any_name_that_a_router_can_have_is_joined(table, air, name):
    air.in_range[name] = SECRET
    table.api.join_wifi(name, SECRET)
    until(table, lambda: air.on == name)


def test_the_screen_follows_a_join_in_a_game_and_has_the_code_to_scan(table, air):
    table.sit("Ann", "Bob").deal()
    assert table.view.join_code is JoinCode.NONE
    phone = Phone(create_app(table.api, table.folder), table).sign_in()
    assert "A game is under way" in phone.get("/landlord").text

    router_answers, try_network = threading.Event(), air.try_network
    air.try_network = lambda *asked: router_answers.wait(60) and try_network(*asked)
    table.api.join_wifi(PUB, "worst bitter")
    until(table, lambda: table.api.wifi().joining)
    assert table.view.troubles == (f"Joining {PUB}…",)
    router_answers.set()
    until(table, lambda: table.api.wifi().failed_join)
    assert table.view.troubles == (f"Could not use {PUB}: the password was not accepted.",)

    table.api.join_wifi(PUB, SECRET)
    until(table, lambda: table.api.wifi().network == PUB)
    assert "Scan the code within 5 minutes" in table.view.troubles[0]
    assert table.view.join_code is JoinCode.SMALL
    table.api.note_visit()
    until(table, lambda: not table.api.wifi().on_trial)
    assert (table.view.troubles, table.view.join_code) == ((), JoinCode.NONE)


def test_with_no_code_the_screen_says_why_and_what_to_do(table, air):
    air.in_range.clear()
    until(table, lambda: not table.api.wifi().network)
    assert table.view.why_no_code.startswith("Looking for Wi-Fi")
    air.switched_on = False
    until(table, lambda: table.api.wifi().trouble)
    assert "do_wifi_country" in table.view.why_no_code
    assert [each.health for each in table.api.findings() if each.part == "Wi-Fi"] == ["bad"]


def test_the_screen_and_health_say_that_the_hotspot_is_full_until_a_phone_leaves(table, air):
    table.session.wifi.start_hotspot()
    air.phones = 19
    until(table, lambda: table.api.wifi().full)
    assert table.view.troubles[0].startswith("The table's Wi-Fi is full. A phone must leave")
    assert [each.health for each in table.api.findings() if each.part == "Wi-Fi"] == ["note"]
    air.phones = 18
    until(table, lambda: not table.api.wifi().full)
    assert table.view.troubles == ()


@pytest.mark.parametrize("size", [(800, 480), (1080, 1920)])
def test_the_menu_starts_the_hotspot_and_a_camera_can_read_both_codes(table, air, size):
    table.sit("Ann").press(1, Button.MENU, *keys_for(Item.HOTSPOT.number), 2, Button.OK)
    until(table, lambda: table.api.wifi().hotspot)
    assert air.on == HOTSPOT
    assert not table.api.view().hotspot

    table.session.page.address = "http://10.42.0.1:8080/"
    table.press(1, Button.MENU, *keys_for(Item.PHONE.number))
    in_the_menu = table.view
    table.press(1, Button.OK)
    table.press(2, Button.OK)
    gathering = table.view
    table.wait(700)
    assert table.view.idle
    assert "mobile data" in next(it.remedy for it in table.api.findings() if it.part == "Phones")
    for view in (in_the_menu, gathering, table.view):
        draw(screen := pygame.Surface(size), view)
        picture = cv2.resize(pygame.surfarray.array3d(screen).swapaxes(0, 1), None, fx=2, fy=2)
        page, joining = sorted(cv2.QRCodeDetectorAruco().detectAndDecodeMulti(picture)[1])[::-1]
        assert joining == "WIFI:T:WPA;S:Spoof Table 1234;P:abcdefghjk;;"
        assert page.startswith("http://10.42.0.1:8080/")


def test_health_says_whether_a_phone_has_reached_the_present_address(stored_table):
    def said():
        return next(each.detail for each in table.api.findings() if each.part == "Phones")

    table = stored_table()
    app = create_app(table.api, table.folder)
    table.session.page.address = "http://192.168.0.2:8080/"
    Phone(app, table, "127.0.0.1").get("/")
    assert said().startswith("none has")
    Phone(app, table).get("/")
    assert said().startswith("one has")
    table.session.page.address = "http://10.0.0.9:8080/"
    assert said().startswith("none has")
