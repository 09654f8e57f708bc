"""When to ask a seat about its hand, and what is really wrong."""

from spoof_table.referee.reveal.pads import Look
from spoof_table.referee.reveal.shown_hand import Progress, ShownHand
from spoof_table.values.records import Doubt
from spoof_vision.reading import State

PATIENCE_S = 5.0  # with a pad on which nothing gets any further


def doubt_about(
    hand: ShownHand, look: Look | None, asked: Doubt | None, due_at: float, now: float
) -> Doubt | None:
    """For a hand that does not stand. `asked` is what its seat has been told already."""
    if look is None:
        return Doubt.NO_CAMERA
    if look.left_over:
        return Doubt.LEFT_OVER
    if hand.stage is Progress.GONE:
        return Doubt.CHANGED
    trouble, since = _trouble(hand, look), max(due_at, hand.grew_at, hand.whole_at)
    if asked:  # and somebody who moves is doing as they were told
        return trouble if look.sighting.steady else asked
    laying_from_a_palm = hand.coins and look.reading.palm
    at_rest = look.sighting.steady and look.sighting.rested
    if trouble is Doubt.UNSURE and at_rest and not (hand.counted or laying_from_a_palm):
        return trouble
    if hand.stage in (Progress.GUESSED, Progress.LAID) or not at_rest:
        # Whoever is busy at their pad is given time to finish, but not for ever.
        since = max(since, min(look.since, since + PATIENCE_S))
    return trouble if now - since >= PATIENCE_S else None


def _trouble(hand: ShownHand, look: Look) -> Doubt:
    reading, on_the_pad = look.reading, hand.stage in (Progress.LAID, Progress.COUNTED)
    if not look.found:
        return Doubt.NO_CAMERA  # for this seat at least
    if reading.hindrance:
        return Doubt(reading.hindrance)
    match reading.state:
        case State.MOVING:
            return Doubt.MOVING
        case State.COINS:
            return Doubt.MOVING if reading.sure and reading.squared else Doubt.UNSURE
        case State.BARE:
            return Doubt.BARE
        case State.FIST | State.PALM if on_the_pad:
            return Doubt.COVERED
        case State.PALM if hand.stage is Progress.GUESSED:
            return Doubt.CHANGED
    return Doubt.CLOSED
