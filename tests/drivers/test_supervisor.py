from spoof_table.drivers.supervisor import RETRY_S, Supervisor
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import KeypadReport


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
