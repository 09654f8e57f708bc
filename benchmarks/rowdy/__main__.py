"""Plays rowdy tables until so many rounds are done, and reports. Exits 1 if any had a fault."""

import argparse
from collections.abc import Iterator
from itertools import count

from benchmarks.rowdy.audit import Figures, WrongResultError
from benchmarks.rowdy.company import Company

ROUNDS_A_TABLE = 40
REPORT_EVERY = 2_500


def play(seed: int, figures: Figures, rowdiness: float = 1.0, *, shared: bool = False) -> None:
    """One table. Even seeds have twelve keys, and odd ones three buttons."""
    figures.counts["tables"] += 1
    try:
        Company(seed, rowdiness, figures, shared=shared).play(ROUNDS_A_TABLE)
    except WrongResultError as fault:
        figures.faults.append(f"table {seed}: {fault}")


def report(title: str, figures: Figures) -> Iterator[str]:
    counts = figures.counts
    if not (rounds := counts["rounds"]):
        return
    yield f"{title}: {rounds:,} rounds, {counts['games']:,} games, {counts['tables']:,} tables"
    yield f"  faults: {len(figures.faults)}"
    yield from (f"    {fault}" for fault in figures.faults)
    yield f"  questions about a hand: {counts['questions'] / counts['hands']:.1%} of hands"
    yield "    " + ", ".join(f"{times:,} {why}" for why, times in figures.questions.most_common())
    yield f"  late coins put to the table: {counts['late coins'] / counts['hands']:.1%} of hands"
    presses, strays = counts["presses"] / rounds, counts["stray presses"] / rounds
    yield f"  presses a round: {presses:.1f} meant, {strays:.1f} stray"
    yield f"  hands a round: {counts['hands'] / rounds:.1f}"
    yield f"  totals announced wrongly, and then fixed: {figures.mended.total():,}"
    yield from (f"    {times:,}: {why.value}" for why, times in figures.mended.most_common())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0, help="of the first table")
    parser.add_argument("--rowdiness", type=float, default=1.0, help="0 is a tidy table")
    parser.add_argument("--shared", action="store_true", help="one pad, shown on in turn")
    parser.add_argument("--table", type=int, metavar="SEED", help="print all that one table does")
    args = parser.parse_args()
    if args.table is not None:
        company = Company(args.table, args.rowdiness, Figures(), shared=args.shared)
        log = company.bench.log = []
        try:
            company.play(ROUNDS_A_TABLE)
        finally:
            print(*log, sep="\n")
        return
    by_keypad, due = {"Twelve keys": Figures(), "Three buttons": Figures()}, REPORT_EVERY
    for seed in count(args.seed):
        play(seed, [*by_keypad.values()][seed % 2], args.rowdiness, shared=args.shared)
        rounds = sum(figures.counts["rounds"] for figures in by_keypad.values())
        if rounds >= min(due, args.rounds):
            due += REPORT_EVERY
            print(f"\nTables {args.seed} to {seed}: {rounds:,} rounds")
            for keypad, figures in by_keypad.items():
                print(*report(keypad, figures), sep="\n", flush=True)
        if rounds >= args.rounds:
            raise SystemExit(any(figures.faults for figures in by_keypad.values()))


if __name__ == "__main__":
    main()
