"""Counts drawn hands through a laptop's own camera, at each tilt: `python -m benchmarks.lid`."""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, product

from spoof_vision.arrays import Picture
from spoof_vision.counting.network import Network
from spoof_vision.reading import SHARED_PAD, Reading, State
from spoof_vision.set_up.inspect_pads import inspect_pads
from spoof_vision.watching.watcher import Watcher
from tests.support.laptop_lid import Lid, LidCamera

HANDS = (1, 2, 3, 0, None)  # coins on the squares, a palm and a fist
AIMED_DEGREES = {0: 45, 50: 40, 100: 40}  # for a laptop that is raised by so many millimetres
_LAPTOPS = [
    Lid(length_mm=length, view_degrees=view) for length, view in product((200, 240), (66, 78))
]
_OUTCOMES = ("right", "asked", "wrong")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--raised", type=int, nargs="+", default=[*AIMED_DEGREES])
    parser.add_argument("--degrees", type=int, nargs="+", default=range(20, 56, 5))
    args = parser.parse_args()
    network, seeds = Network(), count(1000 * args.seed)
    print("| Raised | Lid | Called clear | Right | Asked | Wrong | Moved: right | Asked | Wrong |")
    for raised, degrees in product(args.raised, args.degrees):
        clear, fresh, moved = 0, Counter[str](), Counter[str]()
        for laptop in _LAPTOPS:
            lid = replace(laptop, degrees=degrees, raised_mm=raised)
            clear += is_called_clear(lid)
            fresh.update(outcomes(network, lid, next(seeds)))
            aimed = replace(lid, degrees=AIMED_DEGREES[raised])
            moved.update(outcomes(network, lid, next(seeds), aimed))
        figures = " | ".join(str(tally[it]) for tally in (fresh, moved) for it in _OUTCOMES)
        print(f"| {raised} mm | {degrees}° | {clear} of {len(_LAPTOPS)} | {figures} |", flush=True)


def is_called_clear(lid: Lid) -> bool:
    return not inspect_pads(LidCamera(lid).bare(), [SHARED_PAD]).pads[0].advice


def outcomes(network: Network, lid: Lid, seed: int, before: Lid | None = None) -> Iterator[str]:
    """For each of `HANDS`. With `before`, the pad was first found with the lid like that."""
    camera, watcher, times = LidCamera(before or lid, seed), Watcher(network), count(0, 0.3)

    def watch(picture: Picture, looks: int, keen: tuple[int, ...] = ()) -> Reading | None:
        seen = [it for _ in range(looks) for it in watcher.watch(picture, next(times), keen)]
        return seen[-1].reading if seen and seen[-1].steady else None

    watch(camera.bare(), 2)
    camera.lid = lid
    watch(bare := camera.bare(), 20 if before else 2)
    for coins in HANDS:
        watch(bare, 3, (SHARED_PAD,))
        reading = watch(camera.showing(coins), 4, (SHARED_PAD,))
        if reading and reading.complete():
            yield "right" if reading.coins == coins else "wrong"
        else:
            is_a_fist = reading and reading.state is State.FIST
            yield "right" if coins is None and is_a_fist else "asked"


if __name__ == "__main__":
    main()
