"""Keeps the turn, the showdown and the open questions in step with the game as time passes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random

from spoof_table.referee.dialogues import seating, starting
from spoof_table.referee.dialogues.conversation import Conversation, Dialogue, Pause, Pick, Topic
from spoof_table.referee.dialogues.questions import Questions
from spoof_table.referee.house_players import HousePlayers
from spoof_table.referee.keys.stray_keys import RecentKeys
from spoof_table.referee.moment_timer import LAST_WORD_S, MomentTimer
from spoof_table.referee.reveal.doubts import PATIENCE_S
from spoof_table.referee.reveal.late_coins import LateCoins
from spoof_table.referee.reveal.pad_policy import OwnPads, PadPolicy, SharedPad
from spoof_table.referee.reveal.pads import EARLY_S, Pads, PadWatch
from spoof_table.referee.reveal.showdown import Showdown
from spoof_table.referee.school_play import CHANGE_OVER_S, SchoolPlay
from spoof_table.referee.state import Phase, TableState
from spoof_table.referee.turn import Turn
from spoof_table.rules import events, moves
from spoof_table.rules.competition.tables import Handout
from spoof_table.rules.evening import Evening
from spoof_table.rules.house import House, RuleError
from spoof_table.rules.round import Player, Round
from spoof_table.values.health import Fault
from spoof_table.values.inputs import CameraReport, KeypadReport, PadReport
from spoof_table.values.records import Doubt, Happening, Objection, Record, Resumed
from spoof_table.words import prompts
from spoof_table.words import schools as championship_words
from spoof_vision.reading import Sighting

IDLE_S = 300.0
STRAY_BACK_S = 4.0  # the longest that a fix with nothing picked keeps the hands waiting
HOUSE_LAYS_S = 12.0  # for a drawn house player to move its heap to the squares, before it keys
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
        house_hands_on_camera: bool,
        resumed: Evening | None,
    ) -> None:
        self.state = TableState(seats, dice, dares)
        self.usual_house = house
        self.pads = Pads()
        self.pad_watch = PadWatch(self.state, self.pads)
        self.house_players = HousePlayers(self.state)
        self.school_play = SchoolPlay(self.state)
        self.questions = Questions()
        self.recent: dict[int, RecentKeys] = {}  # by seat
        self.turn = Turn(began=0.0)
        self.moment_timer = MomentTimer()
        self.showdown: Showdown | None = None
        self.late_coins: LateCoins | None = None
        self.stills: dict[Player, Sighting] = {}  # of the last reveal
        self._house_hands_on_camera = house_hands_on_camera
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
        return self.questions.ceremony is not None

    @property
    def quiet_s(self) -> float | None:
        """How long since anybody was about, or None if a power cut has hidden that."""
        quiet_s = self.state.now - self._touched_at
        return None if self._was_off and quiet_s < starting.NEW_NIGHT_S else quiet_s

    @property
    def idle(self) -> bool:
        """Whether the next to press a key may be a stranger to those who are seated."""
        evening = self.evening
        strange = self._was_off and evening.between_games and not self.school_play.engaged
        asleep = strange or self.state.now - self._touched_at >= IDLE_S
        return asleep and bool(evening.present or evening.away)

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
        return [round_.caller] if round_ and round_.caller else []

    @property
    def watched(self) -> frozenset[int]:
        """The pads that the camera should read."""
        if self.showdown:
            return self.showdown.policy.watched
        return self.late_coins.watched(self.state.now) if self.late_coins else frozenset()

    @property
    def walked_off(self) -> Player | None:
        silent = self.turn.silent(self.state.now) and not self.held_up
        return self.turn.waiting_for if silent else None

    @property
    def needs_a_player(self) -> bool:
        """Whether nothing more will happen, short of a time-out, until somebody acts."""
        fixes = self.questions.fixes
        if ceremony := self.questions.ceremony:
            return bool(fixes) or not isinstance(ceremony.question, Pause)
        if self.showdown:
            return self.showdown.needs_a_player or any(f.touched_at is not None for f in fixes)
        house_to_call = not fixes and any(map(self.state.is_house, self.awaited))
        return self.phase_of_play is not Phase.LAST_WORD and not house_to_call

    def still_to_excuse(self, walker: Player) -> int:
        """How many more OKs it takes."""
        others = self.state.voters(self.evening.seat_of[walker])
        return min(2, len(others)) - len(self.turn.excusing)

    def speaks_for(self, seat: int) -> Player:
        """The seat's own player, unless the table is waiting only for one it stands in for."""
        own, seat_of, awaited = self.evening.seated[seat], self.evening.seat_of, self.awaited
        stood_in = (p for p in awaited if self.state.stand_in(seat_of[p]) == seat)
        return own if own in awaited else next(stood_in, own)

    def is_due(self, seat: int) -> bool:
        """Whether the table is waiting for a call or a hand from this keypad."""
        return seat in self.evening.seated and self.speaks_for(seat) in self.awaited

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

    def claim(self, seat: int, name: str) -> None:
        """Ask that seat whether this is its name. Raises `RuleError` if it cannot be asked."""
        if self.school_play.engaged:
            raise RuleError(championship_words.NOT_NOW)
        if self.idle:
            raise RuleError(prompts.ASLEEP)
        seating.check_name(self.state, seat, name)
        if self.questions or self.showdown:
            raise RuleError(prompts.BUSY)
        if self.deserted:
            self.submit(moves.NewTable(self.usual_house))
        self.ask(Topic.SEAT, seating.claim_seat(self.state, seat, name), seat)

    def ask(self, topic: Topic, dialogue: Dialogue, owner: int | None = None) -> Conversation:
        if topic.holds_up_play:
            self.turn.entries.clear()
        elif owner:
            self.turn.entries.pop(owner, None)
        return self.questions.ask(topic, dialogue, owner, self.state.now)

    def wake(self) -> None:
        """Somebody is about, so there is no need to ask whether to carry on."""
        self._touched_at, self._was_off = self.state.now, False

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
                self.questions.tick(now)
        self._see_to_an_exit()
        self._keep_the_turn(now)
        if self.held_up:
            return
        rested = not self.evening.game or now - self.turn.began >= CHANGE_OVER_S
        if self.evening.between_games and rested and not self.questions.fixes:
            self.change_over()
        self.pad_watch.tick(now - self.turn.began)
        if self.showdown:
            self._count_hands(self.showdown)
        elif not self.questions.fixes and (
            call := self.house_players.call_due(now - self.turn.began)
        ):
            self.state.play(call)
        self.catch_up()

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Wraps anything that may make a move: explains a refusal, then catches up."""
        try:
            yield
        except RuleError as objection:
            self.state.remark(Objection(str(objection)))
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
        people = [player for player in round_.players if not self.state.is_house(player)]
        now, seats = self.state.now, {p: self.evening.seat_of[p] for p in round_.players}
        self.pads.discount(before=now - EARLY_S)
        self.late_coins = None
        policy: PadPolicy = OwnPads(seats, self.pads)
        if self.pads.shared and people:
            policy = SharedPad(people, self.pads, now)
        return Showdown(round_, seats, policy, now)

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

    def _keep_the_turn(self, now: float) -> None:
        """Forgets keys that were only brushed, and times the silence of whoever is awaited."""
        turn = self.turn
        for seat in [seat for seat, entry in turn.entries.items() if entry.stale(now)]:
            if not self.is_due(seat):
                del turn.entries[seat]
        first = next(iter(self.awaited), None)
        fixing = any(fix.touched_at is not None for fix in self.questions.fixes)
        if first != turn.waiting_for or fixing or (self.showdown and self.showdown.disputes):
            turn.waiting_for = first
            turn.heard(now)

    def _count_hands(self, showdown: Showdown) -> None:
        state, now = self.state, self.state.now
        laying = now - showdown.began < HOUSE_LAYS_S
        unread = {p for p, why in showdown.asked.items() if not (laying and why is Doubt.UNSURE)}
        unread.update(dispute.player for dispute in showdown.disputes)
        for player in filter(state.is_house, showdown.awaited):
            if player in unread or self.pads.shared or not self._house_hands_on_camera:
                showdown.key(player, self.house_players.fists[player], now)
        for dispute in showdown.disputes:
            if not state.voters(dispute.seat, self.evening.seat_of[dispute.player]):
                showdown.agree(dispute.player, now)
        for fix in self.questions.fixes:
            if fix.touched_at is None and now - fix.began >= STRAY_BACK_S:
                fix.close()
        for remark in showdown.advance(now):
            state.remark(remark)
        if self.questions.fixes or not showdown.finished(now):
            return
        # Wait for somebody who is keying a hand, but not for somebody leaning on the keys.
        if not self.turn.typing(now) or showdown.finished(now - PATIENCE_S):
            people = (player for player in showdown.hands if not state.is_house(player))
            self.stills, self.late_coins = showdown.stills, LateCoins(showdown, people, now)
            for player in showdown.ever_asked:  # who may be keying it yet
                recent = self.recent.setdefault(self.evening.seat_of[player], RecentKeys())
                recent.counted(showdown.hands[player].coins, now)
            state.play(showdown.move)

    def _clear_the_way(self) -> None:
        """A question that was left open would take its owner's call or hand for an answer."""
        for aside in self.questions.asides:
            begun = aside.topic is Topic.FIX and (self.showdown or aside.touched_at is not None)
            if isinstance(aside.question, Pick) and self.is_due(aside.question.seat) and not begun:
                aside.close()

    def _follow(self, record: Record) -> None:
        now, round_ = self.state.now, record.evening.round
        for happening in record.happenings:
            self._close_what_is_overtaken(happening, record.evening)
            self.moment_timer.follow(happening, now)
            if isinstance(happening, events.RoundOpens) and not happening.round.calls:
                self.house_players.fists.clear()
        calls = round_.calls if round_ and isinstance(record.move, moves.Call) else ()
        if any(isinstance(happening, _NEW_TURN) for happening in record.happenings):
            self.turn = Turn(now, self.turn.typing(now) if calls else {})
        if len(calls) == 1 or isinstance(record.move, moves.Open):
            self.pads.discount()

    def _close_what_is_overtaken(self, happening: Happening, evening: Evening) -> None:
        ceremonies = (Topic.LINE_UP, Topic.STARTER, Topic.EXIT)
        match happening:
            case moves.Swap() | moves.NewTable() | moves.Abandon():
                self.questions.close(*Topic)
                self.turn.entries.clear()
                self.late_coins = None
            case moves.Leave(player):
                self.questions.close(Topic.MENU, Topic.PARTNER, *ceremonies)
                self.questions.close_at(evening.seat_of[player])
                self.turn.entries.pop(evening.seat_of[player], None)
            case moves.Sit(_, seat, person):
                self.questions.close_at(seat)
                self.questions.close(Topic.PARTNER)
                if not person.house_player:
                    self.questions.close(Topic.LINE_UP)
            case moves.Call():
                self.questions.close(Topic.PARTNER)
            case events.GameOpens():
                self.questions.close(Topic.MENU)
            case events.Total():  # after a fix, what was being asked may no longer apply
                self.questions.close(*ceremonies)
