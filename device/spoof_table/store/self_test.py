"""Keeps the report of Test my table and, if that was asked for, its pictures."""

import json
from dataclasses import asdict
from pathlib import Path

from spoof_table.store import corrected_pictures
from spoof_table.values.self_test import Pose, SelfTest, Shown
from spoof_vision.reading import State

FILE_NAME = "table-test.json"


def keep_report(folder: Path, test: SelfTest) -> Path:
    """It has figures alone: no picture, name or time. Raises `OSError`."""
    report = {
        "outcomes": dict(test.outcomes),
        "pads": [
            {name: it for name, it in asdict(pad).items() if name != "outline"} for pad in test.pads
        ],
        "hands": [_figures(hand) for hand in test.shown],
    }
    folder.mkdir(parents=True, exist_ok=True)
    (file := folder / FILE_NAME).write_text(json.dumps(report) + "\n", encoding="utf-8")
    return file


def keep_pictures(folder: Path, test: SelfTest) -> None:
    """Labelled with what was asked for, whatever the counter made of them."""
    for hand in test.shown:
        wanted, seen = hand.wanted, hand.sighting
        if seen and seen.still is not None and seen.reading.state is not State.BARE:
            open_hand = State.COINS if wanted.coins else State.PALM
            state = State.FIST if wanted.pose is Pose.FIST else open_hand
            in_hand = wanted.pose is not Pose.ON_THE_PAD
            corrected_pictures.write(folder, seen.still, state, wanted.coins, in_hand=in_hand)


def _figures(hand: Shown) -> dict[str, object]:
    seen = hand.sighting.reading if hand.sighting else None
    counted = seen and {"state": seen.state, "coins": seen.coins, "sure": seen.sure}
    return asdict(hand.wanted) | {"counted": counted, "outcome": hand.outcome}
