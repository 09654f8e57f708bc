"""Phones as keypads: who may have a seat, what each phone is offered, and what its taps do."""

from collections.abc import Collection, Iterator, Mapping

from spoof_table.referee.dialogues import seating
from spoof_table.referee.dialogues.conversation import (
    Agreement,
    Conversation,
    Dialogue,
    PageAddress,
    Pick,
    Topic,
    Vote,
)
from spoof_table.referee.flow import Flow
from spoof_table.referee.keys.routing import Keys
from spoof_table.referee.offers import Choice, Choices, choices_at
from spoof_table.rules import moves
from spoof_table.rules.house import RuleError
from spoof_table.rules.round import Player
from spoof_table.values.health import Fault, FaultKind
from spoof_table.values.inputs import Press
from spoof_table.values.phones import OpenSeat, Phone
from spoof_table.values.records import Prompt
from spoof_table.words import phones as words
from spoof_table.words import prompts


class PhoneSeats:
    """The referee's side of the phones. A request that is not allowed raises `RuleError`."""

    def __init__(self, flow: Flow, keys: Keys) -> None:
        self.seats_with_keys: Collection[int] = ()  # of their own, which the keyboard is not
        self._flow, self._keys, self._state, self._holds = flow, keys, flow.state, flow.state.phones
        self._joining: dict[Phone, Conversation] = {}
        self._waker: Phone | None = None

    @property
    def players(self) -> Mapping[Phone, Player]:
        return self._holds.players

    def seat(self, phone: Phone) -> int | None:
        return self._holds.seat(phone, self._state.evening)

    def resume(self, phone: Phone, player: Player) -> None:
        """For a hold from before the table was switched off."""
        self._holds.give(phone, player)

    def in_touch(self, phones: frozenset[Phone]) -> None:
        self._holds.in_touch = phones
        for phone in phones:
            if self.players.get(phone) in self._holds.said_dead:
                self._give(phone, self.players[phone])

    def free_those_who_have_gone(self) -> None:
        """In a championship, players leave the table and come back from one game to the next."""
        if not self._flow.school_play.engaged:
            self._holds.players = {
                phone: p for phone, p in self.players.items() if self.seat(phone)
            }
        self._joining = {p: c for p, c in self._joining.items() if self._is_open(c)}

    def open_seats(self, phone: Phone) -> tuple[OpenSeat, ...]:
        may_join = not (self.seat(phone) or phone in self._joining or self._flow.idle)
        return tuple(self._open_seats()) if may_join else ()

    def join(self, phone: Phone, seat: int, name: str) -> None:
        """The name is for a newcomer. Somebody who is already seated keeps their own."""
        flow = self._flow
        self.free_those_who_have_gone()
        if self.seat(phone):
            raise RuleError(words.ALREADY_SEATED)
        if seat not in (each.number for each in self.open_seats(phone)):
            raise RuleError(words.SEAT_IS_TAKEN)
        if player := self._person_at(seat):
            dialogue = self._take_over(phone, player)
            for aside in flow.questions.asides:  # whoever showed them the code is about to be asked
                if isinstance(aside.question, PageAddress):
                    aside.close()
        else:
            self._check_name(name)
            if flow.deserted:
                flow.submit(moves.NewTable(flow.usual_house))
            dialogue = self._sit(phone, seat, name)
        flow.wake()
        with flow.acting():
            self._joining[phone] = flow.ask(Topic.SEAT, dialogue, seat)

    def choices(self, phone: Phone) -> Choices:
        if (joining := self._joining.get(phone)) and joining.question:
            return Choices(joining.question.title, (words.ASKING_THE_OTHERS,))
        if seat := self._speaks_from(phone):
            return choices_at(self._flow, seat)
        if self._flow.idle:
            return Choices(words.ASKING_THE_OTHERS)
        return Choices(words.PICK_A_SEAT if self.open_seats(phone) else words.NO_SEAT)

    def tap(self, phone: Phone, choice: Choice) -> None:
        flow, seat = self._flow, self._speaks_from(phone)
        if not seat or not any(map(choice.is_still, self.choices(phone).buttons)):
            raise RuleError(words.TOO_LATE)
        if flow.idle and not isinstance(choice.about, Vote):
            self._waker = phone
        # A tap is whole and is meant: it is no stray key, and adds to nothing that was keyed.
        flow.recent.pop(seat, None)
        flow.turn.entries.pop(seat, None)
        for conversation in (flow.questions.at(seat), flow.questions.ceremony):
            if conversation and conversation.question is choice.about:
                conversation.entry = None
        player = self.players.get(phone) if seat == self.seat(phone) else None
        for key in choice.keys:
            self._keys.press(Press(seat, key))
        sitter = flow.evening.seated.get(seat)
        if player and player not in flow.evening.present and sitter:
            self._follow_a_new_name(phone, sitter)

    def _follow_a_new_name(self, phone: Phone, sitter: Player) -> None:
        """Picking a name from the menu can seat another player in the phone's own place."""
        if not self._state.is_house(sitter) and sitter not in self.players.values():
            self._give(phone, sitter)

    def _speaks_from(self, phone: Phone) -> int | None:
        """A sleeping table may have no keys, so it lends newcomers a seat to wake it from."""
        own, ceremony = self.seat(phone), self._flow.questions.ceremony
        if not self._flow.idle:
            return own
        match ceremony.question if ceremony else None:
            case Pick(seat=seat):  # any phone may say whether to carry on, whoever woke it
                return seat
            case _ if own:
                return own
            case Vote(seats=seats):
                return min(seats) if phone != self._waker else None
        return (self._state.empty_seats or self._state.seats)[-1]

    def _open_seats(self) -> Iterator[OpenSeat]:
        state, evening = self._state, self._state.evening
        barred = self._holds.connected(evening) | {c.owner for c in self._joining.values()}
        for seat in (seat for seat in state.seats if seat not in barred):
            if player := self._person_at(seat):
                yield OpenSeat(seat, words.i_am(state.name(player)), state.name(player))
            elif self._flow.school_play.engaged:
                continue
            elif not (house_player := evening.seated.get(seat)):
                yield OpenSeat(seat, words.FREE)
            elif evening.between_games:
                yield OpenSeat(seat, words.in_place_of(state.name(house_player)))

    def _person_at(self, seat: int) -> Player | None:
        evening = self._state.evening
        player = evening.kept_seats.get(seat) or evening.seated.get(seat)
        return player if player and not self._state.is_house(player) else None

    def _check_name(self, name: str) -> None:
        evening = self._state.evening
        player = evening.named(name) if name else None
        if player in evening.present or player in self.players.values():
            raise RuleError(prompts.name_in_use(name))

    def _sit(self, phone: Phone, seat: int, name: str) -> Dialogue:
        state = self._state
        if seat in state.evening.seated or not name:
            yield from seating.take_seat(state, seat)
        if name and (seat not in state.evening.seated or self._person_at(seat)):
            yield from seating.put_name(state, seat, name)
        if player := self._person_at(seat):
            self._give(phone, player)

    def _take_over(self, phone: Phone, player: Player) -> Dialogue:
        """With the OK of the seat's own keys, if it has any, and otherwise of another seat."""
        state, holds = self._state, self._holds
        seat, who = state.evening.seat_of[player], state.name(player)
        if seat in state.dead_seats:
            pass
        elif seat in self.seats_with_keys and seat not in state.dead_keypads:
            title = words.use_a_phone(seat, who)
            if not (yield Vote(title, frozenset({seat}), wary=True, patience_s=seating.CLAIM_S)):
                return
        else:
            can_answer = holds.connected(state.evening).union(self.seats_with_keys)
            if others := state.voters(seat) & can_answer:
                state.remark(Prompt(words.hand_over(who)))
            if not (yield Agreement(words.hand_over(who), others)):
                return
        if seat in holds.connected(state.evening):  # its own phone has woken meanwhile
            raise RuleError(prompts.is_back(who))
        self._give(phone, player)

    def _give(self, phone: Phone, player: Player) -> None:
        self._holds.give(phone, player)
        seat = self._state.evening.seat_of[player]
        if self._state.dead_keypads.get(seat) == Fault(FaultKind.SAID_DEAD):
            del self._state.dead_keypads[seat]

    def _is_open(self, conversation: Conversation) -> bool:
        return conversation in self._flow.questions.asides
