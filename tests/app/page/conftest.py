import threading
import time

import pytest

from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import CameraReport
from tests.support.crowded_table import free_port


@pytest.fixture
def table(stored_table):
    """With no keys and no camera."""
    table = stored_table(page_port=free_port(), pins={})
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
