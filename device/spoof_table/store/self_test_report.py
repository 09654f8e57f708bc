"""Keeps the report of Test my table."""

import json
from dataclasses import asdict
from pathlib import Path

from spoof_table.text.files import write_whole
from spoof_table.values.self_test import SelfTest, Shown

FILE_NAME = "table-test.json"


def keep(folder: Path, test: SelfTest) -> Path:
    """It has figures alone: no picture, name or time. Raises `OSError`."""
    report = {
        "outcomes": dict(test.outcomes),
        "pads": [
            {name: it for name, it in asdict(pad).items() if name != "outline"} for pad in test.pads
        ],
        "hands": [_figures(hand) for hand in test.shown],
    }
    write_whole(file := folder / FILE_NAME, (json.dumps(report) + "\n").encode())
    return file


def _figures(hand: Shown) -> dict[str, object]:
    seen = hand.reading
    counted = seen and {
        "state": seen.state,
        "coins": seen.coins,
        "sure": seen.sure,
        "complete": seen.complete(),
        "hindrance": seen.hindrance,
    }
    return asdict(hand.wanted) | {"counted": counted, "outcome": hand.outcome}
