"""The sums that say that the clamped mast stands a knock."""

import pytest

from hardware import knock
from tests.hardware.drawings import HARDWARE, size

LEAST_MARGIN = 1.5


@pytest.mark.parametrize("name", knock.checks())
def test_the_mast_stands_a_knock_as_the_guide_says(name):
    it = knock.checks()[name]
    assert it.margin >= LEAST_MARGIN
    row = f"| {name} | {it.load:.0f} {it.unit} | {it.limit:.0f} {it.unit} | {it.margin:.1f} |"
    assert row in (HARDWARE / "mast.md").read_text()


def test_it_would_not_stand_somebody_pulling_themselves_up_by_it():
    assert knock.checks(300)["The foot lifts"].margin < 1


def test_the_sums_are_for_the_mast_in_the_drawings():
    drawn = {
        "FLANGE_MM": size("foot.scad", "flange"),
        "BOSS_MM": size("foot.scad", "boss"),
        "SOCKET_DEPTH_MM": size("foot.scad", "height") - size("foot.scad", "socket_floor"),
        "CLAMPS_AT_MM": size("foot.scad", "clamps_at"),
        "TUBE_MM": size("bought.scad", "tube_side"),
        "TUBE_WALL_MM": size("bought.scad", "tube_wall"),
    }
    assert {name: getattr(knock, name) for name in drawn} == drawn
