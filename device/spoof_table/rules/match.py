"""A run of games: the tally, the dry leg, and when a format says it is over."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from spoof_table.rules.game import Game, How
from spoof_table.rules.house import FORMATS, House
from spoof_table.rules.round import Player


@dataclass(frozen=True)
class Match:
    """The slate: who has lost how many games, and who has a dry leg."""

    house: House = field(default_factory=House)
    losses: Counter[Player] = field(default_factory=Counter)
    dry_leg: frozenset[Player] = frozenset()
    number: int = 0  # within the evening
    stepped_away: frozenset[Player] = frozenset()  # they miss games, but are still in the match
    withdrawn: frozenset[Player] = frozenset()  # since the last game began

    def after(self, game: Game) -> "Match":
        if not game.ending or game.ending.how is How.LEFT:
            return self
        pays = game.ending.pays
        return replace(self, losses=self.losses + Counter(pays), dry_leg=frozenset(pays))

    def lives(self, player: Player) -> int | None:
        left = max(0, self.house.limit - self.losses[player])
        return left if self.house.scoring.knocks_out else None

    def losers(self, present: Collection[Player]) -> tuple[Player, ...]:
        """Nobody, until the match is over."""
        if self.house.scoring.knocks_out and sum(self.lives(p) != 0 for p in present) > 1:
            return ()
        return tuple(p for p in sorted(self.losses) if 0 < self.house.limit <= self.losses[p])

    def carries_on_under(self, house: House) -> bool:
        settings = ["format", *(it.limit for it in FORMATS.values() if it.limit)]
        return all(self.house.value(name) == house.value(name) for name in settings)
