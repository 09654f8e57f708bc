"""What is said of pads that were printed, cut or laid out wrongly."""

from collections.abc import Iterator, Mapping

from spoof_vision.flaws import Flaw

MIRRORED = "The picture is mirrored, and has been turned round."
UNREAD_PAD = (
    "There seems to be a pad whose markers cannot be read. "
    "Keep them in view, and do not trim off their white margins."
)


def flaws(by_seat: Mapping[int, Flaw]) -> Iterator[str]:
    """A line for each kind of flaw, with the seats that have it."""
    for flaw in sorted(set(by_seat.values())):
        seats = ", ".join(str(seat) for seat in sorted(by_seat) if by_seat[seat] is flaw)
        wrong, remedy = flaw.problem
        yield f"Pad {seats}: {wrong.lower()}; {remedy}."
