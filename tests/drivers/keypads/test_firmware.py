"""The real binary, with its keys pressed at the pins."""

import re
from binascii import crc_hqx
from itertools import combinations
from random import Random

import pytest

from spoof_table.drivers.keypads.link import Link
from spoof_table.drivers.keypads.protocol import BAUD, Kind, LineParser, Message, Tone, encode
from spoof_table.values.inputs import Button
from tests.drivers.keypads.nano import FIRMWARE, LAYOUT, old_bootloader
from tests.drivers.keypads.noise import spoil

SESSION = 0x5EED


class Table:
    """One Nano, straight on one link."""

    def __init__(self, nano):
        self.nano, self.link, self.keys = nano, Link(0), []
        self.wait(100)

    def wait(self, ms):
        for _ in range(ms // 10):
            said = self.nano.run(10, self.link.to_say())
            self.keys += self.link.hear(said, self.nano.ms / 1000)

    def hold(self, *keys, ms=60):
        self.nano.stuck = set(keys)
        self.wait(ms)


@pytest.fixture
def table(nano):
    return Table(nano())


@pytest.fixture
def opened(nano):
    """A Nano at seat 2, with a session open and nobody answering."""
    opened = nano(2, 0xABC)
    opened.run(10)
    opened.run(50, encode(Kind.OPEN, SESSION))
    return opened


def lines(said, kind):
    return [line.fields for line in LineParser().feed(said) if line.kind == kind]


def test_it_says_what_it_is_four_times_a_second_at_the_drivers_speed(nano):
    new = nano()
    assert LineParser().feed(new.run(1100)) == [Message(Kind.STATUS, (1, 1, 0, 0, 0, 0))] * 5
    assert new.rig.baud == pytest.approx(BAUD, rel=0.005)


def test_the_talk_in_the_manual_is_what_it_says_byte_for_byte(nano):
    manual = (FIRMWARE / "README.md").read_bytes()
    two, pressed = nano(2, 0xABC), [7, Button.OK]
    said = two.run(20)
    for speaker, line in re.findall(rb"^(keypad|table) +(\$.*\n)", manual, re.MULTILINE):
        if speaker == b"table":
            said = two.run(30, line)
            continue
        if line.startswith(b"$K"):
            two.press(pressed.pop(0))
            said = two.run(100)
        assert line in said
    assert (pressed, two.lamp, two.rig.beeper_edges) == ([], True, 2 * 64)  # two clicks


@pytest.mark.parametrize("bounce_ms", [0, 5, 14])
def test_every_key_is_one_press_however_it_bounces(table, bounce_ms):
    for key in LAYOUT * 2:
        table.nano.press(key, bounce_ms=bounce_ms)
    table.wait(2400)
    assert table.keys == LAYOUT * 2


def test_a_spike_is_no_press(table):
    for key in LAYOUT:
        table.nano.press(key, ms=10, bounce_ms=0)
    table.wait(600)
    assert table.keys == []


@pytest.mark.parametrize(("ms", "key"), [(660, Button.OK), (740, Button.MENU), (2000, Button.MENU)])
def test_holding_ok_is_menu_and_only_that(table, ms, key):
    table.nano.press(Button.OK, ms=ms)
    table.wait(ms + 100)
    assert table.keys == [key]


def test_a_key_pressed_before_the_last_is_let_go_counts(table):
    for keys in ([1], [1, 2], [2], [2, 5], []):
        table.hold(*keys)
    assert table.keys == [1, 2, 5]


def test_three_corners_of_a_rectangle_never_press_the_fourth(table):
    for rows in combinations(range(4), 2):
        for columns in combinations(range(3), 2):
            first, second, third, ghost = (LAYOUT[3 * r + c] for r in rows for c in columns)
            table.keys.clear()
            for keys in ([first], [first, second], [first, second, third], [third], []):
                table.hold(*keys, ms=40)
            assert table.keys == [first, second], ghost


def test_a_palm_on_the_keys_presses_nothing(table):
    table.hold(*LAYOUT, ms=900)
    table.hold()
    table.hold(7)
    assert table.keys == [7]


def test_a_key_that_is_down_at_power_on_was_never_pressed(nano):
    sticky = nano()
    sticky.stuck = {Button.OK, 4}
    table = Table(sticky)
    table.wait(5300)
    assert table.link.status.stuck == (4, Button.OK)
    table.hold(ms=300)
    assert (table.keys, table.link.status.stuck) == ([], ())


def test_a_stuck_key_stays_quiet_when_the_clock_wraps(table):
    table.hold(5, ms=66_000)
    table.hold(5, 1)
    assert (table.keys, table.link.status.stuck) == ([5, 1], (5,))


def test_a_press_is_sent_until_it_is_acknowledged_and_only_then_clicks(opened):
    opened.press(7)
    opened.press(8)
    first, *again = lines(opened.run(300), Kind.KEY)
    assert set(again) == {first} == {(SESSION, first[1], 7)}
    opened.run(50, encode(Kind.ACKNOWLEDGE, SESSION, first[1] + 1))
    opened.run(50, encode(Kind.ACKNOWLEDGE, SESSION + 1, first[1]))
    assert opened.rig.beeper_edges == 0
    said = opened.run(100, encode(Kind.ACKNOWLEDGE, SESSION, first[1]))
    assert lines(said, Kind.KEY)[-1] == (SESSION, first[1] + 1, 8)
    assert opened.rig.beeper_edges == 64  # 8 ms at 4 kHz


def test_presses_that_nobody_takes_are_dropped_together_with_a_buzz(opened):
    opened.press(1)
    opened.run(1500)
    opened.press(2)
    opened.run(600)
    assert lines(opened.run(500), Kind.KEY) == []
    assert opened.rig.beeper_edges == 120  # 300 ms at 200 Hz


@pytest.mark.parametrize("tone", Tone)
def test_a_tone_has_its_pitch_and_length(table, tone):
    hz, ms = tone.value
    table.link.beep(tone)
    table.wait(20)
    before = table.nano.rig.beeper_edges
    table.wait(50)
    assert (table.nano.rig.beeper_edges - before) / 2 / 0.05 == pytest.approx(hz, rel=0.05)
    table.wait(400)
    assert table.nano.rig.beeper_edges == 2 * hz * ms // 1000


@pytest.mark.parametrize(("hz", "ms"), [(0, 100), (2**32 - 1, 100), (440, 0), (440, 2**16)])
def test_a_tone_that_cannot_be_played_is_ignored(opened, hz, ms):
    opened.run(100, encode(Kind.BEEP, SESSION, hz, ms))
    assert opened.rig.beeper_edges == 0


def test_the_lamp_goes_out_when_the_table_does(opened):
    opened.run(2900, encode(Kind.TELL, SESSION, 0xABC, 2, 1))
    assert opened.lamp
    opened.run(200)
    assert not opened.lamp


def test_identity_and_seat_outlast_a_reset(table):
    table.link.seat = 12
    table.wait(100)
    table.nano.reset()
    assert lines(table.nano.run(50), Kind.STATUS) == [(1, 1, 0, table.link.identity, 12, 0)]


def test_a_seat_that_was_half_written_is_no_seat_and_the_identity_is_kept(opened):
    opened.eeprom[8] = 3
    opened.reset()
    assert lines(opened.run(50), Kind.STATUS) == [(1, 1, 0, 0xABC, 0, 0)]


@pytest.mark.parametrize("bootloader", [lambda: None, old_bootloader], ids=["bare", "old"])
def test_the_watchdog_ends_a_hang_even_under_the_old_bootloader(nano, bootloader):
    table = Table(nano(2, 0xABC, bootloader=bootloader()))
    table.wait(2000)
    assert table.link.alive
    table.nano.hang()
    table.nano.run(20)
    assert table.nano.run(400) == b""
    assert lines(table.nano.run(200), Kind.STATUS) == [(1, 1, 0, 0xABC, 2, 0)]
    table.wait(400)
    table.hold(6)
    assert table.keys == [6]


def test_spoilt_lines_change_nothing_and_the_keys_still_work(opened):
    dice, eeprom = Random(2), bytes(opened.eeprom)
    orders = [
        encode(Kind.TELL, SESSION, 0xBAD, 9, 1),
        encode(Kind.BEEP, SESSION, 440, 100),
        encode(Kind.OPEN, 0xBAD),
    ]
    noise = b""
    for _ in range(800):
        order = dice.choice(orders)
        spoilt = spoil(order, dice) + dice.randbytes(dice.randrange(6))
        noise += b"" if order[:-1] in spoilt else spoilt
    said = opened.run(len(noise) // 3 + 10, noise)
    assert set(lines(said, Kind.STATUS)) == {(1, 1, SESSION, 0xABC, 2, 0)}
    assert (bytes(opened.eeprom), opened.lamp, opened.rig.beeper_edges) == (eeprom, False, 0)
    opened.press(3)
    assert lines(opened.run(100, noise[:300]), Kind.KEY)[0][2] == 3


def test_both_parsers_agree_on_odd_lines_with_sound_checksums(opened):
    dice, verdicts = Random(3), set()
    for session in range(0x100, 0x100 + 300):
        body = spoil(b"O,%X" % session, dice) if session % 4 else b"O,%08X" % session
        wire = b"$%s*%04X\n" % (body, crc_hqx(body, 0xFFFF))
        opens = [fields for fields in lines(wire, Kind.OPEN) if len(fields) == 1 and fields[0]]
        opened.run(30, encode(Kind.OPEN, SESSION))
        said = opened.run(len(wire) // 3 + 25, wire)
        taken = {(fields[2],) for fields in lines(said, Kind.STATUS)} - {(SESSION,)}
        assert taken == set(opens), wire
        verdicts.add(bool(opens))
    assert verdicts == {True, False}
