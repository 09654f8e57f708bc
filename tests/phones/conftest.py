import shutil
import threading
import time

import pytest
from playwright.sync_api import sync_playwright

from benchmarks.stand_ins import free_port
from browser_phone import BrowserPhone
from programs import need
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import CameraReport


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


@pytest.fixture
def new_phone():
    def take_out():
        phones.append(BrowserPhone(browser))
        return phones[-1]

    need("chromium")
    phones = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield take_out
    assert not [complaint for phone in phones for complaint in phone.complaints]
