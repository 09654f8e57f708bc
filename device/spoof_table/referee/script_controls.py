"""What a table script needs of the referee, beyond what keys and commands can do."""

from collections.abc import Collection

from spoof_table.referee.acting import act
from spoof_table.referee.dialogues import seating
from spoof_table.referee.dialogues.absences import play_on_without
from spoof_table.referee.dialogues.conversation import Agreement, Pick, Topic
from spoof_table.referee.dialogues.fixing import Fixing
from spoof_table.referee.intents import Answer, Intent, MakeCall, SealHand, Vote, Wish
from spoof_table.referee.keys.entry import Entry
from spoof_table.referee.keys.routing import refusal_of
from spoof_table.referee.keys.stray_keys import RecentKeys
from spoof_table.referee.offers import offers
from spoof_table.referee.parts import parts_of
from spoof_table.referee.referee import Referee
from spoof_table.rules import moves
from spoof_table.rules.fixture import Fixture
from spoof_table.rules.house import MAX_PLAYERS, MIN_PLAYERS, RuleError
from spoof_table.rules.round import Player, Refusal
from spoof_table.values.inputs import Button
from spoof_table.values.phones import NO_SEAT
from spoof_table.values.records import Claim, Refused, Remark
from spoof_table.words import prompts

_BIGGEST_HAND = 9  # anything more is a call


class ScriptControls:
    """Each line is taken as meant, so it goes straight to an intent and is never a stray key."""

    def __init__(self, referee: Referee) -> None:
        self._flow, self._state = parts_of(referee), parts_of(referee).state

    @property
    def adding_up(self) -> bool:
        """Whether every hand is in, and the total is on its way."""
        return self._flow.showdown is not None and not self._flow.showdown.awaited

    @property
    def disputed(self) -> set[Player]:
        """Whose hands are waiting for another seat."""
        return {d.player for d in self._flow.showdown.disputes} if self._flow.showdown else set()

    @property
    def pads_found(self) -> set[int]:
        return set(self._flow.pads.latest)

    def make_room_for_even_teams(self, joining: int = 0) -> None:
        """So that a house player can be offered."""
        evening = self._flow.evening
        if evening.house.scoring.teams and (len(evening.contenders) + joining) % 2:
            self._have_empty_seats(joining + 1)

    def start_with_clear_pads(self) -> None:
        self._flow.pads.unwatched.clear()

    def judge_the_pads_again(self) -> None:
        """As if the round had only now opened."""
        self._flow.note_unread_pads()

    def shrink_table(self) -> None:
        self._state.seats = range(1, MIN_PLAYERS + 1)

    def find_seat(self, player: Player) -> int | None:
        """Their own, or the first that is empty. The table grows by one if it must, and can."""
        state = self._state
        self._have_empty_seats(1)
        own = [seat for seat in state.empty_seats if state.evening.kept_seats.get(seat) == player]
        return min(own or state.empty_seats, default=None)

    def play_for_places(self) -> None:
        players = tuple(sorted(self._flow.evening.present))
        self._state.fixture = Fixture("", "A competition", players, 1)

    def remark(self, remark: Remark) -> None:
        self._state.remark(remark)

    def leaving(self, player: Player, *, concedes: bool = False) -> moves.Leave:
        """The seat is kept, but a match that could only wait for its player is finished."""
        move = moves.Leave(player, concedes, voids=True)
        waits = seating.ends_the_match(self._flow.evening, move)
        return moves.Leave(player, concedes, voids=True, keeps_seat=True, leaves_match=waits)

    def carry_on(self, seat: int) -> None:
        """Wakes the table, and drops whatever this seat had half done."""
        flow = self._flow
        flow.wake()
        flow.state.revive(seat)
        flow.questions.close(Topic.CARRY_ON)
        flow.questions.close_at(seat)
        flow.turn.entries.pop(seat, None)
        flow.catch_up()

    def start(self, seat: int) -> None:
        if not self._act(seat, Wish.START):
            raise RuleError(prompts.NOT_YET)

    def call(self, seat: int, player: Player, number: int) -> None:
        flow, player = self._flow, self._keyed_for(seat, player)
        if self._act(seat, MakeCall(flow.turn, player, number)):
            entry = Entry(number, self._state.now, self._state.now)
            flow.recent.setdefault(seat, RecentKeys()).called(entry)
        elif flow.showdown:
            self.remark(Refused(player, Refusal.TURN, number))
        else:
            self.remark(refusal_of(flow, player, number))

    def hand(self, seat: int, player: Player, coins: int) -> None:
        """More than a full hand is keyed as a full one. Once all are in, it takes a fix."""
        showdown, player = self._flow.showdown, self._keyed_for(seat, player)
        if not showdown or player not in showdown.round.players or player in self._flow.sealed:
            self.remark(Refused(player, Refusal.TURN, coins))
        elif coins > _BIGGEST_HAND:
            self.remark(Refused(player, Refusal.RANGE, coins))
        else:
            self._flow.hear_from(seat)
            keyed_at = seat if showdown.may_key(player) else None
            showdown.key(player, min(coins, showdown.round.house.coins), self._state.now, keyed_at)

    def seal(self, seat: int, player: Player, coins: int) -> None:
        if not self._act(seat, SealHand(self._flow.turn, player, coins), on_phone=True):
            too_many = coins > self._flow.evening.house.coins
            raise RuleError(prompts.TOO_MANY_TO_SEAL if too_many else prompts.CANNOT_SEAL)

    def agree_to_hands(self, keyed_at: Collection[int]) -> None:
        """Those that were keyed at these seats, and are waiting for another."""
        showdown = self._flow.showdown
        for dispute in showdown.disputes if showdown else ():
            if showdown and dispute.why is Claim.KEYED and dispute.seat in keyed_at:
                showdown.agree(dispute.player, self._state.now)

    def vote(self, seat: int) -> None:
        """Agrees to whatever the table is asking or offering."""
        flow, walker = self._flow, self._flow.walked_off
        if flow.deserted:
            flow.new_table()
        on_offer = offers(flow, seat)
        intents = [offer.intent for offer in on_offer]
        if yes := next((each for each in intents if isinstance(each, Vote) and each.yes), None):
            act(flow, seat, yes)
        elif (answer := self._yes_to_a_pick(intents)) is not None:
            act(flow, seat, answer)
        elif (agreeing := flow.questions.agreeing) and isinstance(agreeing.question, Agreement):
            raise RuleError(prompts.NO_SAY)
        elif walker and Wish.MENU in intents and not flow.is_due(seat):
            with flow.acting():
                flow.ask(Topic.MENU, play_on_without(flow, seat, walker), seat)
        elif not self._act(seat, next((o.intent for o in on_offer if o.key is Button.OK), None)):
            raise RuleError(prompts.NOTHING_TO_AGREE_TO)

    def fix(self, player: Player, coins: int) -> Refusal | None:
        fixing = self._fixing()
        if player not in fixing.counts or not (round_ := fixing.judged or fixing.under_way):
            return Refusal.TURN
        with self._flow.acting():
            fixing.fix_count(player, min(coins, round_.house.coins))
        return None

    def fix_call(self, player: Player, call: int) -> Refusal | None:
        """Their latest."""
        fixing = self._fixing()
        rounds = fixing.calls_of(player)
        if why := rounds[0].refusal_to_fix(player, call) if rounds else Refusal.TURN:
            return why
        with self._flow.acting():
            fixing.fix_call(rounds[0], player, call)
        return None

    def _keyed_for(self, seat: int, player: Player) -> Player:
        """A seat may be standing in for another."""
        return self._flow.speaks_for(seat) if self._state.people.get(seat) == player else player

    def _fixing(self) -> Fixing:
        self.carry_on(NO_SEAT)
        self._flow.questions.close(Topic.FIX)
        return Fixing(self._flow, NO_SEAT)

    def _yes_to_a_pick(self, intents: list[Intent | None]) -> Answer | None:
        for intent in intents:
            if isinstance(intent, Answer) and isinstance(pick := intent.question, Pick):
                yes = prompts.yes_among(pick.options) if pick.bare_ok is None else None
                return None if yes is None else Answer(pick, yes)
        return None

    def _act(self, seat: int, intent: Intent | None, *, on_phone: bool = False) -> bool:
        intents = (offer.intent for offer in offers(self._flow, seat, on_phone=on_phone))
        if offered := intent is not None and intent in intents:
            assert intent
            act(self._flow, seat, intent, on_phone=on_phone)
        return offered

    def _have_empty_seats(self, wanted: int) -> None:
        state = self._state
        short = max(wanted - len(state.empty_seats), 0)
        state.seats = range(1, min(len(state.seats) + short, MAX_PLAYERS) + 1)
