"""A championship: what has been recorded, and how that leaves things."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum, auto
from functools import cached_property

from spoof_table.rules.competition import placings
from spoof_table.rules.competition.bracket import Bracket, lay_out
from spoof_table.rules.competition.draw import Draw, Drawn, Latecomer
from spoof_table.rules.competition.formats import (
    FORMATS,
    KENILWORTH_GAMES,
    Competition,
    CompetitionFormat,
)
from spoof_table.rules.competition.school import Players, School, Stage
from spoof_table.rules.fixture import Fixture, Result
from spoof_table.rules.house import MAX_PLAYERS, House, RuleError
from spoof_table.rules.round import Player
from spoof_table.text.spelling import folded, unknown

BY_HAND = 0  # in place of a table's number


class Trophy(StrEnum):
    """What a final is played for."""

    CHAMPION = auto()
    WOODEN_SPOON = auto()


@dataclass(frozen=True)
class Bid:
    """The highest offer for a semi-finalist in the Calcutta."""

    owner: str
    chips: int


class ActionKind(StrEnum):
    """What an organiser did."""

    BEGIN = auto()
    RESULT = auto()
    ADD = auto()
    WITHDRAW = auto()
    SUBSTITUTE = auto()
    MOVE = auto()
    BID = auto()
    SOLD = auto()
    SECOND = auto()
    END = auto()


@dataclass(frozen=True)
class Entries:
    """Those entries in the fields of a `Championship` that one action changed."""

    names: Mapping[Player, str] = field(default_factory=dict)
    late: Mapping[Player, Latecomer] = field(default_factory=dict)
    withdrawn: Mapping[Player, int] = field(default_factory=dict)
    kept_place: Mapping[Player, Players] = field(default_factory=dict)
    bids: Mapping[Player, Bid] = field(default_factory=dict)
    seconds: Mapping[Player, str] = field(default_factory=dict)
    placed: Mapping[str, int] = field(default_factory=dict)
    drawn: Mapping[str, Drawn] = field(default_factory=dict)
    results: tuple[Result, ...] = ()
    begun: bool | None = None
    put_away: bool | None = None
    auction_over: bool | None = None
    auctioned: Players | None = None


@dataclass(frozen=True)
class Action:
    """One thing that the organiser did, with all that it takes to undo it."""

    kind: ActionKind
    before: Entries
    after: Entries
    school: str = ""
    player: Player | None = None
    undone: bool = False


@dataclass(frozen=True)
class Championship:
    """One night. The journal stores these names, so a field may be added but never renamed."""

    night: str  # tells its results from those of any other
    competition: Competition
    names: Mapping[Player, str]
    seed: int
    games: int = KENILWORTH_GAMES
    house: House = field(default_factory=House)
    results: tuple[Result, ...] = ()
    withdrawn: Mapping[Player, int] = field(default_factory=dict)  # in turn, with the stage from 0
    bids: Mapping[Player, Bid] = field(default_factory=dict)
    auction_over: bool = False
    seconds: Mapping[Player, str] = field(default_factory=dict)
    tables: Mapping[int, int] = field(default_factory=dict)  # the seats of each that is in touch
    placed: Mapping[str, int] = field(default_factory=dict)  # each school's table
    begun: bool = False  # until then the draw is only on offer
    put_away: bool = False
    date: str = ""  # as YYYY-MM-DD, if it is known
    late: Mapping[Player, Latecomer] = field(default_factory=dict)
    # `BY_RESULTS` for everyone who withdraws. Earlier releases decided at the time, and their
    # nights keep that: the players of the school where the place stood, or no entry if it did not.
    kept_place: Mapping[Player, Players] = field(default_factory=dict)
    drawn: Mapping[str, Drawn] = field(default_factory=dict)
    auctioned: Players = ()  # the lots when the Calcutta closed
    under_way: Mapping[int, Fixture] = field(default_factory=dict)  # by table, as last heard
    actions: tuple[Action, ...] = ()
    must_play: bool = False  # earlier releases ranked somebody who had missed every game

    @cached_property
    def bracket(self) -> Bracket:
        draw = Draw(**{each.name: getattr(self, each.name) for each in fields(Draw)})
        entered = [player for player in self.names if player not in self.late]
        return lay_out(draw, self.format.stages(draw, entered, self.games), self.drawn)

    def pinned(self) -> "Championship":
        """With a note of how everything stands, for the next change to keep to."""
        drawn = dict(self.drawn)
        for label, school in self.schools.items():
            last = drawn.get(label, Drawn(())).ranking
            drawn[label] = Drawn(school.players, last if school.next_game else school.ranking)
        auctioned = self.auctioned or (() if self.at_auction else tuple(self.lots))
        if (drawn, auctioned) == (self.drawn, self.auctioned):
            return self
        return replace(self, drawn=drawn, auctioned=auctioned)

    @property
    def format(self) -> CompetitionFormat:
        return FORMATS[self.competition]

    @property
    def stages(self) -> tuple[list[School], ...]:
        """Those that have been drawn."""
        return self.bracket.stages

    @cached_property
    def schools(self) -> dict[str, School]:
        return {school.label: school for stage in self.stages for school in stage}

    @property
    def to_play(self) -> list[School]:
        return [school for school in self.schools.values() if school.next_game]

    @property
    def open_heats(self) -> list[School]:
        """Those with a game yet to begin, but not one that is only being played again."""
        begun = self.games_in_play.values()
        return [
            heat
            for heat in (() if self.stages[1:] else self.stages[0])
            if heat.schedule[-1] not in heat.orders
            and sum(game not in heat.orders for game in heat.games)
            > any(game.school == heat.label for game in begun)
        ]

    @property
    def roomy_heats(self) -> list[School]:
        """Those that can take a latecomer, the smallest first."""
        size = self.format.heat_size
        roomy = (
            h for h in self.open_heats if len(h.playing) < size and len(h.players) < MAX_PLAYERS
        )
        return sorted(roomy, key=lambda heat: (len(heat.playing), len(heat.played)))

    @cached_property
    def games_in_play(self) -> dict[int, Fixture]:
        """By table: those under way that will count when they are finished."""
        return {
            table: game
            for table, game in self.under_way.items()
            if self.begun
            and not self.put_away
            and self.placed.get(game.school) == table
            and (school := self.schools.get(game.school))
            and school.awaits(game)
            and school.seats <= self.tables.get(table, school.seats)
        }

    @cached_property
    def semi_finals(self) -> list[School]:
        """The Calcutta's, so there are none in a format without one."""
        semis = [s for s in self.schools.values() if s.terms.stage is Stage.SEMI_FINAL]
        return semis if self.format.calcutta else []

    @property
    def lots(self) -> list[Player]:
        """The Calcutta's: the semi-finalists, once they are known."""
        return [player for semi in self.semi_finals for player in semi.ranked]

    @property
    def at_auction(self) -> bool:
        semis = self.semi_finals
        unplayed = any(s.next_game for s in semis) and not any(s.played for s in semis)
        return unplayed and not self.auction_over

    @property
    def open_lots(self) -> list[Player]:
        """Who can be bid for. After the sale, that is anyone whom a correction has brought in."""
        due = [player for semi in self.semi_finals if semi.next_game for player in semi.playing]
        if self.at_auction:
            return due
        return [player for player in due if self.auctioned and player not in self.auctioned]

    @property
    def pot(self) -> int:
        return sum(self.bids[lot].chips for lot in self.lots if lot in self.bids)

    @property
    def pot_goes_to(self) -> str | None:
        bid = self.bids.get(self.trophies.get(Trophy.CHAMPION, 0))
        return bid.owner if bid else None

    @property
    def returned_bids(self) -> dict[Player, Bid]:
        """Those on anyone who has left the semi-finals, or all if nobody owns the champion."""
        unclaimed = (not self.to_play or self.put_away) and not self.pot_goes_to
        returned = (lot for lot in sorted(self.bids) if unclaimed or lot not in self.lots)
        return {lot: self.bids[lot] for lot in returned}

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

    @cached_property
    def places(self) -> dict[Player, int]:
        """From the champion down. Those who are level share a place."""
        return placings.places(self.stages)

    def may_play_again(self, player: Player) -> bool:
        """Whether they have a game to play, or could be drawn in a later stage."""
        school = self.last_school[player]
        if player in self.withdrawn or player in school.withdrawn or not self.to_play:
            return False
        if any(player in other.undecided for other in self.to_play):
            return True
        if school.terms.stage.has_a_trophy:
            return False
        if school.next_game or player in (*school.top, *school.bottom):
            return True
        if not self.format.second_chances or school.terms.stage is Stage.SEMI_FINAL:
            return False
        runner_up = player in school.ranking[1:2] and school in self.stages[-1]
        return runner_up or school.terms.stage is Stage.HEAT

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
