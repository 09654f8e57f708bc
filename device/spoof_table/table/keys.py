"""Decides what a press means. `_ACTIONS`, at the foot, gives each key's meaning in each phase."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from spoof_table.rules import moves
from spoof_table.rules.house import RuleError
from spoof_table.rules.play import RefusedCallError
from spoof_table.rules.round import Player, Refusal
from spoof_table.table import dialogues
from spoof_table.table.conversation import Topic
from spoof_table.table.entry import Entry, enter
from spoof_table.table.flow import Flow
from spoof_table.table.menu import Menu
from spoof_table.table.phase import Phase
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import Button, Key, Press
from spoof_table.values.records import Refused
from spoof_table.words import championship as championship_words
from spoof_table.words import screen as words

DOUBLE_TAP_S = 0.5
BURST_S = 0.9  # keys any closer together were meant as one
MOST_KEYED = 9  # anything more is a call keyed too late, not a hand


class Keys:
    """Turns presses into moves and questions."""

    def __init__(self, flow: Flow) -> None:
        self._flow, self._state = flow, flow.state
        self._ok_at: dict[int, float] = {}  # by seat, where the last key was OK
        self._waking_until = 0.0

    def press(self, press: Press) -> None:
        flow, state, seat, key = self._flow, self._state, press.seat, press.key
        if second := flow.school_play.seconds.get(seat):
            seat = flow.evening.seat_of.get(second[0], seat)
        if key is Button.MENU and seat in flow.turn.entries:
            key = Button.OK  # leaning on OK still means it
        if seat not in state.seats or self._double_tap(seat, key):
            return
        if state.dead_keypads.get(seat) == Fault(FaultKind.SAID_DEAD):
            del state.dead_keypads[seat]
        if flow.deserted:
            flow.submit(moves.NewTable(flow.usual_house))
        with flow.acting():
            self._route(seat, key)

    def _route(self, seat: int, key: Key) -> None:
        """An open question has the first claim on a press. Any other goes by `_ACTIONS`."""
        phase, player = self._flow.phase, self._flow.evening.seated.get(seat)
        if phase is not Phase.ASLEEP:
            self._flow.wake()
            if self._answers_a_question(seat, key):
                return
            if player is None or self._state.is_house(player):
                self._at_a_free_seat(seat, player, key)
                return
        if action := _ACTIONS[phase].of(key):
            action(self, seat, key)

    def wake(self, seat: int, key: Key) -> None:
        flow, state = self._flow, self._state
        if flow.school_play.engaged:
            flow.wake()  # a school is never offered a new table
            return
        # Whoever keys a call of 12 into a sleeping table has not chosen 2, a new table.
        if state.now >= self._waking_until:
            if self._answers_a_question(seat, key):
                return
            offer = dialogues.carry_on(state, seat, flow.usual_house, flow.wake)
            flow.ask(Topic.CARRY_ON, offer)
        self._waking_until = state.now + BURST_S

    def open_menu(self, seat: int, _: Key) -> None:
        menu = Menu(self._state, seat, in_competition=self._flow.school_play.engaged)
        self._flow.ask(Topic.MENU, menu.dialogue(), seat)

    def start_game(self, seat: int, _: Key) -> None:
        self._flow.propose(self._flow.evening.seated[seat])

    def pick_rules(self, seat: int, key: Key) -> None:
        if not (self._flow.conversation or self._flow.school_play.engaged):
            presets = self._flow.ask(Topic.MENU, Menu(self._state, seat).presets(), seat)
            presets.takes(seat, key, self._state.now)

    def enter_number(self, seat: int, key: Key) -> None:
        """Adds to the call or the hand that this seat is keying."""
        evening, now = self._flow.evening, self._state.now
        if evening.between_games:
            return
        entries, round_, (_, entry) = self._flow.turn.entries, evening.round, self._take_entry(seat)
        if round_ and round_.caller:
            middle = round_.full_house // 2 - 0.5
            entries[seat] = enter(entry, key, round_.open_calls, now, middle)
        else:
            entries[seat] = enter(entry, key, range(evening.house.coins + 1), now)

    def confirm(self, seat: int, _: Key) -> None:
        """Gives the keyed call or hand. With neither, it says that the awaited player has gone."""
        flow = self._flow
        if flow.evening.between_games:
            return
        player, entry = self._take_entry(seat)
        if entry:
            self._answer(seat, player, entry.number)
        elif walker := flow.walked_off:
            flow.turn.excusing.add(seat)
            if flow.still_to_excuse(walker) <= 0:
                self._state.play(moves.Leave(walker))

    def undo(self, seat: int, _: Key) -> None:
        """Clears the keyed number, takes back a call, or begins a fix."""
        turn, asking = self._flow.turn, self._flow.conversation
        if turn.entries.pop(seat, None):
            return
        if caller := turn.may_take_back(seat, self._state.now):
            self._state.play(moves.TakeBack(caller))
        elif turn.just_called(seat, self._state.now) and not self._flow.fixable:
            raise RuleError(words.CALL_STANDS)
        elif not (asking and asking.topic is Topic.FIX):
            self._open_fix(seat)

    def _double_tap(self, seat: int, key: Key) -> bool:
        last_ok, now = self._ok_at.pop(seat, None), self._state.now
        if key is Button.OK:
            self._ok_at[seat] = now
        return key is Button.OK and last_ok is not None and now - last_ok < DOUBLE_TAP_S

    def _answers_a_question(self, seat: int, key: Key) -> bool:
        # With a number entered, OK is the seat's own answer and never a vote.
        asking, entries = self._flow.conversation, self._flow.turn.entries
        return (
            asking is not None and seat not in entries and asking.takes(seat, key, self._state.now)
        )

    def _at_a_free_seat(self, seat: int, house_player: Player | None, key: Key) -> None:
        state = self._state
        if key is Button.MENU and not house_player:
            if not self._flow.held_up:
                self.open_menu(seat, key)
        elif key is Button.OK and self._flow.school_play.engaged:
            if not state.evening.between_games or self._flow.held_up:
                raise RuleError(championship_words.NOT_NOW)
            self._flow.propose(min(state.evening.people))
        elif key is Button.OK:
            if house_player:
                if not state.evening.between_games or self._flow.held_up:
                    return
                state.play(moves.Leave(house_player))
            state.play(moves.Sit(state.evening.newcomer, seat, moves.Person()))

    def _take_entry(self, seat: int) -> tuple[Player, Entry | None]:
        """Whom the seat speaks for, and what it has keyed. That player has now been heard from."""
        flow, player = self._flow, self._flow.speaks_for(seat)
        if player in flow.awaited[:1]:
            flow.turn.heard_at = self._state.now
            flow.turn.excusing.clear()
        return player, flow.turn.entries.pop(seat, None)

    def _answer(self, seat: int, player: Player, number: int) -> None:
        flow, state, showdown = self._flow, self._state, self._flow.showdown
        why = None
        if showdown and player in showdown.round.players:
            if number > MOST_KEYED:
                why = Refusal.RANGE
            else:
                showdown.key(player, number, state.now)
        elif flow.held_up:
            why = Refusal.TURN
        else:
            why = self._call(seat, player, number)
        if why:
            state.remark(Refused(player, why, number))

    def _call(self, seat: int, player: Player, number: int) -> Refusal | None:
        try:
            self._state.play(moves.Call(player, number))
        except RefusedCallError as refused:
            return refused.why
        self._flow.catch_up()
        self._flow.turn.called_by = (seat, None if self._flow.showdown else player)
        return None

    def _open_fix(self, seat: int) -> None:
        flow, state = self._flow, self._state
        showdown, game = flow.showdown, flow.evening.game
        if not game or not flow.fixable:
            raise RuleError(words.NOTHING_TO_FIX)

        def fix(player: Player, coins: int) -> None:
            if showdown:
                showdown.key(player, coins, state.now)
            else:
                state.play(moves.Fix(player, coins))

        fixing = dialogues.fix_count(state, seat, flow.fixable, game.house, fix)
        flow.ask(Topic.FIX, fixing, seat)


_Action: TypeAlias = Callable[[Keys, int, Key], None] | None


class _Row(NamedTuple):
    number: _Action  # a digit, Up or Down
    ok: _Action
    back: _Action
    menu: _Action

    def of(self, key: Key) -> _Action:
        named: dict[Key, _Action] = {
            Button.OK: self.ok,
            Button.BACK: self.back,
            Button.MENU: self.menu,
        }
        return named.get(key, self.number)


# fmt: off
_ACTIONS = {
    #                         a number           OK               Back       Menu
    Phase.ASLEEP:        _Row(Keys.wake,         Keys.wake,       Keys.wake, Keys.wake),
    Phase.BETWEEN_GAMES: _Row(Keys.pick_rules,   Keys.start_game, Keys.undo, Keys.open_menu),
    Phase.LAST_WORD:     _Row(None,              None,            Keys.undo, Keys.open_menu),
    Phase.CALLING:       _Row(Keys.enter_number, Keys.confirm,    Keys.undo, Keys.open_menu),
    Phase.REVEALING:     _Row(Keys.enter_number, Keys.confirm,    Keys.undo, Keys.open_menu),
    Phase.ASKING:        _Row(Keys.enter_number, Keys.confirm,    Keys.undo, None),
}
# fmt: on
