"""Lets one player try anything for so many steps, and reports. Exits 1 if he got away with it."""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import count

from benchmarks.adversary.guards import GUARDS
from benchmarks.adversary.search import Fault, search


def faults(first_seed: int, steps: int, counts: Counter[str]) -> Iterator[Fault]:
    for seed in count(first_seed):
        if counts["steps"] >= steps:
            return
        if fault := search(seed, counts):
            yield fault


def without_each_guard(first_seed: int, steps: int) -> bool:
    """Whether every one was missed."""
    missed = []
    for guard, taken_out in GUARDS.items():
        counts = Counter[str]()
        with taken_out():
            fault = next(faults(first_seed, steps, counts), None)
        found = f"{fault.what}, at table {fault.seed}" if fault else "nothing found"
        print(f"{guard}: {found}, after {counts['steps']:,} steps", flush=True)
        missed.append(fault is not None)
    return all(missed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=0, help="of the first table")
    parser.add_argument("--guards", action="store_true", help="take each out in turn")
    parser.add_argument("--table", type=int, metavar="SEED", help="print how he did it there")
    args, counts = parser.parse_args(), Counter[str]()
    if args.guards:
        raise SystemExit(not without_each_guard(args.seed, args.steps))
    if args.table is not None:
        fault = search(args.table, counts)
        print(*(*fault.log, fault.what) if fault else ["He got away with nothing."], sep="\n")
        raise SystemExit(fault is not None)
    for fault in faults(args.seed, args.steps, counts):
        counts["faults"] += 1
        print(f"table {fault.seed}: {fault.what}", flush=True)
    for what in sorted({*counts, "faults"}):
        print(f"{counts[what]:>9,} {what}")
    raise SystemExit(counts["faults"] > 0)


if __name__ == "__main__":
    main()
