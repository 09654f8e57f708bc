"""Works out the view. Hands reach it only from a reveal or a verdict, so nothing can leak."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property

from spoof_table.referee.dialogues import seating, starting
from spoof_table.referee.dialogues.conversation import Pause, Topic
from spoof_table.referee.flow import Flow
from spoof_table.referee.offers import matters, rules_to_click
from spoof_table.referee.parts import parts_of
from spoof_table.referee.referee import Referee
from spoof_table.referee.reveal.showdown import Showdown
from spoof_table.rules.game import How
from spoof_table.rules.house import MIN_PLAYERS
from spoof_table.rules.moves import Call
from spoof_table.rules.round import Player, Round
from spoof_table.rules.verdict import Hand, Verdict
from spoof_table.values.health import FaultKind
from spoof_table.values.records import Doubt
from spoof_table.values.view import (
    IdleScreen,
    JoinCode,
    Number,
    Page,
    Phase,
    Seat,
    SeatStatus,
    Sum,
    View,
)
from spoof_table.view.moments import result_is_up, with_the_moment
from spoof_table.view.number_strip import strip
from spoof_table.view.questions import with_the_questions
from spoof_table.view.schools import with_the_school
from spoof_table.view.shared_pad import with_the_shared_pad
from spoof_table.words import commentary, controls, faults, prompts
from spoof_table.words import rules as rule_words
from spoof_table.words import screen as words
from spoof_vision.reading import Reading, Sighting, State

IDLE_BEAT_S = 12.0
_NO_GUESS = Reading(State.COINS, sure=False)
_CUT_SHORT = (How.CONCEDED, How.LEFT)
_BUSY_WITH = {Topic.MENU: words.IN_THE_MENU, Topic.FIX: words.FIXING}


def view_of(referee: Referee) -> View:
    return _Builder(parts_of(referee)).view()


class _Builder:
    def __init__(self, flow: Flow) -> None:
        self.flow, self.state, self.evening = flow, flow.state, flow.evening
        self.game = self.evening.game
        self.held, self.seat_question = flow.questions.table_question, flow.questions.shown
        # The last round stays on the table until the next call.
        self.verdict: Verdict | None = None
        self.round, self.showdown = self.evening.round, flow.showdown
        self.hands: Mapping[Player, Hand] = {}
        self.stills: Mapping[Player, Sighting] = {}
        self.disputed: set[Player] = set()
        self.on_phones = self.state.phones.working(self.evening)
        self.controls, self.to_seal = self.state.controls(), flow.to_seal
        if self.showdown:
            self.disputed = {dispute.player for dispute in self.showdown.disputes}
            # Sealed fists open one by one, or the last would be no secret.
            shut = flow.sealed.keys() & self.showdown.round.players[self.showdown.added :]
            self.hands = {p: hand for p, hand in self.showdown.hands.items() if p not in shut}
            self.stills = self.showdown.stills
        elif self.game and self.game.verdicts and not self.game.calls:
            self.verdict = self.game.verdicts[-1]
            self.hands, self.stills = self.verdict.hands, flow.stills

    def view(self) -> View:
        house, game = self.evening.house, self.game
        view = View(
            "",
            "",
            tuple(map(self.seat, self.state.seats)),
            notice=self.state.notice,
            notice_is_for_keys=self.state.notice_is_for_keys,
            coins=house.coins,
            how_to_play=self.how_to_play(),
            numbers=self.numbers(),
            stake=words.stake(house.forfeit),
            troubles=tuple(self.troubles()),
            idle=self.idle(),
            counting=self.flow.watched,
        )
        if game and (not game.ending or game.house == house):
            view = replace(view, stake=words.stake(game.house.forfeit, game.dare, game.forfeits))
        if game and self.verdict and not (game.ending and game.ending.how in _CUT_SHORT):
            story = words.result(self.verdict, game, self.evening)
            view = replace(view, sum=self.sum(self.verdict.round, len(self.hands)), story=story)
            if self.verdict.out in game.exits and self.verdict.out:
                view = replace(view, just_out=self.evening.seat_of[self.verdict.out])
        if not game or not game.begun or game.house != house:
            about = rule_words.in_brief(house) if game or self.state.people else ()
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
        view = with_the_shared_pad(view, self.flow)
        view = with_the_school(view, self.flow)
        if (walker := self.flow.walked_off) and not view.notice:  # a phone has a button for it
            view = replace(view, notice=self.walked_off(walker), notice_is_for_keys=True)
        view = with_the_questions(view, self.flow)
        owner = self.seat_question.owner if self.seat_question and not view.lamps else None
        addressing = owner or view.speaker or self.last_caller()
        view = replace(view, addressing=addressing, join_code=self.join_code(view))
        return with_the_moment(view, self.flow)

    def join_code(self, view: View) -> JoinCode:
        """Whenever somebody may be looking for it."""
        if view.panel and view.panel.page is Page.PHONE:
            return JoinCode.LARGE
        state = self.state
        gathering = view.story and not (self.game or view.panel or self.held or view.billing)
        lost = (
            self.on_phones
            and self.on_phones == state.people.keys()
            and not state.phones.connected(self.evening)
        )
        if (gathering and any(state.free_seats())) or (lost and self.round and not view.panel):
            return JoinCode.LARGE
        dealt = not self.game or not self.game.begun or self.game.ending
        return (
            JoinCode.SMALL
            if dealt or self.controls not in (controls.KEYPAD, controls.BUTTONS) or state.dead_seats
            else JoinCode.NONE
        )

    def how_to_play(self) -> tuple[str, ...]:
        played = self.state.past.tonight != () or (self.game and self.game.verdicts)
        # Those who have chosen other rules know the game, and need to see their rules.
        usual = self.evening.house.preset == "classic"
        if played or self.showdown or self.flow.school_play.engaged or not usual:
            return ()
        return rule_words.how_to_play(self.evening.house)

    def told(self, instruction: str, *seats: int) -> str:
        return words.told(instruction, self.state.controls(seats) if seats else self.controls)

    def walked_off(self, walker: Player) -> str:
        if not (others := self.state.people.keys() - {self.evening.seat_of[walker]}):
            return ""
        cost = seating.cost_of(self.evening, seating.stepping_away(walker))
        return prompts.walked_off(self.state.name(walker), cost, self.state.controls(others))

    @property
    def invitation(self) -> str:
        keyed = any(map(self.state.has_keys, self.state.empty_seats))
        return words.SIT_DOWN if keyed else words.SCAN_OR_CLICK

    def last_caller(self) -> int | None:
        """So that a flat screen does not turn about as the hands open."""
        return self.evening.seat_of[self.round.players[-1]] if self.round else None

    def idle(self) -> IdleScreen | None:
        seated = self.evening.present or self.evening.away
        if self.flow.questions or (seated and not self.flow.idle):
            return None
        return IdleScreen(
            self.told(words.NEW_NIGHT if self.flow.new_night else words.WAKE)
            if seated
            else self.invitation,
            rule_words.how_to_play(self.evening.house),
            int(self.state.now / IDLE_BEAT_S),
            prompts.were_playing(self.evening) if seated else "",
        )

    def between_games(self, view: View) -> View:
        evening, game = self.evening, self.game
        if game and game.ending and evening.present:
            losers = evening.match_losers
            detail = self.told(words.AGAIN if game.ending.pays else words.REPLAY)
            if losers:
                detail = f"{words.match_over(losers, evening)}. {self.told(words.AGAIN)}"
            elif missing := starting.match_waits_for(evening):
                detail = f"{words.waiting_for(evening, missing)} {self.told(words.FINISH_WITHOUT)}"
            speaker = evening.seat_of[game.ending.loser]
            headline, over = words.ending(game, evening), game.ending.how is not How.LEFT
            if view.just_out and game.ending.pays:  # the last exit is no longer the news
                view = replace(view, story=words.who_loses(game, evening), just_out=speaker)
            return replace(view, headline=headline, detail=detail, speaker=speaker, game_over=over)
        if all(map(self.state.is_house, evening.present)):
            return replace(view, headline=words.WELCOME, detail=self.invitation)
        if len(evening.present) < MIN_PLAYERS:
            return replace(
                view, headline=words.WELCOME, detail=self.told(words.WAITING_FOR_COMPANY)
            )
        return replace(view, headline=words.READY, detail=self.told(words.START))

    def calling(self, view: View, round_: Round) -> View:
        assert round_.caller
        if self.to_seal:
            how = words.IN_THE_DEMO if self.flow.hands_are_drawn else words.ON_YOUR_PHONES
            return replace(view, headline=words.PICK_HANDS, detail=how)
        hint = self.told(words.CALL_HINT, self.evening.seat_of[round_.caller])
        if self.state.is_house(round_.caller):
            hint = words.THINKING
        if self.verdict:
            hint += f" {self.told(words.FIX_HINT)}"
        elif (last := self.evening.last_game) and not round_.calls:
            hint += f" {words.last_game(last.game, self.evening)} {self.told(words.WRONG)}"
        if (uncleared := self.flow.pad_watch.uncleared) and not self.flow.fixes:
            hint = words.clear_pads(self.evening, uncleared)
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
        view = replace(view, sum=self.sum(showdown.round, self.added))
        first = self.state.past.tonight == () and not (self.game and self.game.verdicts)
        view = replace(view, teaching=first and not (self.flow.pads.fault or self.flow.sealed))
        if showdown.disputes:
            headline, detail = prompts.disputed(showdown.disputes[0], self.evening)
            return replace(view, headline=headline, detail=detail)
        if self.flow.fixes:
            return replace(view, headline=prompts.FIXING_FIRST)
        if not showdown.awaited:
            if showdown.on_the_last_hand and showdown.all_in:
                so_far = self.sum(showdown.round, showdown.added).total
                view = replace(view, story=words.last_hand(showdown.round, so_far, self.evening))
                if (last := showdown.round.players[-1]) in self.flow.sealed:
                    return replace(view, headline=words.hangs_on(self.state.name(last)))
            shut = self.flow.sealed and not showdown.added
            return replace(view, headline=words.FISTS_OPEN if shut else words.ADDING_UP)
        headline = words.KEY_HANDS if self.flow.pads.fault else words.OPEN_HANDS
        if showdown.in_turn:
            headline = words.show_next(self.state.name(showdown.awaited[0]))
        theirs = self.state.controls(self.evening.seat_of[player] for player in showdown.asked)
        asked = (
            words.ask(showdown.asked, self.evening, theirs) if showdown.asked else words.OPEN_HINT
        )
        return replace(view, headline=headline, detail=self.standing_in([*showdown.asked]) or asked)

    @cached_property
    def added(self) -> int:
        """How far the running total goes. It would tell a player who is asked what to key."""
        showdown = self.showdown
        if not showdown:
            return 0
        return showdown.added if showdown.in_turn or showdown.all_in else 0

    def standing_in(self, players: list[Player]) -> str:
        for player in players:
            neighbour = self.evening.seated[self.state.stand_in(self.evening.seat_of[player])]
            if neighbour != player and neighbour not in players:
                theirs = self.state.controls([self.evening.seat_of[neighbour]])
                return words.standing_in(
                    self.state.name(neighbour), self.state.name(player), theirs
                )
        return ""

    def sum(self, round_: Round, added: int) -> Sum:
        return Sum(
            tuple(
                (self.evening.seat_of[player], self.hands[player].coins if place < added else None)
                for place, player in enumerate(round_.players)
            )
        )

    def numbers(self) -> tuple[Number, ...]:
        finished = self.verdict if not self.round else None
        round_ = finished.round if finished else self.round
        if (presets := tuple(self.presets())) or not round_:
            return presets
        seats = tuple(self.evening.seat_of[player] for player in round_.called)
        pointed = self.entries.get(round_.caller) if round_.caller else None
        so_far = self.sum(round_, self.added).total if self.added else 0
        return strip(round_, seats, pointed, so_far, finished.total if finished else None)

    def presets(self) -> Iterator[Number]:
        in_force = rule_words.PRESETS.get(self.evening.house.preset or "")
        for value, offer in enumerate(rules_to_click(self.flow), 1):
            yield Number(value, offer.label, hit=offer.label == in_force, names_rules=True)

    @cached_property
    def entries(self) -> dict[Player, int]:
        """The numbers that are being keyed, by whom they are for."""
        entries = self.flow.turn.entries.items()
        return {self.flow.speaks_for(s): e.number for s, e in entries if s in self.state.people}

    def seat(self, number: int) -> Seat:
        player = self.evening.seated.get(number)
        if player is None:
            return self.free_seat(number)
        shown = self.verdict.round if self.verdict else self.round
        question = self.held.question if self.held else None
        doubt = self.showdown.asked.get(player) if self.showdown else None
        hands = self.hands if self.showdown else {}
        seat = Seat(
            number,
            self.standing(player),
            self.state.name(player),
            house_player=self.state.is_house(player),
            lit=number in self.lit,
            call=shown.called.get(player) if shown else None,
            entry=self.entries.get(player) if self.round and player == self.round.caller else None,
            hand=self.hands.get(player),
            still=self.still(player, doubt),
            asked=doubt is not None or player in self.disputed,
            unsure=doubt is Doubt.UNSURE,
            prompt=self.prompt(number, player),
            heads=question.coins.get(number) if isinstance(question, Pause) else None,
            tags=tuple(self.tags(player)),
            tally=self.tally(player),
            on_phone=number in self.on_phones,
            may_click=bool(doubt or self.may_change_hand(player)) and number not in self.on_phones,
            fist_out=bool(self.round and not self.round.blind and player in self.round.players),
            sealed=player in self.flow.sealed and player not in hands,
        )
        # A new call takes the place of the last round's figures.
        picking = self.verdict and (seat.sealed or player in self.to_seal)
        moved_on = seat.entry is not None or (picking and not result_is_up(self.flow))
        return replace(seat, call=None, hand=None, still=None) if moved_on else seat

    def may_change_hand(self, player: Player) -> bool:
        """After a slip of the mouse."""
        showdown, seat = self.showdown, self.evening.seat_of[player]
        keyed = showdown and showdown.is_keyed(player) and showdown.may_key(player)
        return bool(keyed) and self.state.controls([seat]) == controls.LAPTOP

    def still(self, player: Player, doubt: Doubt | None) -> Sighting | None:
        """The picture of a hand that is in doubt has no rings or number, which would be a guess."""
        still = self.stills.get(player)
        if player in self.hands or not still:
            return still
        heap = doubt is Doubt.UNSURE and still.still is not None
        return replace(still, reading=_NO_GUESS) if heap else None

    def free_seat(self, number: int) -> Seat:
        how = words.SIT_HERE if self.state.has_keys(number) else words.FREE_SEAT
        seat = Seat(number, lit=number in self.lit, invitation=how)
        if not (player := self.evening.kept_seats.get(number)) or self.flow.school_play.engaged:
            return seat
        name, tally = self.state.name(player), self.tally(player)
        away = replace(seat, standing=SeatStatus.AWAY, name=name, tally=tally)
        return replace(
            away, tags=(words.AWAY,), prompt=words.COME_BACK * self.state.has_keys(number)
        )

    def tally(self, player: Player) -> str:
        match = self.evening.match
        return words.tally(match.losses[player], match.lives(player))

    def prompt(self, number: int, player: Player) -> str:
        if showdown := self.showdown:
            if player in self.entries and showdown.may_key(player):
                return words.KEYING
            if showdown.is_keyed(player) and player not in (*self.hands, *self.flow.sealed):
                return words.KEYED
            if doubt := showdown.asked.get(player):
                return words.in_brief(doubt, self.state.controls([number]))
            if player in showdown.being_counted:
                return words.COUNTING
            if player in self.hands and not self.hands[player].keyed:
                return words.COUNTED
        elif player in self.flow.pad_watch.uncleared and not self.flow.fixes:
            return words.CLEAR_PAD
        own = self.flow.questions.at(number)
        sealed = words.READY_FIST if self.to_seal and player in self.flow.sealed else ""
        sealed = words.PICKING if player in self.to_seal else sealed
        return _BUSY_WITH.get(own.topic, "") if own else sealed

    @cached_property
    def lit(self) -> set[int]:
        """Those whom the table is waiting for, and any who are to key for them."""
        flow = self.flow
        if self.seat_question and self.seat_question.last_tried:
            return {self.seat_question.last_tried}
        awaited = {self.evening.seat_of[player] for player in flow.awaited if not self.held}
        asked = self.state.seats if flow.questions or self.state.dead_seats else ()
        return awaited.union(s for s in asked if any(each.due for each in matters(flow, s)))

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
        elif game.house.scoring.teams and player in game.players:
            yield words.TEAMS[game.players.index(player) % 2]
        if player in game.dry_leg and player in game.still_in:
            yield words.DRY_LEG
        if player in game.forfeited:
            yield words.FORFEITED
        elif self.standing(player) is SeatStatus.WAITING:
            start = self.state.last_start
            waits = words.SITTING_OUT if start and start.sitting_out == player else words.NEXT_GAME
            yield from [waits] if self.evening.match.lives(player) != 0 else ()

    def troubles(self) -> Iterator[str]:
        fault = self.flow.pads.fault
        if fault and fault.kind is not FaultKind.NO_CAMERA:  # which was somebody's choice
            yield faults.of_the_camera(fault)
        yield from faults.of_keypads(self.state.dead_seats)
