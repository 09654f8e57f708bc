"""What is said of the shared pad, and of pads that were printed, cut or laid out wrongly."""

from collections.abc import Iterable, Iterator, Mapping

from spoof_vision.reading import SHARED_PAD, Flaw

ONE_TO_A_SQUARE, PALM_FOR_NONE = "One coin to a square", "No coins? Show your palm"
MIRRORED = "The picture is mirrored, and has been turned round."
TOO_MUCH_FLICKER = "the flicker is too deep to count under"
UNREAD_PAD = (
    "There seems to be a pad whose markers cannot be read. "
    "Keep them in view, and do not trim off their white margins."
)
SHOW_ON_THE_SHARED_PAD = "On the shared pad: one coin to a square, or your empty palm"
WAIT_FOR_YOUR_NAME = "It must be bare between hands. Wait for your name"
CLEAR_THE_SHARED_PAD = "Clear the shared pad"


def flicker(depth: float) -> str:
    return f"it has a flicker of {depth:.0%}, which the table can count under"


def shows_first(who: str) -> str:
    return f"Then {who} shows first, on the shared pad"


def clear_for(who: str) -> str:
    return f"Clear the pad for {who}"


def named(pads: Iterable[int]) -> str:
    """Such as "Pad 2", "Pads 1, 3" or "Shared pad"."""
    first, *others = numbers = sorted(pads)
    if first == SHARED_PAD:
        return "Shared pad"
    return f"Pad{'s' * bool(others)} {', '.join(map(str, numbers))}"


def flaws(by_seat: Mapping[int, Flaw]) -> Iterator[str]:
    """A line for each kind of flaw, with the seats that have it."""
    for flaw in sorted(set(by_seat.values())):
        pads = named(seat for seat in by_seat if by_seat[seat] is flaw)
        wrong, remedy = flaw.problem
        yield f"{pads}: {wrong.lower()}; {remedy}."
