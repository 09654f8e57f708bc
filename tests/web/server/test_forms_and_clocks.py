import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from spoof_table.web.landlord import pin
from tests.support.phone import PIN, said


def step_the_clock(monkeypatch, seconds, clock="time"):
    real = getattr(time, clock)
    monkeypatch.setattr(time, clock, lambda: real() + seconds)


def test_a_form_sent_twice_acts_once_and_says_the_same(table, landlord):
    table.seat("Ann", "Bob").lose(2)
    page = landlord.get("/games/3")
    first = said(landlord.submit(page, "/landlord/void", sure=1))
    table.deal()
    assert said(landlord.submit(page, "/landlord/void", sure=1)) == first == "That game is void."


def test_so_does_one_whose_copies_arrive_together(table, landlord):
    page, twin = landlord.get("/landlord"), landlord.another("192.168.0.7")
    twin.client.set_cookie("spoof", landlord.client.get_cookie("spoof").value)
    with ThreadPoolExecutor(2) as both:
        replies = both.map(
            lambda phone: phone.submit(page, "/landlord/season", name="Winter"), (landlord, twin)
        )
    assert [*map(said, replies)] == ["The new season starts with the next game."] * 2
    assert landlord.get("/league?season=3").status_code == 404


def test_a_form_with_no_mark_is_refused(landlord):
    assert "out of date" in said(landlord.post("/landlord/season", name="Winter", mark=""))
    assert landlord.get("/league?season=2").status_code == 404


def test_a_new_pin_sent_twice_from_the_old_session_leaves_the_landlord_signed_in(landlord):
    page, cookie = landlord.get("/landlord"), landlord.client.get_cookie("spoof").value
    for _ in range(2):
        landlord.client.set_cookie("spoof", cookie)
        reply = landlord.submit(page, "/landlord/pin", new_pin="314159")
        assert (reply.status_code, said(reply)) == (200, "The PIN is changed.")


def test_signing_out_ends_the_session_for_a_copy_of_its_cookie(landlord):
    copy, other = landlord.another("192.168.0.8"), landlord.another("192.168.0.9")
    copy.client.set_cookie("spoof", landlord.client.get_cookie("spoof").value)
    other.post("/sign-in", pin=PIN)
    assert copy.get("/landlord/backup").status_code == 200
    landlord.post("/sign-out")
    assert [phone.get("/landlord/backup").status_code for phone in (copy, other)] == [403, 200]


@pytest.mark.parametrize("seconds", [-7200, 10**8])
def test_a_session_goes_by_elapsed_time_and_not_by_the_clock(landlord, monkeypatch, seconds):
    assert landlord.client.get_cookie("spoof").expires is None  # the phone's clock is another
    step_the_clock(monkeypatch, seconds)
    assert said(landlord.post("/landlord/dares", dares="Hum")) == "Dares saved."
    step_the_clock(monkeypatch, pin.SIGNED_IN_FOR_S + 1, "monotonic")
    assert landlord.get("/landlord").status_code == 403


@pytest.mark.parametrize("seconds", [-7200, 7200])
def test_so_does_a_lock_out(landlord, monkeypatch, seconds):
    phone = landlord.another("192.168.0.8")
    assert [phone.post("/sign-in", pin="1").status_code for _ in range(6)][-1] == 429
    step_the_clock(monkeypatch, seconds)
    assert phone.post("/sign-in", pin=PIN).status_code == 429
    step_the_clock(monkeypatch, 61, "monotonic")
    assert phone.post("/sign-in", pin=PIN).status_code == 200


def test_the_command_gives_a_first_pin_once_and_a_new_one_when_asked(table, phone, spoof):
    def given(*flags):
        return [line[22:28] for line in spoof("pin", "--data", table.folder, *flags)[1]]

    (first,) = given("--if-none")
    assert (given("--if-none"), phone.post("/sign-in", pin=first).status_code) == ([], 200)
    (second,) = given()
    assert phone.get("/landlord").status_code == 403
    assert phone.post("/sign-in", pin=second).status_code == 200


@pytest.mark.parametrize("in_step", ["no", "yes"])
def test_a_table_with_no_time_source_is_set_from_the_phone(
    landlord, tmp_path, monkeypatch, in_step
):
    (stand_in := tmp_path / "timedatectl").write_text(
        f'#!/bin/sh\ncase "$*" in *Synchronized) echo {in_step};; show*) echo yes;;\n'
        f'*) echo "$*" >>{tmp_path}/told;; esac'
    )
    stand_in.chmod(0o755)
    (tmp_path / "told").touch()
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    assert landlord.post("/landlord/clock", time=1_800_000_000).status_code == 400
    monkeypatch.setenv("STATE_DIRECTORY", str(tmp_path))
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "notify"))
    assert ("Set it from this phone" in landlord.get("/landlord").text) == (in_step == "no")
    landlord.post("/landlord/clock", time=1_800_000_000)
    told = ["set-ntp false", "set-time @1800000000", "set-ntp true"] * (in_step == "no")
    assert (tmp_path / "told").read_text().splitlines() == told
