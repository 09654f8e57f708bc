"""What goes wrong with keys, and what the driver does about it."""

import errno
import threading
from contextlib import closing
from random import Random
from types import SimpleNamespace

import pytest
from serial import Serial, SerialException

from spoof_table.drivers.keypads import ports
from spoof_table.drivers.keypads.ports import usb_ports
from spoof_table.drivers.keypads.protocol import Kind, Tone, encode
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import Button, KeypadReport
from tests.drivers.keypads.bench import Bench
from tests.support.mock_keypad import Cable, MockKeypad

OK = Button.OK


class Gadget:
    """Something else with a serial port."""

    def __init__(self, says):
        self.says, self.heard = says, b""

    def turn(self, heard, now):
        self.heard += heard
        return self.says

    def reset(self):
        pass


def three(keypad):
    return [keypad(seat, 0xA0 + seat) for seat in (1, 2, 3)]


def test_keypads_are_known_by_what_they_say_and_not_by_their_ports(bench, keypad):
    one, two, last = three(keypad)
    bench.plug(last, one, two)
    bench.press(last, 4, Button.BACK, Button.MENU)
    bench.press(one, 0, OK)
    assert bench.presses == [(3, 4), (3, Button.BACK), (3, Button.MENU), (1, 0), (1, OK)]
    assert bench.seats.seated == {1, 2, 3}
    assert (bench.troubles, bench.seats.seating.prompt, bench.seats.unusable_ports) == (
        {},
        None,
        {},
    )


def test_the_lamp_follows_the_turn(bench, keypad):
    keypads = bench.plug(*three(keypad))
    for lit in ({1, 3}, {2, 7}):
        bench.seats.light(lit)
        bench.wait(0.05)
        assert [each.lamp for each in keypads] == [seat in lit for seat in (1, 2, 3)]


def test_a_tone_goes_to_its_own_seat(bench):
    keypads = bench.plug(*three(MockKeypad))
    for seat in (2, 7):
        bench.seats.beep(seat, Tone.GOOD)
    bench.wait(0.05)
    assert [list(each.tones) for each in keypads] == [[], [Tone.GOOD.value], []]


def test_a_seat_with_no_keypad_is_named_once_it_has_had_time_to_start(bench):
    bench.plug(MockKeypad(1), MockKeypad(3))
    assert bench.heard == []
    bench.wait(10)
    assert bench.heard == [KeypadReport(2, Fault(FaultKind.KEYPAD_SILENT))]


def test_a_stuck_key_is_named_and_ignored_and_the_others_keep_working(bench, keypad):
    sticky, *_ = bench.plug(keypad(1), MockKeypad(2), MockKeypad(3))
    sticky.stuck = {5}
    bench.wait(5.4)
    bench.heard[:] = [news for news in bench.heard if isinstance(news, KeypadReport)]
    bench.press(sticky, 5, 2, 4, OK)
    sticky.stuck = set()
    bench.wait(0.4)
    assert bench.presses == [(1, 2), (1, 4), (1, OK)]
    assert (bench.heard[0], bench.heard[-1]) == (
        KeypadReport(1, Fault(FaultKind.KEYS_STUCK, "5")),
        KeypadReport(1, None),
    )


def test_a_pint_over_the_keys_is_told_briefly(bench):
    (soaked,) = bench.plug(MockKeypad(1))
    soaked.stuck = {1, 2, 3, OK}
    bench.wait(0.3)
    assert bench.troubles == {1: "4 keys stuck down"}


def test_unplugged_and_back_on_another_port_it_has_its_seat_again(bench, keypad):
    one, two, _ = bench.plug(keypad(1), keypad(2), MockKeypad(3))
    bench.press(two, 1)
    old_port = bench.cables[two].port
    with closing(Cable()) as elsewhere:
        bench.unplug(two)
        bench.wait(0.1)
        assert bench.troubles == {2: "not answering"}
        bench.press(one, 7)
        bench.cables[two] = elsewhere
        bench.wait(1.5)
        bench.press(two, 1)
        assert elsewhere.port != old_port
        assert (bench.presses, bench.troubles) == ([(2, 1), (1, 7), (2, 1)], {})
        del bench.cables[two]


def test_a_reset_loses_nothing_and_doubles_nothing(bench, keypad):
    (one,) = bench.plug(keypad(1))
    bench.seats.light({1})
    for _ in range(3):
        bench.press(one, 6)
        one.reset()
        bench.wait(0.02)
    bench.wait(0.2)
    assert bench.presses == [(1, 6)] * 3
    assert one.lamp
    assert 1 not in bench.troubles


def test_a_press_whose_acknowledgement_is_lost_is_not_played_again_after_a_restart(bench, keypad):
    (one,) = bench.plug(keypad(1))
    one.press(6)
    while not bench.presses:
        bench.wait(0.016)
    bench.cables[one].read()
    bench.restart()
    bench.wait(1)
    bench.press(one, 7)
    assert bench.presses == [(1, 6), (1, 7)]


def test_presses_wait_out_a_short_break_but_not_a_long_one(bench, keypad):
    (one,) = bench.plug(keypad(1))
    for key, break_s in ((1, 1), (2, 3)):
        bench.cut = {one}
        bench.press(one, key, OK)
        bench.wait(break_s)
        assert (1 in bench.troubles) == (break_s == 3)
        bench.cut = set()
        bench.wait(0.5)
    assert bench.presses == [(1, 1), (1, OK)]
    assert 1 not in bench.troubles


@pytest.mark.parametrize(("stall_s", "kept"), [(1, [(1, 4), (1, OK)]), (4, [])])
def test_presses_wait_for_a_busy_loop_but_stale_ones_are_not_played(bench, keypad, stall_s, kept):
    one, *_ = bench.plug(keypad(1), MockKeypad(2), MockKeypad(3))
    one.press(4)
    one.press(OK)
    bench.wait(stall_s, polling=False)
    bench.wait(0.5)
    bench.press(one, 9)
    assert bench.presses == [*kept, (1, 9)]
    assert not any(isinstance(news, KeypadReport) for news in bench.heard)


def test_a_keypad_that_hangs_for_good_is_reset_by_opening_its_port_again(bench, nano, monkeypatch):
    (one,) = bench.plug(nano(1))
    open_port = ports.open_port
    monkeypatch.setattr(ports, "open_port", lambda name: one.reset() or open_port(name))  # DTR
    one.hang(interrupts_off=True)
    bench.wait(3)
    assert bench.troubles[1] == "not answering"
    bench.wait(4)
    bench.press(one, 8)
    assert bench.presses == [(1, 8)]


def test_a_keypad_is_never_given_up_on(bench):
    (one,) = bench.plug(MockKeypad(1))
    bench.cut = {one}
    bench.wait(40)
    assert [*bench.seats.unusable_ports.values()] == ["a keypad that is not answering"]
    bench.cut = set()
    bench.wait(2)
    assert (bench.seats.seated, bench.seats.unusable_ports) == ({1}, {})


def test_noise_and_half_lines_are_dropped(bench, keypad):
    (one,) = bench.plug(keypad(1))
    dice = Random(4)
    for key in range(10):
        bench.cables[one].write(dice.randbytes(500) + b"$K,12")
        bench.press(one, key)
    assert bench.presses == [(1, key) for key in range(10)]


@pytest.mark.parametrize("says", [b"", b"$GPGLL,5130.0,N,00007.6,W*4F\r\n", bytes(4000)])
def test_another_device_is_never_written_to_and_is_left_alone_until_it_is_unplugged(bench, says):
    gadget, one = bench.plug(Gadget(says), MockKeypad(1))
    port = bench.cables[gadget].port
    bench.wait(12)
    with ports.open_port(port):  # which would fail if the driver still had it
        bench.wait(10)
    bench.press(one, 3)
    assert bench.seats.unusable_ports == {port: "not a keypad, or one that needs `spoof flash`"}
    assert (gadget.heard, bench.presses) == (b"", [(1, 3)])
    bench.unplug(gadget)
    bench.wait(1.1)
    assert bench.seats.unusable_ports == {}


def test_a_keypad_with_another_protocol_is_named(bench):
    bench.plug(Gadget(encode(Kind.STATUS, 2, 7)))
    bench.wait(5)
    (reason,) = bench.seats.unusable_ports.values()
    assert reason == "a keypad that speaks protocol 2: run `spoof flash`"


def test_ports_that_will_not_open_are_listed_with_the_reason_and_tried_again(bench, tmp_path):
    one = MockKeypad(1)
    bench.cables[one] = cable = Cable()
    (tmp_path / "file").touch()
    bench.other_ports = [str(tmp_path / "file"), str(tmp_path / "gone")]
    with ports.open_port(cable.port):
        bench.wait(3)
        assert bench.seats.unusable_ports == {
            cable.port: "in use by another program",
            str(tmp_path / "file"): "does not work as a serial port",
            str(tmp_path / "gone"): "no such port",
        }
    bench.wait(1.5)
    assert bench.seats.seated == {1}


def test_permission_denied_names_the_group():
    assert "dialout" in ports.why_not_open(SerialException(errno.EACCES, "could not open port"))


def test_only_usb_ports_are_looked_at(monkeypatch):
    found = [SimpleNamespace(device="own", vid=None), SimpleNamespace(device="usb", vid=0x1A86)]
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: found)
    assert usb_ports() == ["usb"]


def test_a_keypad_that_never_reads_does_not_block_the_table():
    with closing(Cable()) as cable, ports.open_port(cable.port) as port:
        for _ in range(1000):
            ports.send(port, bytes(1000))
        assert 0 < len(cable.read()) < 1000 * 1000


def test_an_exception_at_one_port_is_logged_and_it_restarts_while_the_rest_play(
    bench, monkeypatch, caplog
):
    one, two, _ = bench.plug(*three(MockKeypad))
    read, cursed = Serial.read, bench.cables[one].port
    with monkeypatch.context() as patch:
        patch.setattr(
            Serial, "read", lambda it, size: 1 / 0 if it.port == cursed else read(it, size)
        )
        bench.wait(4)
        bench.press(two, 2)
        assert bench.troubles == {1: "not answering"}
    bench.wait(1.5)
    bench.press(one, 1)
    assert (bench.presses, bench.troubles) == ([(2, 2), (1, 1)], {})
    assert caplog.text.count("ZeroDivisionError") == 1


def test_an_exception_in_the_search_thread_is_logged_and_it_searches_again(bench, caplog):
    (one,) = bench.plug(MockKeypad(1))
    bench.ports = lambda: 1 / 0
    bench.plug(MockKeypad(2))
    bench.wait(3)
    bench.press(one, 1)
    del bench.ports
    bench.wait(1.5)
    assert bench.presses == [(1, 1)]
    assert bench.seats.seated == {1, 2}
    assert caplog.text.count("ZeroDivisionError") == 1


def test_a_port_that_hangs_as_it_opens_holds_up_nothing(monkeypatch):
    freed, open_port = threading.Event(), ports.open_port

    def slow_to_open(name):
        if name == hanging.port:
            freed.wait()
        return open_port(name)

    monkeypatch.setattr(ports, "open_port", slow_to_open)
    with closing(Cable()) as hanging:
        with closing(Bench({1})) as bench:  # whose threads take what time they like
            bench.other_ports = [hanging.port]
            try:
                (one,) = bench.plug(MockKeypad(1))
                for _ in range(6000):
                    if bench.seats.seated or freed.wait(0.01):
                        break
                    bench.wait(0.1)
                bench.press(one, 5)
            finally:
                freed.set()
        assert bench.presses == [(1, 5)]
        open_port(hanging.port).close()  # closing let go of it, though it opened so late
