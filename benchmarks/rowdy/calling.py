"""How people call: aloud and truly, and then on the keypad, not always so."""

from random import Random

from benchmarks.rowdy.audit import Audit
from benchmarks.rowdy.bench import GLANCE_S, Activity, Bench
from benchmarks.rowdy.camera import Camera
from benchmarks.rowdy.hands import Hand
from benchmarks.rowdy.keying import Keying, card, question
from benchmarks.rowdy.mending import Mending
from benchmarks.rowdy.shared_pad import HandInTurn, SharedPad
from benchmarks.rowdy.truth import Person, Round, Untellable
from spoof_table.values.inputs import Button, Key
from spoof_table.values.view import SeatStatus, View
from spoof_table.words import screen as words


def is_calling(view: View) -> bool:
    return view.headline.endswith((" calls", " to call", "no coins yet"))


class Calling:
    """Takes a round from its fists to its total, a step at a time."""

    def __init__(
        self,
        table: tuple[Bench, Camera, Keying],
        audit: Audit,
        mending: Mending,
        dice: Random,
        rowdiness: float,
    ) -> None:
        self._table, (self._bench, camera, self._keying) = table, table
        self._new_hand = HandInTurn if isinstance(camera, SharedPad) else Hand
        self._audit, self._mending = audit, mending
        self._dice, self._rowdiness = dice, rowdiness
        self._hands: list[Hand] = []
        self._opened = False

    def step(self, view: View) -> Activity:
        if not (round_ := self._audit.round):
            self._fists_out(view)
            yield self._dice.uniform(2, 4)
            return
        if view.counting:
            self._all_called(round_, view)
            yield 1
            return
        assert view.speaker
        caller = self._audit.people[view.speaker]
        if self._audit.game and any(seat.call is not None and not seat.hand for seat in view.seats):
            self._audit.check_tallies(view)
        if caller.house_player or not caller.here:
            yield 2
        elif self._has(0.004):  # off to the bar, or lost in thought
            caller.here, caller.back_at = False, self._bench.now + self._dice.uniform(15, 60)
        elif (
            self._has(0.004) and self._audit.last_round and (cheat := self._keying.somebody(caller))
        ):
            yield from self._mending.try_it_on(
                cheat, self._dice.randint(0, self._audit.house.coins)
            )
        elif self._has(0.0005) and self._audit.game and self._audit.game.outcome()[1] is None:
            yield from self._keying.using(caller, self._concede(caller))
            yield from self._keying.agree("concedes", caller)
        else:
            yield from self._call(round_, caller, view)

    def _fists_out(self, view: View) -> None:
        people, coins = self._audit.people, self._audit.house.coins
        cards = [seat for seat in view.seats if seat.standing is SeatStatus.IN]
        first = next(n for n, seat in enumerate(cards) if words.FIRST in seat.tags)
        players = [people[seat.number] for seat in cards[first:] + cards[:first]]
        self._audit.check_who_is_in(players)
        round_ = self._audit.round = Round(
            players, {p: self._dice.randint(0, coins) for p in players}
        )
        while self._audit.called_by_accident:
            round_.excuse(self._audit.called_by_accident.pop(), Untellable.MISKEYED_CALL)
        humans = (person for person in players if not person.house_player)
        self._hands = [
            self._new_hand(self._table, p, round_, self._dice, self._rowdiness) for p in humans
        ]
        self._opened = False
        for hand in self._hands:
            self._bench.start(hand.during_the_calls(coins))

    def _call(self, round_: Round, caller: Person, view: View) -> Activity:
        dice = self._dice
        self._say_calls(round_, view, caller)
        call = round_.calls[caller]
        miskeyed = [p for p, said in round_.calls.items() if card(view, p).call not in (None, said)]
        miskeyed = [person for person in miskeyed if not card(view, person).hand]
        if miskeyed and (not view.numbers[call].callable or dice.random() < 0.3):
            person = dice.choice(miskeyed)
            yield from self._mending.a_call(person, round_.calls[person], last_round=False)
            return
        if caller is round_.players[-1] and question(view):
            yield 2  # nobody calls last while a false fix is being argued over
            return
        if self._has(0.01) and (eager := self._keying.somebody(caller)) and not eager.busy:
            self._bench.start(self._keying.using(eager, self._out_of_turn(eager, call)))
        if caller is round_.players[-1]:
            self._open_hands()
        yield dice.uniform(3, 6) if self._has(0.03) else dice.uniform(0.2, 0.8)
        slip = call + dice.choice((-1, 1))
        if self._has(0.02) and any(n.value == slip and n.callable for n in view.numbers):
            round_.excuse(caller, Untellable.MISKEYED_CALL)
            call = slip
        yield from self._keying.using(caller, self._key(round_, caller, call))

    def _key(self, round_: Round, caller: Person, call: int) -> Activity:
        def wanted(view: View) -> bool:
            mine = is_calling(view) and view.speaker == caller.seat
            return mine and not round_.over and not self._audit.wrong

        keys = yield from self._keying.give(caller, call, wanted)
        view = self._bench.look(GLANCE_S)
        if view.counting and not round_.over:
            self._all_called(round_, view)
        if keys and call != round_.calls[caller] and self._dice.random() < 0.5:
            yield from self._keying.press(caller, Button.BACK)
        elif keys and self._has(0.05):  # unsure that it went in
            yield self._dice.uniform(0.3, 2.2)
            if not round_.over and card(self._bench.look(), caller).call is not None:
                yield from self._keying.press(caller, *keys)

    def _out_of_turn(self, person: Person, call: int) -> Activity:
        round_ = self._audit.round
        keys: list[Key] = [*map(int, str(call))] if person.twelve_keys else [Button.UP]
        yield from self._keying.clear(person)
        yield from self._keying.press(person, *keys)
        view = self._bench.look()
        if round_ and view.speaker == person.seat:  # the turn has come to them meanwhile
            round_.excuse(person, Untellable.MISKEYED_CALL)
        yield from self._keying.press(person, Button.OK)

    def _concede(self, person: Person) -> Activity:
        if (yield from self._keying.from_the_menu(person, "Concede the game")):
            person.concedes = True
            yield from self._keying.pick(person, "Concede", 2)

    def _say_calls(self, round_: Round, view: View, up_to: Person) -> None:
        """A stray key may have got ahead of what has been said aloud."""
        house, players = self._audit.house, round_.players
        most, last_two = house.coins * len(players), len(players) == 2
        # A house player hears only what is keyed, so with one in, the keyed call is the call.
        with_the_house = any(person.house_player for person in players)
        for person in players[: players.index(up_to) + 1]:
            if (
                with_the_house
                and (seat := card(view, person)).call is not None
                and not (seat.hand and not view.counting)
            ):
                round_.calls[person] = seat.call
            if person in round_.calls:
                continue
            taken = [] if house.duplicates and not last_two else [*round_.calls.values()]
            if house.two_player_limit and last_two and person is players[0]:
                taken += [0, most]
            aim = round_.hands[person] + (most - house.coins) / 2 + self._dice.gauss(0, 0.8)
            free = (call for call in range(most + 1) if call not in taken)
            round_.calls[person] = min(free, key=lambda call: abs(call - aim))

    def _all_called(self, round_: Round, view: View) -> None:
        self._say_calls(round_, view, round_.players[-1])
        self._open_hands()

    def _open_hands(self) -> None:
        if not self._opened:
            self._opened = True
            for hand in self._hands:
                self._bench.start(hand.reveal(self._audit.house.coins))

    def _has(self, habit: float) -> bool:
        return self._dice.random() < habit * self._rowdiness
