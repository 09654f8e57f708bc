import socket
from types import SimpleNamespace

import psutil
import pytest

from spoof_table.web.server.address import own_address

UP, DOWN, TUNNEL = "up,broadcast,running", "up,broadcast", "up,pointopoint,running"
LOOPBACK = ("lo", "127.0.0.1", "up,loopback,running")

# The first interface of each is the one that a phone can reach.
COMPUTERS = {
    "WireGuard": [("wlan0", "192.168.1.20", UP), ("wg0", "10.0.0.2", TUNNEL)],
    "a tunnel by any name": [("eth0", "192.168.1.20", UP), ("wlink", "10.0.0.2", TUNNEL)],
    "an unplugged cable": [("usb0", "192.168.1.20", UP), ("eth0", "10.0.0.2", DOWN)],
    "Wi-Fi and a cable": [("wlp2s0", "192.168.1.20", UP), ("enp1s0", "10.0.0.2", UP)],
    "no answer from DHCP": [("eth0", "192.168.1.20", UP), ("wlan0", "169.254.3.4", UP)],
    "a hotspot": [("wlan0", "10.42.0.1", UP), ("docker0", "172.17.0.1", UP)],
    "a Mac": [("en0", "192.168.1.20", UP), ("bridge100", "192.168.64.1", UP)],
    "Windows": [
        ("Ethernet 3", "192.168.178.20", ""),
        ("Ethernet 2", "192.168.56.1", ""),
        ("vEthernet (WSL)", "172.20.16.5", ""),
        ("Tailscale", "100.101.1.2", ""),
    ],
}


def fit(monkeypatch, interfaces):
    addresses = {
        name: [
            SimpleNamespace(family=socket.AF_INET6, address="fe80::1"),
            SimpleNamespace(family=socket.AF_INET, address=address),
        ]
        for name, address, _ in interfaces
    }
    links = {
        name: SimpleNamespace(isup=flags != DOWN, flags=flags) for name, _, flags in interfaces
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: links)


@pytest.mark.parametrize("computer", COMPUTERS)
def test_the_address_is_one_that_a_phone_can_reach(monkeypatch, computer):
    fit(monkeypatch, [LOOPBACK, *reversed(COMPUTERS[computer])])
    assert own_address() == COMPUTERS[computer][0][1]


def test_tunnels_and_containers_are_no_network(monkeypatch):
    fit(monkeypatch, [LOOPBACK, ("wg0", "10.0.0.2", TUNNEL), ("docker0", "172.17.0.1", UP)])
    assert own_address() is None


def test_on_this_computer_it_is_an_address_of_its_own():
    address = own_address()
    if address is None:
        pytest.skip("this computer is on no network")
    socket.create_server((address, 0)).close()
    assert not address.startswith("127.")


def test_on_a_hotspot_with_only_ipv6_a_mac_has_no_address_to_give(monkeypatch):
    fit(monkeypatch, [LOOPBACK, ("en0", "192.0.0.2", UP)])
    assert own_address() is None
