"""Rounds until one player is left.

A game stores only what happened. Who is in, who calls first and who has lost are worked out
from that, so correcting a count is no more than swapping the last verdict for another.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cached_property

from spoof_table.rules.fixture import Fixture
from spoof_table.rules.house import House
from spoof_table.rules.round import Player, Round, clockwise_from
from spoof_table.rules.verdict import Hand, Verdict, judge

BOW_S = 10.0  # in which to make a gentleman's exit


class How(StrEnum):
    """The ways in which a game ends."""

    LAST_IN = auto()
    BUM_SHOUT = auto()
    CONCEDED = auto()
    LEFT = auto()  # it could not go on without a player who was excused, and is void


@dataclass(frozen=True)
class Ending:
    """Who lost, and who pays for it."""

    loser: Player  # or, in a game that they left, the player who was excused
    how: How
    pays: tuple[Player, ...]  # nobody, if the game is void


@dataclass(frozen=True)
class Game:
    """The rounds that have been played, and those who have left."""

    house: House
    players: tuple[Player, ...]  # clockwise
    starter: Player
    dare: str = ""
    dry_leg: frozenset[Player] = frozenset()
    fixture: Fixture | None = None  # in a competition, which plays on for every place
    forfeited: tuple[Player, ...] = ()  # their places in it, the earliest first
    verdicts: tuple[Verdict, ...] = ()
    calls: tuple[int, ...] = ()  # of the round under way
    sealed: Mapping[Player, int] = field(default_factory=dict, hash=False, repr=False)  # likewise
    gone: tuple[Player, ...] = ()
    conceded_by: Player | None = None
    bowing_out: Player | None = None  # out, but yet to make a gentleman's exit
    sent_back: frozenset[int] = frozenset()  # the rounds, from 0, whose exit was overturned
    # Those who left under the ruling that nobody pays for it, with the rounds played by then.
    excused: Mapping[Player, int] = field(default_factory=dict, hash=False)

    @property
    def begun(self) -> bool:
        return bool(self.calls or self.verdicts or self.gone)

    @cached_property
    def exits(self) -> dict[Player, Verdict]:
        """Those who are out, in order of exit."""
        stood = (v for number, v in enumerate(self.verdicts) if number not in self.sent_back)
        return {verdict.out: verdict for verdict in stood if verdict.out}

    @cached_property
    def still_in(self) -> tuple[Player, ...]:
        done = (*self.exits, *self.gone, *self.forfeited)
        return tuple(player for player in self.players if player not in done)

    @property
    def places(self) -> tuple[Player, ...]:
        """In a competition: in order of exit, and the first to forfeit last."""
        walked = (player for player in self.gone if player not in self.forfeited)
        behind = (*walked, *reversed(self.forfeited))
        return tuple(dict.fromkeys((*self.exits, *self.still_in, *behind)))

    @cached_property
    def round(self) -> Round | None:
        if self.ending or self.bowing_out:
            return None
        order = clockwise_from(self.starter, self.players)
        if self.verdicts:
            last = self.verdicts[-1]
            order = clockwise_from(last.round.players[0], self.players)
            if not last.void_by:
                order = (*order[1:], order[0])
        return Round(self.house, tuple(p for p in order if p in self.still_in), self.calls)

    @cached_property
    def ending(self) -> Ending | None:
        if self.fixture:
            loser = self.places[-1]
            return None if self.still_in[1:] else Ending(loser, How.LAST_IN, (loser,))
        if self.conceded_by and self.conceded_by not in self.exits:  # a fix may have put them out
            return Ending(self.conceded_by, How.CONCEDED, self._payers(self.conceded_by))
        # Whoever was excused since the last total was there for it, and may have lost by it.
        lately = [p for p, rounds in self.excused.items() if rounds == len(self.verdicts)]
        if self.verdicts and (shouter := self.verdicts[-1].forfeited_by):
            return Ending(shouter, How.BUM_SHOUT, self._payers(shouter, lately))
        if self.bowing_out:
            return None
        left_in = [*self.still_in, *(p for p in lately if p not in self.exits)]
        # A fix can put out the only one left; the last to walk away had lost before going.
        left_in = left_in or [p for p in self.gone if p not in self.exits][-1:]
        if self._one_side(left_in):
            last = left_in[0]
            pays = () if last in self.dry_leg else self._payers(last, lately)
            return Ending(last, How.LAST_IN, pays)
        return Ending(left_in[-1], How.LEFT, ()) if self._one_side(self.still_in) else None

    @property
    def forfeits(self) -> int:
        extremes = sum(v.total in (0, v.round.full_house) for v in self.exits.values())
        return 1 + extremes * self.house.bonus_forfeit

    @property
    def fixable(self) -> Verdict | None:
        revealing = self.round is not None and self.round.caller is None
        return self.verdicts[-1] if self.verdicts and not revealing else None

    def side(self, player: Player) -> tuple[Player, ...]:
        """Those who pay if this player loses."""
        if self.house.scoring.teams:
            return self.players[self.players.index(player) % 2 :: 2]
        return (player,)

    def may_send_back(self, player: Player) -> bool:
        return all(self.verdicts[number].out != player for number in self.sent_back)

    def reveal(self, hands: Mapping[Player, Hand]) -> "Game":
        assert self.round
        return self._judged(self.round, hands)

    def fix(self, player: Player, coins: int) -> "Game":
        last = self.verdicts[-1]
        return self._judged_again(last.round, {**last.hands, player: Hand(coins, keyed=True)})

    def fix_call(self, player: Player, call: int) -> "Game":
        last = self.verdicts[-1]
        return self._judged_again(last.round.with_call(player, call), last.hands)

    def bow_out(self, *, sent_back: bool) -> "Game":
        overturned = {len(self.verdicts) - 1} if sent_back else set()
        return replace(self, bowing_out=None, sent_back=self.sent_back | overturned)

    def without(self, player: Player, *, concedes: bool = False, voids: bool = False) -> "Game":
        playing = player in self.still_in
        excused = playing and voids and not concedes and not self.fixture
        return replace(
            self,
            gone=(*self.gone, player),
            excused={**self.excused, player: len(self.verdicts)} if excused else self.excused,
            forfeited=self._forfeited_by(player if playing else None),
            calls=() if playing else self.calls,
            sealed={} if playing else self.sealed,
            conceded_by=player if playing and concedes else None,
            bowing_out=None if playing or player == self.bowing_out else self.bowing_out,
        )

    def _one_side(self, players: Sequence[Player]) -> bool:
        return not players or set(players) <= set(self.side(players[0]))

    def _payers(self, loser: Player, liable: Sequence[Player] = ()) -> tuple[Player, ...]:
        return tuple(p for p in self.side(loser) if p not in self.excused or p in liable)

    def _judged_again(self, round_: Round, hands: Mapping[Player, Hand]) -> "Game":
        *earlier, last = self.verdicts
        rewound = replace(
            self,
            verdicts=tuple(earlier),
            sent_back=self.sent_back - {len(earlier)},
            forfeited=tuple(p for p in self.forfeited if p != last.forfeited_by),
        )
        afresh = rewound._judged(round_, hands)  # noqa: SLF001
        if afresh.verdicts[-1].result != last.result:
            return afresh
        return replace(self, verdicts=afresh.verdicts)

    def _judged(self, round_: Round, hands: Mapping[Player, Hand]) -> "Game":
        verdict = judge(round_, hands, {p for v in self.verdicts for p in v.bum_shouters})
        bows = self.house.gentlemans_exit and verdict.out not in self.gone and not self.conceded_by
        return replace(
            self,
            verdicts=(*self.verdicts, verdict),
            forfeited=self._forfeited_by(verdict.forfeited_by),
            calls=(),
            sealed={},
            bowing_out=verdict.out if bows else None,
        )

    def _forfeited_by(self, player: Player | None) -> tuple[Player, ...]:
        return (*self.forfeited, player) if player and self.fixture else self.forfeited
