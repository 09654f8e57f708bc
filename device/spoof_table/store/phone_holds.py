"""Which phone has which player, so that phones get their seats back after a power cut."""

import hashlib
import logging
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec

from spoof_table.rules.round import Player
from spoof_table.text.files import write_whole
from spoof_table.values.phones import Phone

FILE_NAME = "phones.json"

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Hold:
    """A player's number, with a digest of their name in case another has that number by now."""

    player: Player
    digest: str
    just_taken_over: bool = False


def digest(phone: Phone, name: str) -> str:
    return hashlib.sha256(f"{phone}{name}".encode()).hexdigest()


def read(folder: Path) -> Mapping[Phone, Hold]:
    """With none to be read, the players scan the code again and nothing else is lost."""
    try:
        return msgspec.json.decode((folder / FILE_NAME).read_bytes(), type=dict[Phone, Hold])
    except (OSError, ValueError):
        return {}


def keep(folder: Path, holds: Mapping[Phone, Hold]) -> None:
    try:
        write_whole(folder / FILE_NAME, msgspec.json.encode(holds))
    except OSError as error:
        log.warning("the phones' seats could not be saved: %s", error.strerror)
