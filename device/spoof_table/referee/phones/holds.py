"""Which phone speaks for which player."""

from collections.abc import Collection
from dataclasses import dataclass, field

from spoof_table.rules import moves
from spoof_table.rules.evening import Evening
from spoof_table.rules.house import MAX_PLAYERS
from spoof_table.rules.round import Player
from spoof_table.values.phones import Phone
from spoof_table.values.records import Record


@dataclass
class PhoneHolds:
    """A phone holds a player and not a seat, so it follows them when they swap."""

    players: dict[Phone, Player] = field(default_factory=dict)
    in_touch: frozenset[Phone] = frozenset()
    seats_with_keys: Collection[int] = range(1, MAX_PLAYERS + 1)  # which the keyboard is not
    said_dead: set[Player] = field(default_factory=set)  # until their phone is in touch again
    ousted: dict[Phone, Player] = field(default_factory=dict)  # each can have its seat back
    was: dict[Phone, Player] = field(default_factory=dict)  # whoever each phone last spoke for
    # A phone that takes a seat over has no say on what was played before it came.
    missed_this_round: set[Player] = field(default_factory=set)
    missed_last_round: set[Player] = field(default_factory=set)

    def give(self, phone: Phone, player: Player) -> None:
        self.players = {other: p for other, p in self.players.items() if p != player}
        self.players[phone] = self.was[phone] = player
        self.ousted.pop(phone, None)
        for players in (self.said_dead, self.missed_this_round, self.missed_last_round):
            players.discard(player)

    def take_over(self, phone: Phone, player: Player, *, mid_round: bool) -> None:
        if player not in self.ousted.values():  # or the first owner would lose its way back
            self.ousted |= {old: player for old, p in self.players.items() if p == player}
        self.give(phone, player)
        self.missed_last_round.add(player)
        self.missed_this_round.update([player] if mid_round else [])

    def follow(self, record: Record) -> None:
        game = record.evening.game
        if isinstance(record.move, moves.Open):
            self.missed_last_round = set(self.missed_this_round)
        if not (game and game.calls):  # a sealed hand outlasts a fresh deal, and is still a secret
            self.missed_this_round.intersection_update(game.sealed if game else ())

    def clear(self) -> None:
        self.players, self.ousted, self.was = {}, {}, {}
        self.said_dead, self.missed_this_round, self.missed_last_round = set(), set(), set()

    def seat(self, phone: Phone, evening: Evening) -> int | None:
        """The one that its player is in, or that is being kept for them."""
        player = self.players.get(phone)
        here = player in evening.present or player in evening.kept_seats.values()
        return evening.seat_of[player] if player and here else None

    def working(self, evening: Evening) -> set[int]:
        """The seats with a phone. One that is locked in a pocket still counts."""
        players = set(self.players.values()) - self.said_dead
        return {evening.seat_of[player] for player in players & evening.present}

    def connected(self, evening: Evening) -> set[int]:
        """The seats whose phone is in touch now."""
        seats = (self.seat(phone, evening) for phone in self.in_touch)
        return {seat for seat in seats if seat}
