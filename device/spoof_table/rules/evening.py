"""Who is sitting where, under which rules, and how the games stand."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from spoof_table.rules.game import Game
from spoof_table.rules.house import House
from spoof_table.rules.match import Match
from spoof_table.rules.moves import Person
from spoof_table.rules.round import Player, Round
from spoof_table.text.spelling import folded


@dataclass(frozen=True)
class LastGame:
    """A finished game, with the slate as it was before it."""

    game: Game
    match_before: Match


@dataclass(frozen=True)
class Evening:
    """All that the stored moves come to."""

    house: House = field(default_factory=House)
    people: Mapping[Player, Person] = field(default_factory=dict)  # those who have gone, too
    seat_of: Mapping[Player, int] = field(default_factory=dict)  # likewise, as last seen
    present: frozenset[Player] = frozenset()
    match_before: Match = field(default_factory=Match)  # the game on the table may yet be fixed
    game: Game | None = None
    away: tuple[Player, ...] = ()  # not present, but keeping their seats; the latest last
    # A fix of it must begin before the first call of the game on the table.
    last_game: LastGame | None = field(default=None, compare=False)

    @cached_property
    def seated(self) -> dict[int, Player]:
        """Seat to player, clockwise."""
        return dict(sorted((self.seat_of[player], player) for player in self.present))

    @property
    def kept_seats(self) -> dict[int, Player]:
        """Seat to the player who has stepped away from it, where no other person has sat down."""
        taken = {s for s, player in self.seated.items() if not self.people[player].house_player}
        return {self.seat_of[p]: p for p in self.away if self.seat_of[p] not in taken}

    @property
    def round(self) -> Round | None:
        return self.game.round if self.game else None

    @property
    def between_games(self) -> bool:
        return self.game is None or self.game.ending is not None

    @property
    def newcomer(self) -> Player:
        return max(self.people, default=0) + 1

    @cached_property
    def match(self) -> Match:
        return self.match_before.after(self.game) if self.game else self.match_before

    @property
    def match_losers(self) -> tuple[Player, ...]:
        if not self.between_games:
            return ()
        dealt_in = self.game.players if self.game else self.present
        in_the_match = self.match.stepped_away.union(dealt_in) - self.match.withdrawn
        return self.match.losers(in_the_match & self.present.union(self.away))

    @property
    def coming_match(self) -> Match:
        """The match that the next game belongs to."""
        if self.match_losers or not self.match.carries_on_under(self.house):
            return Match(self.house, dry_leg=self.match.dry_leg, number=self.match.number + 1)
        return replace(self.match, house=self.house, withdrawn=frozenset())

    @property
    def contenders(self) -> tuple[Player, ...]:
        """Those who would be dealt into the next game, clockwise."""
        match = self.coming_match
        return tuple(player for player in self.seated.values() if match.lives(player) != 0)

    @property
    def anybody_here(self) -> bool:
        return bool(self.seated or self.kept_seats)

    def named(self, name: str) -> Player | None:
        """Whoever goes by this name, in any letter case; for choice, somebody who is here."""
        known = (p for p, person in self.people.items() if folded(person.name) == folded(name))
        return max(known, key=self.how_current, default=None)

    def how_current(self, player: Player) -> tuple[int, ...]:
        """After a merge one person may have two numbers. The greater by this is the one in use."""
        here, match = (player in self.present, player in self.away), self.match
        return *here, match.losses[player], player in match.dry_leg, player

    def next_contender(self, player: Player) -> Player:
        """This player or, if they are gone or have no lives, the next one clockwise."""
        contenders, seat = self.contenders, self.seat_of[player]
        return next((p for p in contenders if self.seat_of[p] >= seat), contenders[0])
