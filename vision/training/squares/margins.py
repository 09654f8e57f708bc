"""Tries margins for the squares on path-traced pads whose coins were held out of training."""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

import cv2
import numpy as np

from spoof_vision.counting.laid import MARGINS, Laid, Margins
from spoof_vision.counting.quality import has_squares
from spoof_vision.counting.squares import SQUARES_FOLDER, SquaresReader
from spoof_vision.reading import MOST_THAT_COUNT, Reading, State
from training.collage import degrade
from training.collage.stills import load_shards
from training.measuring.gallery import save_gallery
from training.measuring.rates import Rate
from training.measuring.samples import Sample
from training.squares.collages import LEAST_SHOWING

_TO_TAKE = ("placed", "buttons", "hand beside")
_HIDDEN = "stacked out of sight"
_STACKS = ("stacked", _HIDDEN)


@dataclass(frozen=True)
class _Seen:
    sample: Sample
    laid: Laid

    def reading(self, margins: Margins) -> Reading:
        return replace(self.laid, margins=margins).reading() or Reading(State.FIST, sure=False)

    def taken(self, margins: Margins) -> bool:
        return self.reading(margins).complete()

    def wrong(self, margins: Margins) -> bool:
        held = min(self.sample.coins, MOST_THAT_COUNT)
        return self.taken(margins) and self.reading(margins).answer[1] != held


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="the folder that training.render filled")
    parser.add_argument("--weights", type=Path, default=SQUARES_FOLDER, help="their folder")
    parser.add_argument("--failures", type=Path, metavar="PNG", help="a sheet of the misses")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    # On a plain pad, fewer than three are never taken.
    seen = [s for s in _seen(SquaresReader(args.weights), args.work) if has_squares(s.sample.crop)]
    columns = [f"{kind}: taken" for kind in _TO_TAKE] + [f"{k}: wrong" for k in (*_STACKS, "rest")]
    print(f"| There | Alone | {' | '.join(columns)} |", "|---" * (2 + len(columns)) + "|", sep="\n")
    for there, alone in product((1.5, 2.5), (0.2, 0.35, 0.5, 0.7, 0.9)):
        print(f"| {there} | {alone} |", _row(seen, replace(MARGINS, there=there, alone=alone)))
    if args.failures:
        asked = [s for s in seen if s.sample.group in _TO_TAKE and not s.taken(MARGINS)]
        misses = asked + [s for s in seen if s.wrong(MARGINS) and s.sample.group != _HIDDEN]
        save_gallery([(s.sample, s.reading(MARGINS)) for s in misses], args.failures)


def _seen(reader: SquaresReader, work: Path) -> Iterator[_Seen]:
    dice = np.random.default_rng(0)
    for still in load_shards(work / "held-out-squares"):
        crop = degrade.filmed(dice, degrade.tint(still.picture, dice.choice([0.4, 1, 1])))
        hidden = still.kind == "stacked" and min(still.showing) < LEAST_SHOWING
        sample = Sample("", _HIDDEN if hidden else still.kind, crop, State.COINS, len(still.coins))
        yield _Seen(sample, Laid.of(reader, crop, reader.sweep(crop)))


def _row(seen: Sequence[_Seen], margins: Margins) -> str:
    rates = [Rate.among(s.taken(margins) for s in seen if s.sample.group == k) for k in _TO_TAKE]
    rates += [Rate.among(s.wrong(margins) for s in seen if s.sample.group == k) for k in _STACKS]
    rates.append(Rate.among(s.wrong(margins) for s in seen if s.sample.group not in _STACKS))
    return " ".join(f"{rate.hits}/{rate.of} |" for rate in rates)


if __name__ == "__main__":
    main()
