"""What the counter costs, on one thread, as ratios to baselines timed in the same run."""

import argparse
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import cv2
import numpy as np

from benchmarks.films import timed
from spoof_vision.arrays import Picture
from spoof_vision.counting.heap import Heap
from spoof_vision.counting.laid import Laid
from spoof_vision.counting.network import Network
from spoof_vision.reading import Coin
from spoof_vision.watching.watcher import Watcher
from training.made import made
from training.measuring.hough import Hough
from training.measuring.samples import Sample, as_taken
from training.photos import labelled

_REVEALS = 6
_CIRCLES = Hough(cv2.HOUGH_GRADIENT_ALT, 1.4, 100, 0.75, 34)
_ON_THE_SQUARES = ("placed", "buttons", "hand beside")
_PASS = "One pass"

Jobs = Mapping[str, Callable[[Picture], object]]


def mean_ms(jobs: Jobs, samples: Sequence[Sample]) -> dict[str, float]:
    """The jobs take turns, so that a busy machine slows them all alike."""
    times = np.zeros((3, len(jobs), len(samples)))
    for turn, job, picture in np.ndindex(times.shape):
        started = time.process_time()
        [*jobs.values()][job](samples[picture].crop)
        times[turn, job, picture] = time.process_time() - started
    return dict(zip(jobs, 1000 * times.min(0).mean(1), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=Path, metavar="FOLDER", help="in place of drawn pads")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    samples = (
        as_taken([photo for photo in labelled(args.photos) if photo.source in _ON_THE_SQUARES])
        if args.photos
        else [*made("on the squares", np.random.default_rng(1), 100)]
    )
    print(f"OpenCV {cv2.__version__}")
    _reveals(_looks(samples))


def _looks(samples: Sequence[Sample]) -> float:
    network = Network()

    def coins(crop: Picture) -> int:
        reading = Laid.of(network.squares, crop, network.squares.sweep(crop)).reading()
        return reading.coins if reading else 0

    jobs: Jobs = {
        _PASS: network.glance,
        "One look at a heap": lambda crop: network.heaps.look(crop, Heap((Coin(128, 128, 20),))),
        "One look at the squares": coins,
        "HoughCircles": _CIRCLES.count,
    }
    took = mean_ms(jobs, samples)
    print("| | ms | To one pass |\n|---|---|---|")
    for name, ms in took.items():
        print(f"| {name} | {ms:.2f} | {ms / took[_PASS]:.2f} |")
    ours = sum(min(coins(sample.crop), 3) != sample.coins for sample in samples)
    theirs = sum(not _CIRCLES.right(sample) for sample in samples)
    print(f"\nMistakes in {len(samples)}: {ours} by the squares, {theirs} by HoughCircles.")
    return took[_PASS] / 1000


def _reveals(pass_s: float) -> None:
    network = Network()
    costs = [timed.one_reveal(Watcher(network), seed).costs for seed in range(_REVEALS)]
    reveal, late, between = (
        np.concatenate([getattr(cost, when) for cost in costs]) / pass_s
        for when in ("reveal", "late", "between")
    )
    seconds = len(reveal) / timed.FRAMES_A_SECOND / _REVEALS
    print(f"\nEight hands on the squares take {seconds:.1f} s from the last call to the total.")
    print("| Watching | Passes' worth |\n|---|---|")
    print(f"| That reveal | {reveal.sum() / _REVEALS:.1f} |")
    print(f"| Its dearest frame | {reveal.max():.1f} |")
    print(f"| For a slow coin, after the total | {late.sum() / _REVEALS:.1f} |")
    print(f"| A second between reveals | {between.mean() * timed.FRAMES_A_SECOND:.1f} |")


if __name__ == "__main__":
    main()
