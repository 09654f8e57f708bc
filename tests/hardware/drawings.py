"""The drawings, and the files that are made from them."""

import re
from functools import cache
from hashlib import sha256
from pathlib import Path

import trimesh

HARDWARE = Path(__file__).parents[2] / "hardware"
CAD = HARDWARE / "cad"
PARTS = re.findall(r'part == "(\w+)"', (CAD / "print.scad").read_text())


@cache
def supplied(part):
    return trimesh.load_mesh(HARDWARE / f"stl/{part}.stl")


def size(file, name):
    return float(re.search(rf"\b{name} = ([\d.]+)", (CAD / file).read_text())[1])


def changed_since(sums, *patterns):
    """The files that are new, gone or different since sha256sum wrote `sums`."""
    now = {
        f"{sha256(file.read_bytes()).hexdigest()}  {file.relative_to(HARDWARE).as_posix()}"
        for pattern in patterns
        for file in HARDWARE.glob(pattern)
    }
    return {line.split()[1] for line in now ^ {*(HARDWARE / sums).read_text().splitlines()}}
