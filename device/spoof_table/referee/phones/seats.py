"""Phones as seats: who may have which, what each phone is offered, and where its taps go."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from spoof_table.referee.acting import act
from spoof_table.referee.dialogues import seating
from spoof_table.referee.dialogues.agreeing import jury_for
from spoof_table.referee.dialogues.conversation import (
    Agreement,
    Conversation,
    Dialogue,
    PageAddress,
    Topic,
)
from spoof_table.referee.flow import Flow
from spoof_table.referee.intents import ChangeRule, MakeCall, Wish
from spoof_table.referee.offers import Matter, Offer, matters
from spoof_table.referee.school_play import Entrant
from spoof_table.rules.house import RuleError
from spoof_table.rules.moves import Person
from spoof_table.rules.round import Player
from spoof_table.text.spelling import tidy_name
from spoof_table.values.phones import NO_SEAT, OpenSeat, Phone, Place, Role
from spoof_table.values.records import Announcement
from spoof_table.words import phones as words
from spoof_table.words import prompts
from spoof_table.words import schools as school_words


class PhoneSeats:
    """The referee's side of the phones. A request that is not allowed raises `RuleError`."""

    def __init__(self, flow: Flow) -> None:
        self._flow, self._state, self._holds = flow, flow.state, flow.state.phones
        self._joining: dict[Phone, tuple[int, Conversation]] = {}
        self._had_seats: set[Phone] = set()
        self._before_a_restore: dict[Phone, tuple[Player, Person, bool]] = {}
        self._entrants: dict[Entrant, Phone] = {}  # all night, whichever school is sitting
        self._seconds: dict[tuple[Player, str], Phone] = {}  # by finalist, and the second's name

    @property
    def players(self) -> Mapping[Phone, Player]:
        return self._holds.players

    def seat(self, phone: Phone) -> int | None:
        return self._holds.seat(phone, self._state.evening)

    def sitter(self, phone: Phone) -> tuple[int | None, str]:
        """Its seat and its name, which may be a second's."""
        if seat := self.seat(phone):
            return seat, self._state.name(self.players[phone])
        seconds = self._flow.school_play.seconds.items()
        ours = ((at, second[1]) for at, second in seconds if self._seconds.get(second) == phone)
        return next(ours, (None, ""))

    def has_just_taken_over(self, phone: Phone) -> bool:
        return self.players.get(phone) in self._holds.missed_last_round

    def resume(self, phone: Phone, player: Player, *, just_taken_over: bool) -> None:
        """For a hold from before the table was switched off."""
        if just_taken_over:
            self._holds.take_over(phone, player, mid_round=True)
        else:
            self._holds.give(phone, player)

    @contextmanager
    def keeping_their_seats(self) -> Iterator[None]:
        """Through a restore, and through any more until their players are back."""
        people = self._state.evening.people
        for phone, player in self.players.items():
            self._before_a_restore[phone] = (
                player,
                people[player],
                self.has_just_taken_over(phone),
            )
        yield
        for phone, (player, person, taken_over) in self._before_a_restore.items():
            if self._state.evening.people.get(player) == person:
                self.resume(phone, player, just_taken_over=taken_over)

    def in_touch(self, phones: frozenset[Phone]) -> None:
        self._holds.in_touch = phones
        for phone in phones:
            if self.players.get(phone) in self._holds.said_dead:
                self._revive(self.players[phone])

    def free_those_who_have_gone(self) -> None:
        """In a championship, players leave the table and come back from one game to the next."""
        holds = self._holds
        self._had_seats.update(holds.players)
        if not self._flow.school_play.engaged:
            holds.players = {phone: p for phone, p in self.players.items() if self.seat(phone)}
        for entrant, player in self._flow.school_play.entrants.items():
            if held := [phone for phone, p in self.players.items() if p == player]:
                self._entrants[entrant] = held[0]
            elif (phone := self._entrants.get(entrant)) and phone not in self.players:
                holds.give(phone, player)  # from an earlier school, or from before a substitution
        holds.ousted = {old: p for old, p in holds.ousted.items() if p in self.players.values()}
        self._joining = {phone: j for phone, j in self._joining.items() if j[1].question}

    def open_seats(self, phone: Phone) -> tuple[OpenSeat, ...]:
        may_join = not (self.sitter(phone)[0] or phone in self._joining or self._flow.in_doubt)
        return tuple(self._open_seats()) if may_join else ()

    def sealed_hand(self, phone: Phone) -> int | None:
        """Only for the phone that sealed it."""
        player = self.players.get(phone, 0)
        return None if player in self._holds.missed_this_round else self._flow.sealed.get(player)

    def join(self, phone: Phone, seat: int, name: str) -> None:
        """The name is for a newcomer, or for a seat that has none."""
        flow = self._flow
        self.free_those_who_have_gone()
        if self.sitter(phone)[0]:
            raise RuleError(words.ALREADY_SEATED)
        if seat not in (each.number for each in self.open_seats(phone)):
            raise RuleError(words.SEAT_IS_TAKEN)
        if second := flow.school_play.seconds.get(seat):
            dialogue, owner = self._be_second(phone, seat, second), None
        elif player := self._person_at(seat):
            dialogue, owner = self._take_over(phone, player, name), None
        else:
            self._check_name(name)
            if flow.deserted:
                flow.new_table()
            dialogue, owner = self._sit(phone, seat, name), seat
        for shown in flow.questions.seat_questions:  # the code has done its job
            if isinstance(shown.question, PageAddress):
                shown.close()
        flow.wake()
        with flow.acting():
            self._joining[phone] = (seat, flow.ask(Topic.SEAT, dialogue, owner, on_phone=True))

    def matters(self, phone: Phone) -> Iterator[Matter]:
        """An offer with no label is only a key's way of saying what a button does."""
        seat, flow = self.seat(phone), self._flow
        if phone in self._joining and (asked := self._joining[phone][1].question):
            stop = Offer(Wish.STOP_ASKING, words.WITHDRAW, Role.NO)
            yield Matter(Place.AGREE, asked.title, (words.ASKING_THE_OTHERS,), (stop,))
            return
        if not seat and (at := self.sitter(phone)[0]):
            for matter in matters(flow, self._finalists_seat(at)):
                if offers := tuple(filter(_is_a_seconds, matter.offers)):
                    yield replace(matter, offers=offers)
            return
        for matter in matters(flow, seat or NO_SEAT, on_phone=True):
            yield replace(matter, offers=tuple(offer for offer in matter.offers if offer.label))
        if seat and self.has_just_taken_over(phone):
            who = self._state.name(self.players[phone])
            not_me = Offer(Wish.NOT_MY_SEAT, words.not_me(who), Role.CLOSE)
            yield Matter(Place.HEAD, offers=(not_me,))
            if self.players[phone] in flow.sealed and self.sealed_hand(phone) is None:
                yield Matter(Place.GO, lines=(words.sealed_elsewhere(who),))
        elif player := self._holds.ousted.get(phone):
            back = Offer(Wish.MY_SEAT_BACK, words.TAKE_MY_SEAT_BACK, Role.OK)
            title = words.taken_over(self._state.name(player))
            yield Matter(Place.LIST, title, offers=(back,), due=True)
        elif not seat and phone in self.players:
            yield Matter(Place.GO, school_words.SITTING_OUT)
        elif not seat and not flow.in_doubt:
            full = Matter(Place.GO, words.TABLE_IS_FULL, self._why_it_has_no_seat(phone))
            room = any(
                not each.player or flow.school_play.engaged for each in self.open_seats(phone)
            )
            yield replace(full, title=words.PICK_A_SEAT) if room else full

    def tap(self, phone: Phone, offer: Offer, typed: str = "") -> None:
        if not offer.intent or all(offer not in each.offers for each in self.matters(phone)):
            raise RuleError(words.TOO_LATE)
        if isinstance(offer.intent, ChangeRule) and offer.role is Role.WORDS:
            self._state.evening.house.set(offer.intent.setting, typed)  # to refuse it in private
        typed = tidy_name(typed) if offer.intent is Wish.MY_NAME else typed
        holds, seat = self._holds, self.seat(phone) or NO_SEAT
        match offer.intent:
            case Wish.STOP_ASKING:
                self._joining[phone][1].close()
            case Wish.MY_SEAT_BACK:
                self._take_back(phone)
            case Wish.NOT_MY_SEAT:
                player = holds.players.pop(phone)
                self._had_seats.discard(phone)
                del holds.was[phone]
                self._entrants = {e: its for e, its in self._entrants.items() if its != phone}
                for old in [old for old, p in holds.ousted.items() if p == player]:
                    self._take_back(old)
            case intent if seat == NO_SEAT and (at := self.sitter(phone)[0]):
                act(self._flow, self._finalists_seat(at), intent)
            case intent:
                act(self._flow, seat, intent, on_phone=True, typed=typed)
        self._flow.catch_up()

    def _take_back(self, phone: Phone) -> None:
        """Whatever the other phone had begun goes with it."""
        player = self._holds.ousted[phone]
        self._holds.give(phone, player)
        self._flow.questions.close_all_of(self._state.evening.seat_of[player])
        self._state.remark(Announcement(words.has_their_seat_back(self._state.name(player))))

    def _why_it_has_no_seat(self, phone: Phone) -> tuple[str, ...]:
        if phone not in self._had_seats or self._flow.school_play.engaged:
            return ()
        if not (player := self._holds.was.get(phone)):
            return (words.TABLE_WAS_CLEARED,)
        taken = player in self.players.values() or player in self._state.evening.away
        return (words.SEAT_WAS_TAKEN if taken else words.SEAT_WAS_GIVEN_UP,)

    def _open_seats(self) -> Iterator[OpenSeat]:
        state, evening = self._state, self._state.evening
        barred = self._holds.connected(evening) | {seat for seat, _ in self._joining.values()}
        spare = [seat for seat in state.free_seats() if seat not in barred][:1]  # to grow by
        for seat in sorted({*state.seats, *spare} - barred):
            if player := self._person_at(seat):
                yield OpenSeat(seat, words.i_am(state.name(player)), state.name(player))
            elif self._flow.school_play.engaged:
                second = self._flow.school_play.seconds.get(seat)
                if second and self._seconds.get(second) not in self._holds.in_touch:
                    yield OpenSeat(seat, words.i_am(second[1]), second[1])
            elif not (house_player := evening.seated.get(seat)):
                yield OpenSeat(seat, words.FREE)
            elif evening.between_games:
                yield OpenSeat(seat, words.in_place_of(state.name(house_player)))

    def _person_at(self, seat: int) -> Player | None:
        return self._state.evening.kept_seats.get(seat) or self._state.people.get(seat)

    def _check_name(self, name: str) -> None:
        evening = self._state.evening
        player = evening.named(name) if name else None
        if player in evening.present or player in self.players.values():
            raise RuleError(prompts.name_in_use(name))

    def _sit(self, phone: Phone, seat: int, name: str) -> Dialogue:
        if (yield from seating.sit_by_name(self._state, seat, name)):
            self._holds.give(phone, self._state.people[seat])
            self._revive(self._state.people[seat])

    def _take_over(self, phone: Phone, player: Player, name: str) -> Dialogue:
        """On the word of the seat's own keys, if it has any, and otherwise of another player."""
        state, holds = self._state, self._holds
        seat, who = state.evening.seat_of[player], state.name(player)
        was_at = state.evening.seat_of.get(holds.was.get(phone, 0))  # which may be its owner's yet
        has_keys = state.has_keys(seat)
        jury = frozenset({seat}) | (frozenset() if has_keys else jury_for(state, was_at))
        question = Agreement(
            words.hand_over(who),
            jury,
            patience_s=seating.CLAIM_S,
            matters=lambda: self._person_at(seat) == player,
        )
        if self._is_vacant(player) and player not in holds.was.values():
            holds.take_over(phone, player, mid_round=False)  # so that a wrong tap can be undone
            state.remark(Announcement(words.on_a_phone(who)))
            return
        voucher = yield question
        if not voucher:
            return
        if seat in holds.connected(state.evening):  # its own phone has woken meanwhile
            raise RuleError(prompts.is_back(who))
        if voucher == seat:
            holds.give(phone, player)
        else:
            round_ = state.evening.round
            begun = bool(round_ and round_.calls) or player in self._flow.sealed
            holds.take_over(phone, player, mid_round=begun)
            self._flow.questions.close_all_of(seat)
        self._revive(player)
        state.remark(Announcement(words.on_a_new_phone(who)))
        if name and player in state.evening.present and not state.evening.people[player].name:
            self._flow.ask(Topic.SEAT, seating.put_name(state, seat, name), seat, on_phone=True)

    def _is_vacant(self, player: Player) -> bool:
        """The organiser seats a school, so its seats are nobody's until keys have played them."""
        state, game = self._state, self._state.evening.game
        played = player in state.have_played or (game and game.begun and player in game.players)
        keyed = played and state.has_keys(state.evening.seat_of[player])
        return self._flow.school_play.engaged and not keyed

    def _be_second(self, phone: Phone, seat: int, second: tuple[Player, str]) -> Dialogue:
        """Once the final has begun, or another phone has been the second, its finalist is asked."""
        name, jury = second[1], frozenset({self._finalists_seat(seat)})
        asked = Agreement(words.hand_over(name), jury, patience_s=seating.CLAIM_S)
        if not (self._state.evening.game or second in self._seconds) or (yield asked):
            self._seconds[second] = phone
            self._state.remark(Announcement(words.on_a_phone(name)))

    def _finalists_seat(self, seconds_seat: int) -> int:
        return self._state.evening.seat_of.get(
            self._flow.school_play.seconds[seconds_seat][0], NO_SEAT
        )

    def _revive(self, player: Player) -> None:
        self._holds.said_dead.discard(player)
        self._state.revive(self._state.evening.seat_of[player])


def _is_a_seconds(offer: Offer) -> bool:
    """A second calls, and has no say in anything else."""
    calls = offer.intent is None or isinstance(offer.intent, MakeCall)
    return calls or offer.intent in (Wish.TAKE_BACK, Wish.START)
