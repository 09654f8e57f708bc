"""What the screen says while keypads are being given their seats."""

NO_SEAT_FREE = "New keypad: every seat has one already"


def claimed_by_several(seat: int, keypads: int) -> str:
    many = "Two" if keypads == 2 else "Several"
    return f"{many} keypads claim seat {seat}: press OK on the one that is there"


def new_keypad(seat: int, *, may_be_elsewhere: bool) -> str:
    elsewhere = ", or key its seat number and OK" if may_be_elsewhere else ""
    return f"New keypad: press OK at seat {seat}{elsewhere}"
