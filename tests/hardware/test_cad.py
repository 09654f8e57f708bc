"""The parts to print, as they are supplied."""

import numpy as np
import pytest

from hardware import layouts
from tests.hardware.drawings import HARDWARE, PARTS, changed_since, size, supplied

BED_MM = 200
LEAST_KEY_MM = 20
KEYS = 12
RUBBER_FEET_MM = 3
MOST_BYTES = 1_000_000


def pieces(mesh):
    """The corners of each separate piece. trimesh's own `split` needs SciPy."""
    piece = np.arange(len(mesh.vertices))
    start, end = mesh.edges.T
    while (piece[start] != piece[end]).any():
        np.minimum.at(piece, start, piece[end])
    return [mesh.vertices[piece == number] for number in np.unique(piece)]


def test_they_were_made_from_these_drawings():
    changed = changed_since("stl/made_from.sha256", "cad/*.scad", "stl/*.stl")
    assert not changed, "run: make -C hardware"


def test_they_are_small_enough_to_keep_in_git():
    assert sum(file.stat().st_size for file in HARDWARE.glob("stl/*")) < MOST_BYTES


@pytest.mark.parametrize("part", PARTS)
def test_a_part_is_a_closed_solid_that_fits_a_small_printer(part):
    mesh = supplied(part)
    assert mesh.is_volume
    assert len(pieces(mesh)) == (KEYS if part == "key_caps" else 1)
    assert mesh.extents.max() <= BED_MM


def test_the_keys_are_big_enough_for_a_knuckle():
    for cap in pieces(supplied("key_caps")):
        assert np.ptp(cap, axis=0)[:2].min() >= LEAST_KEY_MM


@pytest.mark.parametrize("kind", ["button", "key"])
def test_the_layouts_leave_room_for_a_pod(kind):
    base, deck, lid = (
        supplied(part).extents for part in (f"{kind}_base", f"{kind}_deck", "cup_lid")
    )
    pod = deck[0], base[1] + size("pod.scad", "eaves"), RUBBER_FEET_MM + base[2] + lid[2]
    assert (np.round(pod, 1) <= layouts.POD_MM).all()


def test_the_layouts_have_this_mast():
    assert supplied("foot").extents[1:] == pytest.approx(layouts.FOOT_MM)
    assert size("head.scad", "radius") == layouts.LIGHT_RADIUS_MM
    assert size("views.scad", "reach") == layouts.REACH_MM
    for layout in layouts.LAYOUTS.values():
        assert abs(layout.swivel_degrees) <= size("head.scad", "swivel")
        assert layout.height == size("views.scad", "lens_height")
        assert layout.swivel_degrees == size("fit.scad", "swivel") == size("views.scad", "swivel")
        assert layout.table[1] / 2 - layout.foot_at[1] <= size("bought.scad", "clamp_throat")
