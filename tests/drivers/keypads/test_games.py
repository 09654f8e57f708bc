"""Games through keypads, the real driver, the real loop and the real referee."""

from contextlib import closing
from random import Random

from gpiozero.pins.mock import MockFactory

from spoof_table.app.loop import Loop
from spoof_table.cli.commentary import as_events
from spoof_table.drivers.gpio import GpioSeats, SeatPins
from spoof_table.referee.referee import Referee
from spoof_table.rules.house import House
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import Button, CameraReport, keys_for
from spoof_table.view.build import view_of
from tests.support.mock_keypad import MockKeypad

OK = Button.OK


class Game:
    """With no camera, so hands are keyed too."""

    def __init__(self, bench, keypads, seats=3):
        self.bench, self.events, self.keypads = bench, [], dict(enumerate(keypads, 1))
        self.referee = Referee(seats, House(), Random(0))
        self.loop = Loop(self.referee, [lambda record: self.events.extend(as_events(record))])
        self.loop.post(CameraReport(Fault(FaultKind.NO_CAMERA)))
        self._passed_on = 0
        bench.each_turn.append(self._turn)
        bench.plug(*keypads)

    def _turn(self):
        for news in self.bench.heard[self._passed_on :]:
            self.loop.post(news)
        self._passed_on = len(self.bench.heard)
        self.loop.turn(self.bench.now())
        self.bench.seats.light(self.view.lamps)

    @property
    def view(self):
        return view_of(self.referee)

    @property
    def order(self):
        """The seats in this round, in calling order."""
        evening = self.referee.evening
        return [evening.seat_of[player] for player in evening.round.players]

    @property
    def calls(self):
        return {seat.number: seat.call for seat in self.view.seats if seat.call is not None}

    def start(self):
        for keypad in self.keypads.values():
            self.bench.press(keypad, OK)
        self.bench.wait(0.5)
        self.bench.press(self.keypads[1], OK)
        self.wait_for(lambda: self.referee.evening.round and self.referee.needs_a_player)
        return self

    def key(self, seat, number):
        self.bench.press(self.keypads[seat], *keys_for(number))

    def wait_for(self, happened):
        for _ in range(100):
            self.bench.wait(0.1)
            if happened():
                return
        raise AssertionError(f"still waiting at {self.view.headline!r}")

    def all(self, kind, field):
        return [event[field] for event in self.events if event["event"] == kind]


def test_a_whole_game_with_a_reset_and_a_pulled_plug(bench, keypad):
    game = Game(bench, [keypad(seat) for seat in (1, 2, 3)]).start()
    first, second, third = game.order
    for seat, call in ((first, 4), (second, 5), (third, 0)):
        assert [number for number, each in game.keypads.items() if each.lamp] == [seat]
        game.key(seat, call)
        game.keypads[seat].reset()
    assert game.calls == {first: 4, second: 5, third: 0}
    for seat, coins in ((first, 2), (second, 0), (third, 3)):
        game.key(seat, coins)
    game.wait_for(lambda: len(game.order) == 2 and game.referee.needs_a_player)

    opener, other = game.order
    assert {opener, other} == {first, third}
    bench.wait(3)  # for the fists to come out
    game.key(opener, 3)
    bench.unplug(game.keypads[other])
    bench.wait(1.1)
    bench.plug(game.keypads[other])
    game.key(other, 2)
    game.key(opener, 2)
    game.key(other, 1)
    game.wait_for(lambda: game.view.game_over)
    assert game.all("call", "call") == [4, 5, 0, 3, 2]
    assert game.all("total", "total") == [5, 3]
    assert [seat.number for seat in game.view.seats if seat.standing.name == "LOSER"] == [other]


def test_a_double_tapped_ok_is_one_call_and_skips_nobody(bench, keypad):
    game = Game(bench, [keypad(seat) for seat in (1, 2, 3)]).start()
    first, second, _ = game.order
    bench.press(game.keypads[first], 4, OK, OK)
    assert (game.calls, game.view.lamps) == ({first: 4}, {second})


def test_presses_out_of_turn_and_all_at_once_change_nothing_for_the_caller(bench, keypad):
    game = Game(bench, [keypad(seat) for seat in (1, 2, 3)]).start()
    first, second, third = game.order
    bench.press(game.keypads[first], 4)
    for keys in ((7, 8), (OK, OK)):
        for seat, key in zip((second, third), keys, strict=True):
            game.keypads[seat].press(key)
        bench.wait(0.2)
    assert (game.calls, game.view.lamps) == ({}, {first})
    bench.press(game.keypads[first], OK)
    assert game.calls == {first: 4}


def test_a_seat_with_a_stuck_key_is_named_and_its_neighbour_stands_in(bench):
    game = Game(bench, [MockKeypad(seat) for seat in (1, 2, 3)]).start()
    first, second, _ = game.order
    game.keypads[first].stuck = {OK}
    bench.wait(0.5)
    assert f"Keypad {first}: OK stuck down." in game.view.troubles
    game.key(second, 6)
    assert game.calls == {first: 6}


def test_gpio_seats_and_serial_seats_play_together(bench):
    pins, wiring = MockFactory(), SeatPins(up=5, down=6, ok=13, lamp=19)
    game = Game(bench, [MockKeypad(seat) for seat in (1, 2, 3)], seats=4)

    def push(pin):
        for drive in (pins.pin(pin).drive_low, pins.pin(pin).drive_high):
            drive()
            bench.wait(0.06)

    with closing(GpioSeats({4: wiring}, pins, game.loop.post, bench.now, 15)) as buttons:
        bench.each_turn += [
            lambda: buttons.poll(bench.now()),
            lambda: buttons.light(game.view.lamps),
        ]
        push(wiring.ok)
        for seat in game.start().order:
            assert pins.pin(wiring.lamp).state == (seat == 4)
            if seat == 4:
                push(wiring.up)
                push(wiring.ok)
            else:
                game.key(seat, 9 + seat)
        assert game.calls == {1: 10, 2: 11, 3: 12, 4: 6}
