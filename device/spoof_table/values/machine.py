"""What the table's menu may do to the machine that it runs on."""

from dataclasses import dataclass

LOUDEST = 10


@dataclass(frozen=True)
class Machine:
    """By default there is none, as in a script."""

    volume: int | None = None  # None where there is no speaker
    can_start_hotspot: bool = False
    can_shut_down: bool = False
