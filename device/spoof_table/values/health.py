"""How one part of the table is doing."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Health(StrEnum):
    GOOD = auto()
    NOTE = auto()  # it could not be checked, or play does not depend on it
    BAD = auto()


@dataclass(frozen=True)
class Finding:
    part: str
    health: Health
    detail: str
    remedy: str = ""
