"""What really happened. It shares the house rules' settings with the product, and nothing else."""

import math
from collections import Counter
from dataclasses import dataclass, field
from enum import Enum

from spoof_table.rules.house import House

REST_S, JOIN_S, EARLY_S = 1.5, 4.0, 4.0  # as the rule book has them


class Untellable(Enum):
    """What no table could tell from honest play. Only these excuse a wrong announcement."""

    MISKEYED_CALL = "a call keyed wrongly, and not noticed before the total"
    MISKEYED_HAND = "a hand keyed wrongly, which the camera never saw complete"
    SLOW_COIN = "a coin laid after its pad had rested, and too late for the total"
    LATE_SPARES = "spares put down from 4 s before the last call to 4 s after the hand"
    UNSEEN_PICK_UP = "some coins taken off a hand before the camera had seen them"
    OUT_OF_TURN = "coins put on a shared pad in the turn of somebody else"
    CHANCE_OK = "OK leant on, just as the table asks for agreement"


@dataclass(eq=False)
class Person:
    """Somebody in the pub."""

    seat: int
    name: str = ""
    twelve_keys: bool = True
    house_player: bool = False
    here: bool = True
    is_new: bool = False  # and has yet to be given a seat
    back_at: float = 0.0  # from the bar
    concedes: bool = False
    busy: bool = False  # with the keypad, and so not leaning on it
    pad_used_for: "Round | None" = None


@dataclass(eq=False)
class Round:
    """The calls as they were said, in order, and the hands as they were held."""

    players: list[Person]
    hands: dict[Person, int]
    calls: dict[Person, int] = field(default_factory=dict)
    excuses: dict[Person, set[Untellable]] = field(default_factory=dict)
    chance_ok: bool = False
    seen_surely: set[Person] = field(default_factory=set)
    told_to_clear_at: dict[Person, float] = field(default_factory=dict)
    voted_back: bool = False  # the others meant to send whoever got out back in
    sent_back: bool = False
    spares_seen_at: dict[Person, float] = field(default_factory=dict)
    laid_at: dict[Person, float] = field(default_factory=dict)  # a coin, on a shared pad
    laying: set[Person] = field(default_factory=set)
    late_coins: set[Person] = field(default_factory=set)  # that were put to the table
    unwatched: bool = False  # at some time, for a fault or a power cut
    total_at: float = math.inf
    last_call_at: float = 0.0  # when it was keyed
    over: bool = False

    def excuse(self, person: Person, why: Untellable) -> None:
        self.excuses.setdefault(person, set()).add(why)

    def excuses_of(self, person: Person) -> set[Untellable]:
        excuses = set(self.excuses.get(person, ()))
        if self.last_call_at - self.spares_seen_at.get(person, -math.inf) <= EARLY_S + 0.01:
            excuses.add(Untellable.LATE_SPARES)
        if person in self.seen_surely:
            excuses.discard(Untellable.MISKEYED_HAND)
        return excuses


@dataclass
class Game:
    """Its rounds, from which all else is worked out."""

    house: House
    players: list[Person]
    dry_leg: set[Person]
    rounds: list[Round] = field(default_factory=list)
    excused: dict[Person, int] = field(default_factory=dict)  # and after how many rounds
    conceded: Person | None = None

    def outcome(self) -> tuple[list[Person], set[Person] | None]:
        """Who is still in; and who pays, which is None until the game is over."""
        left, warned, gone = [*self.players], set[Person](), set[Person]()
        for played in range(len(self.rounds) + 1):
            gone.update(person for person in left if self.excused.get(person) == played)
            left = [person for person in left if person not in gone]
            if self._one_side(left):
                return left, set()
            if played == len(self.rounds):
                break
            round_ = self.rounds[played]
            bums = self._bum_shouters(round_)
            for bum in bums:
                if self.house.bum_shouts == "forfeit" or bum in warned:
                    return left, set(self._side(bum)) - gone
            warned.update(bums)
            right = [p for p in round_.players if round_.calls[p] == sum(round_.hands.values())]
            if len(right) == 1 and not bums and not round_.sent_back:
                left.remove(right[0])
            if self._one_side(left):
                return left, set() if left[0] in self.dry_leg else set(self._side(left[0])) - gone
        return left, set(
            self._side(self.conceded)
        ) - gone if self.conceded in left and self.conceded else None

    def _bum_shouters(self, round_: Round) -> list[Person]:
        if self.house.bum_shouts == "allowed":
            return []
        others_hold = range(self.house.coins * (len(round_.players) - 1) + 1)
        return [p for p in round_.players if round_.calls[p] - round_.hands[p] not in others_hold]

    def _side(self, person: Person) -> list[Person]:
        if self.house.format != "teams":
            return [person]
        return self.players[self.players.index(person) % 2 :: 2]

    def _one_side(self, people: list[Person]) -> bool:
        return all(person in self._side(people[0]) for person in people)


@dataclass
class Slate:
    """Who has lost what in the match, and who has played in it."""

    losses: Counter[Person] = field(default_factory=Counter)
    players: set[Person] = field(default_factory=set)

    def is_finished(self, house: House) -> bool:
        if house.format == "losses":
            return house.losses in self.losses.values()
        alive = [person for person in self.players if self.losses[person] < house.lives]
        return house.format == "lives" and len(alive) < min(2, len(self.players))

    def tally(self, person: Person, house: House) -> str:
        lost = self.losses[person]
        if house.format == "lives":
            left = house.lives - lost
            return {0: "no lives", 1: "1 life"}.get(left, f"{left} lives")
        return f"lost {lost}" if lost else ""
