"""Where a phone on the same network can find the table."""

import re
import socket
from ipaddress import IPv4Address, IPv4Network

import psutil

# Linux and macOS name an interface by its driver, and Windows by a word that users can read.
_WI_FI = re.compile(r"wl|wi-?fi|wireless", re.IGNORECASE)
_WIRED = re.compile(r"en|eth", re.IGNORECASE)
_NOT_A_NETWORK = re.compile(
    r"wg|wireguard|tun|tap|utun|ppp|ipsec|tailscale|zt|zerotier|nordlynx|.*vpn|wwan"
    r"|docker|br-|veth|virbr|lx[cd]br|vmnet|vmware|vbox|virtualbox|bluetooth",
    re.IGNORECASE,
)
_ONLY_IPV6 = IPv4Network("192.0.0.0/29")  # what a computer calls itself on a network with no IPv4


def own_address() -> str | None:
    """From the interfaces, since a pub's network may have no route out, or a VPN may hold it."""
    links, found = psutil.net_if_stats(), []
    for name, addresses in psutil.net_if_addrs().items():
        link = links.get(name)
        if link and link.isup and "pointopoint" not in link.flags:
            found += [
                (name, IPv4Address(each.address))
                for each in addresses
                if each.family == socket.AF_INET
            ]
    reachable = [
        (_unlikeliness(name, address), address)
        for name, address in found
        if not (address.is_loopback or address in _ONLY_IPV6 or _NOT_A_NETWORK.match(name))
    ]
    return str(min(reachable)[1]) if reachable else None


def _unlikeliness(name: str, address: IPv4Address) -> tuple[bool, ...]:
    return (
        address.is_link_local,
        address.packed[-1] == 1,  # this computer is the router, most likely of virtual machines
        not _WI_FI.match(name),
        not _WIRED.match(name),
    )
