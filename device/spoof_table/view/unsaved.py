"""What may be shown while moves are still on their way to the disk."""

from collections.abc import Sequence
from dataclasses import replace

from spoof_table.rules import moves
from spoof_table.rules.evening import Evening
from spoof_table.values.view import View


def hold_back(live: View, shown: View, unstored: Sequence[moves.Move], evening: Evening) -> View:
    """A call shows at once, as pending. Anything else waits, though keys still echo."""
    if not unstored:
        return live
    calls = [move for move in unstored if isinstance(move, moves.Call)]
    if len(calls) == len(unstored):
        pending = {evening.seat_of[call.player] for call in calls}
        return replace(
            live, seats=tuple(replace(s, pending=s.number in pending) for s in live.seats)
        )
    typed = {seat.number: seat.entry for seat in live.seats}
    return replace(shown, seats=tuple(replace(s, entry=typed.get(s.number)) for s in shown.seats))
