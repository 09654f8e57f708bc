"""A round's numbers, with who took each."""

from functools import lru_cache

from spoof_table.rules.round import Round
from spoof_table.values.view import Number
from spoof_table.words import screen as words

_tile = lru_cache(maxsize=2048)(Number)  # most are the same from one picture to the next


@lru_cache(maxsize=16)
def strip(
    round_: Round, seats: tuple[int, ...], pointed_at: int | None, so_far: int, total: int | None
) -> tuple[Number, ...]:
    """`seats` are those of the calls, in order; `so_far` is the running total."""
    takers: dict[int, tuple[int, ...]] = {}
    for seat, call in zip(seats, round_.calls, strict=True):
        takers[call] = (*takers.get(call, ()), seat)
    free, slots = (set(round_.open_calls), round_.slots) if round_.caller else (set(), set())
    return tuple(
        _tile(
            value,
            name=words.shout(value, round_) if value in (0, round_.full_house) else "",
            taken_by=takers.get(value, ()),
            callable=value in free,
            in_the_slot=value in slots,
            pointed_at=value == pointed_at,
            passed=value < so_far,
            hit=value == total,
        )
        for value in range(round_.full_house + 1)
    )
