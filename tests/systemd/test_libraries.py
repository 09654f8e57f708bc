"""The installer must not let pip break what comes from apt."""

import subprocess
import sys
import tomllib
import venv
from pathlib import Path

import pytest
from packaging.requirements import Requirement

PROJECT = Path(__file__).parents[2]
INSTALLER = PROJECT / "systemd" / "installer"
BOOKWORM_NUMPY, TRIXIE_NUMPY = "1.24.2", "2.2.4"


def pins(numpy):
    command = [sys.executable, INSTALLER / "constraints.py", PROJECT / "uv.lock", numpy]
    return dict(line.split("==") for line in subprocess.check_output(command, text=True).split())


@pytest.mark.parametrize("numpy", [BOOKWORM_NUMPY, TRIXIE_NUMPY])
def test_numpy_is_held_and_the_table_accepts_every_pin(numpy):
    pinned = pins(numpy)
    assert pinned["numpy"] == numpy
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]
    for needed in map(Requirement, project["dependencies"]):
        if not needed.marker or needed.marker.evaluate({"sys_platform": "linux"}):
            assert pinned[needed.name].removesuffix(".*") in needed.specifier


def test_opencv_is_held_back_only_for_an_old_numpy():
    assert pins(BOOKWORM_NUMPY)["opencv-python-headless"] == "4.10.*"
    assert pins(TRIXIE_NUMPY)["opencv-python-headless"] != "4.10.*"


@pytest.fixture
def check(tmp_path):
    """Checks a real venv, with these modules from pip and from apt. Gives the complaint, if any."""
    venv.create(tmp_path / "venv", symlinks=True)
    (site,) = tmp_path.glob("venv/lib/*/site-packages")
    system = tmp_path / "system"
    system.mkdir()

    def run(from_pip, from_apt):
        # A venv's own modules come before the system's.
        (system / "sitecustomize.py").write_text(
            f"import sys\nif sys.prefix != sys.base_prefix: sys.path.insert(0, {str(site)!r})"
        )
        for folder, modules in ((site, from_pip), (system, from_apt)):
            for name, code in modules.items():
                (folder / f"{name}.py").write_text(code)
        ran = subprocess.run(
            [tmp_path / "venv/bin/python", INSTALLER / "check_libraries.py"],
            env={"PYTHONPATH": system},
            capture_output=True,
            text=True,
        )
        assert bool(ran.returncode) == bool(ran.stderr)
        return ran.stderr

    return run


PIP = {"cv2": "", "pygame": "IS_CE = 1"}
APT = {"numpy": "", "pygame": "", "picamera2": "import PIL", "PIL": ""}


def test_a_sound_venv_passes(check):
    assert not check(PIP, APT)


def test_a_numpy_from_pip_is_caught(check):
    assert "NumPy 2.4 from pip hides" in check(PIP | {"numpy": "__version__ = '2.4'"}, APT)


def test_apts_pygame_is_not_taken_for_pygame_ce(check):
    assert "hides pygame-ce" in check({"cv2": ""}, APT)


def test_an_opencv_that_will_not_load_is_caught(check):
    assert "wants NumPy 2" in check(PIP | {"cv2": "raise ImportError('wants NumPy 2')"}, APT)


def test_a_picamera2_that_we_broke_is_caught(check):
    assert "picamera2 loads in the system's" in check(PIP | {"PIL": "raise ValueError"}, APT)


def test_a_picamera2_that_was_already_broken_does_not_stop_the_install(check):
    assert not check(PIP, APT | {"picamera2": "raise ValueError"})
