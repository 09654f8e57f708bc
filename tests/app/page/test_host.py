"""How the host gets a PIN and a way in, and how the page gets a port."""

import queue
import re
import socket
import time
import webbrowser
from urllib.parse import urlsplit

import pygame
import pytest

from spoof_table.app.hardware.display import Display
from spoof_table.app.page import host
from spoof_table.rules.house import House
from spoof_table.web.app import create_app
from spoof_table.web.landlord.pin import Pin
from spoof_table.web.server import process
from tests.support.phone import Phone, said


@pytest.fixture(autouse=True)
def no_process(monkeypatch):
    """The port is taken, but the pages are asked for directly."""
    monkeypatch.setattr(process.ServerProcess, "_run", lambda _: None)


def opened(table):
    table.session.page.open(table.api, loopback_only=True)
    table.wait(0.1)
    return table


def test_a_table_with_no_pin_makes_one_and_tells_only_its_terminal(table, stored_table, capsys):
    opened(table)
    (pin,) = re.findall(r"PIN is (\d+)", capsys.readouterr().err)
    assert pin not in repr(table.view)
    opened(stored_table(page_port=table.settings.page_port))
    assert not capsys.readouterr().err
    assert Pin(table.folder).opens(pin)


def test_a_service_leaves_it_for_the_installer_to_make_and_print(table, monkeypatch, capsys):
    monkeypatch.setattr(host, "is_a_service", lambda: True)
    assert not Pin(opened(table).folder).is_set
    assert capsys.readouterr() == ("", "")


def test_one_key_signs_the_computers_browser_in_once(table, monkeypatch):
    links, app = queue.Queue(), create_app(table.api, table.folder)
    monkeypatch.setattr(webbrowser, "open", lambda link: not links.put(urlsplit(link).path))
    monkeypatch.setattr(pygame.mouse, "set_visible", lambda _: None)
    key = pygame.event.Event(pygame.KEYDOWN, key=pygame.K_F2, mod=0)
    monkeypatch.setattr(pygame.event, "get", lambda: [key])
    display = Display(None, None)
    display.on_host_key = opened(table).session.open_landlords_page
    first, second = (Phone(app, table, "127.0.0.1", has_scanned=False).client for _ in "ab")
    assert first.get("/landlord").status_code == 403

    display.listen()
    link = links.get(timeout=30)
    assert second.get(link[:-1]).status_code == 403
    assert said(first.get(link, follow_redirects=True)) == "Signed in."
    assert "only once" in said(second.get(link))

    display.listen()
    link, monotonic = links.get(timeout=30), time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: monotonic() + host.HOST_LINK_S)
    assert second.get(link).status_code == 403


def test_a_taken_port_is_passed_over(table):
    with socket.create_server(("127.0.0.1", port := table.settings.page_port)):
        assert port < urlsplit(opened(table).view.address).port < port + process.PORTS_TRIED
    assert any(f"port {port} was taken" in each.detail for each in table.api.findings())


def test_or_named_on_the_screen_if_there_is_no_other(table, monkeypatch):
    monkeypatch.setattr(process, "PORTS_TRIED", 1)
    with socket.create_server(("127.0.0.1", port := table.settings.page_port)):
        assert f"port {port} cannot be used" in opened(table).view.troubles[0]
    assert not any("port" in trouble for trouble in table.api.view().troubles)


def test_the_page_reads_the_referee_only_in_the_loop(table, monkeypatch):
    """A stored table holds `_turning` while its loop has a turn."""
    table.seat("Ann", "Bob").lose(1)
    referee, outside = type(table.referee), []
    (game,) = re.findall(
        r'href="/games/(\d+)"', Phone(create_app(table.api, table.folder), table).get("/games").text
    )

    def watched(self, name):
        outside.extend([name] * (not table._turning.locked()))
        return object.__getattribute__(self, name)

    with monkeypatch.context() as watching:
        watching.setattr(referee, "__getattribute__", watched)
        table.api.in_force()
        table.api.choose_rules(House().set("preset", "mexican"))
        table.api.void(int(game))
        table.api.undo_void(int(game))
    assert not outside
