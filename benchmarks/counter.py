"""What the counter costs, on one thread, as ratios to baselines timed in the same run."""

import argparse
import time
from collections.abc import Callable, Mapping
from pathlib import Path

import cv2
import numpy as np

from benchmarks.films.timed import FRAMES_A_SECOND, one_reveal
from spoof_vision.heap import Heap
from spoof_vision.network import Network
from spoof_vision.reading import Coin
from spoof_vision.watcher import Watcher
from training.hough import Hough
from training.made import made

_REPEATS = 200
_REVEALS = 12
_CIRCLES = Hough(cv2.HOUGH_GRADIENT_ALT, 1.4, 100, 0.75, 34)


def median_ms(jobs: Mapping[str, Callable[[], object]]) -> dict[str, float]:
    """The jobs take turns, so that a busy machine slows them all alike."""
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(_REPEATS):
        for name, job in jobs.items():
            started = time.process_time()
            job()
            times[name].append(time.process_time() - started)
    return {name: 1000 * float(np.median(taken)) for name, taken in times.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--resnet", type=Path, help="resnet18.onnx, from the training's work folder"
    )
    args = parser.parse_args()
    cv2.setNumThreads(1)
    network, (sample,) = Network(), made("skin tone 3", np.random.default_rng(1), 1)
    jobs: dict[str, Callable[[], object]] = {
        "One pass": lambda: network.glance(sample.crop),
        "One look at a heap": lambda: network.heaps.look(sample.crop, Heap((Coin(128, 128, 20),))),
        "HoughCircles": lambda: _CIRCLES.count(sample.crop),
    }
    if args.resnet:
        resnet = Network(args.resnet)
        jobs["ResNet-18 at 160 px"] = lambda: resnet.glance(sample.crop)
    took = median_ms(jobs)
    print(f"OpenCV {cv2.__version__}\n| | ms | To one pass |\n|---|---|---|")
    for name, ms in took.items():
        print(f"| {name} | {ms:.2f} | {ms / took['One pass']:.2f} |")

    watching = Network()
    films = [one_reveal(Watcher(watching), seed) for seed in range(_REVEALS)]
    keen = [cost for film in films for cost in film.costs.reveal]
    idle = [cost for film in films for cost in film.costs.between]
    during, between = 1000 * np.mean(keen), 1000 * np.mean(idle)
    seconds = len(keen) / FRAMES_A_SECOND / _REVEALS
    passes, looks = watching.passes / _REVEALS, watching.heaps.looks / _REVEALS
    print(f"\nEight hands: {seconds:.1f} s a reveal.")
    print(f"A round: {passes:.0f} passes and {looks:.1f} looks at heaps.")
    print(f"A reveal: {during * seconds * FRAMES_A_SECOND / took['One pass']:.0f} passes' worth.")
    print(f"A frame during a reveal: {during:.1f} ms, {during / took['One pass']:.1f} passes.")
    print(f"A frame between reveals: {between / during:.3f} of that.")
    watcher, picture, seats = Watcher(watching), films[-1].frame, range(1, 9)
    for frame in range(FRAMES_A_SECOND):
        watcher.watch(picture, frame / FRAMES_A_SECOND, seats)
    (still,) = median_ms({"still": lambda: watcher.watch(picture, 1, seats)}).values()
    print(f"A pad that has not changed: {still / len(seats) / took['One pass']:.3f} of one pass.")


if __name__ == "__main__":
    main()
