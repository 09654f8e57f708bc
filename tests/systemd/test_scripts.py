"""The shell scripts, as far as they can go without root or a network."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from spoof_table.web.landlord.pin import Pin
from tests.support.programs import need

SYSTEMD = Path(__file__).parents[2] / "systemd"
NOBODY = 65534


@pytest.fixture
def install():
    """Runs the installer, but never as root."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        copy = shutil.copytree(SYSTEMD, Path(folder) / "systemd")
        user = NOBODY if os.geteuid() == 0 else None
        yield lambda *arguments: subprocess.run(
            [copy / "install.sh", *arguments], user=user, capture_output=True, text=True
        )


@pytest.fixture
def call(tmp_path):
    """Runs a line of shell among the installer's functions."""
    variables = {"PATH": os.environ["PATH"], "HERE": SYSTEMD, "LOG": tmp_path / "log"}
    prelude = (
        'set -eu; for part in messages machine data radio; do . "$HERE/installer/$part.sh"; done'
    )
    return lambda line: subprocess.run(
        ["bash", "-c", f"{prelude}; {line}"], env=variables, capture_output=True, text=True
    )


def test_shellcheck_finds_nothing():
    need("shellcheck")
    scripts = sorted(SYSTEMD.rglob("*.sh"))
    verdict = subprocess.run(["shellcheck", *scripts], capture_output=True, text=True)
    assert verdict.returncode == 0, verdict.stdout


def test_help_needs_no_root(install):
    ran = install("--help")
    assert ran.returncode == 0
    assert "--uninstall --purge" in ran.stdout


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ([], "sudo"),
        (["--uninstall"], "sudo"),
        (["--purge"], "only with --uninstall"),
        (["--broker"], "2 to 60"),
        (["--broker", "61"], "2 to 60"),
        (["--broker", "6", "--voice"], "sudo"),
        (["--remove"], "no option --remove"),
    ],
)
def test_a_mistake_is_refused_in_one_line(install, arguments, advice):
    ran = install(*arguments)
    assert ran.returncode == 2
    (line,) = ran.stderr.splitlines()
    assert advice in line


@pytest.mark.parametrize(
    ("os_release", "architecture", "complaint"),
    [
        ("VERSION_CODENAME=bookworm", "arm64", None),
        ('VERSION_CODENAME="trixie"', "amd64", None),
        ("VERSION_CODENAME=bookworm", "armhf", "64-bit"),
        ("VERSION_CODENAME=bullseye", "arm64", "not bullseye"),
        ("ID=arch", "amd64", "not this system"),
    ],
)
def test_which_systems_will_do(call, os_release, architecture, complaint):
    ran = call(f"check_system <(echo '{os_release}') {architecture}")
    assert ran.returncode == (2 if complaint else 0)
    assert complaint in ran.stderr if complaint else not ran.stderr


def test_only_a_pi_is_asked_for_the_pi_packages(call):
    pi, debian = (set(call(f"packages_for {kind}").stdout.split()) for kind in ("pi", "debian"))
    assert pi - debian == {"python3-picamera2", "python3-lgpio", "python3-evdev"}
    assert {"avrdude", "alsa-utils", "python3-numpy"} <= debian <= pi


def test_a_failed_step_gives_its_last_line_and_logs_the_rest(call, tmp_path):
    ran = call("explain 'no good' sh -c 'echo Traceback >&2; echo line 3 >&2; exit 1'; echo on")
    assert (ran.returncode, ran.stdout, ran.stderr) == (1, "", "install.sh: no good: line 3\n")
    assert "Traceback" in (tmp_path / "log").read_text()


def test_the_first_install_prints_a_pin_and_an_upgrade_leaves_it(call, tmp_path):
    spoof, data = Path(sys.executable).with_name("spoof"), tmp_path / "data"
    stand_ins = 'as_the_table() { "$@"; }; install() { :; }'
    line = f"{stand_ins}; NAME=table COMMAND={spoof} DATA={data}; give_first_pin"
    first, second = call(line), call(line)
    assert Pin(data).opens(re.search("[0-9]{6}", first.stdout)[0])
    assert (second.returncode, second.stdout) == (0, "")


def test_a_failed_upgrade_puts_the_journal_back_as_it_was(call, tmp_path):
    (data := tmp_path / "data").mkdir()
    (data / "journal.sqlite").write_text("old")
    ran = call(
        f"systemctl() {{ :; }}; NAME=table DATA={data}; keep_journal_in {tmp_path}/kept;"
        f" echo new | tee $DATA/journal.sqlite{{,-wal}}; put_journal_back_from {tmp_path}/kept"
    )
    assert ran.returncode == 0
    assert {file.name: file.read_text() for file in data.iterdir()} == {"journal.sqlite": "old"}


@pytest.fixture
def radio(call, tmp_path):
    """Runs a line with a Pi's two firmwares on offer. Gives what it said, and the one in use."""
    need("update-alternatives")
    line = f"""CODE={tmp_path}
        update-alternatives() {{ command update-alternatives --quiet --log "$LOG" \\
            --altdir "$CODE/links" --admindir "$CODE/admin" "$@"; }}"""
    for folder in ("links", "admin"):
        (tmp_path / folder).mkdir()
    assert call(f"{line}; choose_radio_firmware; echo no Pi").stdout == "no Pi\n"
    link = tmp_path / "cyfmac43455-sdio.bin"
    for kind, priority in (("standard", 50), ("minimal", 10)):
        (file := tmp_path / f"cyfmac43455-sdio-{kind}.bin").write_text(kind)
        call(f"{line}; update-alternatives --install {link} {link.name} {file} {priority}")
    return lambda more: (call(f"{line}; {more}").stdout, link.read_text())


def test_a_pi_gets_the_firmware_for_more_phones_until_the_table_is_removed(radio):
    said, firmware = radio("choose_radio_firmware")
    assert "sudo reboot" in said
    assert firmware == "minimal"
    assert radio("choose_radio_firmware") == ("", "minimal")
    assert radio("restore_radio_firmware") == ("", "standard")


def test_an_upgrade_leaves_the_firmware_that_the_owner_went_back_to(radio):
    radio("choose_radio_firmware; update-alternatives --auto $RADIO_FIRMWARE")
    assert radio("choose_radio_firmware") == ("", "standard")


def test_the_trial_on_arm_names_tests_that_exist():
    (words,) = re.findall(r"(?s)\|\| set -- (.*?)\nPYTHON", (SYSTEMD / "trial/arm.sh").read_text())
    for test in subprocess.check_output(["bash", "-c", f"echo {words}"], text=True).split():
        file, _, name = test.partition("::")
        assert f"def {name}" in (SYSTEMD.parent / file).read_text(), test
