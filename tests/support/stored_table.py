"""A table with its journal and what the page may ask of it, on a fake clock."""

import threading
from dataclasses import replace
from random import Random

from spoof_table.app.page.requests import PageRequests
from spoof_table.app.session import Session
from spoof_table.cli.commentary import as_events
from spoof_table.rules import moves
from spoof_table.rules.verdict import Hand
from spoof_table.settings.settings import EXAMPLE, read_settings
from spoof_table.values.inputs import Button, Press, keys_for
from spoof_vision.reading import Reading, Sighting, State
from tests.support.pub import reading_of


class StoredTable:
    def __init__(self, folder, speaker=None, **settings):
        self.now, self.events, self.folder = 0.0, [], folder
        self._turning = threading.Lock()
        self.settings = replace(read_settings(EXAMPLE), **settings)
        self.session = Session(self.settings, folder, Random(1), self._listen, speaker=speaker)
        self.session.loop.waits_for_the_disk = True
        self.referee, self.api = self.session.referee, PageRequests(self.session)
        self._ask, self.session.loop.ask = self.session.loop.ask, self._ask_and_turn
        self.wait(0.1)

    def _listen(self, record):
        self.events += as_events(record)

    def _ask_and_turn(self, job):
        outcome = self._ask(job)
        if threading.current_thread().name != "sync":  # which does not wait for an answer
            self.wait(0.1)
        return outcome

    def close(self):
        self.session.close()

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            with self._turning:
                self.now += 0.1
                self.view = self.session.turn(self.now)

    def press(self, seat, *keys):
        for key in keys:
            self.session.loop.post(Press(seat, key))
            self.wait(0.6)

    def agree(self, seat):
        self.wait(1)  # holding OK takes a moment
        self.press(seat, Button.MENU)

    def sit(self, *names):
        for seat, name in enumerate(names, 1):
            self.move(moves.Sit(self.referee.evening.newcomer, seat, moves.Person(name)))
        return self

    def call(self, number):
        evening = self.referee.evening
        self.press(evening.seat_of[evening.round.caller], *keys_for(number))

    def show(self, seat, coins, still=None):
        for reading in (Reading(State.BARE), reading_of(str(coins))):
            self.session.loop.post(Sighting(seat, reading, still=still))

    def play_out(self, loser, first_out=None):
        """Every hand is empty, and somebody other than the loser calls SPOOF."""
        while round_ := self.referee.evening.round:
            seats = [self.referee.evening.seat_of[player] for player in round_.players]
            others = (seat for seat in seats if seat != loser)
            lucky = first_out if first_out in seats else next(others)
            for place, seat in enumerate(seats, 1):
                self.call(0 if seat == lucky else place)
            for seat in seats:
                self.show(seat, 0)
            self.wait(5.5)
            for seat in seats:
                self.session.loop.post(Sighting(seat, Reading(State.BARE)))

    def game(self, loser):
        self.press(1, Button.OK)
        self.play_out(loser)
        return self

    def move(self, *played):
        """With no keys and no camera, for a test that is about what is stored."""
        for move in played:
            self.referee.submit(move)
        self.wait(0.1)
        return self

    def seat(self, *names):
        """At a new table."""
        sitting = (moves.Sit(n, n, moves.Person(name)) for n, name in enumerate(names, 1))
        return self.move(moves.NewTable(self.referee.usual_house), *sitting)

    def deal(self, *, first_call=True):
        first = self.referee.evening.contenders[0]
        return self.move(moves.Start(first), *[moves.Call(first, 1)] * first_call)

    def lose(self, *losers):
        """A game each, starting with any that is under way."""
        for loser in losers:
            if self.referee.evening.between_games:
                self.deal(first_call=False)
            while round_ := self.referee.evening.round:
                for call in [n for n in range(round_.full_house) if n not in round_.calls]:
                    if caller := self.referee.evening.round.caller:
                        self.referee.submit(moves.Call(caller, call))
                called = self.referee.evening.round.called
                total = next(call for player, call in called.items() if player != loser)
                hands = {p: Hand(int(n < total)) for n, p in enumerate(round_.players)}
                self.move(moves.Open(hands))
        return self

    @property
    def tally(self):
        return {seat.name: seat.tally for seat in self.view.seats if seat.tally}

    def all(self, kind, field="player"):
        return [event[field] for event in self.events if event["event"] == kind]
