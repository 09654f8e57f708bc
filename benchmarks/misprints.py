"""Counts drawn tables whose pads were made wrongly: `python -m benchmarks.misprints`."""

import argparse
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from spoof_vision.arrays import Picture
from spoof_vision.counting.network import Network
from spoof_vision.draw.overhead import Lens
from spoof_vision.survey import Survey, survey
from tests.support.misprinted_tables import TOPS, Print, Shown, Table, any_hand

# How the pad for a place is printed, given the one place that is picked to be odd.
KINDS: dict[str, Callable[[int, int], Print]] = {
    "as intended": lambda place, _: Print(place),
    "mirrored": lambda place, _: Print(place),
    "two copies": lambda place, odd: Print(odd + 1 if place == odd else place),
    "all at 50%": lambda place, _: Print(place, 0.5),
    "one at 50%": lambda place, odd: Print(place, 0.5 if place == odd else 1),
    "all at 60%": lambda place, _: Print(place, 0.6),
    "all at 71%": lambda place, _: Print(place, 0.71),
    "all at 141%": lambda place, _: Print(place, 1.41),
    "margins trimmed": lambda place, odd: Print(place, trimmed_mm=3 + (place + odd) % 4),
    "corners cut off": lambda place, _: Print(place, cornerless=True),
    "one's corners cut off": lambda place, odd: Print(place, cornerless=place == odd),
}
_OUTCOMES = ("sure and right", "named", "not sure", "left out", "sure and wrong")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=20, help="of each kind")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    network = Network()
    print(f"| Pads | Hands | {' | '.join(_OUTCOMES)} |")
    for kind in KINDS:
        dice, tally = np.random.default_rng(args.seed), Counter[str]()
        for _ in range(args.tables):
            picture, hands = _photograph(dice, kind)
            seen = survey(network, picture)
            tally.update(_outcome(seen, place, hand) for place, hand in hands.items())
        counts = " | ".join(str(tally[outcome]) for outcome in _OUTCOMES)
        print(f"| {kind} | {tally.total()} | {counts} |", flush=True)


def _photograph(dice: Generator, kind: str) -> tuple[Picture, dict[int, Shown]]:
    places = range(1, int(dice.choice((2, 4, 6, 8))) + 1)
    odd, plain = int(dice.choice(places[:-1])), bool(dice.integers(2))
    prints = {place: replace(KINDS[kind](place, odd), plain=plain) for place in places}
    x, y, z = dice.normal(0, 0.04, 3)
    lens = Lens(height_mm=dice.uniform(590, 680), tilt=(x, y, z))
    hands = {place: any_hand(dice) for place in places}
    frame = Table(dice, prints, str(dice.choice(list(TOPS))), lens).frame(hands)
    if kind == "mirrored":
        frame = np.ascontiguousarray(np.flip(frame, int(dice.integers(2))))
    jpeg = cv2.imencode(".jpg", frame, (cv2.IMWRITE_JPEG_QUALITY, 80))[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR)), hands


def _outcome(seen: Survey, place: int, hand: Shown) -> str:
    reading = seen.readings.get(place) or seen.readings.get(None)
    if not reading:
        named = seen.unread_pad or any(other.flaw for other in seen.readings.values())
        return "named" if named else "left out"
    if not reading.sure:
        return "named" if reading.flaw else "not sure"
    return "sure and right" if reading.answer == (hand.state, hand.coins) else "sure and wrong"


if __name__ == "__main__":
    main()
