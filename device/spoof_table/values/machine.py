"""The machine that the table runs on: what its menu may do to it, and how its Wi-Fi stands."""

from dataclasses import dataclass

LOUDEST = 10


@dataclass(frozen=True)
class Machine:
    """By default there is none, as in a script."""

    volume: int | None = None  # None where there is no speaker
    can_start_hotspot: bool = False
    can_shut_down: bool = False


@dataclass(frozen=True)
class Hotspot:
    """What a phone needs to join the table's own Wi-Fi."""

    name: str
    password: str


@dataclass(frozen=True)
class WifiState:
    """Which network the table is on, and which it could join."""

    hotspot: Hotspot | None = None  # only while it is on
    full: bool = False  # the hotspot takes no more phones
    always: bool = False  # the landlord wants the hotspot even when there is another network
    network: str = ""  # the Wi-Fi that the table has joined
    joining: str = ""  # the one that the landlord has chosen, until the table is on it or gives up
    on_trial: bool = False  # it is given up unless a phone reaches the page on it
    nearby: tuple[str, ...] = ()
    locked: frozenset[str] = frozenset()  # those nearby that need a password
    failed_join: str = ""  # why the last network that the landlord chose was given up
    trouble: str = ""  # why there can be no hotspot
    remedy: str = ""
