"""The service, as systemd itself reads it."""

import re
import subprocess
from collections import defaultdict
from pathlib import Path

import pytest

from spoof_table.drivers.watchdog import FEED_EVERY_S
from tests.support.programs import need

FILES = Path(__file__).parents[2] / "systemd" / "files"
UNIT = FILES / "spoof-table.service"
MOST_EXPOSURE = 3.0


@pytest.fixture
def unit():
    settings = defaultdict(list)
    for name, words in re.findall(r"^(\w+)=(.*)", UNIT.read_text(), re.MULTILINE):
        settings[name] += words.split()
    return settings


def analyse(*arguments):
    need("systemd-analyze")
    return subprocess.run(["systemd-analyze", *arguments], capture_output=True, text=True)


def test_systemd_finds_nothing_wrong(tmp_path):
    need("udevadm")
    copy = tmp_path / UNIT.name
    copy.write_text(UNIT.read_text().replace("/opt/spoof-table/current/bin/spoof", "/bin/true"))
    verdict = analyse("verify", "--recursive-errors=no", copy)
    assert verdict.returncode == 0, verdict.stderr
    assert UNIT.name not in verdict.stderr


def test_it_is_well_sandboxed():
    report = analyse("security", "--offline=true", UNIT).stdout
    (exposure,) = re.findall(r"Overall exposure level for \S+ ([\d.]+)", report)
    assert float(exposure) <= MOST_EXPOSURE


def test_the_sandbox_leaves_it_the_network_for_the_page_and_the_broker(unit):
    assert {"AF_UNIX", "AF_INET", "AF_INET6"} <= set(unit["RestrictAddressFamilies"])
    assert not unit.keys() & {"PrivateNetwork", "IPAddressDeny", "SocketBindDeny"}


def test_it_is_restarted_for_ever_and_only_a_real_hang_counts(unit):
    assert unit["Type"] == ["notify"]
    assert unit["Restart"] == ["always"]
    assert unit["StartLimitIntervalSec"] == ["0"]
    assert 10 * FEED_EVERY_S <= float(*unit["WatchdogSec"]) <= 60


def test_its_command_is_one_that_spoof_takes(unit, spoof):
    _program, *arguments = unit["ExecStart"]
    assert arguments.pop() == "/etc/spoof-table/spoof.toml"
    status, _, errors = spoof(*arguments, "absent.toml")
    assert status == 2
    assert errors[0].startswith("spoof: absent.toml")


def test_the_installer_makes_the_user_and_every_group_that_it_needs(unit):
    accounts = (FILES / "spoof-table.sysusers").read_text()
    (user,) = unit["User"]
    assert f"\nu {user} " in accounts
    assert re.findall(rf"^m {user} (\w+)", accounts, re.MULTILINE) == unit["SupplementaryGroups"]
    assert f'subject.user === "{user}"' in (FILES / "spoof-table.polkit").read_text()


@pytest.mark.parametrize(
    ("devices", "driver"),
    [("ttyUSB", "usbserial"), ("ttyACM", "cdc_acm"), ("video4linux", "videodev"), ("alsa", "snd")],
)
def test_what_is_plugged_in_after_the_start_is_allowed(unit, devices, driver):
    assert f"char-{devices}" in unit["DeviceAllow"]
    assert f"modprobe@{driver}.service" in set(unit["Wants"]) & set(unit["After"])
