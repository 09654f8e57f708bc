"""The clock that `spoof run` gives the table."""

import time
from types import SimpleNamespace

import pytest

from spoof_table.app.hardware import computer
from spoof_table.app.running_table import RunningTable
from spoof_table.values.inputs import Button, Press

WEEK_S = 7 * 86400
# Which of each system's clocks run on while it sleeps.
WAKEFUL = {"linux": {"BOOTTIME"}, "darwin": {"MONOTONIC", "MONOTONIC_RAW"}, "win32": {"python's"}}


@pytest.mark.parametrize("system", WAKEFUL)
def test_a_week_asleep_is_a_new_night_and_setting_the_date_is_not(spoof, monkeypatch, system):
    def play(table):
        def press(seat, key):
            table.loop.post(Press(seat, key))
            return table.turn()

        table.loop.waits_for_the_disk = True
        press(2, Button.OK)
        wall = time.time()
        with monkeypatch.context() as patch:
            patch.setattr(of_the_system, "time", lambda: wall + WEEK_S, raising=False)
            patch.setattr(time, "time", lambda: wall + WEEK_S)
            assert not table.turn().idle
        for clock in WAKEFUL[system]:
            clocks[clock] += WEEK_S
        assert table.turn().idle
        press(1, Button.OK)
        clocks.update({clock: now + 2 for clock, now in clocks.items()})
        seen.append(sum(bool(seat.name) for seat in press(1, Button.OK).seats[1:]))

    seen, names = [], ("BOOTTIME", "MONOTONIC", "MONOTONIC_RAW")
    clocks = dict.fromkeys((*names, "python's"), 100.0)
    of_the_system = SimpleNamespace(**{f"CLOCK_{name}": name for name in names})
    of_the_system.clock_gettime, of_the_system.monotonic = clocks.get, lambda: clocks["python's"]
    monkeypatch.setattr(computer, "time", of_the_system)
    monkeypatch.setattr(computer, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr("spoof_table.app.page.host.PageHost.open", lambda *_, **__: None)
    monkeypatch.setattr(RunningTable, "play", play)
    assert spoof("run", "--camera", "none", "--no-set-up", "--data", "data")[0] == 0
    assert seen == [0], "a bare OK cleared the table"
