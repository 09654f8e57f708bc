import re

import pytest

from spoof_table.web import public
from spoof_table.web.app import create_app

PIN = "271828"


class Phone:
    def __init__(self, app, table, address="192.168.0.7"):
        self.app, self.table, self.client = app, table, app.test_client()
        self.client.environ_base["REMOTE_ADDR"] = address

    def another(self, address):
        return Phone(self.app, self.table, address)

    def get(self, path):
        return self.client.get(path)

    def post(self, path, **form):
        token = re.search('name="csrf_token" value="(.*?)"', self.get("/").text)[1]
        return self.client.post(path, data={"csrf_token": token, **form}, follow_redirects=True)

    def sign_in(self):
        self.post("/first-pin")
        self.table.wait(0.1)
        shown = self.table.view.notice.split()[-1]
        assert self.post("/sign-in", pin=shown, new_pin=PIN).status_code == 200
        return self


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
