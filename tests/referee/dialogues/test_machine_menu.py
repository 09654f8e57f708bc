from contextlib import closing

import pytest

from spoof_table.app.hardware import computer
from spoof_table.drivers.sound.phrasebook import Phrasebook
from spoof_table.drivers.sound.speaker import Speaker
from spoof_table.values.inputs import Button, keys_for
from spoof_table.words.prompts import Item

YES = (2, Button.OK)


@pytest.fixture
def switched_off(monkeypatch):
    times = []
    monkeypatch.setattr(computer, "is_a_service", lambda: True)
    monkeypatch.setattr(computer, "power_off", lambda: times.append("off"))
    return times


def choose(table, item, *keys):
    table.press(1, Button.MENU, *keys_for(item.number), *keys)
    settle(table)


def settle(table):
    table.session.background.submit(int).result()
    table.wait(0.3)


def test_the_volume_is_stepped_with_three_buttons_and_outlasts_a_restart(stored_table, tmp_path):
    with closing(Speaker(Phrasebook(tmp_path))) as speaker:
        table = stored_table(speaker=speaker).sit("Ann", "Bob").deal()
        choose(table, Item.VOLUME, Button.DOWN, Button.DOWN, Button.OK)
        assert table.session.volume == 5
        assert table.referee.evening.round.calls == (1,)
    assert stored_table().session.volume == 5


def test_one_person_alone_shuts_it_down_after_saying_yes(stored_table, switched_off):
    table = stored_table().sit("Ann")
    choose(table, Item.SHUT_DOWN, 1, Button.OK)
    assert not switched_off
    choose(table, Item.SHUT_DOWN, *YES)
    assert switched_off
    assert table.view.notice.startswith("Good night")


def test_in_company_another_seat_must_agree(stored_table, switched_off):
    table = stored_table().sit("Ann", "Bob")
    choose(table, Item.SHUT_DOWN, *YES)
    table.wait(2)
    assert not switched_off
    table.agree(2)
    settle(table)
    assert switched_off


@pytest.mark.parametrize("seat", [1, 2])
def test_a_game_that_is_shut_down_at_closing_time_carries_on(stored_table, switched_off, seat):
    table = stored_table().sit("Ann", "Bob").deal()
    table.press(seat, Button.MENU, *keys_for(Item.SHUT_DOWN.number), *YES)
    table.wait(2)
    assert not switched_off
    table.agree(3 - seat)
    settle(table)
    assert switched_off
    assert stored_table().referee.evening.round.calls == (1,)


def test_the_screen_says_good_night_when_the_page_shuts_it_down(stored_table, switched_off):
    table = stored_table()
    table.api.shut_down()
    table.wait(0.1)
    assert table.view.notice.startswith("Good night")


def test_unsaved_moves_are_not_lost_from_a_keypad(stored_table, switched_off, monkeypatch):
    table = stored_table().sit("Ann")
    monkeypatch.setattr(table.session.controls, "has_unsaved_moves", lambda: True)
    choose(table, Item.SHUT_DOWN, *YES)
    assert not switched_off
    assert "not saved" in table.view.notice
