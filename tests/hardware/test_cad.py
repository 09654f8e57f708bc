"""Builds every printed part, and puts them together with stand-ins for the bought ones."""

import re
import subprocess
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import trimesh

from hardware import layouts
from tests.support.programs import need

CAD = Path(__file__).parents[2] / "hardware/cad"
PARTS = re.findall(r'part == "(\w+)"', (CAD / "print.scad").read_text())
ASSEMBLIES = re.findall(r'assembly == "(\w+)"', (CAD / "fit.scad").read_text())
BED_MM = 200
LEAST_KEY_MM = 20
KEYS = 12
RUBBER_FEET_MM = 3
MARKER_CUBE_MM3 = 1


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    need("openscad")
    stl = tmp_path_factory.mktemp("cad") / "built.stl"

    @cache
    def built(file, **settings):
        defines = [f"-D{name}={value!r}".replace("'", '"') for name, value in settings.items()]
        subprocess.run(["openscad", "--hardwarnings", *defines, "-o", stl, CAD / file], check=True)
        return trimesh.load_mesh(stl)

    return built


def pieces(mesh):
    """The corners of each separate piece. trimesh's own `split` needs SciPy."""
    piece = np.arange(len(mesh.vertices))
    start, end = mesh.edges.T
    while (piece[start] != piece[end]).any():
        np.minimum.at(piece, start, piece[end])
    return [mesh.vertices[piece == number] for number in np.unique(piece)]


def size(file, name):
    return float(re.search(rf"\b{name} = ([\d.]+)", (CAD / file).read_text())[1])


@pytest.mark.parametrize("part", PARTS)
def test_a_part_is_a_closed_solid_that_fits_a_small_printer(build, part):
    mesh = build("print.scad", part=part)
    assert mesh.is_volume
    assert len(pieces(mesh)) == (KEYS if part == "key_caps" else 1)
    assert mesh.extents.max() <= BED_MM


def test_the_keys_are_big_enough_for_a_knuckle(build):
    for cap in pieces(build("print.scad", part="key_caps")):
        assert np.ptp(cap, axis=0)[:2].min() >= LEAST_KEY_MM


@pytest.mark.parametrize("assembly", ASSEMBLIES)
def test_nothing_clashes(build, assembly):
    assert build("fit.scad", assembly=assembly).volume == pytest.approx(MARKER_CUBE_MM3, abs=0.01)


@pytest.mark.parametrize("assembly", ["foot", "closed_shutter"])
def test_a_part_out_of_place_is_a_clash(build, assembly):
    assert build("fit.scad", assembly=assembly, shove=6).volume > 2 * MARKER_CUBE_MM3


@pytest.mark.parametrize("kind", ["button", "key"])
def test_the_layouts_leave_room_for_a_pod(build, kind):
    base, deck, lid = (
        build("print.scad", part=part).extents
        for part in (f"{kind}_base", f"{kind}_deck", "cup_lid")
    )
    pod = deck[0], base[1] + size("pod.scad", "eaves"), RUBBER_FEET_MM + base[2] + lid[2]
    assert (np.round(pod, 1) <= layouts.POD_MM).all()


def test_the_layouts_have_this_mast(build):
    assert build("print.scad", part="foot").extents[1:] == pytest.approx(layouts.FOOT_MM)
    assert size("head.scad", "radius") == layouts.LIGHT_RADIUS_MM
    assert size("views.scad", "reach") == layouts.REACH_MM
    for layout in layouts.LAYOUTS.values():
        assert abs(layout.swivel_degrees) <= size("head.scad", "swivel")
        assert layout.height == size("views.scad", "lens_height")
