"""Measures the counter on pictures that it never learned from, beside a tuned HoughCircles."""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from spoof_vision.counter import read_crop
from spoof_vision.network import WEIGHTS, Network
from spoof_vision.reading import Reading, State
from training import hough, rates, samples
from training.gallery import save_gallery
from training.photos import HELD_OUT_WEIGHTS, labelled
from training.samples import Sample

Results = Sequence[tuple[Sample, Reading]]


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
        misses += [
            (s, reading) for s, reading in results if not (s.right(reading) and reading.sure)
        ]
        circles = rates.Rate.among(baseline.right(sample) for sample in crops if sample.scored)
        print(rates.row(name, results), *_simulated_rows(name, results), sep="\n")
        print(f"| HoughCircles on {name}, count only | {circles} | - | - |")
        if args.sources:
            print(rates.rows_by_group(results))
        if args.spoiled and all(sample.tone is None for sample in crops):
            worse = [(s, read_crop(network, s.crop)) for s in samples.spoiled(crops, dice)]
            print(rates.rows_by_group(worse), rates.row(f"{name}, all spoiled", worse), sep="\n")
    print(
        f"\n{network.passes} passes and {network.heaps.looks} looks at heaps. Baseline: {baseline}"
    )
    if args.failures:
        save_gallery(misses, args.failures)


def _simulated_rows(name: str, results: Results) -> Iterator[str]:
    """Simulated hands say how much of each coin shows, and what their skin tone is."""
    if all(sample.tone is None for sample, _ in results):
        return
    shown = [(s, r) for s, r in results if s.state in (State.COINS, State.PALM)]
    plain = [(s, r) for s, r in shown if not s.hides_a_coin]
    yield rates.row(f"{name}, every coin shows", plain)
    yield rates.row(f"{name}, a coin all but hidden", [(s, r) for s, r in shown if s.hides_a_coin])
    yield rates.row(f"{name}, fists", [(s, r) for s, r in results if s.state == State.FIST])
    for title, part in (("all", results), ("every coin shows", plain)):
        known = (result for result in part if result[0].tone is not None)
        by_tone = sorted(known, key=lambda result: result[0].tone or 0)
        yield rates.rows_by_group(
            (replace(sample, group=f"tone {sample.tone}, {title}"), reading)
            for sample, reading in by_tone
        )


if __name__ == "__main__":
    main()
