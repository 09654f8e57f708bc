"""What the page may ask of the computer that the table runs on."""

from dataclasses import dataclass
from typing import Protocol

from spoof_table.values.wifi import WifiState


@dataclass(frozen=True)
class Speakers:
    """Where sound could go, and where it is going."""

    names: tuple[str, ...] = ()
    in_use: str = ""


class ComputerApi(Protocol):
    """A change to the Wi-Fi is made a few seconds after its request returns."""

    def note_visit(self) -> None:
        """A device other than this computer has reached the page."""

    def wifi(self) -> WifiState | None:
        """None where the Wi-Fi is not the table's to change."""

    def join_wifi(self, name: str, password: str) -> None: ...

    def choose_hotspot(self, always: bool) -> None: ...

    def change_hotspot_password(self) -> None: ...

    def speakers(self) -> Speakers: ...

    def play_test_sound(self) -> None: ...
