import json
import subprocess
import sys

import cv2
import numpy as np
import pytest
from pypdf import PdfReader

from spoof_vision.pads.finder import PadFinder


@pytest.mark.parametrize(
    "command",
    ["demo", "run", "play", "count", "pads", "example", "doctor", "flash", "stats", "championship"],
)
def test_every_command_has_help(spoof, capfd, command):
    with pytest.raises(SystemExit, match="0"):
        spoof(command, "--help")
    assert f"usage: spoof {command}" in capfd.readouterr().out


@pytest.mark.parametrize(
    "arguments",
    ["", "dance", "count", "demo --seats 13", "play x --size 9x9", "pads no/such/folder.pdf"],
)
def test_bad_usage_is_one_line(spoof, arguments):
    status, out, err = spoof(*arguments.split())
    assert (status, out, len(err)) == (2, [], 1)


def test_a_script_of_numbers_loads_nothing_heavy():
    code = "import sys, spoof_table.cli.main, spoof_table.cli.play; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"cv2", "numpy", "pygame"} & set(loaded)


def test_with_no_display_the_demo_plays_itself_under_the_real_counter(spoof, tmp_path):
    status, out, err = spoof("demo", "--seats", "3", "--seed", "1", "--json")
    events = [json.loads(line) for line in out]
    assert (status, err, events[-1]["event"]) == (0, [], "loser")
    keyed = [name for event in events if event["event"] == "total" for name in event["keyed"]]
    assert keyed == [event["player"] for event in events if event["event"] == "ask"]
    assert len(keyed) <= 2
    assert len(list((tmp_path / "spoof-screens").glob("screen-*.png"))) >= 4


def test_the_shared_pad_does_not_overwrite_the_seats_pads(spoof, tmp_path):
    assert (spoof("pads", "--seats", "3")[0], spoof("pads", "--shared")[0]) == (0, 0)
    pages = [len(PdfReader(tmp_path / name).pages) for name in ("pads.pdf", "shared-pad.pdf")]
    assert pages == [3, 1]


@pytest.mark.parametrize(("paper", "width_mm"), [("a4", 210), ("Letter", 215.9)])
def test_the_pads_print_at_true_size_and_name_their_seats(spoof, tmp_path, paper, width_mm):
    assert spoof("pads", "--seats", "3", "--paper", paper)[0] == 0
    pages = PdfReader(tmp_path / "pads.pdf").pages
    assert len(pages) == 3
    for seat, page in enumerate(pages, 1):
        assert float(page.mediabox.width) / 72 * 25.4 == pytest.approx(width_mm, abs=0.1)
        finder, printed = PadFinder(thorough=True), np.asarray(page.images[0].image)
        finder.search(cv2.resize(printed, None, fx=0.3, fy=0.3, interpolation=cv2.INTER_AREA))
        assert list(finder.places) == [seat]
        assert finder.places[seat].px_per_mm == pytest.approx(
            0.3 * printed.shape[1] / width_mm, rel=0.005
        )
