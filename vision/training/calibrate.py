"""Chooses the margins of sureness, on photographs and simulated hands that were held out.

The table takes only an empty palm or three coins on the word of these networks, so it is those
that are priced: taking a hand wrongly costs as much as asking about 60 that it could have taken.
"""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from spoof_vision.counting.counter import STEADY_GLANCES
from spoof_vision.counting.judge import Evidence
from spoof_vision.counting.network import Network
from spoof_vision.counting.tally import ODDS, Odds, Tally
from spoof_vision.reading import MOST_THAT_COUNT, Reading, State
from training.measuring import rates, samples
from training.measuring.samples import Sample
from training.photos import HELD_OUT_WEIGHTS, for_training

_MISTAKE = 60
_STEPS = {
    "half_height": np.arange(0.41, 0.63, 0.03),
    "steepness": np.arange(10, 23, 3),
    "backing": np.arange(0, 2.1, 0.5),
    "veto": np.arange(1, 6),
    "close_on_count": np.arange(0.6, 1.21, 0.1),
    "glances_on_count": np.arange(0, 0.61, 0.15),
    # The strictest comes first, and wins a tie. So few pictures cannot show that less is safe.
    "plain": np.array([0.7, 0.65, 0.6]),  # any lower lets in long shadows and reflections
    "three": np.array([0.98, 0.95, 0.9, 0.85]),
    "no_coin": np.array([0.98, 0.95, 0.9, 0.85]),
    "palm": np.array([0.95, 0.9, 0.85]),
}


@dataclass(frozen=True)
class Trial:
    """Some pictures, and how much they matter."""

    title: str
    weight: float
    seen: Sequence[tuple[Sample, Tally]]

    def results(self, odds: Odds) -> list[tuple[Sample, Reading]]:
        return [(sample, tally.reading(odds)) for sample, tally in self.seen]

    def cost(self, odds: Odds) -> float:
        return self.weight * float(np.mean([_price(*result) for result in self.results(odds)]))


def _price(sample: Sample, reading: Reading) -> float:
    wrong = not sample.right(reading)
    if reading.complete():
        return _MISTAKE * wrong
    could_be_taken = sample.state == State.PALM or sample.coins >= MOST_THAT_COUNT
    return could_be_taken + wrong


def trials(network: Network, photos: Path, work: Path) -> list[Trial]:
    def look(crops: Sequence[Sample]) -> list[tuple[Sample, Tally]]:
        return [(sample, _tally(network, sample)) for sample in crops]

    dice = np.random.default_rng(0)
    held_out = [p for p in for_training(photos) if p.held_out and p.state != samples.CLUTTER]
    real = samples.cropped(held_out, dice)
    return [
        Trial("Photographs", 1, look(real)),
        Trial("Spoiled", 0.25, look(list(samples.spoiled(real, dice))[::6])),
        Trial("Simulated", 1, look(samples.held_out_simulated(work, dice))),
    ]


def _tally(network: Network, sample: Sample) -> Tally:
    glances = [network.glance(sample.crop, view) for view in range(STEADY_GLANCES)]
    return Tally.of(Evidence.of(glances), partial(network.heaps.look, sample.crop), STEADY_GLANCES)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="the folder of training photographs")
    parser.add_argument("work", type=Path, help="the folder that training.render filled")
    parser.add_argument("--weights", type=Path, default=HELD_OUT_WEIGHTS)
    args = parser.parse_args()
    tried, odds = trials(Network(args.weights), args.photos, args.work), ODDS
    for name, steps in _STEPS.items():
        others = (replace(odds, **{name: round(float(step), 3)}) for step in steps)
        odds = min(others, key=lambda other: sum(trial.cost(other) for trial in tried))
    rows = (rates.rows_by_showing(trial.title, trial.results(odds)) for trial in tried)
    print(odds, rates.HEADING, *rows, sep="\n")


if __name__ == "__main__":
    main()
