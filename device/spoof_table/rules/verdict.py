"""What a round comes to once the hands are open."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from spoof_table.rules.house import BumShouts
from spoof_table.rules.round import Player, Round


@dataclass(frozen=True)
class Hand:
    """The coins that one player showed."""

    coins: int
    keyed: bool = False  # and not counted by the camera
    sealed: bool = False  # keyed in secret, before the calls


@dataclass(frozen=True)
class Verdict:
    """A round with its hands, and who is out or at fault."""

    round: Round
    hands: Mapping[Player, Hand]  # in calling order, capped
    out: Player | None = None
    bum_shouters: tuple[Player, ...] = ()  # earliest first; none where the house allows them
    forfeited_by: Player | None = None

    @property
    def total(self) -> int:
        return sum(hand.coins for hand in self.hands.values())

    @property
    def void_by(self) -> Player | None:
        return self.bum_shouters[0] if self.bum_shouters and not self.forfeited_by else None

    @property
    def result(self) -> tuple[Player | None, ...]:
        """All that decides who plays next. A fix that leaves this alone leaves the calls alone."""
        return self.out, self.void_by, self.forfeited_by


def judge(round_: Round, shown: Mapping[Player, Hand], warned: Collection[Player]) -> Verdict:
    """`warned` are those who have already made a bum shout in this game."""
    house, calls = round_.house, round_.called
    hands = {p: replace(shown[p], coins=min(shown[p].coins, house.coins)) for p in round_.players}
    bum = tuple(p for p in calls if calls[p] not in round_.possible_totals(hands[p].coins))
    if bum and house.bum_shouts is not BumShouts.ALLOWED:
        liable = (p for p in bum if house.bum_shouts is BumShouts.FORFEIT or p in warned)
        return Verdict(round_, hands, bum_shouters=bum, forfeited_by=next(liable, None))
    total = Verdict(round_, hands).total
    hits = [p for p in calls if calls[p] == total]
    return Verdict(round_, hands, out=hits[0] if len(hits) == 1 else None)
