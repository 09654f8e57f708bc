"""Measures the counter on real photographs, beside a tuned HoughCircles."""

import argparse
from pathlib import Path

import numpy as np

from spoof_vision.counter import read_crop
from spoof_vision.network import WEIGHTS, Network
from training import hough, rates, samples
from training.gallery import save_gallery
from training.photos import labelled


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="the folder that holds train/ and dev/")
    parser.add_argument("--weights", type=Path, default=WEIGHTS)
    parser.add_argument(
        "--held-out", action="store_true", help="measure on those sources, not dev/"
    )
    parser.add_argument("--spoiled", action="store_true", help="also dimmed, blurred and so on")
    parser.add_argument("--sources", action="store_true", help="a row for each source")
    parser.add_argument("--failures", type=Path, metavar="PNG", help="a sheet of the misses")
    args = parser.parse_args()
    if not (args.photos / "train" / "labels.jsonl").is_file():
        parser.error(f"{args.photos} has no train/labels.jsonl")

    dice, network = np.random.default_rng(0), Network(args.weights)
    held_out = samples.cropped([p for p in labelled(args.photos / "train") if p.held_out], dice)
    crops = held_out if args.held_out else samples.as_taken(labelled(args.photos / "dev"))
    results = [(sample, read_crop(network, sample.crop)) for sample in crops]
    passes, looks = network.passes / len(results), network.magnifier.looks / len(results)
    baseline = hough.tuned(held_out[::2])
    circles = rates.Rate.among(baseline.right(sample) for sample in crops if sample.scored)

    print(rates.HEADING, rates.row("The counter", results), sep="\n")
    print(f"| HoughCircles, count only | {circles} | - | - |")
    if args.sources:
        print(rates.rows_by_group(results))
    if args.spoiled:
        worse = [(s, read_crop(network, s.crop)) for s in samples.spoiled(crops, dice)]
        print(rates.rows_by_group(worse), rates.row("All spoiled", worse), sep="\n")
    print(f"\n{passes:.2f} passes and {looks:.2f} close-ups a picture. Baseline: {baseline}")
    if args.failures:
        save_gallery([(s, r) for s, r in results if not (s.right(r) and r.sure)], args.failures)


if __name__ == "__main__":
    main()
