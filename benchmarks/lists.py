"""How the time to read a list or a card grows with its size, for the worst shapes that we know."""

import time
from collections.abc import Callable
from contextlib import suppress

from spoof_table.demo.house_championship import made_up
from spoof_table.rules.competition.formats import Competition
from spoof_table.sheets.entrants import read_entrants
from spoof_table.sheets.reading import MOST_BYTES, read_sheet
from spoof_table.sheets.score_card import read_card

NIGHT = made_up(Competition.KENILWORTH, 6, seed=0)
SHAPES = {  # a beginning, and what is repeated after it
    "commas": ("", ","),
    "numbers after a name": (NIGHT.names[1], " 1"),
    "lines of numbers after a name": ("", "Ann" + " 1" * 95 + " x\n"),
    "quotes": ("", '"a'),
    "addresses": ("", "x " + "a@" * 97 + "\n"),
    "wide rows": ("Name\n", "ab," * 399 + "\n"),
    "names": ("", "Bartholomew Featherstonehaugh the Third.\n"),
}


def seconds(read: Callable[[str], object], text: str) -> float:
    """The least CPU time of three."""
    times = []
    for _ in range(3):
        began = time.process_time()
        with suppress(ValueError):
            read(text)
        times.append(time.process_time() - began)
    return min(times)


def as_a_list(text: str) -> object:
    return read_entrants(read_sheet(text.encode()))


def as_a_card(text: str) -> object:
    return read_card(text, NIGHT, NIGHT.stages[0][0])


def main() -> None:
    print(f"At {MOST_BYTES // 1000} kB, and as a ratio to a quarter of that. Linear is 4.")
    for shape, (start, repeated) in SHAPES.items():
        small, full = (
            start + repeated * ((size - len(start)) // len(repeated))
            for size in (MOST_BYTES // 4, MOST_BYTES)
        )
        for read in (as_a_list, as_a_card):
            took = seconds(read, full)
            ratio = took / seconds(read, small)
            print(f"{shape:30} {read.__name__:10} {took * 1000:5.0f} ms  {ratio:4.1f}")


if __name__ == "__main__":
    main()
