"""Each ruling is a table script. A `#>` comment is an event that the line above must cause."""

from pathlib import Path

import pytest

from tests.support.pub import Pub

SCRIPTS = sorted((Path(__file__).parents[1] / "scripts").glob("*.spoof"))
UNREMARKABLE = {"call", "seat", "rules", "agreed", "fixed", "left"}


def written(value):
    if isinstance(value, dict):
        value = [f"{name}:{coins}" for name, coins in value.items()]
    return ",".join(value) if isinstance(value, list) else str(value)


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.stem)
def test_ruling(script):
    pub, unclaimed = Pub(), []
    for number, line in enumerate(script.read_text().splitlines(), 1):
        if line.startswith("#>"):
            kind, *fields = line.split()[1:]
            expected = {"event": kind} | dict(field.split("=") for field in fields)
            assert unclaimed, f"line {number}: nothing happened"
            event = unclaimed.pop(0)
            assert {key: written(event.get(key)) for key in expected} == expected, f"line {number}"
        else:
            assert not unclaimed, f"before line {number}"
            pub.events.clear()
            pub.play(line)
            unclaimed = [event for event in pub.events if event["event"] not in UNREMARKABLE]
    assert not unclaimed
