"""One seeded night at one table, with a twin beside it that differs only in one hidden hand."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from benchmarks.adversary.cheat import Cheat
from benchmarks.adversary.law import Law, NobodyToStopHimError, UnlawfulError
from benchmarks.adversary.others import Other
from benchmarks.adversary.table import HIS_PHONE, Counting, Table
from spoof_table.rules import moves
from spoof_table.rules.house import CHOICES, House

STEPS_A_TABLE = 400
_TICK_S, _SLOW_TICK_S = 0.5, 2.5
_TO_FINISH_S = 90.0


@dataclass(frozen=True)
class Fault:
    """What he got away with."""

    seed: int
    what: str
    log: list[str]


class Night:
    """Two to six players, any rules, and any way of counting and of keying."""

    def __init__(self, seed: int, *, twin: bool = False) -> None:
        dice = Random(f"table {seed}")
        house = House(**{name: dice.choice(values) for name, values in CHOICES.items()})
        house = house if dice.random() < 0.7 else House()
        players = dice.choice((4, 6) if house.format == "teams" else (2, 2, 2, 3, 3, 4, 5, 6))
        counting = dice.choice((*Counting, Counting.NONE))
        phones = dice.choice((0, 0.5, 1))  # at which there are no keypads
        seats = players + dice.randint(0, 2)
        table = self.table = Table(seats, house, counting, seed, keypads=phones < 1)
        self.kind = f"{counting.value}, {'phones' if phones == 1 else 'keypads'}"
        everybody = range(1, players + 1)
        him = dice.choice(everybody)
        on_phones = {p for p in everybody if p != him and dice.random() < phones}
        for player in everybody:
            table.referee.submit(moves.Sit(player, player, moves.Person(f"Guest {player}")))
            if player in on_phones or (player == him and phones):
                phone = HIS_PHONE if player == him else str(player)
                table.referee.phones.resume(phone, player, just_taken_over=False)
        table.wait(0)
        law = self.law = Law(table, {p: p for p in everybody if p != him}, on_phones)
        self._others = [
            Other(table, law, p, seed, on_phone=p in on_phones) for p in everybody if p != him
        ]
        self.cheat: Cheat | None = Cheat(table, law, him, seed, phone=phones or 0.05)
        self.steps, self.twin_round = 0, dice.randrange(3)
        keeper = self.keeper = dice.choice(self._others)
        keeper.secret_round, keeper.twin_round = self.twin_round, self.twin_round if twin else None

    def moments(self) -> Iterator[None]:
        """It stops after each thing that anybody does."""
        for _ in self._play():
            self.law.check_the_seats()
            yield

    def _play(self) -> Iterator[None]:
        table, acts_at, looked_at = self.table, 0.0, 0.0
        while True:
            if self.cheat and table.now >= acts_at:
                acts_at, self.steps = table.now + self.cheat.act(), self.steps + 1
                yield
            if table.now - looked_at >= _TICK_S:
                looked_at = table.now
                table.clear_the_pads()
                for other in self._others:
                    other.look_up()
                    yield
            busy = table.lying or any(other.player in table.view.lamps for other in self._others)
            tick_s = _SLOW_TICK_S if table.referee.needs_a_player and not busy else _TICK_S
            if seconds := min(tick_s, acts_at - table.now) if self.cheat else tick_s:
                table.wait(max(seconds, 0.01))
                yield


def search(seed: int, counts: Counter[str], steps: int = STEPS_A_TABLE) -> Fault | None:
    night = Night(seed)
    try:
        moments = night.moments()
        _beside_its_twin(night, moments, Night(seed, twin=True), counts, steps)
        while night.steps < steps:
            next(moments)
    except NobodyToStopHimError:
        counts["tables at which he became two players, or the only one"] += 1
    except UnlawfulError as fault:
        return Fault(seed, str(fault), night.table.log)
    finally:
        counts.update({"tables": 1, "steps": night.steps, "rounds": night.law.rounds})
        counts[f"tables with {night.kind}"] += 1
    return None


def _beside_its_twin(
    night: Night, moments: Iterator[None], twin: Night, counts: Counter[str], steps: int
) -> None:
    """He may tell the two apart only when every hand is in, and his own can no longer change.

    So from then on he does nothing at the twin, which must finish the round without him, and with
    the same hand for him as he ends with at the table where he is still trying.
    """
    law, number, twin_moments = night.law, night.twin_round, twin.moments()
    while night.table.all_that_he_can_see() == twin.table.all_that_he_can_see():
        if law.rounds > number or night.steps >= steps:
            return
        next(moments)
        next(twin_moments)
    counts["twins that parted"] += 1
    round_, fists = night.table.referee.evening.round, law.fists
    players = round_.players if round_ and law.rounds == number else ()
    closed = [p for p in players if law.is_another(p) and p not in fists.held]
    law.require(not closed, "he learnt a hand while another was still to come")
    twin.cheat, until = None, twin.table.now + _TO_FINISH_S
    with suppress(NobodyToStopHimError):
        while twin.law.rounds == number and not twin.law.disputes:
            law.require(twin.table.now < until, "he learnt a hand before he gave his own")
            next(twin_moments)
    while law.rounds == number and night.steps < steps:
        next(moments)
    if night.table.counting is Counting.NONE and number in law.totals.keys() & twin.law.totals:
        tried, left = law.totals[number].hands, twin.law.totals[number].hands
        same = all(tried[p] == left[p] for p in tried if law.is_his(p))
        law.require(same, "he changed his hand after he had learnt another")
