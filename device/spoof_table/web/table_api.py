"""All that the page may ask of the table. A request that cannot be met raises `ValueError`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from spoof_table.rules.house import House
from spoof_table.store.landlord_settings import LandlordSettings
from spoof_table.values.health import Finding
from spoof_table.values.view import View


@dataclass(frozen=True)
class InForce:
    house: House
    dares: tuple[str, ...]
    choices: LandlordSettings


class TableApi(Protocol):
    def view(self) -> View:
        """With no picture from the camera in it, and no PIN."""

    def claim(self, seat: int, name: str) -> None: ...

    def show_pin(self, pin: str, seconds: float) -> None: ...

    def findings(self) -> tuple[Finding, ...]: ...

    def in_force(self) -> InForce: ...

    def choose(self, choices: LandlordSettings) -> None: ...

    def rename(self, person: int, name: str) -> None: ...

    def merge(self, person: int, into: int) -> None: ...

    def erase(self, person: int) -> None: ...

    def void(self, game: int) -> None: ...

    def start_season(self, name: str) -> None: ...

    def restore(self, journal: Path) -> None: ...

    def shut_down(self) -> None: ...
