import threading
import time

import pytest

from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import CameraReport
from spoof_vision.reading import Reading, Sighting, State
from tests.support.crowded_table import free_port


@pytest.fixture
def table(stored_table):
    """With no keys, and a camera that sees bare pads."""
    table = stored_table(page_port=free_port(), pins={})
    for seat in table.referee.seats:
        table.session.loop.post(Sighting(seat, Reading(State.BARE)))
    return table


@pytest.fixture
def no_camera(table):
    table.session.loop.post(CameraReport(Fault(FaultKind.NO_CAMERA)))
    return table


@pytest.fixture
def served_table(table):
    """With its real server. Its clock runs, at about the usual speed."""
    over = threading.Event()
    table.session.page.open(table.api, loopback_only=True)
    table.wait(0.1)

    def run():
        while not over.is_set():
            table.wait(0.1)
            time.sleep(0.1)

    (clock := threading.Thread(target=run)).start()
    yield table
    over.set()
    clock.join()
