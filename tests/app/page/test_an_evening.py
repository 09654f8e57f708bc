"""Phones speak phone, the lobby is in plain view, and the table grows."""

import re
from dataclasses import replace
from random import Random

import pytest

from spoof_table.rules import moves
from spoof_table.rules.house import House
from spoof_table.screen.drawing import shapes
from spoof_table.screen.screen import Surface, draw
from spoof_table.values.inputs import Button
from spoof_table.values.phones import Place, Role
from spoof_table.values.view import JoinCode
from tests.support.keypad_phone import KeypadPhone, seated

OF_KEYS = r"\bOK\b|\bBack\b|(?i:\b(press|key|hold down)\b)"
OF_PADS = r"(?i:\b(pads?|squares?|palm)\b)"


def on_the_phone(phone):
    """Its own part, and what play.css leaves showing of the table."""
    view = phone.table.session.public_view
    yield from (view.headline, view.story, *view.lines, *view.how_to_play)
    yield from (phone.title, *phone.lines, *phone.labels)
    yield "" if view.notice_is_for_keys else view.notice


def play(table, phones, dice):
    """Each tap is any that the table is waiting for, or now and then a long silence."""
    due = [(p, b) for p in phones for part in p.view.parts if part.due for b in part.buttons]
    due = [(phone, button.label) for phone, button in due if button.role is not Role.TAKEN]
    if dice.random() < 0.06:
        table.now += 61
    elif due:
        phone, label = dice.choice(due)
        phone.tap(label)
    elif starts := [(p, b.label) for p in phones for b in p.buttons(Place.GO)]:
        starts[0][0].tap(starts[0][1])
    table.now += 1
    table.wait(0.1)


@pytest.mark.parametrize(("preset", "camera"), [("classic", 0), ("rugby_club", 0), ("mexican", 1)])
def test_nobody_with_a_phone_is_told_of_keys_or_of_pads_that_are_not_there(
    table, request, monkeypatch, preset, camera
):
    if not camera:
        request.getfixturevalue("no_camera")
    table.referee.agree(House().set("preset", preset))
    phones, dice, said, drawn = seated(table, "Ann", "Bob", "Cat"), Random(1), set(), set()
    monkeypatch.setattr(shapes, "write", lambda _on, _box, text, *_, **__: said.add(text))
    for _ in range(400):
        said.update(line for phone in phones for line in on_the_phone(phone))
        view = table.view
        if (picture := (type(view.moment), view.headline, view.detail, view.notice)) not in drawn:
            drawn.add(picture)
            said.update(picture[1:])
            draw(Surface((400, 240)), view)
        if len(table.all("loser", "pays")) == 2:
            break
        play(table, phones, dice)
    table.now += 300
    table.wait(0.1)
    said.update((table.view.idle.invitation, *table.view.idle.how_to_play))
    assert len(table.all("loser", "pays")) == 2
    wrong = OF_KEYS if camera else f"{OF_KEYS}|{OF_PADS}"
    assert [line for line in said if re.search(wrong, line)] == []
    assert not [line for line in said if "apart" in line]


def test_at_a_mixed_table_each_is_told_what_to_do_with_their_own_controls(stored_table):
    table = stored_table()
    (ann,) = seated(table, "Ann")
    table.press(2, Button.OK)
    assert table.view.detail.startswith("Press OK or tap your phone to start")
    ann.tap("Start the game", 1)
    assert table.view.detail == "Tap a number."
    ann.tap(3)
    table.press(2, Button.OK)
    assert table.view.detail == "Up or Down, then OK."
    assert "then OK" in table.view.notice
    assert not re.search(OF_KEYS, " ".join(on_the_phone(ann)))


def test_the_lobby_changes_the_forfeit_and_the_format_and_after_a_game_needs_agreement(no_camera):
    ann, bob = seated(no_camera, "Ann", "Bob")
    ann.tap("Format\ncasual", "Losses: first to lose 3", "Playing for\na round at the bar")
    assert "80 letters" in ann.ask(ann.aim_at("Our own words")).view.refusal
    ann.ask(replace(ann.aim_at("Our own words"), words=" crisps  {for} all "))
    assert "Playing for\ncrisps {for} all" in bob.labels
    no_camera.lose(2, 2, 2).wait(2)
    assert (ann.title, "Start a new match" in ann.labels) == ("Match over: Bob lost 3 games", True)
    bob.tap("Playing for\ncrisps {for} all", "Point")
    assert no_camera.referee.evening.house.forfeit != "point"
    ann.tap("Yes")
    assert no_camera.referee.evening.house.forfeit == "point"


def test_a_table_grows_to_twelve_keeps_its_seats_and_says_when_it_is_full(table, stored_table):
    seated(table, *"ABCDEF")
    assert (len(table.view.seats), table.view.join_code) == (6, JoinCode.LARGE)
    for seat, name in enumerate("GHIJKL", 7):
        assert (phone := KeypadPhone(table, name)).open_seats == {seat: "Free"}
        assert len(phone.join(seat, name).table.view.seats) == seat
    table.session.background.submit(int).result()
    table = stored_table(pins={})
    assert [seat.name for seat in table.view.seats] == [*"ABCDEFGHIJKL"]
    assert KeypadPhone(table, "L").tap("Carry on").view.seat == 12
    assert KeypadPhone(table, "M").title == "The table is full"
    assert len(table.seat("Ann").view.seats) == 6, "a new table is its own size again"


def test_the_code_is_up_all_game_and_large_when_every_phone_is_lost(no_camera):
    phones = seated(no_camera, "Ann", "Bob", "Cat")
    no_camera.move(moves.Start(1), moves.Call(1, 1))
    assert no_camera.view.join_code is JoinCode.SMALL
    for phone in phones:
        phone.lock()
    assert no_camera.view.join_code is JoinCode.LARGE
