from dataclasses import replace

import pytest

from phone import Phone
from spoof_table.web import public
from spoof_table.web.app import create_app


@pytest.fixture
def table(stored_table):
    return stored_table()


@pytest.fixture
def phone(table, monkeypatch):
    monkeypatch.setattr(public, "LOOKS_A_SECOND", 10**9)
    return Phone(create_app(table.api, table.folder), table)


@pytest.fixture
def landlord(phone):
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
