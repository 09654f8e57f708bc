"""All that the page may ask of the table. A request that cannot be met raises `ValueError`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from pathlib import Path
from typing import Protocol

from spoof_table.rules.house import House
from spoof_table.rules.moves import Move
from spoof_table.store.journal.held_moves import HeldMoves
from spoof_table.store.landlord_settings import LandlordSettings
from spoof_table.values.health import Finding
from spoof_table.values.machine import WifiState
from spoof_table.values.view import View


class WaitFor(Enum):
    """What must end before waiting rules can start."""

    GAME = auto()
    MATCH = auto()
    CHAMPIONSHIP = auto()


class Clock(Enum):
    """How the table's clock can be put right."""

    SETS_ITSELF = auto()
    FROM_A_PHONE = auto()
    ON_THE_COMPUTER = auto()  # it is somebody's own, and not a table's


@dataclass(frozen=True)
class InForce:
    """The rules at the table now, those for every new table, and any that are waiting."""

    playing: House
    usual: House
    waiting: House | None
    wait_for: WaitFor
    dares: tuple[str, ...]
    choices: LandlordSettings
    game_under_way: bool


def for_the_page(view: View) -> View:
    """With no picture from the camera, no panel, and no number that is still being keyed."""
    seats = tuple(replace(seat, still=None, entry=None) for seat in view.seats)
    numbers = tuple(replace(n, pointed_at=False) if n.pointed_at else n for n in view.numbers)
    return replace(view, seats=seats, numbers=numbers, panel=None)


@dataclass(frozen=True)
class Speakers:
    """Where sound could go, and where it is going."""

    names: tuple[str, ...] = ()
    in_use: str = ""


class TableApi(Protocol):
    """When a change returns, it is on the disk and the table has taken it in."""

    def view(self) -> View:
        """With no picture from the camera in it, and no code."""

    def held(self) -> HeldMoves | None:
        """What the disk has refused, which the pages must show all the same."""

    def is_the_code(self, typed: str) -> bool:
        """Whether the table's screen shows it, or lately did."""

    def use_host_link(self, link: str) -> bool:
        """Whether the table's own computer has just opened it. It is true only once."""

    def findings(self) -> tuple[Finding, ...]: ...

    def check_journal(self) -> None:
        """The page has met damage. The table repairs it in its own time."""

    def damage_report(self) -> tuple[str, ...]: ...

    def mark_damage_report_read(self) -> None: ...

    def in_force(self) -> InForce: ...

    def choose_rules(self, house: House | None) -> str:
        """None goes back to the settings file's. Says when they start."""

    def amend(self, change: Callable[..., Iterable[Move]], *arguments: object) -> None:
        """`change` is one of those in `store/league/amend.py`."""

    def erase(self, person: int) -> None: ...

    def void(self, game: int) -> Sequence[str]:
        """Says what follows for the match."""

    def undo_void(self, game: int) -> Sequence[str]: ...

    def restore(self, backup: Path) -> str:
        """Gives the mark of the point that puts things back."""

    def last_replaced(self) -> str:
        """A word that is new after every restore, which gives numbers to other people and games."""

    def note_visit(self) -> None:
        """A device other than this computer has reached the page."""

    def wifi(self) -> WifiState | None:
        """None where the Wi-Fi is not the table's to change."""

    def join_wifi(self, name: str, password: str) -> None:
        """Like the next two, it acts a few seconds after it returns."""

    def choose_hotspot(self, always: bool) -> None: ...

    def change_hotspot_password(self) -> None: ...

    def speakers(self) -> Speakers: ...

    def play_test_sound(self) -> None: ...

    def clock(self) -> Clock: ...

    def set_clock(self, unix_time: int) -> None: ...

    def has_unsaved_moves(self) -> bool:
        """After one more try at saving them."""

    def shut_down(self) -> None: ...
