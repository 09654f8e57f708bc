"""Which phone speaks for which player."""

from dataclasses import dataclass, field

from spoof_table.rules.evening import Evening
from spoof_table.rules.round import Player
from spoof_table.values.phones import Phone


@dataclass
class PhoneHolds:
    """A phone holds a player and not a seat, so it follows them when they swap."""

    players: dict[Phone, Player] = field(default_factory=dict)
    in_touch: frozenset[Phone] = frozenset()
    said_dead: set[Player] = field(default_factory=set)  # until their phone is in touch again

    def give(self, phone: Phone, player: Player) -> None:
        self.players = {other: p for other, p in self.players.items() if p != player}
        self.players[phone] = player
        self.said_dead.discard(player)

    def clear(self) -> None:
        self.players, self.said_dead = {}, set()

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
