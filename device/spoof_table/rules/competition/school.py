"""The players who share a table for some games: their points, play-offs and ranking."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cached_property
from itertools import chain, groupby
from typing import TypeAlias

from spoof_table.rules.fixture import PLAY_OFF, Fixture, Result
from spoof_table.rules.round import Player

Players: TypeAlias = tuple[Player, ...]


class Stage(StrEnum):
    """What kind of round of a championship a school belongs to."""

    HEAT = auto()
    REPECHAGE = auto()
    QUARTER_FINAL = auto()
    SEMI_FINAL = auto()
    FINAL = auto()
    LOSERS_FINAL = auto()

    @property
    def has_a_trophy(self) -> bool:
        return self in (Stage.FINAL, Stage.LOSERS_FINAL)


@dataclass(frozen=True)
class Terms:
    """How many games a school plays, what they score, and how many players go on."""

    stage: Stage
    games: int
    points: tuple[int, ...]  # in order of exit
    top: int = 1  # how many go on, from each end of the ranking
    bottom: int = 0
    best_of: bool = False  # it stops once somebody has won most of the games

    def score(self, order: Players) -> dict[Player, int]:
        """The last place scores nothing, whatever the size of the table."""
        return dict(zip(order[:-1], self.points, strict=False))


@dataclass(frozen=True)
class School:
    """A group of players with the results of their games, and all that follows from those."""

    night: str
    label: str
    terms: Terms
    players: Players  # from seat 1, and then any latecomers
    withdrawn: frozenset[Player] = frozenset()  # left with games to play, and go no further
    results: tuple[Result, ...] = ()
    gone: Players = ()  # left after their games: they keep their places, and lose ties in turn
    late: Mapping[Player, int] = field(default_factory=dict, hash=False)  # each latecomer's seat
    # The results put each of these in `withdrawn` or `gone`. The number is 0, unless they left
    # after going on to a later stage. Then it is their rank from the bottom, and they keep it.
    leavers: Mapping[Player, int] = field(default_factory=dict, hash=False)
    must_play: bool = False  # whoever misses every game is not ranked

    def with_results(self, results: Iterable[Result]) -> "School":
        """The results say who saw the school out, whenever it was that anybody was withdrawn."""
        ours = tuple(result for result in results if result.fixture.school == self.label)
        school, leavers = replace(self, results=ours), self.leavers
        orders = [school.orders.get(game, ()) for game in school.schedule]
        missed = frozenset[Player]()
        if self.must_play and all(orders) and (last := school.result(school.schedule[-1])):
            # An earlier game may be played again, but that lets in nobody who came after the last.
            in_time = frozenset(last.fixture.players)
            missed = frozenset(self.players) - in_time.intersection(chain(*orders))
        withdrawn = missed if self.must_play else self.withdrawn
        if not leavers and withdrawn == self.withdrawn:
            return school
        # Of two who have both gone, the one who did worse in the last game loses a tie first.
        stayed = dict.fromkeys((*reversed(orders[-1]), *filter(leavers.get, leavers)))
        gone = sorted((p for p in stayed if p in leavers.keys() - missed), key=leavers.__getitem__)
        return replace(
            school,
            withdrawn=withdrawn.union(leavers).difference(gone),
            gone=(*(player for player in self.gone if player not in leavers), *gone),
        )

    @property
    def seat_of(self) -> dict[Player, int]:
        return {player: self.late.get(player, seat) for seat, player in enumerate(self.players, 1)}

    @property
    def seats(self) -> int:
        """How many a table needs. A latecomer may have the seat of somebody who has left."""
        return max(self.seat_of.values())

    @cached_property
    def ranked(self) -> Players:
        return tuple(player for player in self.players if player not in self.withdrawn)

    @cached_property
    def playing(self) -> Players:
        return tuple(player for player in self.ranked if player not in self.gone)

    def result(self, fixture: Fixture) -> Result | None:
        """The one that counts, even if it takes the game back."""
        return self._latest.get(self._with_latecomers(fixture))

    @cached_property
    def orders(self) -> dict[Fixture, Players]:
        return {fixture: result.order for fixture, result in self._latest.items() if result.order}

    @cached_property
    def schedule(self) -> tuple[Fixture, ...]:
        """Every game for points, even if too few are left to play it."""
        games, wins, terms = [], Counter[Player](), self.terms
        for number in range(1, terms.games + 1):
            games.append(game := self._fixture(self.players, number))
            wins.update(self.orders.get(game, ())[:1])
            if terms.best_of and max(wins.values(), default=0) > terms.games / 2:
                break
        return tuple(games)

    @cached_property
    def games(self) -> tuple[Fixture, ...]:
        """Those that have been played, or can be."""
        return tuple(game for game in self.schedule if game in self.orders or self.playing[1:])

    @cached_property
    def play_offs(self) -> tuple[Fixture, ...]:
        """One for each tie that matters. It may have been played before its players went home."""
        return tuple(
            play_off if play_off and play_off in self.orders else self._fixture(tied, PLAY_OFF)
            for tied, (_, play_off) in self._ties.items()
        )

    @cached_property
    def scored(self) -> bool:
        """Whether the points are final. A play-off may still be due."""
        return all(game in self.orders for game in self.games)

    @cached_property
    def fixtures(self) -> tuple[Fixture, ...]:
        """The games and, once those are played, a play-off for each tie that matters."""
        return (*self.games, *(play_off for _, play_off in self._ties.values() if play_off))

    @cached_property
    def played(self) -> dict[Fixture, Players]:
        """The order of exit in each game and play-off that counts."""
        return {fixture: self.orders[fixture] for fixture in filter(self.orders.get, self.fixtures)}

    @cached_property
    def next_game(self) -> Fixture | None:
        return next((fixture for fixture in self.fixtures if fixture not in self.orders), None)

    def awaits(self, game: Fixture) -> bool:
        """Whether a game that was begun before somebody came or went is still worth finishing."""
        due = [fixture for fixture in self.fixtures if fixture not in self.orders]
        if game.number != PLAY_OFF or (game.night, game.school) != (self.night, self.label):
            return self._with_latecomers(game) in due
        line_ups = [self.line_up(fixture) for fixture in due if fixture.number == PLAY_OFF]
        return {*game.players} <= {*self.players} and self.line_up(game) in line_ups

    @cached_property
    def points(self) -> dict[Player, int]:
        scores = [self.terms.score(self.orders.get(game, ())) for game in self.games]
        return {player: sum(score.get(player, 0) for score in scores) for player in self.players}

    @cached_property
    def tiers(self) -> tuple[Players, ...]:
        """The ranked players, from the top, with those who are still level together."""
        return tuple(tier for level in self._levels(self.ranked) for tier in self._settled(level))

    @cached_property
    def ranking(self) -> Players:
        """A tie that does not matter is left in the order of the draw, with leavers last."""
        tiers = (*self.tiers, *self._levels(p for p in self.players if p in self.withdrawn))
        return tuple(p for tier in tiers for p in sorted(tier, key=self.gone.__contains__))

    @property
    def top(self) -> Players:
        return () if self.next_game else self.ends(self.ranking)[0]

    @property
    def bottom(self) -> Players:
        return () if self.next_game else self.ends(self.ranking)[1]

    def ends(self, ranking: Players) -> tuple[Players, Players]:
        """Who would go on from the top and from the bottom of that ranking."""
        top, bottom = self._cuts
        return ranking[:top], ranking[bottom : len(self.ranked)]

    @property
    def undecided(self) -> set[Player]:
        """Those who have a game or a play-off still to play."""
        due = (fixture for fixture in self.fixtures if fixture not in self.orders)
        return {player for fixture in due for player in self.line_up(fixture)}

    def line_up(self, fixture: Fixture) -> Players:
        return tuple(player for player in self.playing if player in fixture.players)

    @cached_property
    def _latest(self) -> dict[Fixture, Result]:
        in_order = sorted(self.results, key=lambda result: (result.revision, result.order))
        return {self._with_latecomers(result.fixture): result for result in in_order}

    def _with_latecomers(self, game: Fixture) -> Fixture:
        """A game that was played before a latecomer arrived is still that game."""
        if self.late and game.number != PLAY_OFF and {*game.players, *self.late} == {*self.players}:
            return replace(game, players=tuple(sorted(self.players)))
        return game

    @property
    def _cuts(self) -> tuple[int, int]:
        top = min(self.terms.top, len(self.ranked))
        return top, max(top, len(self.ranked) - self.terms.bottom)

    def _levels(self, players: Iterable[Player]) -> list[Players]:
        by_points = sorted(players, key=lambda player: -self.points[player])
        return [tuple(level) for _, level in groupby(by_points, self.points.get)]

    @cached_property
    def _ties(self) -> dict[Players, tuple[Players, Fixture | None]]:
        """Each that matters, with who is left in it and their play-off, if they need one."""

        def matters(tied: Players) -> bool:
            return any(above < cut < above + len(tied) for cut in self._cuts)

        ties, above = {}, 0
        for tied in self._levels(self.ranked) if self.scored else ():
            if matters(left := tied):
                for leaver in self.gone:  # each loses it, for as long as it matters
                    left = tuple(p for p in left if p != leaver or not matters(left))
                due = self._fixture(left, PLAY_OFF) if matters(left) else None
                ties[tied] = (left, self._play_off_played(tied) or due)
            above += len(tied)
        return ties

    def _play_off_played(self, tied: Players) -> Fixture | None:
        """It still settles the tie if some of its players have left since."""
        absent = self.withdrawn.union(self.gone)
        same = (
            fixture
            for fixture in self.orders
            if fixture.number == PLAY_OFF
            and {*fixture.players} - absent == {*tied} - absent
            and len({*fixture.players} & {*tied}) > 1
        )
        return min(same, key=lambda fixture: len({*fixture.players} ^ {*tied}), default=None)

    def _settled(self, level: Players) -> Iterator[Players]:
        if level not in self._ties:
            yield level
            return
        left, play_off = self._ties[level]
        if play_off and (order := self.orders.get(play_off)):
            left = tuple(player for player in order if player in level)
            yield from ((player,) for player in left)
        else:
            yield left
        yield from ((p,) for p in reversed(self.gone) if p in level and p not in left)

    def _fixture(self, players: Players, number: int) -> Fixture:
        return Fixture(self.night, self.label, tuple(sorted(players)), number)
