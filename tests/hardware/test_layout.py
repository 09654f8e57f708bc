"""The layouts, judged by the table's own pad check, and the sums that the guide prints."""

from dataclasses import replace
from importlib.resources import files
from itertools import combinations, product
from pathlib import Path

import cv2
import numpy as np
import pytest

from hardware.layouts import (
    FIVE_PENCE_MM,
    LAYOUTS,
    RAISED_HAND_MM,
    SCREEN_ABOVE_MM,
    SENSOR_PX,
    oblong,
)
from spoof_table.settings.settings import read_settings
from spoof_vision.pads.design import OUTLINE_MM, artwork
from spoof_vision.set_up.inspect_pads import inspect_pads
from spoof_vision.set_up.view import LEAST_PX_PER_MM

GUIDE = Path(__file__).parents[2] / "hardware/layout.md"
ARTWORK_PX_PER_MM = 2
each_layout = pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)


def overlap(one, other):
    return cv2.intersectConvexConvex(np.float32(one), np.float32(other))[0] > 0


def advice(layout):
    """What `spoof doctor` would say of each pad, through a perfect lens."""

    def in_frame(points):
        return np.float32((points * (1, -1) / layout.view() + 0.5) * SENSOR_PX)

    frame = np.full((*SENSOR_PX[::-1], 3), (60, 90, 130), np.uint8)
    for number, seat in enumerate(layout.seats, 1):
        warp = cv2.getPerspectiveTransform(OUTLINE_MM * ARTWORK_PX_PER_MM, in_frame(seat.pad))
        pad = cv2.convertScaleAbs(artwork(number, ARTWORK_PX_PER_MM), alpha=0.85)  # paper white
        cv2.warpPerspective(pad, warp, SENSOR_PX, frame, borderMode=cv2.BORDER_TRANSPARENT)
    for patch in layout.hidden:
        cv2.fillConvexPoly(frame, in_frame(patch).astype(np.int32), (40, 40, 40))
    return [pad.advice for pad in inspect_pads(frame, range(1, len(layout.seats) + 1)).pads]


@each_layout
def test_the_tables_own_check_passes_every_pad(layout):
    assert advice(layout) == [""] * len(layout.seats)


def test_it_would_not_with_the_camera_too_low_or_too_high():
    assert advice(replace(LAYOUTS["eight_seats"], height=500))[3].startswith("Partly out of view")
    assert advice(replace(LAYOUTS["eight_seats"], height=900))[3].startswith("Too small")


@each_layout
def test_a_raised_hand_is_in_view_over_any_part_of_its_pad(layout):
    assert layout.margin(RAISED_HAND_MM) > 0


@each_layout
def test_no_pod_nor_the_mast_hides_any_of_a_pad(layout):
    assert not any(overlap(seat.pad, patch) for seat in layout.seats for patch in layout.hidden)


def test_the_mast_would_with_its_arm_straight_across():
    layout = replace(LAYOUTS["eight_seats"], swivel_degrees=0)
    assert any(overlap(layout.seats[1].pad, patch) for patch in layout.hidden)


@each_layout
def test_everything_has_its_own_place_on_the_table(layout):
    things = [layout.foot, *map(layout.pod, layout.seats), *(seat.pad for seat in layout.seats)]
    assert (np.abs(np.vstack(things + layout.screen)) <= oblong(*layout.table).max(0)).all()
    assert not any(overlap(*pair) for pair in product(things, layout.screen))
    assert not any(overlap(*pair) for pair in combinations(things, 2))


def test_the_camera_cannot_see_the_screen_whose_pictures_of_pads_have_their_markers():
    layout = LAYOUTS["six_seats"]
    _, picture = layout.screen
    assert picture[:, 0].min() > layout.view(SCREEN_ABOVE_MM)[0] / 2


@each_layout
def test_the_camera_focuses_at_this_height_unless_told(layout):
    example = read_settings(Path(str(files("spoof_table.settings") / "example.toml")))
    assert example.camera.height_mm == layout.height


SUMS = {
    "Table": lambda at: "{} × {} mm".format(*at.table),
    "Lens above the table, *h*": lambda at: f"{at.height} mm",
    "Middle of the mast's foot": lambda at: "{:.0f}, {:.0f}".format(*at.foot_at),
    "Head turned on the arm": lambda at: f"{abs(at.swivel_degrees)}°",
    "In view": lambda at: "{:.0f} × {:.0f} mm".format(*at.view()),
    "Spare round the pads": lambda at: f"{at.margin():.0f} mm",
    "Spare round a palm 60 mm up": lambda at: f"{at.margin(RAISED_HAND_MM):.0f} mm",
    "Pixels a millimetre": lambda at: f"{at.px_per_mm:.2f}",
    "A 5p": lambda at: f"{at.px_per_mm * FIVE_PENCE_MM:.0f} px",
    "Highest lens": lambda at: f"{at.height * at.px_per_mm // LEAST_PX_PER_MM:.0f} mm",
    "Light on the furthest square": lambda at: f"{at.dimmest_square:.0%}",
    "Tilt before glare": lambda at: f"{at.glare_tilt_degrees:.0f}°",
}


@pytest.mark.parametrize("name", SUMS)
def test_the_guide_has_its_sums_right(name):
    (row,) = (line for line in GUIDE.read_text().splitlines() if line.startswith(f"| {name} |"))
    assert row.endswith(f"| {' | '.join(map(SUMS[name], LAYOUTS.values()))} |")
