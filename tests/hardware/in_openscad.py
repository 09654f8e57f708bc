"""Builds the drawings afresh. It is slow, so only `make -C hardware` and CI run it."""

import re
import subprocess

import pytest
import trimesh

from tests.hardware.drawings import CAD, PARTS, supplied
from tests.support.programs import need

ASSEMBLIES = re.findall(r'assembly == "(\w+)"', (CAD / "fit.scad").read_text())
MARKER_CUBE_MM3 = 1


@pytest.fixture
def build(tmp_path):
    need("openscad")

    def built(file, **settings):
        stl = tmp_path / "built.stl"
        defines = [f"-D{name}={value!r}".replace("'", '"') for name, value in settings.items()]
        subprocess.run(["openscad", "--hardwarnings", *defines, "-o", stl, CAD / file], check=True)
        return trimesh.load_mesh(stl)

    return built


@pytest.mark.parametrize("part", PARTS)
def test_the_supplied_file_is_the_part_in_the_drawing(build, part):
    def measure(mesh):
        return mesh.volume, mesh.area, *mesh.bounds.flat, *mesh.center_mass

    drawn = measure(build("print.scad", part=part))
    assert measure(supplied(part)) == pytest.approx(drawn, rel=1e-4, abs=0.002)


@pytest.mark.parametrize("assembly", ASSEMBLIES)
def test_nothing_clashes(build, assembly):
    assert build("fit.scad", assembly=assembly).volume == pytest.approx(MARKER_CUBE_MM3, abs=0.01)


@pytest.mark.parametrize("assembly", ["foot", "closed_shutter"])
def test_a_part_out_of_place_is_a_clash(build, assembly):
    assert build("fit.scad", assembly=assembly, shove=6).volume > 2 * MARKER_CUBE_MM3
