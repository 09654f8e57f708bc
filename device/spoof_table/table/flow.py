"""Keeps the turn, the showdown and the open question in step with the game as time passes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random

from spoof_table.rules import events, moves
from spoof_table.rules.competition.tables import Handout
from spoof_table.rules.evening import Evening
from spoof_table.rules.house import House, RuleError
from spoof_table.rules.round import Player
from spoof_table.table import dialogues
from spoof_table.table.conversation import Conversation, Dialogue, Pause, Pick, Topic
from spoof_table.table.house_players import HousePlayers
from spoof_table.table.pads import Pads
from spoof_table.table.phase import Phase
from spoof_table.table.school_play import CHANGE_OVER_S, SchoolPlay
from spoof_table.table.showdown import PATIENCE_S, Showdown
from spoof_table.table.state import TableState
from spoof_table.table.turn import Turn
from spoof_table.values.health import Fault
from spoof_table.values.inputs import CameraReport, KeypadReport
from spoof_table.values.records import FistMoved, Objection, Record, Resumed
from spoof_table.words import championship as championship_words
from spoof_table.words import screen as words
from spoof_vision.reading import Sighting, State

LAST_WORD_S = 1.5  # after a game, so that a late "2, OK" does not wipe the loser off the screen
IDLE_S = 300.0
_NEW_TURN = (
    moves.Call,
    moves.TakeBack,
    events.RoundOpens,
    events.Total,
    events.GameOver,
    moves.Abandon,
)
_UPHEAVAL = (moves.Leave, moves.Swap, moves.NewTable, moves.Abandon, events.GameOpens)


class Flow:
    """The parts of the referee. Only `table/` and `view/` may use them."""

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
        self.house_has_changed = False  # and the table has yet to agree to it
        self.pads = Pads()
        self.house_players = HousePlayers(self.state)
        self.school_play = SchoolPlay(self.state)
        self.turn = Turn(began=0.0)
        self.showdown: Showdown | None = None
        self.stills: dict[Player, Sighting] = {}  # of the last reveal
        self._conversation: Conversation | None = None
        self._set_aside: tuple[Conversation, float] | None = None  # for a fix, and since when
        self._house_hands_on_camera = house_hands_on_camera
        self._touched_at = 0.0
        self._followed = 0  # how many of the state's records `catch_up` has dealt with
        self.restart(resumed)

    @property
    def evening(self) -> Evening:
        return self.state.evening

    @property
    def conversation(self) -> Conversation | None:
        return self._conversation if self._conversation and self._conversation.question else None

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
        return self.evening.between_games and not self.conversation

    @property
    def held_up(self) -> bool:
        return self.conversation is not None and self.conversation.topic.holds_up_play

    @property
    def idle(self) -> bool:
        return bool(self.evening.present) and self.state.now - self._touched_at >= IDLE_S

    @property
    def deserted(self) -> bool:
        """Whether everybody has gone, and so long ago that the next to come start afresh."""
        evening, quiet_s = self.evening, self.state.now - self._touched_at
        gone = bool(evening.people) and not evening.present and not self.school_play.engaged
        return gone and quiet_s >= IDLE_S

    @property
    def awaited(self) -> list[Player]:
        """Whose call or hand the table is waiting for."""
        if self.showdown:
            return self.showdown.awaited
        round_ = self.evening.round
        return [round_.caller] if round_ and round_.caller else []

    @property
    def walked_off(self) -> Player | None:
        waiting = self.awaited and not self.held_up
        return self.awaited[0] if waiting and self.turn.silent(self.state.now) else None

    @property
    def fixable(self) -> list[Player]:
        """Whose counts can be fixed: in a reveal those counted or asked for, else the last lot."""
        game = self.evening.game
        if showdown := self.showdown:
            return [*showdown.hands, *showdown.asked]
        return list(game.fixable.hands) if game and game.fixable else []

    @property
    def needs_a_player(self) -> bool:
        """Whether nothing more will happen, short of a time-out, until somebody acts."""
        if self.conversation and self.held_up:
            return not isinstance(self.conversation.question, Pause)
        if self.showdown:
            return self.showdown.needs_a_player
        house_to_call = any(map(self.state.is_house, self.awaited))
        return self.phase_of_play is not Phase.LAST_WORD and not house_to_call

    def still_to_excuse(self, walker: Player) -> int:
        """How many more OKs it takes."""
        others = self.state.voters(self.evening.seat_of[walker])
        return min(2, len(others)) - len(self.turn.excusing)

    def speaks_for(self, seat: int) -> Player:
        """The seat's own player, unless the table is waiting only for one it stands in for."""
        own, seat_of = self.evening.seated[seat], self.evening.seat_of
        stood_in = (p for p in self.awaited if self.state.stand_in(seat_of[p]) == seat)
        return own if own in self.awaited else next(stood_in, own)

    def take_records(self) -> list[Record]:
        self.catch_up()
        records, self.state.records, self._followed = self.state.records, [], 0
        return records

    def submit(self, move: moves.Move) -> None:
        """A move that does not come from a keypad. Raises `RuleError` if it is not allowed."""
        self.state.play(move)
        self.wake()
        self._conversation = self._set_aside = None
        self.catch_up()

    def agree(self, house: House) -> None:
        self.state.play(moves.Agree(house))
        if self.conversation and self.conversation.topic is Topic.MENU:
            self.close_question()
        self.catch_up()

    def reload(self, evening: Evening) -> None:
        self.catch_up()
        before, self.state.evening = self.evening, evening
        if (evening.game, evening.seated) != (before.game, before.seated):
            self._forget_play()
        self.catch_up()

    def restart(self, resumed: Evening | None) -> None:
        self.catch_up()
        self._forget_play()
        self.school_play, self.state.fixture = SchoolPlay(self.state), None
        self.wake()
        if resumed:
            self.state.evening = resumed
            self.state.remark(Resumed())
        else:
            self.state.play(moves.NewTable(self.usual_house))
        self.catch_up()

    def _forget_play(self) -> None:
        self.turn, self.showdown, self.stills = Turn(self.state.now), None, {}
        self._conversation = self._set_aside = None
        self.house_players.fists.clear()

    def propose(self, player: Player) -> None:
        """Start a game, with whatever ceremony the house uses to pick the first caller."""
        if self.change_over():
            return
        with self.acting():
            if self.school_play.school:
                self.state.fixture = self.school_play.line_up()
                self.catch_up()
            self.ask(Topic.STARTER, dialogues.start_game(self.state, player))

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
        self.state.check_name(seat, name)
        if self.conversation or self.showdown or self.idle:
            raise RuleError(words.ASLEEP if self.idle else words.BUSY)
        if self.deserted:
            self.submit(moves.NewTable(self.usual_house))
        self.ask(Topic.NAME, dialogues.claim_seat(self.state, seat, name), seat)

    def ask(self, topic: Topic, dialogue: Dialogue, owner: int | None = None) -> Conversation:
        if topic is Topic.FIX and self.conversation and self.held_up:
            self._set_aside = (self.conversation, self.state.now)
        # Another seat's press must not cost the player whose turn it is a half-typed call.
        kept = self.turn.entries if topic is Topic.FIX or not topic.holds_up_play else {}
        self.turn.entries = {seat: entry for seat, entry in kept.items() if seat != owner}
        self._conversation = Conversation(topic, dialogue, owner, self.state.now)
        return self._conversation

    def close_question(self) -> None:
        self._conversation = None

    def wake(self) -> None:
        """Somebody is about, so there is no need to ask whether to carry on."""
        self._touched_at = self.state.now

    def hear(self, news: Sighting | CameraReport | KeypadReport) -> None:
        match news:
            case Sighting():
                self._see(news)
            case CameraReport(fault):
                self.pads.report(fault)
            case KeypadReport(seat, None):
                self.state.dead_keypads.pop(seat, None)
            case KeypadReport(seat, Fault() as fault):
                self.state.dead_keypads[seat] = fault

    def tick(self, now: float) -> None:
        self.state.now = now
        if self.house_has_changed and self.free and not self.school_play.engaged:
            self.house_has_changed = False
            self.submit(moves.Agree(self.usual_house))
        with self.acting():
            if self.conversation:
                self.conversation.tick(now)
        if self.held_up:
            return
        rested = not self.evening.game or now - self.turn.began >= CHANGE_OVER_S
        if self.evening.between_games and rested:
            self.change_over()
        with self.acting():
            if self.showdown:
                self._count_hands(self.showdown)
            elif call := self.house_players.call_due(now - self.turn.began):
                self.state.play(call)

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Wraps anything that may make a move: explains a refusal, then catches up."""
        try:
            yield
        except RuleError as objection:
            self.state.remark(Objection(str(objection)))
        self.catch_up()

    def _see(self, sighting: Sighting) -> None:
        before = self.pads.latest.get(sighting.seat)
        self.pads.see(sighting)
        round_, player = self.evening.round, self.evening.seated.get(sighting.seat)
        if not (before and round_ and round_.caller and player in round_.players):
            return
        gone = (before.reading.state, sighting.reading.state) == (State.FIST, State.BARE)
        if gone and round_.house.steady_fists and round_.coins_fixed:
            self.state.remark(FistMoved(player))

    def _count_hands(self, showdown: Showdown) -> None:
        state, now = self.state, self.state.now
        for player in filter(state.is_house, showdown.awaited):
            if player in showdown.asked or not self._house_hands_on_camera:
                showdown.key(player, self.house_players.fists[player], now)
        for remark in showdown.advance(self.pads, now):
            state.remark(remark)
        # Wait for somebody who is keying a hand, but not for somebody leaning on the keys.
        keying = self.turn.typing(now) and not showdown.finished(now - PATIENCE_S)
        if showdown.finished(now) and not keying:
            self.stills = showdown.stills
            state.play(showdown.move)

    def catch_up(self) -> None:
        """Follows whatever moves have been made since the last time."""
        state = self.state
        records, self._followed = state.records[self._followed :], len(state.records)
        turn = self.turn
        for record in records:
            self._follow(record)
        if records:
            self.school_play.mark_card()
        round_, game = self.evening.round, self.evening.game
        if not round_ or round_.caller:
            self.showdown = None
        elif not self.showdown:
            self.showdown = Showdown(round_, self.evening.seat_of, state.now)
        self.house_players.fill_fists()
        if self.turn is not turn:
            self._clear_the_way()
        if self._set_aside and not self.conversation:
            (self._conversation, since), self._set_aside = self._set_aside, None
            self._conversation.extend(state.now - since)
        if game and game.bowing_out and not self.held_up:
            self.ask(Topic.EXIT, dialogues.gentlemans_exit(state, game.bowing_out))
            self.catch_up()

    def _clear_the_way(self) -> None:
        """A menu that was left open would take its owner's call for a choice."""
        asking = self.conversation
        due = {self.evening.seat_of[player] for player in self.awaited}
        if (
            asking
            and asking.topic is Topic.MENU
            and isinstance(asking.question, Pick)
            and asking.owner in due
        ):
            self._conversation = None

    def _follow(self, record: Record) -> None:
        now, round_ = self.state.now, record.evening.round
        for happening in record.happenings:
            match happening:
                case events.RoundOpens(opened) if not opened.calls:
                    self.house_players.fists.clear()
                case _ if isinstance(happening, _UPHEAVAL):
                    # What was being asked may no longer apply.
                    self._conversation = self._set_aside = None
                case moves.Fix():
                    self._set_aside = None
        if isinstance(record.move, moves.NewTable):
            self.state.fixture = None
        calls = round_.calls if round_ and isinstance(record.move, moves.Call) else ()
        if any(isinstance(happening, _NEW_TURN) for happening in record.happenings):
            still_calling = calls and round_ and round_.caller
            self.turn = Turn(now, self.turn.typing(now) if still_calling else {})
        if len(calls) == 1 or isinstance(record.move, moves.Open):
            self.pads.discount(self.state.seats)
