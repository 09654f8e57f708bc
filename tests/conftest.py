import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

from tests.support.programs import need

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def nobodys_own_data(tmp_path, monkeypatch):
    monkeypatch.setattr("spoof_table.settings.folders.INSTALLED", tmp_path / "not installed")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setattr("spoof_table.drivers.number_pads.devices.INPUT_DEVICES", tmp_path / "input")
    monkeypatch.setattr("spoof_table.drivers.system_health.BOARD_MODEL", tmp_path / "model")
    monkeypatch.delenv("STATE_DIRECTORY", raising=False)


@pytest.fixture(scope="session")
def network():
    from spoof_vision.counting.network import Network

    return Network()


@pytest.fixture
def spoof(capfd, tmp_path, monkeypatch):
    """Runs the command in an empty folder, and gives its status, output lines and error lines."""
    from spoof_table.cli.main import main

    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        out, err = capfd.readouterr()
        return status, out.splitlines(), err.splitlines()

    return run


@pytest.fixture
def stored_table(tmp_path):
    """Opens a table on a data folder. Opening another is switching it off and on again."""
    from tests.support.stored_table import StoredTable

    def switch_on(**settings):
        while opened:
            opened.pop().close()
        opened.append(StoredTable(tmp_path / "data", **settings))
        return opened[0]

    opened = []
    yield switch_on
    for table in opened:
        table.close()


@pytest.fixture
def new_phone():
    from playwright.sync_api import sync_playwright

    from tests.support.browser_phone import BrowserPhone

    def take_out():
        phones.append(BrowserPhone(browser))
        return phones[-1]

    need("chromium")
    phones = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield take_out
    assert not [complaint for phone in phones for complaint in phone.complaints]
