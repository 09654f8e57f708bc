"""Turns presses into intents. It alone knows of digits, and of keys that were not meant."""

from dataclasses import replace

from spoof_table.referee.acting import act
from spoof_table.referee.dialogues.conversation import Conversation, Pick, ServiceView, Topic
from spoof_table.referee.flow import Flow
from spoof_table.referee.intents import Answer, KeyHand, MakeCall, Vote, Wish
from spoof_table.referee.keys.entry import Entry, enter, enter_a_hand
from spoof_table.referee.keys.stray_keys import RecentKeys
from spoof_table.referee.offers import Offer, offers
from spoof_table.rules.house import RuleError
from spoof_table.rules.round import Player, Refusal
from spoof_table.values.inputs import Button, Key, Press
from spoof_table.values.records import Refused, StrayKey
from spoof_table.values.view import Phase
from spoof_table.words import prompts
from spoof_table.words import schools as school_words

HOLD_S = 0.9  # from a question coming up to the soonest that a hold can have been meant for it


def press(flow: Flow, pressed: Press) -> None:
    state, seat, key = flow.state, pressed.seat, pressed.key
    if second := flow.school_play.seconds.get(seat):
        seat = flow.evening.seat_of.get(second[0], seat)
    if seat not in state.seats:
        return
    state.revive(seat)
    if flow.deserted:
        flow.new_table()
    with flow.acting(StrayKey):
        _Keypad(flow, seat).press(key)


def refusal_of(flow: Flow, player: Player, number: int) -> Refused:
    """Why this number is neither a call nor a hand that is on offer."""
    round_, showdown, why = flow.evening.round, flow.showdown, None
    if showdown and player in showdown.round.players and number > showdown.round.house.coins:
        why = Refusal.RANGE
    elif round_ and round_.caller == player:
        why = round_.refusal(number)
    return Refused(player, why or Refusal.TURN, number)


class _Keypad:
    """One seat's keys, for one press."""

    def __init__(self, flow: Flow, seat: int) -> None:
        self._flow, self._seat, self._now = flow, seat, flow.state.now
        self._recent = flow.recent.setdefault(seat, RecentKeys())

    def press(self, key: Key) -> None:
        flow, seat = self._flow, self._seat
        pick = self._pick()
        entry = pick.entry if pick else flow.turn.entries.get(seat)
        if key is Button.MENU and entry:
            key = Button.OK  # leaning on OK still means it
        coming_back = pick is not None and pick.topic is Topic.SEAT
        if self._recent.double_tap(key, self._now) and not coming_back:
            return
        if flow.idle and not (flow.held_up or flow.questions):
            self._wake(key)
            return
        flow.hear_from(seat)
        flow.moment_timer.cut_short(self._now)
        if (shown := flow.questions.shown) and isinstance(shown.question, ServiceView):
            self._try_out(shown, key)
        elif key is Button.BACK:
            self._back(pick, entry)
        elif key is Button.MENU:
            self._hold(pick)
        elif key is not Button.OK:
            self._type(pick, key)
        elif pick and entry:
            self._answer(pick, entry.number)
        elif entry:
            self._give(flow.turn.entries.pop(seat))
        else:
            self._bare_ok(pick)

    def _offer(self, key: Key) -> Offer | None:
        return next((each for each in offers(self._flow, self._seat) if each.key == key), None)

    def _do(self, offer: Offer) -> None:
        assert offer.intent
        act(self._flow, self._seat, offer.intent)

    def _pick(self) -> Conversation | None:
        """The question, if any, that this seat's numbers answer."""
        flow = self._flow
        if self._seat in flow.turn.entries:
            return None
        intents = (offer.intent for offer in offers(flow, self._seat))
        asked = (each.question for each in intents if isinstance(each, Answer))
        pick = next((each for each in asked if isinstance(each, Pick)), None)
        return flow.questions.asking(pick) if pick else None

    def _wake(self, key: Key) -> None:
        """A number or a hold goes on to mean what it would have. OK and Back mean nothing more."""
        flow = self._flow
        new_night = key is Button.OK and flow.new_night
        act(flow, self._seat, Wish.NEW_NIGHT if new_night else Wish.WAKE)
        if key not in (Button.OK, Button.BACK) and not (key is Button.MENU and flow.idle):
            self.press(key)

    def _try_out(self, service: Conversation, key: Key) -> None:
        if key is Button.MENU:
            service.close()
        service.tried.setdefault(self._seat, set()).add(key)
        service.last_tried, service.since = self._seat, self._now

    def _back(self, pick: Conversation | None, entry: Entry | None) -> None:
        again = self._recent.back_again(self._now)
        if pick and entry:
            pick.entry = None
        elif entry:
            del self._flow.turn.entries[self._seat]
        elif not (offer := self._offer(Button.BACK)):
            raise RuleError(prompts.NOTHING_TO_FIX)
        elif again and offer.intent in (Wish.FIX, Wish.TAKE_BACK):
            raise RuleError(prompts.BACK_ONCE)
        else:
            if offer.intent is Wish.TAKE_BACK:
                self._recent.called(None)
            self._do(offer)

    def _hold(self, pick: Conversation | None) -> None:
        offer = self._offer(Button.MENU)
        if self._now - self._flow.questions.changed_at < HOLD_S:
            if offer and isinstance(offer.intent, Vote):
                raise RuleError(prompts.HOLD_AGAIN)
        elif pick and pick.owner and not (offer and isinstance(offer.intent, Vote)):
            pick.close()
        elif offer:
            self._do(offer)

    def _type(self, pick: Conversation | None, key: Key) -> None:
        flow, seat, now = self._flow, self._seat, self._now
        if pick and self._is_a_call_after_all(pick, key):
            pick.close()
        elif pick:
            self._type_an_answer(pick, key)
            return
        reading = (own := flow.questions.at(seat)) and not own.on_phone and not flow.is_due(seat)
        if reading or seat not in flow.state.people:
            return
        entries, round_ = flow.turn.entries, flow.evening.round
        if round_ and round_.caller:
            middle = round_.full_house // 2 - 0.5
            entries[seat] = enter(entries.get(seat), key, round_.open_calls, now, middle)
        else:
            entries[seat] = enter_a_hand(entries.get(seat), key, now)

    def _is_a_call_after_all(self, pick: Conversation, key: Key) -> bool:
        """After a stray Back, or under a question that another's hides."""
        if not (pick.owner and self._flow.is_due(self._seat)):
            return False
        assert isinstance(pick.question, Pick)
        begins_one = any(str(number)[0] == str(key) for number in pick.question.options)
        stray = pick.topic is Topic.FIX and not pick.meant and isinstance(key, int)
        hidden = pick.topic is not Topic.FIX and pick is not self._flow.questions.shown
        return hidden or (stray and not begins_one)

    def _type_an_answer(self, conversation: Conversation, key: Key) -> None:
        pick, entry, now = conversation.question, conversation.entry, self._now
        assert isinstance(pick, Pick)
        conversation.touched_at, conversation.missed = now, None
        if conversation.topic is Topic.MENU:  # which holds nobody up, and so can afford to wait
            conversation.since = now
        longer = enter(entry, key, sorted(pick.options), now, pick.steps_from)
        typed_on = entry and not longer.steps and longer.began == entry.began
        runs_on = pick.highest is not None and not 9 < longer.number <= pick.highest
        if entry and typed_on and runs_on and entry.number in pick.options:
            self._answer(conversation, entry.number)
            self._type(self._pick(), key)
        else:
            conversation.entry = longer

    def _answer(self, conversation: Conversation, number: int) -> None:
        pick, conversation.entry = conversation.question, None
        assert isinstance(pick, Pick)
        if number in pick.options:
            act(self._flow, self._seat, Answer(pick, number))
        else:
            conversation.missed = number

    def _give(self, entry: Entry) -> None:
        """As a call or a hand."""
        flow, state, recent = self._flow, self._flow.state, self._recent
        player, showdown, round_ = flow.speaks_for(self._seat), flow.showdown, flow.evening.round
        who = state.name(player)
        again = recent.repeats_the_call(entry) or recent.repeats_the_hand(entry)
        if showdown and player in showdown.round.players:
            if recent.repeats_the_call(entry):
                raise RuleError(prompts.call_keyed_again(who, showdown.round.called[player]))
            if entry.began < showdown.began:
                state.remark(Refused(player, Refusal.TURN, entry.number))
                return
        elif round_ and round_.caller == player and not round_.calls and again:
            raise RuleError(prompts.keyed_for_the_last_round(who))
        numbers = (each for each in offers(flow, self._seat) if each.key == entry.number)
        offer = next((o for o in numbers if isinstance(o.intent, MakeCall | KeyHand)), None)
        if offer:
            self._do(offer)
            if isinstance(offer.intent, MakeCall):
                recent.called(replace(entry, at=self._now))
        else:
            state.remark(refusal_of(flow, player, entry.number))

    def _bare_ok(self, pick: Conversation | None) -> None:
        flow, offer, hold = self._flow, self._offer(Button.OK), self._offer(Button.MENU)
        if offer and isinstance(offer.intent, Answer):
            self._do(offer)
        elif pick and pick.topic is Topic.MENU:
            pick.close()
        elif pick:
            raise RuleError(prompts.PICK_FIRST)
        elif hold and isinstance(hold.intent, Vote):
            raise RuleError(prompts.HOLD_TO_AGREE)
        elif offer:
            self._do(offer)
        elif self._seat not in flow.state.people:
            raise RuleError(school_words.NOT_NOW)
        elif flow.held_up or flow.phase is Phase.LAST_WORD:
            raise RuleError(prompts.NOT_YET if flow.held_up else prompts.ONE_MOMENT)
        else:
            raise RuleError(
                prompts.idle_ok(flow.speaks_for(self._seat), flow.awaited, flow.evening)
            )
