"""Chooses the margins of sureness, on photographs and simulated hands that were held out.

A confident mistake is priced at 40 needless questions, which is the ratio of the aims: one
mistake in 2,000 hands against one question in 50.
"""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from spoof_vision.counter import STEADY_GLANCES
from spoof_vision.judge import Evidence
from spoof_vision.network import Network
from spoof_vision.reading import Reading
from spoof_vision.tally import ODDS, Odds, Tally
from training import non_coins, rates, samples
from training.photos import HELD_OUT_WEIGHTS, labelled
from training.samples import Sample

_MISTAKE = 40
_STEPS = {
    "half_height": np.arange(0.46, 0.67, 0.03),
    "steepness": np.arange(10, 23, 3),
    "backing": np.arange(0, 2.1, 0.5),
    "veto": np.arange(1, 6),
    "close_on_count": np.arange(0.6, 1.21, 0.1),
    "glances_on_count": np.arange(0, 0.61, 0.15),
    "glances_on_kind": np.arange(0.2, 0.81, 0.2),
    # No photograph here shows a cap. Real ones will be harder than simulated ones, so the
    # suspicion of lookalikes is never less than this.
    "suspicion": np.arange(0.5, 2.6, 0.5),
    "no_coin": np.array([0.7, 0.9, 0.98, 0.995]),
    "tucked": np.arange(0.8, 1.41, 0.2),
    "total": np.array([0.7, 0.75, 0.8, 0.85, 0.88, 0.9, 0.93]),
    "hand": np.arange(0.7, 0.96, 0.05),
}


@dataclass(frozen=True)
class Trial:
    """Some pictures, and the price of a mistake and of a question on one of them."""

    title: str
    mistake: float
    question: float
    seen: Sequence[tuple[Sample, Tally]]

    def cost(self, odds: Odds) -> float:
        return float(np.mean([self._price(s, seen.reading(odds)) for s, seen in self.seen]))

    def _price(self, sample: Sample, reading: Reading) -> float:
        """A question that comes with a wrong guess costs as much as two."""
        wrong = not sample.right(reading)
        return self.mistake * wrong if reading.sure else self.question * (1 + wrong)


def trials(network: Network, photos: Path, work: Path, stamps: Path) -> list[Trial]:
    def look(crops: Sequence[Sample]) -> list[tuple[Sample, Tally]]:
        return [(sample, _tally(network, sample)) for sample in crops]

    dice = np.random.default_rng(0)
    held_out = [photo for photo in labelled(photos) if photo.held_out]
    clutter = {photo.name for photo in held_out if photo.state == samples.CLUTTER}
    real = samples.cropped(held_out, dice)
    spoiled = list(samples.spoiled([s for s in real if s.name not in clutter], dice))[::8]
    littered = list(non_coins.littered(real, non_coins.cut_outs(stamps), dice))[::2]
    simulated = samples.held_out_simulated(work, dice)
    # A spoiled picture deserves a question more often. The things that fool it are mostly true
    # discs, which the rules let it count as tokens. No one picture can show a hidden coin.
    return [
        Trial("Photographs", _MISTAKE, 1, look([s for s in real if s.name not in clutter])),
        Trial("Clutter", _MISTAKE / 16, 0.1, look([s for s in real if s.name in clutter])),
        Trial("Spoiled", _MISTAKE / 4, 0.3, look(spoiled)),
        Trial("With other things", _MISTAKE / 16, 0.3, look(littered)),
        Trial("Simulated", _MISTAKE / 2, 1, look([s for s in simulated if not s.hides_a_coin])),
        Trial("A coin hidden", 0.5, 0, look([s for s in simulated if s.hides_a_coin])),
    ]


def _tally(network: Network, sample: Sample) -> Tally:
    glances = [network.glance(sample.crop, view) for view in range(STEADY_GLANCES)]
    return Tally.of(Evidence.of(glances), partial(network.heaps.look, sample.crop), STEADY_GLANCES)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="the folder of training photographs")
    parser.add_argument("work", type=Path, help="the folder that training.render filled")
    parser.add_argument("--weights", type=Path, default=HELD_OUT_WEIGHTS)
    parser.add_argument("--stamps", type=Path, default=non_coins.FOLDER, help="Tux Paint's")
    args = parser.parse_args()
    tried, odds = trials(Network(args.weights), args.photos, args.work, args.stamps), ODDS
    for name in [*_STEPS, "total"]:
        others = (replace(odds, **{name: round(float(step), 3)}) for step in _STEPS[name])
        odds = min(others, key=lambda other: sum(trial.cost(other) for trial in tried))
    print(odds, rates.HEADING, sep="\n")
    for trial in tried:
        print(rates.row(trial.title, ((s, seen.reading(odds)) for s, seen in trial.seen)))


if __name__ == "__main__":
    main()
