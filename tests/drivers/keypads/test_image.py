"""The image in the package, which the other tests simulate, is made from the source."""

import hashlib
import subprocess

from spoof_table.drivers.keypads.flashing import IMAGE
from tests.drivers.keypads.nano import FIRMWARE
from tests.support.programs import need

COMPILER, *SUMS = (FIRMWARE / "image.lock").read_text().splitlines()


def test_nothing_has_changed_since_the_image_was_made():
    def digest(file):
        return hashlib.sha256(file.read_bytes()).hexdigest()

    files = [FIRMWARE / "Makefile", *FIRMWARE.glob("*.[ch]"), IMAGE]
    locked = {line.split()[1].rpartition("/")[2]: line.split()[0] for line in SUMS}
    assert {file.name: digest(file) for file in files} == locked, "run `make -C firmware image`"


def test_it_builds_without_a_warning_and_the_same_compiler_makes_the_same_image(tmp_path):
    need("make", "avr-gcc")
    make = ["make", "-C", FIRMWARE, f"BUILD={tmp_path}"]
    built = subprocess.run(make, capture_output=True, text=True, check=False)
    assert built.returncode == 0, built.stderr
    assert "-Wall -Wextra -Werror" in built.stdout
    if subprocess.check_output(["avr-gcc", "--version"], text=True).startswith(COMPILER + "\n"):
        assert (tmp_path / "keypad.hex").read_bytes() == IMAGE.read_bytes()
