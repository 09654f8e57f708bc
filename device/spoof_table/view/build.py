"""Works out the view. Hands reach it only from a reveal or a verdict, so nothing can leak."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from spoof_table.rules.game import How
from spoof_table.rules.house import MIN_PLAYERS, PRESETS, Format, Reveal
from spoof_table.rules.moves import Call
from spoof_table.rules.round import Player, Round
from spoof_table.rules.verdict import Hand, Verdict
from spoof_table.table.conversation import (
    CameraView,
    Conversation,
    Pause,
    PhoneView,
    Pick,
    ServiceView,
    Topic,
    Vote,
)
from spoof_table.table.flow import Flow
from spoof_table.table.phase import Phase
from spoof_table.table.referee import Referee
from spoof_table.table.showdown import Showdown
from spoof_table.values.view import IdleScreen, Number, Page, Panel, Seat, SeatStatus, Sum, View
from spoof_table.view.championship import with_the_school
from spoof_table.words import commentary, faults
from spoof_table.words import rules as rule_words
from spoof_table.words import screen as words
from spoof_vision.reading import Sighting

IDLE_BEAT_S = 12.0
_PAGES: dict[type, Page] = {
    CameraView: Page.CAMERA,
    PhoneView: Page.PHONE,
    ServiceView: Page.SERVICE,
}


def view_of(referee: Referee) -> View:
    return _Builder(referee.flow).view()


class _Builder:
    def __init__(self, flow: Flow) -> None:
        self.flow, self.state, self.evening = flow, flow.state, flow.evening
        self.game, self.conversation = self.evening.game, flow.conversation
        self.topic = self.conversation.topic if self.conversation else None
        # The last round stays on the table until the next call, and comes back for a fix.
        self.verdict: Verdict | None = None
        self.round, self.showdown = self.evening.round, flow.showdown
        self.hands: Mapping[Player, Hand] = {}
        self.stills: Mapping[Player, Sighting] = {}
        if self.showdown:
            self.hands, self.stills = self.showdown.hands, self.showdown.stills
        elif self.game and self.game.verdicts and (not self.game.calls or self.topic is Topic.FIX):
            self.verdict = self.game.verdicts[-1]
            self.hands, self.stills = self.verdict.hands, flow.stills

    def view(self) -> View:
        house, game = self.evening.house, self.game
        view = View(
            "",
            "",
            tuple(map(self.seat, self.state.seats)),
            notice=self.state.notice,
            numbers=tuple(self.numbers()),
            stake=words.stake(house.forfeit),
            troubles=tuple(self.troubles()),
            idle=self.idle(),
        )
        if game and (not game.ending or game.house == house):
            view = replace(view, stake=words.stake(game.house.forfeit, game.dare, game.forfeits))
        if game and self.verdict and not (game.ending and game.ending.how is How.CONCEDED):
            story = words.result(self.verdict, game, self.evening)
            view = replace(view, sum=self.sum(self.verdict.round, len(self.hands)), story=story)
            if self.verdict.out in game.exits and self.verdict.out:
                view = replace(view, just_out=self.evening.seat_of[self.verdict.out])
        if not game or not game.begun or game.house != house:
            about = rule_words.in_brief(house) if game or self.state.voters() else ()
            title = rule_words.title(house) if about else ""
            view = replace(
                view,
                sum=None,
                just_out=None,
                story=title,
                lines=about or rule_words.how_to_play(house),
            )
        match self.flow.phase_of_play:
            case Phase.REVEALING if self.showdown:
                view = self.revealing(view, self.showdown)
            case Phase.CALLING if self.round:
                view = self.calling(view, self.round)
            case _:
                view = self.between_games(view)
        view = with_the_school(view, self.flow.school_play, self.evening)
        if walker := self.flow.walked_off:
            needed = self.flow.still_to_excuse(walker)
            if needed > 0:
                view = replace(view, detail=words.walked_off(walker, needed, self.evening))
        if self.conversation:
            view = self.asking(view, self.conversation)
        return replace(
            view,
            addressing=(self.conversation and self.conversation.owner)
            or view.speaker
            or self.last_caller(),
        )

    def last_caller(self) -> int | None:
        """So that a flat screen does not turn about as the hands open."""
        return self.evening.seat_of[self.round.players[-1]] if self.round else None

    def idle(self) -> IdleScreen | None:
        if self.conversation or (self.evening.present and not self.flow.idle):
            return None
        invitation = words.WAKE if self.evening.present else words.SIT_DOWN
        return IdleScreen(
            invitation,
            rule_words.how_to_play(self.evening.house),
            int(self.state.now / IDLE_BEAT_S),
        )

    def between_games(self, view: View) -> View:
        evening, game = self.evening, self.game
        if game and game.ending and evening.present:
            losers = evening.match_losers
            detail = words.AGAIN if game.ending.pays else words.REPLAY
            if losers:
                detail = f"{words.match_over(losers, evening)}. {words.AGAIN}"
            speaker = evening.seat_of[game.ending.loser]
            headline = words.ending(game, evening)
            return replace(view, headline=headline, detail=detail, speaker=speaker, game_over=True)
        if not self.state.voters():
            return replace(view, headline=words.WELCOME, detail=words.SIT_DOWN)
        if len(evening.present) < MIN_PLAYERS:
            return replace(view, headline=words.WELCOME, detail=words.WAITING_FOR_COMPANY)
        return replace(view, headline=words.START, detail=words.START_HINT)

    def calling(self, view: View, round_: Round) -> View:
        assert round_.caller
        hint = words.THINKING if self.state.is_house(round_.caller) else words.CALL_HINT
        if self.verdict:
            hint += f" {words.FIX_HINT}"
        if round_.calls and not self.verdict:
            last_call = Call(*[*round_.called.items()][-1])
            view = replace(view, story=next(commentary.say(last_call, self.evening)).rstrip("."))
        return replace(
            view,
            headline=words.whose_call(round_, self.evening),
            detail=self.standing_in([round_.caller]) or hint,
            speaker=self.evening.seat_of[round_.caller],
        )

    def revealing(self, view: View, showdown: Showdown) -> View:
        counting = frozenset(self.evening.seat_of[player] for player in showdown.round.players)
        view = replace(view, sum=self.sum(showdown.round, showdown.added), counting=counting)
        if showdown.on_the_last_hand:
            so_far = self.sum(showdown.round, showdown.added).total
            view = replace(view, story=words.last_hand(showdown.round, so_far, self.evening))
        if not showdown.awaited:
            return replace(view, headline=words.ADDING_UP)
        headline = words.KEY_HANDS if self.flow.pads.trouble else words.OPEN_HANDS
        if showdown.round.house.reveal is Reveal.IN_TURN:
            headline = words.show_next(self.state.name(showdown.awaited[0]))
        asked = words.ask(showdown.asked, self.evening) if showdown.asked else words.OPEN_HINT
        return replace(view, headline=headline, detail=self.standing_in([*showdown.asked]) or asked)

    def asking(self, view: View, conversation: Conversation) -> View:
        question = conversation.question
        assert question
        options = tuple(question.options.items()) if isinstance(question, Pick) else ()
        chosen = conversation.entry.number if conversation.entry else None
        hint = self.hint(conversation)
        if self.topic is Topic.NAME:
            return replace(view, notice=question.title)
        if isinstance(question, ServiceView):
            options = tuple(
                (s, words.keys_tried(conversation.tried.get(s, ()))) for s in self.state.seats
            )
            chosen, hint = conversation.last_tried, words.SERVICE_HINT
        if self.topic in (Topic.MENU, Topic.CARRY_ON):
            page = _PAGES.get(type(question), Page.WORDS)
            panel = Panel(question.title, question.lines, options, chosen, hint, page)
            return replace(view, panel=panel, numbers=view.numbers if self.round else ())
        view = replace(view, headline=question.title, speaker=None, game_over=False)
        if isinstance(question, Pause):
            return replace(
                view, detail="", story=question.lines[0], lines=(), numbers=(), just_out=None
            )
        if options or self.topic is Topic.FIX:
            numbers = (Number(value, name, pointed_at=value == chosen) for value, name in options)
            view = replace(view, numbers=tuple(numbers))
        said = hint if options else " ".join(question.lines)
        seconds = math.ceil(conversation.seconds_left(self.state.now))
        return replace(view, detail=f"{said} ({seconds})" if said else f"{seconds}…")

    def hint(self, conversation: Conversation) -> str:
        if not isinstance(question := conversation.question, Pick):
            return words.CLOSE_HINT
        if conversation.missed is not None:
            return words.not_on_offer(conversation.missed)
        hint = words.PICK_HINT if question.fallback is None else words.ANSWER_HINT
        player = self.evening.seated.get(question.seat)
        return words.on_keypad(self.state.name(player), hint) if player else hint

    def standing_in(self, players: list[Player]) -> str:
        for player in players:
            neighbour = self.evening.seated[self.state.stand_in(self.evening.seat_of[player])]
            if neighbour != player and neighbour not in players:
                return words.standing_in(self.state.name(neighbour), self.state.name(player))
        return ""

    def sum(self, round_: Round, added: int) -> Sum:
        return Sum(
            tuple(
                (self.evening.seat_of[player], self.hands[player].coins if place < added else None)
                for place, player in enumerate(round_.players)
            )
        )

    def numbers(self) -> Iterator[Number]:
        finished = self.verdict if not self.round else None
        round_ = finished.round if finished else self.round
        if not round_:
            yield from () if self.flow.school_play.engaged else self.presets()
            return
        seat_of, slots = self.evening.seat_of, round_.slots
        pointed = self.entry(round_.caller) if round_.caller else None
        so_far = self.sum(round_, self.showdown.added).total if self.showdown else 0
        takers: dict[int, tuple[int, ...]] = {}
        for player, call in round_.called.items():
            takers[call] = (*takers.get(call, ()), seat_of[player])
        for value in range(round_.full_house + 1):
            shout = words.shout(value, round_)
            yield Number(
                value,
                name="" if shout.isdigit() else shout,
                taken_by=takers.get(value, ()),
                callable=bool(round_.caller) and value in round_.open_calls,
                in_the_slot=bool(round_.caller) and value in slots,
                pointed_at=value == pointed,
                passed=value < so_far,
                hit=finished is not None and value == finished.total,
            )

    def presets(self) -> Iterator[Number]:
        """Numbered as in the menu, which any number opens between games."""
        for value, preset in enumerate(PRESETS if self.state.voters() else (), 1):
            yield Number(value, rule_words.PRESETS[preset], hit=preset == self.evening.house.preset)

    def entry(self, player: Player) -> int | None:
        for seat, entry in self.flow.turn.entries.items():
            if self.flow.speaks_for(seat) == player:
                return entry.number
        return None

    def seat(self, number: int) -> Seat:
        player = self.evening.seated.get(number)
        if player is None:
            return Seat(number, lit=number in self.lit)
        shown = self.verdict.round if self.verdict else self.round
        may_enter = self.showdown or player in self.flow.awaited
        question, match = (
            self.conversation.question if self.conversation else None,
            self.evening.match,
        )
        seat = Seat(
            number,
            self.standing(player),
            self.state.name(player),
            house_player=self.state.is_house(player),
            lit=number in self.lit,
            call=shown.called.get(player) if shown else None,
            entry=self.entry(player) if may_enter else None,
            hand=self.hands.get(player),
            still=self.stills.get(player) if player in self.hands or self.asked(player) else None,
            asked=self.asked(player),
            heads=question.coins.get(number) if isinstance(question, Pause) else None,
            tags=tuple(self.tags(player)),
            tally=words.tally(match.losses[player], match.lives(player)),
            fist_out=bool(self.round and not self.round.blind and player in self.round.players),
        )
        # A new call takes the place of the last round's figures.
        calling = seat.entry is not None and not self.showdown
        return replace(seat, call=None, hand=None, still=None) if calling else seat

    def asked(self, player: Player) -> bool:
        return self.showdown is not None and player in self.showdown.asked

    @cached_property
    def lit(self) -> set[int]:
        if self.conversation and self.conversation.last_tried:
            return {self.conversation.last_tried}
        match self.conversation.question if self.conversation and self.flow.held_up else None:
            case Pick(seat=seat):
                return {seat}
            case Vote(seats=seats) if self.conversation:
                return set(seats) - self.conversation.votes
        return {self.evening.seat_of[player] for player in self.flow.awaited}

    def standing(self, player: Player) -> SeatStatus:
        game = self.game
        if not game:
            return SeatStatus.IN
        if game.ending and player in game.ending.pays:
            return SeatStatus.LOSER
        if player in game.exits:
            return SeatStatus.OUT
        return SeatStatus.IN if player in game.still_in or game.ending else SeatStatus.WAITING

    def tags(self, player: Player) -> Iterator[str]:
        game, verdict = self.game, self.verdict
        if self.round and player == self.round.players[0]:
            yield words.FIRST
        if self.state.is_house(player) and self.evening.between_games:
            yield words.HOUSE
        if not game:
            return
        beckons = (
            verdict and verdict.out in game.exits and verdict.out != player and not game.ending
        )
        if beckons and player in game.exits:
            yield words.COME_AND_JOIN_US
        elif game.house.format is Format.TEAMS and player in game.players:
            yield words.TEAMS[game.players.index(player) % 2]
        if player in game.dry_leg and player in game.still_in:
            yield words.DRY_LEG
        if player in game.forfeited:
            yield words.FORFEITED
        elif self.standing(player) is SeatStatus.WAITING:
            yield words.NO_LIVES if self.evening.match.lives(player) == 0 else words.NEXT_GAME

    def troubles(self) -> Iterator[str]:
        if fault := self.flow.pads.trouble:
            yield faults.of_the_camera(fault)
        yield from faults.of_keypads(self.state.dead_keypads)
