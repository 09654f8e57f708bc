import re

import pytest

PIN = "271828"


def test_every_page_of_the_landlords_needs_the_pin(phone):
    rules = [rule for rule in phone.app.url_map.iter_rules() if rule.rule.startswith("/landlord")]
    assert len(rules) > 10
    for rule in rules:
        path = re.sub("<.*?>", "1", rule.rule)
        reply = phone.post(path, sure=1) if "POST" in rule.methods else phone.get(path)
        assert reply.status_code == 403, path


def test_the_first_pin_is_on_the_tables_screen_and_nowhere_else(table, phone):
    assert phone.post("/sign-in", pin="", new_pin=PIN).status_code == 403
    page = phone.post("/first-pin").text
    table.wait(0.1)
    shown = re.fullmatch(r"The landlord's first PIN is (\d{6})", table.view.notice)[1]
    assert shown not in page + phone.get("/").text


def test_the_pin_is_stored_hashed_and_cannot_be_asked_for_again(table, landlord):
    assert (table.folder / "pin").read_text().startswith("scrypt:")
    assert PIN not in (table.folder / "pin").read_text()
    assert landlord.another("192.168.0.8").post("/first-pin").status_code == 400


def test_changing_the_pin_signs_other_phones_out(landlord):
    other = landlord.another("192.168.0.8")
    assert other.post("/sign-in", pin=PIN).status_code == 200
    landlord.post("/landlord/pin", new_pin="314159")
    assert [phone.get("/landlord").status_code for phone in (landlord, other)] == [200, 403]


@pytest.mark.parametrize("poor", ["12345", "111111", "123456", "abcdef"])
def test_a_poor_pin_is_refused(landlord, poor):
    assert landlord.post("/landlord/pin", new_pin=poor).status_code == 400


def test_guesses_are_limited_for_each_phone_and_for_all_together(landlord, monkeypatch):
    monkeypatch.setattr(
        "spoof_table.web.landlord.pin.check_password_hash", lambda _, guess: guess == PIN
    )

    def guesses(address, count):
        phone = landlord.another(f"192.168.1.{address}")
        return [phone.post("/sign-in", pin="000000").status_code for _ in range(count)]

    assert guesses(0, 40) == [403] * 5 + [429] * 35
    assert [guesses(address, 5) for address in range(1, 7)] == [[403] * 5] * 5 + [[429] * 5]
