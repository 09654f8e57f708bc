"""One game of a competition, and what it came to."""

from collections.abc import Iterable
from dataclasses import dataclass

from spoof_table.rules.round import Player

PLAY_OFF = 0
_A_RULING = 1_000_000  # the organiser's revisions are multiples of this, and a table's are not


@dataclass(frozen=True)
class Fixture:
    """Its players are part of what it is, so no result counts for a school that has changed."""

    night: str
    school: str
    players: tuple[Player, ...]  # in order of number
    number: int  # from 1, or PLAY_OFF


@dataclass(frozen=True)
class Result:
    """The finishing order of one game of a competition."""

    fixture: Fixture
    order: tuple[Player, ...]  # of exit, the loser last; empty takes a result back
    revision: int = 1

    @property
    def stands(self) -> bool:
        """The organiser's own result, which no table can change. One taken back can be replayed."""
        return bool(self.order) and self.revision % _A_RULING == 0

    def ruled(self, order: tuple[Player, ...]) -> "Result":
        return Result(self.fixture, order, (self.revision // _A_RULING + 1) * _A_RULING)


def latest(results: Iterable[Result]) -> dict[Fixture, Result]:
    """The same whatever their order, and however often each is repeated."""
    in_order = sorted(results, key=lambda result: (result.revision, result.order))
    return {result.fixture: result for result in in_order}
