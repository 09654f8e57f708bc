"""Keeps the turn, the showdown and the open questions in step with the game as time passes."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from random import Random

from spoof_table.referee.dialogues import starting
from spoof_table.referee.dialogues.conversation import Conversation, Dialogue, Pause, Pick, Topic
from spoof_table.referee.dialogues.questions import Questions
from spoof_table.referee.house_players import HousePlayers
from spoof_table.referee.keys.entry import Entry
from spoof_table.referee.keys.stray_keys import RecentKeys
from spoof_table.referee.moment_timer import LAST_WORD_S, MomentTimer
from spoof_table.referee.reveal.doubts import PATIENCE_S
from spoof_table.referee.reveal.late_coins import LateCoins
from spoof_table.referee.reveal.pad_policy import OwnPads, PadPolicy, SharedPad
from spoof_table.referee.reveal.pads import EARLY_S, Pads, PadWatch
from spoof_table.referee.reveal.showdown import Showdown
from spoof_table.referee.school_play import CHANGE_OVER_S, SchoolPlay
from spoof_table.referee.state import TableState
from spoof_table.referee.turn import Turn
from spoof_table.rules import events, moves
from spoof_table.rules.competition.tables import Handout
from spoof_table.rules.evening import Evening
from spoof_table.rules.house import House, RuleError
from spoof_table.rules.round import Player, Round
from spoof_table.values.health import Fault
from spoof_table.values.inputs import CameraReport, KeypadReport, PadReport
from spoof_table.values.records import Happening, Objection, Record, Resumed
from spoof_table.values.view import Phase
from spoof_vision.reading import SHARED_PAD, Sighting

IDLE_S = 300.0
NEW_NIGHT_S = 6 * 3600.0
WALKED_OFF_S = 60.0
LEFT_ALONE_S = 120.0
STRAY_BACK_S = 4.0  # the longest that a fix with nothing picked keeps the hands waiting
_NEW_TURN = (
    moves.Call,
    moves.TakeBack,
    events.RoundOpens,
    events.Total,
    events.GameOver,
    moves.Abandon,
)


class Flow:
    """The parts of the referee. Only `referee/` and `view/` may use them."""

    def __init__(
        self,
        seats: int,
        house: House,
        dice: Random,
        dares: Sequence[str],
        hands_are_drawn: bool,
        resumed: Evening | None,
    ) -> None:
        self.state = TableState(seats, dice, dares)
        self.usual_house = house
        self.pads = Pads()
        self.pad_watch = PadWatch(self.state, self.pads)
        self.house_players = HousePlayers(self.state)
        self.school_play = SchoolPlay(self.state)
        self.questions = Questions(self.state)
        self.recent: dict[int, RecentKeys] = {}  # by seat
        self.turn = self.round_began = Turn(began=0.0)
        self._no_camera: set[int] = set()  # the seats that had none as the round opened
        self._unread: set[int] = set()  # those, and any whose pads it had yet to find
        self._heard_at: dict[int, float] = {}  # by seat
        self.moment_timer = MomentTimer()
        self.showdown: Showdown | None = None
        self.late_coins: LateCoins | None = None
        self.stills: dict[Player, Sighting] = {}  # of the last reveal
        self.hands_are_drawn = hands_are_drawn  # as in the demo, where the table holds every fist
        self._touched_at = 0.0
        self._was_off = False  # and nobody has pressed a key since
        self._followed = 0  # how many of the state's records `catch_up` has dealt with
        self.restart(resumed)

    @property
    def evening(self) -> Evening:
        return self.state.evening

    @property
    def phase(self) -> Phase:
        if self.idle:
            return Phase.ASLEEP
        return Phase.ASKING if self.held_up else self.phase_of_play

    @property
    def phase_of_play(self) -> Phase:
        """Where the game stands, whether or not the table is asleep or asking something."""
        if self.showdown:
            return Phase.REVEALING
        if self.evening.round:
            return Phase.CALLING
        game = self.evening.game
        just_ended = game and game.ending and self.state.now - self.turn.began < LAST_WORD_S
        return Phase.LAST_WORD if just_ended else Phase.BETWEEN_GAMES

    @property
    def free(self) -> bool:
        """Whether there is neither a game nor a question under way."""
        return self.evening.between_games and not self.questions

    @property
    def held_up(self) -> bool:
        return self.questions.table_question is not None

    @property
    def quiet_s(self) -> float | None:
        """How long since anybody was about, or None if a power cut has hidden that."""
        quiet_s = self.state.now - self._touched_at
        return None if self._was_off and quiet_s < NEW_NIGHT_S else quiet_s

    @property
    def idle(self) -> bool:
        """Whether the next to press a key may be a stranger to those who are seated."""
        evening = self.evening
        strange = self._was_off and evening.between_games and not self.school_play.engaged
        asleep = strange or self.state.now - self._touched_at >= IDLE_S
        return asleep and bool(evening.present or evening.away)

    @property
    def new_night(self) -> bool:
        return self.in_doubt and self.quiet_s is not None

    @property
    def in_doubt(self) -> bool:
        """Whether it may have been idle for so long that it must ask before it carries on."""
        long = self.quiet_s is None or self.quiet_s >= NEW_NIGHT_S
        return long and self.idle and not self.school_play.engaged

    @property
    def fixes(self) -> list[Conversation]:
        return self.questions.about(Topic.FIX)

    @property
    def sealed(self) -> Mapping[Player, int]:
        return self.evening.game.sealed if self.evening.game else {}

    @property
    def to_seal(self) -> list[Player]:
        """Those on phones or in the demo, whose fists the calls are waiting for."""
        state, round_ = self.state, self.evening.round
        if round_ and self.hands_are_drawn:
            return [player for player in round_.players if self.may_seal(player)]
        if not (round_ and self._unread and state.phones.players):
            return []
        in_touch, working = state.phones.connected(self.evening), state.phones.working(self.evening)
        on_phones = {state.people[s] for s in working if s in in_touch or not state.has_keys(s)}
        return [
            player for player in round_.players if player in on_phones and self.may_seal(player)
        ]

    @property
    def deserted(self) -> bool:
        """Whether everybody has gone, and so long ago that the next to come start afresh."""
        evening, quiet_s = self.evening, self.state.now - self._touched_at
        gone = bool(evening.people) and not (evening.present or evening.away)
        return gone and quiet_s >= IDLE_S and not self.school_play.engaged

    @property
    def awaited(self) -> list[Player]:
        """Whose call or hand the table is waiting for."""
        if self.showdown:
            return self.showdown.awaited
        round_ = self.evening.round
        return self.to_seal or ([round_.caller] if round_ and round_.caller else [])

    @property
    def watched(self) -> frozenset[int]:
        """The pads that the camera should read."""
        if self.showdown:
            return self.showdown.policy.watched
        return self.late_coins.watched(self.state.now) if self.late_coins else frozenset()

    @property
    def walked_off(self) -> Player | None:
        silent = self.turn.silent_s(self.state.now) >= WALKED_OFF_S and not self.held_up
        return self.turn.waiting_for if silent else None

    @property
    def needs_a_player(self) -> bool:
        """Whether nothing more will happen, short of a time-out, until somebody acts."""
        fixes = self.fixes
        if held := self.questions.table_question:
            return bool(fixes) or not isinstance(held.question, Pause)
        if self.showdown:
            return self.showdown.needs_a_player or any(fix.meant for fix in fixes)
        house_to_call = not fixes and any(map(self.state.is_house, self.awaited))
        return self.phase_of_play is not Phase.LAST_WORD and not house_to_call

    def may_seal(self, player: Player) -> bool:
        round_ = self.evening.round
        if round_ and self.hands_are_drawn:
            held = round_.blind or player in self.house_players.fists
            return player in round_.players and not held
        if not round_ or round_.blind or round_.coins_fixed or player in self.sealed:
            return False
        return player in round_.players and self.evening.seat_of[player] in self._unread

    def left_alone(self, seat: int) -> bool:
        """Whether the table has waited so long for others that this seat may go on without them."""
        state, evening = self.state, self.evening
        if self.school_play.engaged:
            return False
        if evening.round:
            return not self.is_due(seat) and self.turn.silent_s(state.now) >= LEFT_ALONE_S
        others = {*state.people, *evening.kept_seats} - {seat}
        within_reach = {*filter(state.has_keys, state.people), *state.phones.connected(evening)}
        heard_at = max((self._heard_at.get(other, -math.inf) for other in others), default=math.inf)
        return not others & within_reach and state.now - heard_at >= LEFT_ALONE_S

    def keyed_from(self, seat: int) -> list[Player]:
        """The seat's own player, and then any that it stands in for."""
        people, stand_in = self.state.people, self.state.stand_in
        dead = (other for other in self.state.dead_seats if other in people and other != seat)
        return [people[seat], *(people[other] for other in dead if stand_in(other) == seat)]

    def speaks_for(self, seat: int) -> Player:
        """Whoever of those the table is waiting for. With all their hands in, it is the last."""
        players, awaited, showdown = self.keyed_from(seat), self.awaited, self.showdown
        keyed = [player for player in players[::-1] if showdown and showdown.is_keyed(player)]
        return [*(player for player in players if player in awaited), *keyed, *players][0]

    def is_due(self, seat: int) -> bool:
        """Whether the table is waiting for a call or a hand from this keypad."""
        return seat in self.state.people and self.speaks_for(seat) in self.awaited

    def take_records(self) -> list[Record]:
        self.catch_up()
        records, self.state.records, self._followed = self.state.records, [], 0
        return records

    def submit(self, move: moves.Move) -> None:
        """A move that does not come from a keypad. Raises `RuleError` if it is not allowed."""
        self.state.play(move)
        self.wake()
        self.questions.close(*Topic)
        self.catch_up()

    def new_table(self) -> None:
        self.submit(moves.NewTable(self.usual_house))

    def agree(self, house: House) -> None:
        self.state.play(moves.Agree(house))
        self.questions.close(Topic.MENU)
        self.catch_up()

    def reload(self, evening: Evening) -> None:
        self.catch_up()
        before = self.evening
        self.state.take_up(evening)
        if (evening.game, evening.seated) != (before.game, before.seated):
            self._forget_play()
        self._match_the_game(new_turn=False)

    def restart(self, resumed: Evening | None) -> None:
        self.catch_up()
        self._forget_play()
        self.school_play = SchoolPlay(self.state)
        self.state.clear()
        self._touched_at, self._was_off = self.state.now, resumed is not None
        if resumed:
            self.pads.unwatched.update(set(self.state.seats).difference(self.pads.latest))
            self.state.take_up(resumed)
            self.state.remark(Resumed())
        else:
            self.state.play(moves.NewTable(self.usual_house))
        self.catch_up()

    def propose(self, player: Player) -> None:
        """Start a game, with whatever ceremony the house uses to pick the first caller."""
        if self.change_over():
            return
        with self.acting():
            if self.school_play.school:
                self.state.fixture = self.school_play.line_up()
                self.catch_up()
            topic = Topic.LINE_UP if starting.needs_a_line_up(self.evening) else Topic.STARTER
            self.ask(topic, starting.start_game(self.state, player))

    def hand_school(self, handout: Handout | None) -> None:
        """The school that the organiser wants played here, once the table is free."""
        with self.acting():
            self.school_play.hand(handout, self.usual_house)

    def change_over(self) -> bool:
        """Between games: to the next school, or back to ordinary play, if either is due."""
        if changed := self.school_play.change_over(self.usual_house):
            self.wake()
            self.catch_up()
        return changed

    def ask(
        self, topic: Topic, dialogue: Dialogue, owner: int | None = None, *, on_phone: bool = False
    ) -> Conversation:
        if topic.holds_up_play:
            self.turn.entries.clear()
        elif owner and not on_phone:
            self.turn.entries.pop(owner, None)
        return self.questions.ask(topic, dialogue, owner, on_phone=on_phone)

    def wake(self) -> None:
        """Somebody is about, so there is no need to ask whether to carry on."""
        self._touched_at, self._was_off = self.state.now, False

    def hear_from(self, seat: int) -> None:
        now = self._heard_at[seat] = self.state.now
        if not self.in_doubt:
            self.wake()
        if seat in self.state.people and self.turn.waiting_for in self.keyed_from(seat):
            self.turn.heard_at = now

    def note_unread_pads(self) -> None:
        """It is settled for each seat as a round opens, so that nobody's way of playing changes."""
        looks = {s: self.pads.look(SHARED_PAD if self.pads.shared else s) for s in self.state.seats}
        self._no_camera = {seat for seat, look in looks.items() if not look}
        self._unread = {seat for seat, look in looks.items() if not (look and look.found)}

    def hear(self, news: Sighting | CameraReport | PadReport | KeypadReport) -> None:
        match news:
            case Sighting():
                self.pad_watch.see(news)
                self.pads.see(news, self.state.now)
            case PadReport(shared):
                self.pads.share(shared=shared)
                if self.showdown and self.showdown.untouched:
                    self.showdown = self._begin_showdown(self.showdown.round)
            case CameraReport(fault):
                self.pads.report(fault)
            case KeypadReport(seat, None):
                self.state.dead_keypads.pop(seat, None)
            case KeypadReport(seat, Fault() as fault):
                # A key that jams is heard once before it is known to be jammed.
                self.state.dead_keypads[seat] = fault
                self.turn.entries.pop(seat, None)
                self.questions.close_at(seat)
        if self.showdown:
            self.showdown.follow(self.state.now)

    def tick(self, now: float) -> None:
        self.state.now = now
        if self.questions:
            with self.acting():
                self.questions.tick()
        self._see_to_an_exit()
        self._keep_the_turn(now)
        if self.held_up:
            return
        rested = not self.evening.game or now - self.turn.began >= CHANGE_OVER_S
        if self.evening.between_games and rested and not self.fixes:
            self.change_over()
        self.pad_watch.tick(now - self.turn.began)
        if self.showdown:
            self._count_hands(self.showdown)
        elif not (self.fixes or self.to_seal):
            self.house_players.call_if_due(now - self.turn.began)
        self.catch_up()

    @contextmanager
    def acting(self, kind: type[Objection] = Objection) -> Iterator[None]:
        """Wraps anything that may make a move: explains a refusal, then catches up."""
        try:
            yield
        except RuleError as objection:
            self.state.remark(kind(str(objection)))
        self.catch_up()
        self._see_to_an_exit()  # again, if the offer of a new table cut across it

    def catch_up(self) -> None:
        """Follows whatever moves have been made since the last time."""
        state = self.state
        if self._followed < len(state.records):
            records, self._followed = state.records[self._followed :], len(state.records)
            turn = self.turn
            for record in records:
                self._follow(record)
            self.school_play.mark_card()
            self._match_the_game(new_turn=self.turn is not turn)
            self._see_to_a_newcomer(records[-1].move)
        self.questions.put_the_next()

    def _match_the_game(self, *, new_turn: bool) -> None:
        round_ = self.evening.round
        if not round_ or round_.caller:
            self.showdown = None
        elif self.showdown:
            self.showdown.round = round_  # a call may have been fixed
        else:
            self.showdown = self._begin_showdown(round_)
        self.house_players.fill_fists()
        if new_turn:
            self._clear_the_way()
        self._see_to_an_exit()

    def _begin_showdown(self, round_: Round) -> Showdown:
        people = [p for p in round_.players if not (self.state.is_house(p) or p in self.sealed)]
        now, seats = self.state.now, {p: self.evening.seat_of[p] for p in round_.players}
        self.pads.discount(before=now - EARLY_S)
        self.late_coins = None
        policy: PadPolicy = OwnPads(seats, self.pads)
        if self.pads.shared and people:
            policy = SharedPad(people, self.pads, now)
        return Showdown(round_, seats, policy, now, self.sealed, self._no_camera)

    def _see_to_an_exit(self) -> None:
        game = self.evening.game
        if game and game.bowing_out and not self.held_up:
            self.ask(Topic.EXIT, starting.gentlemans_exit(self.state, game.bowing_out))
            self.catch_up()

    def _see_to_a_newcomer(self, move: moves.Move | None) -> None:
        if isinstance(move, moves.Sit) and starting.needs_a_partner(self.state, move.player):
            self.ask(Topic.PARTNER, starting.offer_a_partner(self.state, move.player), move.seat)
            self.catch_up()

    def _forget_play(self) -> None:
        self.turn, self.showdown, self.stills = Turn(self.state.now), None, {}
        self.moment_timer, self.late_coins = MomentTimer(), None
        self.questions.close(*Topic)
        self.house_players.fists.clear()
        self.note_unread_pads()

    def _keep_the_turn(self, now: float) -> None:
        """Forgets keys that were only brushed, and times the silence of whoever is awaited."""
        turn = self.turn
        for seat in [seat for seat, entry in turn.entries.items() if entry.stale(now)]:
            if not self.is_due(seat) or turn.entries[seat].forgotten(now):
                del turn.entries[seat]
        for each in self.questions.open:
            if each.entry and each.entry.forgotten(now):
                each.entry = None
        first = next(iter(self.awaited), None)
        fixing = any(fix.meant for fix in self.fixes)
        if first != turn.waiting_for or fixing or (self.showdown and self.showdown.disputes):
            turn.waiting_for, turn.heard_at = first, now

    def _count_hands(self, showdown: Showdown) -> None:
        state, now = self.state, self.state.now
        unread = {*showdown.asked, *(dispute.player for dispute in showdown.disputes)}
        for player in filter(state.is_house, showdown.awaited):
            if player in unread or self.pads.shared or not self.hands_are_drawn:
                showdown.key(player, self.house_players.fists[player], now)
        for fix in self.fixes:
            if not fix.meant and now - fix.began >= STRAY_BACK_S:
                fix.close()
        for remark in showdown.advance(now, fixing=bool(self.fixes)):
            state.remark(remark)
        if self.fixes or not showdown.finished(now):
            return
        # Wait for somebody who is keying a hand, but not for somebody leaning on the keys.
        if not self.turn.typing(now) or showdown.finished(now - PATIENCE_S):
            hands = showdown.move.hands
            people = [p for p in hands if not (state.is_house(p) or hands[p].sealed)]
            self.stills, self.late_coins = showdown.stills, LateCoins(showdown, people, now)
            for player in people:  # who may be keying it yet
                recent = self.recent.setdefault(self.evening.seat_of[player], RecentKeys())
                recent.held(Entry.of_a_hand(hands[player].coins, now))
            state.play(showdown.move)

    def _clear_the_way(self) -> None:
        """A question that was left open would take its owner's call or hand for an answer."""
        for each in self.questions.seat_questions:
            begun = each.on_phone or (each.topic is Topic.FIX and (self.showdown or each.meant))
            if isinstance(each.question, Pick) and self.is_due(each.question.seat) and not begun:
                each.close()

    def _follow(self, record: Record) -> None:
        now, round_ = self.state.now, record.evening.round
        for happening in record.happenings:
            self._close_what_is_overtaken(happening, record.evening)
            self.moment_timer.follow(happening, now)
            if isinstance(happening, events.RoundOpens) and not happening.round.calls:
                self.house_players.fists.clear()
                self.round_began, self.showdown = Turn(now), None
                self.note_unread_pads()
        calls = round_.calls if round_ and isinstance(record.move, moves.Call) else ()
        if any(isinstance(happening, _NEW_TURN) for happening in record.happenings):
            self.turn = Turn(now, self.turn.typing(now) if calls else {})
        if len(calls) == 1 or isinstance(record.move, moves.Open | moves.Replay):
            self.pads.discount()
        elif calls and round_:
            self.pads.note_a_call(last=not round_.caller)

    def _close_what_is_overtaken(self, happening: Happening, evening: Evening) -> None:
        holding_up = (Topic.LINE_UP, Topic.STARTER, Topic.EXIT)
        match happening:
            case moves.Swap() | moves.NewTable() | moves.Abandon():
                self.questions.close(*Topic)
                self.turn.entries.clear()
                self.late_coins = None
            case moves.Leave(player):
                self.questions.close(Topic.MENU, Topic.PARTNER, *holding_up)
                self.questions.close_all_of(evening.seat_of[player])
                self.turn.entries.pop(evening.seat_of[player], None)
            case moves.Sit(_, seat, person):
                self.questions.close_all_of(seat)
                self.questions.close(Topic.PARTNER)
                if not person.house_player:
                    self.questions.close(Topic.LINE_UP)
            case moves.Call():
                self.questions.close(Topic.PARTNER)
            case events.GameOpens():
                self.questions.close(Topic.MENU)
            case events.Total():  # after a fix, what was being asked may no longer apply
                self.questions.close(*holding_up)
