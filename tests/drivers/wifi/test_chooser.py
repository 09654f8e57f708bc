from functools import partial
from random import Random

import pytest

from spoof_table.drivers.wifi.chooser import JUST_FAILED_S, PATIENCE_S, TRIAL_S, WifiChooser
from spoof_table.drivers.wifi.network_manager import NetworkManager, Radio
from tests.support.fake_network import HOTSPOT, FakeNetwork

LOOK_S, PUB, SECRET = 600, "The Red Lion", "best bitter"


class Table:
    def __init__(self):
        self.now, self.air = 0, FakeNetwork()
        self.air.in_range[PUB] = SECRET
        self.restart()

    def restart(self):
        self.wifi = WifiChooser(self.air, lambda: self.now, lambda: self.air.connected, LOOK_S)

    def wait(self, seconds):
        for _ in range(int(seconds) // 5 + 1):
            self.now += 5
            self.wifi.step()
        return self.air.on

    def ask(self, request, **arguments):
        self.wifi.step(partial(getattr(self.wifi, request), **arguments))
        return self.air.on


@pytest.fixture
def table():
    return Table()


def test_with_no_network_it_becomes_a_hotspot_and_stays_one(table):
    assert table.wait(PATIENCE_S / 2) is None
    assert table.wait(PATIENCE_S) == HOTSPOT
    table.wait(3 * LOOK_S)
    assert (table.air.stops, table.wifi.state.nearby) == (0, (PUB,))
    assert table.wifi.state.hotspot.password == table.air.password


def test_a_failure_is_news_for_a_while_and_in_health_for_good(table):
    table.ask("join", name=PUB, password="worst bitter")
    table.wait(JUST_FAILED_S - 20)
    assert table.wifi.recent_failure
    table.wait(20)
    assert table.wifi.state.failed_join
    assert not table.wifi.recent_failure


def test_a_cable_is_a_network(table):
    table.air.cable = True
    assert table.wait(LOOK_S) is None


def test_it_goes_back_to_a_router_that_was_slow_to_start_but_not_under_players_feet(table):
    table.air.saved, table.air.in_range = table.air.in_range, {}
    assert table.wait(PATIENCE_S + LOOK_S) == HOTSPOT
    table.air.in_range, table.air.phones = {PUB: SECRET}, 3
    assert table.wait(3 * LOOK_S) == HOTSPOT
    table.air.phones = 0
    assert table.wait(LOOK_S) == PUB
    assert (table.wifi.state.hotspot, table.wifi.state.network) == (None, PUB)


@pytest.mark.parametrize(
    ("name", "password", "why"), [(PUB, "worst bitter", "password"), ("Elsewhere", SECRET, "range")]
)
def test_a_failed_join_falls_back_at_once_and_says_why(table, name, password, why):
    table.wait(PATIENCE_S)
    assert table.ask("join", name=name, password=password) == HOTSPOT
    assert why in table.wifi.state.failed_join
    assert table.wifi.state.hotspot
    assert (table.air.saved, table.air.trial) == ({}, None)


def test_a_network_is_kept_only_once_a_phone_has_reached_the_page_on_it(table):
    table.ask("choose", always=True)
    table.wifi.reached = True  # on the hotspot, which proves nothing
    assert table.ask("join", name=PUB, password=SECRET) == PUB
    assert table.wait(TRIAL_S) == HOTSPOT
    assert "guests apart" in table.wifi.state.failed_join
    assert not table.air.saved

    table.ask("join", name=PUB, password=SECRET)
    table.wifi.reached = True
    assert table.wait(2 * TRIAL_S) == PUB
    assert (table.air.saved, table.air.autostart) == ({PUB: SECRET}, False)
    assert not table.wifi.state.failed_join


def test_a_failed_join_goes_back_to_the_network_that_it_had(table):
    table.air.saved, table.air.on = {PUB: SECRET}, PUB
    assert table.ask("join", name=PUB, password="a misprint") == PUB
    assert table.air.saved == {PUB: SECRET}


def test_the_landlords_hotspot_outlasts_a_restart_and_the_menus_does_not(table):
    table.air.saved, table.air.on = {PUB: SECRET}, PUB
    table.ask("start_hotspot")
    assert table.wait(2 * LOOK_S) == HOTSPOT
    table.restart()
    assert table.wait(LOOK_S) == PUB
    table.ask("choose", always=True)
    table.restart()
    assert table.wait(2 * LOOK_S) == HOTSPOT
    assert table.ask("choose", always=False) == PUB


def test_a_radio_that_is_off_is_reported_and_taken_up_later(table):
    table.air.switched_on = False
    assert table.wait(PATIENCE_S) is None
    assert "country" in table.wifi.state.remedy
    table.air.switched_on = True
    assert table.wait(5) == HOTSPOT
    assert not table.wifi.state.trouble


def test_with_no_network_manager_it_says_so_once(monkeypatch, tmp_path, caplog):
    monkeypatch.setenv("PATH", str(tmp_path))
    wifi = WifiChooser(NetworkManager(), float, bool, LOOK_S)
    wifi.step()
    wifi.step()
    assert wifi.state.trouble.startswith("nmcli cannot be run")
    assert caplog.text.count("could not be set up") == 1


@pytest.mark.parametrize("seed", range(30))
def test_whatever_happens_phones_end_up_with_a_way_in_that_the_screen_shows(table, seed):
    dice, air = Random(seed), table.air
    events = [
        lambda: table.ask("join", name=PUB, password=dice.choice([SECRET, "a misprint"])),
        lambda: table.ask("choose", always=dice.random() < 0.5),
        lambda: table.ask(dice.choice(["start_hotspot", "change_password"])),
        lambda: setattr(air, "in_range", dice.choice([{}, {PUB: SECRET}])),
        lambda: setattr(air, "cable", not air.cable),
        lambda: setattr(table.wifi, "reached", True),
        lambda: table.wait(dice.choice([5, 60, 700])),
        table.restart,
    ]
    for _ in range(30):
        dice.choice(events)()
    table.wait(TRIAL_S + PATIENCE_S + 10)
    assert air.connected
    assert air.on in (None, HOTSPOT, *air.saved)
    assert table.wifi.state.hotspot == (air.hotspot()[0] if air.on == HOTSPOT else None)


def test_a_network_that_has_gone_is_left_though_networkmanager_says_it_is_joined(table):
    table.air.radio = lambda: Radio(
        "wlan0", True, table.air.on == HOTSPOT, PUB * (not table.air.on)
    )
    assert table.wait(2 * PATIENCE_S) == HOTSPOT


def test_the_hotspot_starts_on_a_channel_that_every_country_allows(monkeypatch, tmp_path):
    (nmcli := tmp_path / "nmcli").write_text(f'#!/bin/sh\necho "$@" >>{tmp_path}/asked\n')
    nmcli.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    NetworkManager().start_hotspot(Radio("wlan0", True, False, ""))
    first, then = (tmp_path / "asked").read_text().splitlines()
    assert 1 <= int(first.partition("wifi.channel")[2]) <= 11
    assert "connection up" in then
