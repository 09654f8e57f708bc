"""What the screen and the landlord's page know about the Wi-Fi."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Hotspot:
    """What a phone needs to join the table's own Wi-Fi."""

    name: str
    password: str


@dataclass(frozen=True)
class WifiState:
    """Which network the table is on, and which it could join."""

    hotspot: Hotspot | None = None  # only while it is on
    always: bool = False  # the landlord wants the hotspot even when there is another network
    network: str = ""  # the Wi-Fi that the table has joined
    joining: str = ""  # the one that the landlord has chosen, until the table is on it or gives up
    on_trial: bool = False  # it is given up unless a phone reaches the page on it
    nearby: tuple[str, ...] = ()
    locked: frozenset[str] = frozenset()  # those nearby that need a password
    failed_join: str = ""  # why the last network that the landlord chose was given up
    trouble: str = ""  # why there can be no hotspot
    remedy: str = ""
