"""Windows and macOS, as far as Linux can stand in for them."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.markers import Marker
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
LOCK = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))
WITHOUT_POSIX = """
import os, sys
sys.modules.update(dict.fromkeys(["fcntl", "termios", "grp", "evdev", "pty", "tty"]))
del os.nice
from spoof_table.cli.main import main
sys.exit(main(sys.argv[1:]))
"""
SYSTEMS = [
    ("win32", "AMD64", ("win_amd64",)),
    ("darwin", "arm64", ("arm64", "universal2")),
    ("darwin", "x86_64", ("x86_64", "universal2")),
]


@pytest.mark.parametrize(
    "command",
    [
        "demo --seats 2 --seed 1",
        "run --check",
        "doctor",
        "stats --data data",
        "championship demo --format kenilworth --players 8 --seed 1",
    ],
)
def test_each_command_works_without_what_only_unix_has(tmp_path, command):
    ran = subprocess.run(
        [sys.executable, "-c", WITHOUT_POSIX, *command.split()],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert "Traceback" not in ran.stderr
    assert ran.stdout or "There is no settings" in ran.stderr or "no journal" in ran.stderr
    assert "usermod" not in ran.stdout


def needed(package, environment):
    for it in package.get("dependencies", ()):
        if "marker" not in it or Marker(it["marker"]).evaluate(environment):
            (found,) = (
                other
                for other in LOCK["package"]
                if other["name"] == it["name"] and it.get("version") in (None, other["version"])
            )
            yield found
            yield from needed(found, environment)


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13"])
@pytest.mark.parametrize(("platform", "machine", "endings"), SYSTEMS)
def test_nothing_has_to_be_compiled(platform, machine, endings, python):
    environment = {"sys_platform": platform, "platform_machine": machine}
    environment |= {"python_version": python, "python_full_version": f"{python}.0"}
    environment |= {"os_name": "nt" if platform == "win32" else "posix"}
    (table,) = (package for package in LOCK["package"] if package["name"] == "spoof-table")

    def fits(wheel):
        *_, abi, system = wheel["url"].removesuffix(".whl").split("-")
        ours = system.endswith(endings) and ("macosx" in system) == (platform == "darwin")
        return system == "any" or (ours and abi in ("abi3", "none", f"cp{python.replace('.', '')}"))

    packages = {package["name"]: package for package in needed(table, environment)}
    assert len(packages) > 30
    assert not [name for name, it in packages.items() if not any(map(fits, it.get("wheels", ())))]


def test_a_game_that_is_saved_where_the_code_page_is_not_utf_8_plays_again(spoof, tmp_path):
    script = "players Zoë Łucja\nstart Zoë\ncall Zoë 2\ncall Łucja 3\nopen Zoë=1 Łucja=1\n"
    (tmp_path / "game").write_text(script, encoding="utf-8")
    assert spoof("play", "game", "--data", "data")[0] == 0
    with (tmp_path / "saved").open("wb") as saved:
        command = [sys.executable, "-m", "spoof_table", "stats", "--data", "data", "--game", "2"]
        subprocess.run(command, stdout=saved, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert any("Łucja buys" in line for line in spoof("play", "saved")[1])


def test_without_the_lock_a_mac_still_gets_an_opencv_that_is_built_for_macos_12():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    on_a_mac = [
        it.specifier
        for it in map(Requirement, project["dependencies"])
        if "opencv" in it.name and (not it.marker or it.marker.evaluate({"sys_platform": "darwin"}))
    ]
    releases = ("4.10.0.84", "4.11.0.86", "5.1.0.95")  # which need macOS 12, 13 and 15
    assert [it for it in releases if all(it in allowed for allowed in on_a_mac)] == ["4.10.0.84"]
