import shutil
from dataclasses import replace

import pytest

from spoof_table.web.app import create_app
from spoof_table.web.landlord.pin import Pin
from tests.support.phone import PIN, Phone


@pytest.fixture
def table(stored_table):
    return stored_table()


@pytest.fixture
def phone(table):
    return Phone(create_app(table.api, table.folder), table)


@pytest.fixture(scope="session")
def pin_file(tmp_path_factory):
    Pin(folder := tmp_path_factory.mktemp("pin")).set(PIN)
    return folder / "pin"


@pytest.fixture
def landlord(phone, table, pin_file):
    shutil.copy(pin_file, table.folder)
    return phone.sign_in()


@pytest.fixture
def restart(stored_table, landlord):
    """Switches the table off and on again, with the landlord still signed in."""

    def again(**settings):
        table = landlord.table = stored_table(**settings)
        site = landlord.app.extensions["site"]
        landlord.app.extensions["site"] = replace(site, api=table.api)
        return table

    return again
