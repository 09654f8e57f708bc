"""With no camera, players on phones pick their hands in secret."""

from spoof_table.rules.house import House
from spoof_table.store.journal.chapters import read_chapter
from spoof_table.store.league.transcript import transcript
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import CameraReport
from spoof_table.values.phones import Place
from tests.support.keypad_phone import KeypadPhone, seated
from tests.support.pub import Pub


def dealt(table):
    ann, bob = seated(table, "Ann", "Bob")
    return ann.tap("Start the game"), bob


def script_of(table):
    return transcript(table.session.writer.do(lambda journal: read_chapter(journal.db, 2)))


def test_the_first_call_waits_for_every_fist(no_camera):
    ann, bob = dealt(no_camera)
    assert (ann.tap(2).title, no_camera.view.lamps) == ("Waiting for Bob to pick a hand", {2})
    bob.tap(1)
    assert (ann.title, ann.view.sealed, bob.view.sealed) == ("Your call", 2, 1)


def test_the_fists_open_one_by_one_and_stay_open_under_the_total(no_camera):
    ann, bob = dealt(no_camera)
    bob.tap(1)
    ann.tap(2, 0)
    bob.tap(1)
    opened = []
    while not no_camera.view.moment.settled:
        opened.append(sum(seat.hand is not None for seat in no_camera.view.seats))
        no_camera.wait(0.1)
    assert [*dict.fromkeys(opened)] == [0, 1, 2]
    assert [seat.hand.coins for seat in ann.tap(3).table.view.seats[:2]] == [2, 1]


def test_with_a_blind_first_call_it_is_the_second_that_waits(no_camera):
    no_camera.referee.agree(House(blind_first_call=True))
    ann, bob = dealt(no_camera)
    assert not bob.buttons(Place.HAND)
    ann.tap(3)
    assert not bob.tap(1).buttons(Place.CALL)
    ann.tap(2)
    bob.tap(2).table.wait(4)
    assert no_camera.all("loser", "pays") == [["Bob"]]


def test_a_camera_that_fails_once_the_round_has_opened_means_keyed_hands(table):
    ann, _ = dealt(table)
    table.session.loop.post(CameraReport(Fault(FaultKind.CAMERA_STALLED)))
    table.wait(1)
    assert ann.buttons(Place.CALL)
    assert not ann.buttons(Place.HAND)


def test_it_reaches_no_other_phone_nor_the_page_nor_an_export(stored_table, tmp_path):
    def told(coins):
        table = stored_table(pins={}).seat()
        ann, bob = dealt(table)
        bob.tap(0)
        ann.tap(coins, 3).lock()
        spare = KeypadPhone(table, "spare").join(1)
        bob.tap("Yes")
        chapter = table.session.writer.do(lambda j: read_chapter(j.db, j.last_chapter()))
        lines = transcript(chapter).splitlines()[1:]
        return bob.told, spare.told, table.api.view().seats, lines, table.all("sealed")

    assert told(1) == told(3)


def test_it_survives_a_restart_and_its_game_replays_as_a_script(no_camera, stored_table):
    ann, bob = dealt(no_camera)
    bob.tap(1)
    ann.tap(2, 3)
    no_camera.session.background.submit(int).result()
    table = stored_table(pins={})
    assert KeypadPhone(table, "Ann").view.sealed == 2
    KeypadPhone(table, "Bob").tap(2)
    table.wait(4)
    assert table.all("total", "hands") == [{"Ann": 2, "Bob": 1}]
    assert Pub().play(script_of(table)).all("loser", "pays") == [["Bob"]]
