"""Measures the counter on pictures that it never learned from, beside a tuned HoughCircles."""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

from spoof_vision.counting.counter import read_crop
from spoof_vision.counting.network import WEIGHTS, Network
from training.measuring import hough, rates, samples
from training.measuring.gallery import save_gallery
from training.photos import HELD_OUT_WEIGHTS, labelled


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "photos", type=Path, help="the folder that holds train/ and the dev folders"
    )
    parser.add_argument("--weights", type=Path)
    parser.add_argument("--only", nargs="+", metavar="FOLDER", help="some of the dev folders")
    parser.add_argument(
        "--held-out", action="store_true", help="those sources, not the dev folders"
    )
    parser.add_argument("--work", type=Path, help="with --held-out: its simulated hands too")
    parser.add_argument("--spoiled", action="store_true", help="also dimmed, blurred and so on")
    parser.add_argument("--sources", action="store_true", help="a row for each source")
    parser.add_argument("--failures", type=Path, metavar="PNG", help="a sheet of the misses")
    args = parser.parse_args()
    if not (args.photos / "train" / "labels.jsonl").is_file():
        parser.error(f"{args.photos} has no train/labels.jsonl")

    dice = np.random.default_rng(0)
    network = Network(args.weights or (HELD_OUT_WEIGHTS if args.held_out else WEIGHTS))
    held_out = samples.cropped([p for p in labelled(args.photos / "train") if p.held_out], dice)
    if args.held_out:
        sets = {"held out": held_out}
        if args.work:
            sets["held out, simulated"] = samples.held_out_simulated(args.work, dice)
    else:
        names = args.only or sorted(folder.name for folder in args.photos.glob("dev*"))
        sets = {name: samples.as_taken(labelled(args.photos / name)) for name in names}
    baseline, misses = hough.tuned(held_out[::4]), []
    print(rates.HEADING)
    for name, crops in sets.items():
        results = [(sample, read_crop(network, sample.crop)) for sample in crops]
        misses += [(s, r) for s, r in results if s.misled_by(r) or (s.scored and not s.right(r))]
        circles = rates.Rate.among(baseline.right(sample) for sample in crops if sample.scored)
        print(rates.rows_by_showing(name, results))
        print(f"| {name}: HoughCircles, count only | - | - | {circles} |")
        if args.sources:
            print(rates.rows_by_group(results))
        if args.spoiled and all(sample.tone is None for sample in crops):
            worse = [(s, read_crop(network, s.crop)) for s in samples.spoiled(crops, dice)]
            print(rates.rows_by_showing(f"{name}, spoiled", worse))
        if toned := [
            (replace(s, showing=f"{name}: tone {s.tone}"), r) for s, r in results if s.tone
        ]:
            print(rates.rows_by_group(toned))
    print(f"\nBaseline: {baseline}")
    if args.failures:
        save_gallery(misses, args.failures)


if __name__ == "__main__":
    main()
