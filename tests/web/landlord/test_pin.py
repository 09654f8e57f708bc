import re
import time
from time import monotonic

import pytest

from tests.support.phone import PIN, said


def test_every_page_of_the_landlords_needs_the_pin(phone):
    rules = [rule for rule in phone.app.url_map.iter_rules() if rule.rule.startswith("/landlord")]
    assert len(rules) > 10
    for rule in rules:
        path = re.sub("<.*?>", "1", rule.rule)
        reply = phone.post(path, sure=1) if "POST" in rule.methods else phone.get(path)
        assert reply.status_code == 403, path


@pytest.mark.parametrize("left", [None, b"", b"scrypt:32768:8:1$ab", b"\0\xff" * 80])
def test_with_no_sound_pin_on_the_disk_nothing_opens_the_page(table, phone, left):
    if left is not None:
        (table.folder / "pin").write_bytes(left)
    assert [phone.post("/sign-in", pin=pin).status_code for pin in ("", PIN)] == [403, 403]


def test_the_pin_is_stored_hashed(table, landlord):
    assert (table.folder / "pin").read_text().startswith("scrypt:")
    assert PIN not in (table.folder / "pin").read_text()


def test_changing_the_pin_signs_other_phones_out(landlord):
    other = landlord.another("192.168.0.8")
    assert other.post("/sign-in", pin=PIN).status_code == 200
    landlord.post("/landlord/pin", new_pin="314159")
    assert [phone.get("/landlord").status_code for phone in (landlord, other)] == [200, 403]


@pytest.mark.parametrize("poor", ["12345", "111111", "123456", "abcdef"])
def test_a_poor_pin_is_refused(landlord, poor):
    assert landlord.post("/landlord/pin", new_pin=poor).status_code == 400


def test_guesses_are_limited_and_nobody_can_use_up_the_landlords(landlord, monkeypatch):
    monkeypatch.setattr(
        "spoof_table.web.landlord.pin.check_password_hash", lambda _, guess: guess == PIN
    )

    def guesses(address, count, pin="000000", **how):
        phone = landlord.another(f"192.168.1.{address}", **how)
        return [phone.post("/sign-in", pin=pin).status_code for _ in range(count)]

    for minute, wrong in enumerate((5, 5, 0)):
        monkeypatch.setattr(time, "monotonic", lambda late=61 * minute: monotonic() + late)
        assert guesses(0, 7) == [403] * wrong + [429] * (7 - wrong)
    strangers = [guesses(address, 5, has_scanned=False) for address in range(1, 8)]
    assert strangers == [[403] * 5] * 6 + [[429] * 5]
    assert "scan the table's code" in said(
        landlord.another("192.168.1.8", has_scanned=False).post("/sign-in", pin=PIN)
    )
    assert [guesses(address, 5) for address in range(10, 17)] == [[403] * 5] * 7
    assert guesses(8, 1, PIN) == [200]


def test_the_landlord_shuts_out_past_guests(landlord):
    guest = landlord.another("192.168.0.8")
    assert guest.get("/league").status_code == 200
    landlord.post("/landlord/forget-guests", sure=1)
    assert [phone.get("/league").status_code for phone in (guest, landlord)] == [403, 200]
