"""The watchdog, the supervisor of drivers, and the checks of the computer."""

import socket
from contextlib import suppress

import pytest

from spoof_table.drivers import system_health
from spoof_table.drivers.supervisor import RETRY_S, Supervisor
from spoof_table.drivers.watchdog import Watchdog
from spoof_table.values.health import Fault, FaultKind, Health
from spoof_table.values.inputs import KeypadReport


def test_the_watchdog_is_fed_once_a_second_and_only_while_the_loop_turns(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NOTIFY_SOCKET", "notify")
    heard = []
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("notify")
        watchdog = Watchdog()
        for tenths in range(25):
            watchdog.feed(tenths / 10)
        with suppress(BlockingIOError):
            while True:
                heard.append(systemd.recv(99, socket.MSG_DONTWAIT))
    assert heard == [b"READY=1\nWATCHDOG=1"] * 3


class Flaky:
    def __init__(self):
        self.broken = self.closed = False

    def poll(self, now):
        if self.broken:
            raise RuntimeError("a bug")

    def light(self, seats):
        self.lit = seats

    def close(self):
        self.closed = True


def test_a_driver_that_raises_is_logged_and_restarted_and_the_others_go_on(caplog):
    reports = []
    ours, theirs = Supervisor(Flaky, [1], reports.append), Supervisor(Flaky, [2], reports.append)
    ours.turn(0, [])
    first = ours.driver
    first.broken = True
    for now in (1, 2, 1 + RETRY_S):
        ours.turn(now, [1])
        theirs.turn(now, [2])
    assert reports == [
        KeypadReport(1, Fault(FaultKind.DRIVER_FAILED, detail="a bug")),
        KeypadReport(1, None),
    ]
    assert (first.closed, ours.driver.lit, theirs.driver.lit) == (True, [1], [2])
    assert "Traceback" in caplog.text


@pytest.mark.parametrize(("alarm", "health"), [("0", Health.GOOD), ("1", Health.BAD)])
def test_under_voltage_is_read_from_the_pis_sensor(tmp_path, alarm, health):
    assert system_health.power(tmp_path).health is Health.NOTE
    (tmp_path / "hwmon1").mkdir()
    (tmp_path / "hwmon1/name").write_text("rpi_volt\n")
    (tmp_path / "hwmon1/in0_lcrit_alarm").write_text(f"{alarm}\n")
    assert system_health.power(tmp_path).health is health


def test_a_disk_that_is_nearly_full_is_a_fault(tmp_path, monkeypatch):
    monkeypatch.setattr(system_health, "LEAST_FREE_MB", 10**12)
    assert "MB free" in system_health.disk(tmp_path / "not yet").detail
    assert system_health.disk(tmp_path).health is Health.BAD
