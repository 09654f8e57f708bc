"""A championship: what has been recorded, and how that leaves things."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cached_property

from spoof_table.rules.competition.draw import Draw
from spoof_table.rules.competition.formats import (
    KENILWORTH_GAMES,
    Competition,
    kenilworth,
    tasmanian,
)
from spoof_table.rules.competition.school import School, Stage
from spoof_table.rules.fixture import Result
from spoof_table.rules.house import House, RuleError
from spoof_table.rules.round import Player
from spoof_table.text.spelling import folded, unknown

BY_HAND = 0  # in place of a table's number


class Trophy(StrEnum):
    CHAMPION = auto()
    WOODEN_SPOON = auto()


@dataclass(frozen=True)
class Bid:
    owner: str
    chips: int


@dataclass(frozen=True)
class Championship:
    """The journal stores it under these names, so a field may be added but never renamed."""

    night: str  # tells its results from those of any other
    competition: Competition
    names: Mapping[Player, str]
    seed: int
    games: int = KENILWORTH_GAMES
    house: House = field(default_factory=House)
    results: tuple[Result, ...] = ()
    withdrawn: Mapping[Player, int] = field(default_factory=dict)  # during which stage, from 0
    bids: Mapping[Player, Bid] = field(default_factory=dict)
    auction_over: bool = False
    seconds: Mapping[Player, str] = field(default_factory=dict)
    tables: Mapping[int, int] = field(default_factory=dict)  # the seats of each that is in touch
    placed: Mapping[str, int] = field(default_factory=dict)  # each school's table
    begun: bool = False  # until then the draw is only on offer
    put_away: bool = False

    @cached_property
    def stages(self) -> tuple[list[School], ...]:
        """Those that have been drawn."""
        draw, stages = Draw(self.night, self.seed, self.results, self.withdrawn), []
        for schools in (
            kenilworth(draw, [*self.names], self.games)
            if self.competition is Competition.KENILWORTH
            else tasmanian(draw, [*self.names])
        ):
            stages.append(schools)
            if any(school.next_game for school in schools):
                break
            draw.stage += 1
        return tuple(stages)

    @cached_property
    def schools(self) -> dict[str, School]:
        return {school.label: school for stage in self.stages for school in stage}

    @property
    def to_play(self) -> list[School]:
        return [school for school in self.stages[-1] if school.next_game]

    @property
    def lots(self) -> list[Player]:
        """The Calcutta's: the semi-finalists, once they are known."""
        semis = (s for s in self.schools.values() if s.terms.stage is Stage.SEMI_FINAL)
        tasmanian = self.competition is Competition.TASMANIAN
        return [player for semi in semis for player in semi.players if tasmanian]

    @property
    def at_auction(self) -> bool:
        due = [school for school in self.to_play if school.terms.stage is Stage.SEMI_FINAL]
        unplayed = not any(school.orders for school in self.stages[-1])
        return bool(self.lots and due and unplayed) and not self.auction_over

    @property
    def pot(self) -> int:
        return sum(self.bids[lot].chips for lot in self.lots if lot in self.bids)

    @property
    def pot_goes_to(self) -> str | None:
        bid = self.bids.get(self.trophies.get(Trophy.CHAMPION, 0))
        return bid.owner if bid else None

    @property
    def finalists(self) -> tuple[Player, ...]:
        finals = (s for s in self.stages[-1] if s.terms.stage is Stage.FINAL)
        return next((final.players for final in finals), ())

    @property
    def trophies(self) -> dict[Trophy, Player]:
        trophies = {}
        for school in self.stages[-1]:
            if school.terms.stage is Stage.FINAL and school.top:
                trophies[Trophy.CHAMPION] = school.top[0]
            if school.terms.stage is Stage.LOSERS_FINAL and school.bottom:
                trophies[Trophy.WOODEN_SPOON] = school.bottom[0]
        return trophies

    @cached_property
    def last_school(self) -> dict[Player, School]:
        return {player: school for school in self.schools.values() for player in school.players}

    @property
    def placings(self) -> list[Player]:
        """By how far each got, towards the final or the losers' final, and then how they did."""
        depth = {school.label: n for n, stage in enumerate(self.stages) for school in stage}

        def standing(player: Player) -> tuple[int, int, int]:
            school = self.last_school[player]
            way = -1 if school.terms.top else 1
            return way * depth[school.label], school.ranking.index(player), -school.points[player]

        return sorted(self.names, key=standing)

    def entrant(self, name: str) -> Player:
        for player, known in self.names.items():
            if folded(known) == folded(name):
                return player
        raise RuleError(unknown("entrant", name, self.names.values()))

    def school(self, label: str) -> School:
        def bare(text: str) -> str:
            return "".join(filter(str.isalnum, text.casefold()))

        for known, school in self.schools.items():
            if bare(known) == bare(label):
                return school
        raise RuleError(unknown("school", label, self.schools))
