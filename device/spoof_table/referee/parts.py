"""The only way to the referee's parts. An import contract says who may take it."""

from spoof_table.referee.flow import Flow
from spoof_table.referee.referee import Referee


def parts_of(referee: Referee) -> Flow:
    return referee._flow  # noqa: SLF001
