"""Decides what a press means."""

from spoof_table.rules import moves
from spoof_table.rules.house import RuleError
from spoof_table.rules.play import RefusedCallError
from spoof_table.rules.round import Player, Refusal
from spoof_table.table import dialogues
from spoof_table.table.conversation import Topic
from spoof_table.table.entry import enter
from spoof_table.table.menu import Menu
from spoof_table.table.referee import Referee
from spoof_table.values.inputs import Button, Key, Press
from spoof_table.values.records import Refused
from spoof_table.words import championship as championship_words
from spoof_table.words import screen as words

DOUBLE_TAP_S = 0.5
BURST_S = 0.9  # keys any closer together were meant as one
MOST_KEYED = 9  # anything more is a call keyed too late, not a hand


class Keys:
    def __init__(self, referee: Referee) -> None:
        self._referee, self._state = referee, referee.state
        self._ok_at: dict[int, float] = {}  # by seat, where the last key was OK
        self._waking_until = 0.0

    def press(self, press: Press) -> None:
        referee, state, seat, key = self._referee, self._state, press.seat, press.key
        if second := referee.school_play.seconds.get(seat):
            seat = referee.evening.seat_of.get(second[0], seat)
        if key is Button.MENU and seat in referee.turn.entries:
            key = Button.OK  # leaning on OK still means it
        if seat not in state.seats or self._double_tap(seat, key):
            return
        if state.dead_keypads.get(seat) == words.SAID_DEAD:
            del state.dead_keypads[seat]
        if referee.deserted:
            referee.submit(moves.NewTable(referee.usual_house))
        with referee.acting():
            if not referee.idle:
                referee.wake()
                self._route(seat, key)
            elif referee.school_play.engaged:
                referee.wake()  # a school is never offered a new table
            else:
                self._wake(seat, key)

    def _wake(self, seat: int, key: Key) -> None:
        referee, state = self._referee, self._state
        # Whoever keys a call of 12 into a sleeping table has not chosen 2, a new table.
        if state.now >= self._waking_until:
            if self._answers_a_question(seat, key):
                return
            offer = dialogues.carry_on(state, seat, referee.usual_house, referee.wake)
            referee.dialogue(Topic.CARRY_ON, offer)
        self._waking_until = state.now + BURST_S

    def _double_tap(self, seat: int, key: Key) -> bool:
        last_ok, now = self._ok_at.pop(seat, None), self._state.now
        if key is Button.OK:
            self._ok_at[seat] = now
        return key is Button.OK and last_ok is not None and now - last_ok < DOUBLE_TAP_S

    def _answers_a_question(self, seat: int, key: Key) -> bool:
        # With a number entered, OK is the seat's own answer and never a vote.
        dialogue, entries = self._referee.conversation, self._referee.turn.entries
        return (
            dialogue is not None
            and seat not in entries
            and dialogue.takes(seat, key, self._state.now)
        )

    def _route(self, seat: int, key: Key) -> None:
        referee, evening = self._referee, self._referee.evening
        player = evening.seated.get(seat)
        if self._answers_a_question(seat, key):
            return
        if player is None or self._state.is_house(player):
            self._at_a_free_seat(seat, player, key)
        elif key is Button.MENU:
            self._open_menu(seat)
        elif key is Button.BACK:
            self._back(seat)
        elif not evening.between_games:
            self._in_play(seat, referee.speaks_for(seat), key)
        elif not (referee.having_the_last_word or referee.held_up):
            self._between_games(seat, player, key)

    def _at_a_free_seat(self, seat: int, house_player: Player | None, key: Key) -> None:
        state = self._state
        if key is Button.MENU and not house_player:
            self._open_menu(seat)
        elif key is Button.OK and self._referee.school_play.engaged:
            if not state.evening.between_games or self._referee.held_up:
                raise RuleError(championship_words.NOT_NOW)
            self._referee.propose(min(state.evening.people))
        elif key is Button.OK:
            if house_player:
                if not state.evening.between_games or self._referee.held_up:
                    return
                state.play(moves.Leave(house_player))
            state.play(moves.Sit(state.evening.newcomer, seat, moves.Person()))

    def _open_menu(self, seat: int) -> None:
        if not self._referee.held_up:
            menu = Menu(self._state, seat, in_competition=self._referee.school_play.engaged)
            self._referee.dialogue(Topic.MENU, menu.dialogue(), seat)

    def _between_games(self, seat: int, player: Player, key: Key) -> None:
        if key is Button.OK:
            self._referee.propose(player)
        elif not (self._referee.conversation or self._referee.school_play.engaged):
            presets = self._referee.dialogue(Topic.MENU, Menu(self._state, seat).presets(), seat)
            presets.takes(seat, key, self._state.now)

    def _in_play(self, seat: int, player: Player, key: Key) -> None:
        referee, turn, now = self._referee, self._referee.turn, self._state.now
        round_, entry = referee.evening.round, turn.entries.pop(seat, None)
        if player in referee.awaited[:1]:
            turn.heard_at = now
            turn.excusing.clear()
        if key is Button.OK:
            if entry:
                self._answer(seat, player, entry.number)
            elif walker := referee.walked_off:
                turn.excusing.add(seat)
                if referee.still_to_excuse(walker) <= 0:
                    self._state.play(moves.Leave(walker))
        elif round_ and round_.caller:
            middle = round_.full_house // 2 - 0.5
            turn.entries[seat] = enter(entry, key, round_.open_calls, now, middle)
        else:
            turn.entries[seat] = enter(entry, key, range(referee.evening.house.coins + 1), now)

    def _answer(self, seat: int, player: Player, number: int) -> None:
        referee, state, showdown = self._referee, self._state, self._referee.showdown
        why = None
        if showdown and player in showdown.round.players:
            if number > MOST_KEYED:
                why = Refusal.RANGE
            else:
                showdown.key(player, number, state.now)
        elif referee.held_up:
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
        self._referee.catch_up()
        self._referee.turn.called_by = (seat, None if self._referee.showdown else player)
        return None

    def _back(self, seat: int) -> None:
        turn, dialogue = self._referee.turn, self._referee.conversation
        if turn.entries.pop(seat, None):
            return
        if caller := turn.may_take_back(seat, self._state.now):
            self._state.play(moves.TakeBack(caller))
        elif turn.just_called(seat, self._state.now) and not self._referee.fixable:
            raise RuleError(words.CALL_STANDS)
        elif not (dialogue and dialogue.topic is Topic.FIX):
            self._open_fix(seat)

    def _open_fix(self, seat: int) -> None:
        referee, state = self._referee, self._state
        showdown, game = referee.showdown, referee.evening.game
        if not game or not referee.fixable:
            raise RuleError(words.NOTHING_TO_FIX)

        def fix(player: Player, coins: int) -> None:
            if showdown:
                showdown.key(player, coins, state.now)
            else:
                state.play(moves.Fix(player, coins))

        fixing = dialogues.fix_count(state, seat, referee.fixable, game.house, fix)
        referee.dialogue(Topic.FIX, fixing, seat)
