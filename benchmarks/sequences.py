"""Runs filmed reveals through the real watcher and the real showdown, and scores every hand."""

import argparse
import math
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import count
from multiprocessing import get_context
from pathlib import Path

import cv2
import numpy as np

from spoof_table.rules.house import House
from spoof_table.rules.round import Round
from spoof_table.table.pads import Pads
from spoof_table.table.showdown import Showdown
from spoof_vision.arrays import Picture
from spoof_vision.network import WEIGHTS, Network
from spoof_vision.reading import Sighting, State
from spoof_vision.watcher import Watcher
from training.film import FRAMES_A_SECOND, SEATS, Film
from training.gallery import save_gallery
from training.rates import Rate
from training.samples import Sample

_TABLES = 2  # filmed side by side
_EVERYONE = tuple(range(1, SEATS + 1))
_ROUND = Round(House(), _EVERYONE, _EVERYONE)
# Between reveals: a frame of the film, and how long it stays. First bare pads, then fists.
_BETWEEN = ((-3, 2.0), (-1, 8.0))


@dataclass(frozen=True)
class Outcome:
    held: int
    tone: int
    asked: bool
    wrong: Sighting | None  # any steady, sure and wrong count, even one that was later put right
    counted: int | None
    settled_ms: float
    passes: int  # from lying still to being settled
    last: Sighting | None


class Bench:
    def __init__(self, network: Network, seed: int) -> None:
        self.film = Film(np.random.default_rng(seed))
        self.watcher, self._pads = Watcher(network), Pads()
        self.now = 0.0
        self.costs: dict[str, list[float]] = {"reveal": [], "between": []}  # seconds a frame

    def reveal(self) -> Iterator[Outcome]:
        film = self.film
        film.deal()
        for frame, seconds in _BETWEEN:
            picture = film.frame(frame)
            for _ in range(round(seconds * FRAMES_A_SECOND)):
                self._watch(picture, ())
        self._pads.discount()
        showdown = Showdown(_ROUND, {seat: seat for seat in _EVERYONE}, self._pads, self.now)
        asked: set[int] = set()
        wrong: dict[int, Sighting] = {}
        settled: dict[int, int] = {}
        passes = dict[int, int]()
        for frame in count():
            for seen in self._watch(film.frame(frame), _EVERYONE):
                showdown.see(seen, self.now)
                if seen.steady and seen.reading.sure and seen.reading.shows_a_hand:
                    settled.setdefault(seen.seat, frame)
                    passes.setdefault(seen.seat, seen.passes)
                    if seen.reading.answer[1] != film.parts[seen.seat].coins:
                        wrong[seen.seat] = seen
            asked |= {remark.player for remark in showdown.advance(self.now)}
            all_still = frame >= max(part.still_at for part in film.parts.values()) + 4
            if all_still and (showdown.needs_a_player or not showdown.awaited):
                break
        for seat, part in film.parts.items():
            hand = showdown.hands.get(seat)
            yield Outcome(
                part.coins,
                part.punter.tone,
                seat in asked,
                wrong.get(seat),
                hand.coins if hand else None,
                1000 * (settled.get(seat, frame) - part.still_at) / FRAMES_A_SECOND,
                passes.get(seat, 0),
                self._pads.latest.get(seat),
            )

        self._pads.discount()

    def _watch(self, picture: Picture, keen: tuple[int, ...]) -> list[Sighting]:
        self.now += 1 / FRAMES_A_SECOND
        started = time.process_time()
        sightings = self.watcher.watch(picture, self.now, keen)
        self.costs["reveal" if keen else "between"].append(time.process_time() - started)
        for sighting in sightings:
            self._pads.see(sighting, self.now)
        return sightings


def _hands(weights: Path, hands: int, seed: int) -> list[Outcome]:
    cv2.setNumThreads(1)
    bench = Bench(Network(weights), seed)
    return [outcome for _ in range(math.ceil(hands / SEATS)) for outcome in bench.reveal()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weights", type=Path, default=WEIGHTS)
    parser.add_argument("--hands", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--failures", type=Path, metavar="PNG", help="hands miscounted or asked about"
    )
    args = parser.parse_args()
    with ProcessPoolExecutor(_TABLES, mp_context=get_context("spawn")) as pool:
        table = partial(_hands, args.weights, math.ceil(args.hands / _TABLES))
        seeds = range(args.seed * _TABLES, (args.seed + 1) * _TABLES)
        hands = [hand for played in pool.map(table, seeds) for hand in played]
    settled = [hand.settled_ms for hand in hands if not hand.asked]
    print("Counted wrongly:", Rate.among(h.counted not in (None, h.held) for h in hands))
    print("Sure and wrong at any moment:", Rate.among(hand.wrong for hand in hands))
    print("Asked about:", Rate.among(hand.asked for hand in hands))
    for tone in sorted({hand.tone for hand in hands}):
        print(f"  skin tone {tone + 1}:", Rate.among(h.asked for h in hands if h.tone == tone))
    print("Settled within 300 ms of lying still:", Rate.among(ms <= 300 for ms in settled))
    print(f"  median {np.median(settled):.0f} ms")
    print("Settled in three passes:", Rate.among(h.passes == 3 for h in hands if not h.asked))
    if args.failures:
        misses = [(hand, hand.wrong or hand.last) for hand in hands if hand.wrong or hand.asked]
        sheet = [
            (
                Sample(
                    "",
                    f"seat {seen.seat}",
                    seen.still,
                    State.COINS if hand.held else State.PALM,
                    hand.held,
                ),
                seen.reading,
            )
            for hand, seen in sorted(misses, key=lambda miss: not miss[0].wrong)[:48]
            if seen and seen.still is not None
        ]
        save_gallery(sheet, args.failures)


if __name__ == "__main__":
    main()
