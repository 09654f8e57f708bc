"""What a table keeps in its data folder about the hardware and phones that it has met."""

import logging
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Generic, TypeAlias, TypeVar

import msgspec

from spoof_table.rules.house import MAX_PLAYERS, MIN_PLAYERS
from spoof_table.settings.settings import CameraKind
from spoof_table.text.files import write_whole

Value = TypeVar("Value")
SeatsByPort: TypeAlias = dict[str, Annotated[int, msgspec.Meta(ge=1, le=MAX_PLAYERS)]]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class SetUpChoices:
    """The answers that were given in the first run."""

    seats: Annotated[int, msgspec.Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS)] | None = None
    camera_kind: CameraKind = CameraKind.AUTO
    camera_device: int | str = 0


@dataclass(frozen=True)
class Remembered(Generic[Value]):
    """One small JSON file. If it is lost the table only has to ask again, so nothing raises."""

    file: Path
    kind: type[Value]

    def read(self) -> Value | None:
        try:
            return msgspec.json.decode(self.file.read_bytes(), type=self.kind)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError) as error:
            log.warning("%s cannot be read, and is passed over (%s)", self.file, error)
            return None

    def keep(self, value: Value) -> None:
        try:
            write_whole(self.file, msgspec.json.encode(value))
        except OSError as error:
            log.warning("%s cannot be saved (%s)", self.file, error.strerror)


def set_up_choices(folder: Path) -> Remembered[SetUpChoices]:
    return Remembered(folder / "set-up.json", SetUpChoices)


def number_pad_seats(folder: Path) -> Remembered[SeatsByPort]:
    return Remembered(folder / "number-pads.json", SeatsByPort)
