"""Prints pip's constraints: the versions in uv.lock, except where the system's NumPy rules.

constraints.py LOCK_FILE [NUMPY_VERSION]
"""

import sys
import tomllib
from importlib.metadata import version
from pathlib import Path


def constraints(lock: str, numpy: str) -> list[str]:
    packages = tomllib.loads(lock)["package"]
    (table,) = (package for package in packages if package["name"] == "spoof-table")
    of_a_pi = [it for it in table["dependencies"] if it.get("marker") != "sys_platform == 'darwin'"]
    needed = [dependency["name"] for dependency in of_a_pi]
    # The lock names a dependency's version only where it holds more than one.
    versions = {package["name"]: package["version"] for package in packages}
    versions |= {it["name"]: it["version"] for it in of_a_pi if "version" in it}
    # Left to itself, pip would settle for apt's gpiozero, which can pick the wrong chip on a Pi 5.
    # A library that is locked at one version for each Python is left for pip to choose.
    pins = {name: versions[name] for name in needed if needed.count(name) == 1}
    pins["numpy"] = numpy  # picamera2's compiled parts work with no other
    if numpy.startswith("1."):
        pins["opencv-python-headless"] = "4.10.*"  # from 4.12 it demands NumPy 2
    return [f"{name}=={pin}" for name, pin in sorted(pins.items())]


if __name__ == "__main__":
    held = sys.argv[2] if len(sys.argv) > 2 else version("numpy")
    print(*constraints(Path(sys.argv[1]).read_text(encoding="utf-8"), held), sep="\n")
