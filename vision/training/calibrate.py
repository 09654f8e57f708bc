"""Chooses the margins of sureness, on pictures that the network reading them has never seen.

Photographs are read by the network that was trained without the held-out sources, and fresh made
scenes by the one that ships.
A confident mistake is priced at 40 needless questions, which is the ratio of the aims: one
mistake in 2,000 hands against one question in 50.
"""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from spoof_vision.arrays import Picture
from spoof_vision.counter import STEADY_GLANCES
from spoof_vision.judge import MARGINS, Evidence, Margins
from spoof_vision.network import WEIGHTS, Network
from spoof_vision.reading import Reading
from training import oddments, rates, samples
from training.made import ALL_CASES, made
from training.photos import labelled
from training.samples import Sample

_MISTAKE = 40
_LEAST_GAP = 0.07  # so that a coin which is only just missed is always asked about
_STEPS = {
    "coin": np.arange(0.35, 0.61, 0.05),
    "clear": np.arange(0.45, 0.81, 0.025),
    "faint": np.arange(0.15, 0.46, 0.025),
    # No photograph here shows a cap, and few a tucked coin. Real ones will be harder than drawn
    # ones, so these two stop short of what the drawings alone would allow.
    "tucked": np.arange(0.125, 0.26, 0.025),
    "lookalike": np.geomspace(0.02, 0.16, 7),
    "stack": np.geomspace(0.02, 0.64, 11),
    "hand": np.arange(0.5, 0.96, 0.05),
}


@dataclass(frozen=True)
class Trial:
    title: str
    mistake: float
    question: float
    seen: Sequence[tuple[Sample, Evidence]]

    def cost(self, margins: Margins) -> float:
        return float(np.mean([self._price(s, seen.reading(margins)) for s, seen in self.seen]))

    def _price(self, sample: Sample, reading: Reading) -> float:
        """A question that comes with a wrong guess costs as much as two."""
        wrong = not sample.right(reading)
        return self.mistake * wrong if reading.sure else self.question * (1 + wrong)


def _evidence(network: Network, crop: Picture) -> Evidence:
    glances = [network.glance(crop, view) for view in range(STEADY_GLANCES)]
    return Evidence.of(glances).closer(partial(network.magnifier.look, crop))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="the folder of training photographs")
    parser.add_argument("weights", type=Path, help="held-out.onnx, from the training's work folder")
    parser.add_argument("--shipped", type=Path, default=WEIGHTS, help="counter.onnx")
    parser.add_argument("--stamps", type=Path, default=oddments.FOLDER, help="Tux Paint's")
    args = parser.parse_args()
    dice, unseeing = np.random.default_rng(0), Network(args.weights)

    def look(network: Network, crops: Sequence[Sample]) -> list[tuple[Sample, Evidence]]:
        return [(sample, _evidence(network, sample.crop)) for sample in crops]

    real = samples.cropped([photo for photo in labelled(args.photos) if photo.held_out], dice)
    spoiled = list(samples.spoiled(real, dice))[::2]
    littered = list(oddments.littered(real, oddments.oddments(args.stamps), dice))
    hard = [sample for case in ALL_CASES for sample in made(case, dice, 30)]
    # A spoiled picture deserves a question more often, and the made cases are rare at a table.
    # The oddments that fool it are mostly true discs, which the rules let it count as tokens.
    trials = (
        Trial("Held out", _MISTAKE, 1, look(unseeing, real)),
        Trial("Spoiled", _MISTAKE, 0.3, look(unseeing, spoiled)),
        Trial("With oddments", _MISTAKE / 16, 0.3, look(unseeing, littered)),
        Trial("Made", _MISTAKE / 4, 1, look(Network(args.shipped), hard)),
    )
    margins = MARGINS
    for name in [*_STEPS] * 2:
        tried = (replace(margins, **{name: round(float(step), 3)}) for step in _STEPS[name])
        ordered = (
            m for m in tried if m.tucked <= m.faint <= m.coin - _LEAST_GAP and m.coin <= m.clear
        )
        margins = min(ordered, key=lambda m: sum(trial.cost(m) for trial in trials))
    print(margins, rates.HEADING, sep="\n")
    for trial in trials:
        print(rates.row(trial.title, ((s, seen.reading(margins)) for s, seen in trial.seen)))


if __name__ == "__main__":
    main()
