"""Decides what a press means. `_ACTIONS`, at the foot, gives each key's meaning in each phase."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from spoof_table.referee.dialogues import seating, starting
from spoof_table.referee.dialogues.conversation import Agreement, Pick, Topic
from spoof_table.referee.dialogues.fixing import Fixing
from spoof_table.referee.dialogues.menu import Menu
from spoof_table.referee.flow import Flow
from spoof_table.referee.keys.entry import Entry, enter
from spoof_table.referee.keys.stray_keys import RecentKeys
from spoof_table.referee.reveal.showdown import Showdown
from spoof_table.referee.state import Phase
from spoof_table.rules import moves
from spoof_table.rules.house import RuleError
from spoof_table.rules.play import RefusedCallError
from spoof_table.rules.round import Player, Refusal
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import Button, Key, Press
from spoof_table.values.records import Refused
from spoof_table.words import prompts
from spoof_table.words import schools as championship_words

BURST_S = 0.9  # keys any closer together were meant as one
MOST_KEYED = 9  # anything more is a call keyed too late, not a hand


class Keys:
    """Turns presses into moves and questions."""

    def __init__(self, flow: Flow) -> None:
        self._flow, self._state = flow, flow.state
        self._waking_until = 0.0
        # Of the press in hand:
        self._recent, self._mashing, self._back_again = RecentKeys(), False, False

    def press(self, press: Press) -> None:
        flow, state, seat, key = self._flow, self._state, press.seat, press.key
        if second := flow.school_play.seconds.get(seat):
            seat = flow.evening.seat_of.get(second[0], seat)
        if seat not in state.seats:
            return
        flow.moment_timer.cut_short(state.now)
        if key is Button.MENU and seat in flow.turn.entries:
            key = Button.OK  # leaning on OK still means it
        recent = self._recent = flow.recent.setdefault(seat, RecentKeys())
        self._mashing = recent.mashing(state.now)
        self._back_again = key is Button.BACK and recent.back_again(state.now)
        if recent.double_tap(key, state.now) and not self._is_coming_back(seat):
            recent.idle_ok_at = state.now if self._mashing else recent.idle_ok_at
            return
        if state.dead_keypads.get(seat) == Fault(FaultKind.SAID_DEAD):
            del state.dead_keypads[seat]
        if flow.deserted:
            flow.submit(moves.NewTable(flow.usual_house))
        with flow.acting():
            try:
                self._route(seat, key)
            except RuleError:
                recent.idle_ok_at = state.now if key is Button.OK else recent.idle_ok_at
                raise

    def _route(self, seat: int, key: Key) -> None:
        """An open question has the first claim on a press. Any other goes by `_ACTIONS`."""
        flow = self._flow
        phase, player = flow.phase, flow.evening.seated.get(seat)
        if phase is not Phase.ASLEEP:
            flow.wake()
            if player and flow.speaks_for(seat) == flow.turn.waiting_for:
                flow.turn.heard(self._state.now)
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
        in_a_burst = state.now < self._waking_until
        if not in_a_burst:
            if self._answers_a_question(seat, key):
                return
            flow.questions.close(*Topic)
            offer = starting.carry_on(state, seat, flow.usual_house, flow.quiet_s, flow.wake)
            flow.ask(Topic.CARRY_ON, offer)
        if in_a_burst or key is not Button.OK:
            self._waking_until = state.now + BURST_S

    def open_menu(self, seat: int, _: Key) -> None:
        self._flow.ask(Topic.MENU, Menu(self._flow, seat).dialogue(), seat)

    def start_game(self, seat: int, _: Key) -> None:
        self._wait_for_agreement(seat)
        self._recent.idle_ok_at = self._state.now if self._mashing else self._recent.idle_ok_at
        self._flow.propose(self._flow.evening.seated[seat])

    def not_yet(self, _seat: int, _: Key) -> None:
        raise RuleError(prompts.ONE_MOMENT)

    def pick_rules(self, seat: int, key: Key) -> None:
        if not (self._flow.questions or self._flow.school_play.engaged):
            presets = self._flow.ask(Topic.MENU, Menu(self._flow, seat).presets(), seat)
            presets.takes(seat, key, self._state.now)

    def enter_number(self, seat: int, key: Key) -> None:
        """Adds to the call or the hand that this seat is keying."""
        evening, entries, now = self._flow.evening, self._flow.turn.entries, self._state.now
        if (round_ := evening.round) and round_.caller:
            middle = round_.full_house // 2 - 0.5
            entries[seat] = enter(entries.get(seat), key, round_.open_calls, now, middle)
        elif not evening.between_games:
            entries[seat] = enter(entries.get(seat), key, range(evening.house.coins + 1), now)

    def confirm(self, seat: int, _: Key) -> None:
        """Gives the keyed call or hand. With neither, it agrees to a hand or to an excusal."""
        flow, showdown = self._flow, self._flow.showdown
        player, entry = flow.speaks_for(seat), flow.turn.entries.pop(seat, None)
        if entry and showdown and player in showdown.round.players:
            self._key_hand(seat, player, entry, showdown)
        elif entry:
            self._call(seat, player, entry)
        elif flow.held_up:
            raise RuleError(prompts.NOT_YET)
        elif showdown and showdown.disputes:
            self._agree_to_hand(seat, showdown)
        elif walker := flow.walked_off:
            self._excuse(seat, walker)
        else:
            self._wait_for_agreement(seat)
            raise RuleError(prompts.idle_ok(player, flow.awaited, flow.evening))

    def undo(self, seat: int, _: Key) -> None:
        """Clears the keyed number, withdraws a hand, takes back a call, or begins a fix."""
        flow, now = self._flow, self._state.now
        disputes = flow.showdown.disputes if flow.showdown else ()
        if flow.turn.entries.pop(seat, None):
            return
        if flow.showdown and (own := next((d for d in disputes if d.seat == seat), None)):
            flow.showdown.withdraw(own.player, now)
        elif self._back_again:
            raise RuleError(prompts.BACK_ONCE)
        elif caller := flow.turn.may_take_back(seat, now):
            self._state.play(moves.TakeBack(caller))
            self._recent.take_back()
        else:
            flow.ask(Topic.FIX, Fixing(flow).dialogue(seat), seat)

    def _answers_a_question(self, seat: int, key: Key) -> bool:
        flow, own = self._flow, self._flow.questions.at(seat)
        if seat in flow.turn.entries:  # then OK is the seat's own answer, and never a vote
            return False
        if own and own.topic is Topic.FIX and own.touched_at is None and flow.is_due(seat):
            # After a stray Back, a digit that cannot begin a fix is the call or the hand.
            offered = own.question.options if isinstance(own.question, Pick) else ()
            if isinstance(key, int) and not any(str(n)[0] == str(key) for n in offered):
                own.close()
        hidden = own and own.topic is Topic.SEAT and own is not flow.questions.shown
        if own and hidden and flow.is_due(seat):  # which would take the call for its answer
            own.close()
        return flow.questions.takes(seat, key, self._state.now, mashing=self._mashing)

    def _is_coming_back(self, seat: int) -> bool:
        own = self._flow.questions.at(seat)
        return (
            own is not None and isinstance(own.question, Pick) and own.question.bare_ok is not None
        )

    def _wait_for_agreement(self, seat: int) -> None:
        if (own := self._flow.questions.at(seat)) and isinstance(own.question, Agreement):
            raise RuleError(prompts.ANOTHER_SEAT)

    def _at_a_free_seat(self, seat: int, house_player: Player | None, key: Key) -> None:
        flow, evening = self._flow, self._flow.evening
        if key is Button.MENU and not house_player and not flow.held_up:
            self.open_menu(seat, key)
        elif key is Button.OK and flow.school_play.engaged:
            if not evening.between_games or flow.held_up:
                raise RuleError(championship_words.NOT_NOW)
            flow.propose(min(evening.people))
        elif key is Button.OK:
            self._wait_for_agreement(seat)
            if house_player and not evening.between_games:
                raise RuleError(prompts.HOUSE_IS_PLAYING)
            flow.ask(Topic.SEAT, seating.take_seat(self._state, seat), seat)

    def _agree_to_hand(self, seat: int, showdown: Showdown) -> None:
        dispute = showdown.disputes[0]
        if seat in (dispute.seat, self._flow.evening.seat_of[dispute.player]):
            raise RuleError(prompts.ANOTHER_SEAT)
        if self._mashing:
            raise RuleError(prompts.STOP_MASHING)
        showdown.agree(dispute.player, self._state.now)

    def _excuse(self, seat: int, walker: Player) -> None:
        flow, move = self._flow, seating.stepping_away(walker)
        if cost := seating.cost_of(flow.evening, move):
            raise RuleError(prompts.walked_off_for_good(self._state.name(walker), cost))
        self._recent.idle_ok_at = self._state.now
        flow.turn.excusing.add(seat)
        if flow.still_to_excuse(walker) <= 0:
            self._state.play(move)

    def _key_hand(self, seat: int, player: Player, entry: Entry, showdown: Showdown) -> None:
        state = self._state
        if self._recent.keyed_again(entry, only_a_call=True):
            call = showdown.round.called[player]
            raise RuleError(prompts.call_keyed_again(state.name(player), call))
        if entry.began < showdown.began:
            state.remark(Refused(player, Refusal.TURN, entry.number))
        elif entry.number > MOST_KEYED:
            state.remark(Refused(player, Refusal.RANGE, entry.number))
        else:
            showdown.key(player, entry.number, state.now, seat)
            self._recent.give(entry, state.now, as_call=False)

    def _call(self, seat: int, player: Player, entry: Entry) -> None:
        flow, state = self._flow, self._state
        round_ = flow.evening.round
        opens = round_ and not round_.calls and round_.caller == player
        if opens and self._recent.keyed_again(entry):
            raise RuleError(prompts.keyed_for_the_last_round(state.name(player)))
        try:
            state.play(moves.Call(player, entry.number))
        except RefusedCallError as refused:
            state.remark(Refused(player, refused.why, entry.number))
            return
        flow.catch_up()
        flow.turn.called_by = (seat, None if flow.showdown else player)
        self._recent.give(entry, state.now, as_call=True)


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
    Phase.LAST_WORD:     _Row(None,              Keys.not_yet,    Keys.undo, Keys.open_menu),
    Phase.CALLING:       _Row(Keys.enter_number, Keys.confirm,    Keys.undo, Keys.open_menu),
    Phase.REVEALING:     _Row(Keys.enter_number, Keys.confirm,    Keys.undo, Keys.open_menu),
    Phase.ASKING:        _Row(Keys.enter_number, Keys.confirm,    Keys.undo, None),
}
# fmt: on
