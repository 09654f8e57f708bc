"""All that a seat may do now. Keys, phones, scripts and lamps read this one list."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from spoof_table.referee.dialogues import seating
from spoof_table.referee.dialogues.conversation import (
    NO,
    Agreement,
    Conversation,
    OkPrompt,
    Pick,
    ShowHand,
)
from spoof_table.referee.dialogues.fixing import Fixing
from spoof_table.referee.flow import Flow
from spoof_table.referee.intents import (
    Answer,
    ChangeRule,
    Close,
    Excuse,
    Intent,
    KeyHand,
    MakeCall,
    SealHand,
    Vote,
    Wish,
)
from spoof_table.referee.reveal.showdown import Showdown
from spoof_table.rules.house import PRESETS
from spoof_table.rules.round import Player, Round
from spoof_table.values.inputs import Button, Key
from spoof_table.values.phones import NO_SEAT, Place, Role
from spoof_table.values.view import Phase
from spoof_table.words import controls, prompts
from spoof_table.words import phones as words
from spoof_table.words import rules as rule_words
from spoof_table.words import schools as school_words
from spoof_table.words import screen as screen_words


@dataclass(frozen=True)
class Offer:
    """One thing that a seat may do: a phone's button, and the key that says the same."""

    intent: Intent | None  # None for a number that is taken, and only keeps its place
    label: str
    role: Role
    key: Key | None = None


@dataclass(frozen=True)
class Matter:
    """Something that a seat is told or asked, with its ways of answering."""

    place: Place
    title: str = ""
    lines: tuple[str, ...] = ()
    offers: tuple[Offer, ...] = ()
    due: bool = False  # the table is waiting for it
    seconds_left: int | None = None


def offers(flow: Flow, seat: int, *, on_phone: bool = False) -> list[Offer]:
    """Where two have the same key, the earlier has it."""
    return [offer for each in matters(flow, seat, on_phone=on_phone) for offer in each.offers]


def matters(flow: Flow, seat: int, *, on_phone: bool = False) -> Iterator[Matter]:
    own = flow.questions.at(seat)
    if own and own.on_phone == on_phone:
        yield from _question(flow, own, seat)
    if agreeing := flow.questions.agreeing:
        yield agreement(flow, agreeing, seat)
    if flow.turn.may_take_back(seat, flow.state.now):
        yield _minor(Offer(Wish.TAKE_BACK, words.TAKE_BACK, Role.TAKE_BACK, Button.BACK))
    for shared in dict.fromkeys((flow.questions.shown, flow.questions.table_question)):
        if shared and shared is not own and not (on_phone and shared.owner):
            yield from _question(flow, shared, seat)
    if flow.idle:
        yield from () if flow.held_up else _asleep(flow, seat)
    elif seat in flow.state.people:
        yield from () if flow.held_up else _play(flow, seat, on_phone=on_phone)
        yield from _at_any_time(flow, seat)
    elif seat != NO_SEAT:
        yield from _free_seat(flow, seat, on_phone=on_phone)


def agreement(flow: Flow, conversation: Conversation, seat: int) -> Matter:
    question = conversation.question
    assert isinstance(question, Agreement)
    undecided, voter = question.jury - conversation.voted, seat
    if seat != NO_SEAT and seat not in flow.state.people:  # a free keypad is lent to a dead one
        voter = min(undecided.intersection(flow.state.dead_seats), default=seat)
    yes = Offer(Vote(question, voter, yes=True), words.YES, Role.YES, Button.MENU)
    no = Offer(Vote(question, voter, yes=False), words.NO, Role.NO, Button.BACK)
    answers: tuple[Offer, ...] = ()
    if seat == question.asker:
        answers = (Offer(Close(question), words.WITHDRAW, Role.NO, Button.BACK),)
    elif voter in undecided:
        answers = (yes, no)
    elif seat in question.objectors:
        answers = (no,)
    due = yes in answers and (not flow.awaited or flow.showdown is not None)
    lines, seconds = question.lines, _seconds(flow, conversation)
    if not answers and seat in flow.state.people and seat not in conversation.voted:
        lines = (*lines, words.NOT_YOURS_TO_SAY)
    return Matter(Place.AGREE, question.title, lines, answers, due, seconds)


def _question(flow: Flow, conversation: Conversation, seat: int) -> Iterator[Matter]:
    question, place = conversation.question, Place.LIST
    answers: list[Offer] = []
    if isinstance(question, Pick) and seat in (question.seat, *question.others):
        for number, label in question.options.items():
            role = Role.OPTION if label else Role.NUMBER
            answers.append(Offer(Answer(question, number), label or str(number), role, number))
        if question.own_words:
            answers.append(Offer(ChangeRule(question.own_words, ""), words.OWN_WORDS, Role.WORDS))
        if question.bare_ok is not None:
            answers.append(Offer(Answer(question, question.bare_ok), "", Role.OK, Button.OK))
        if question.fallback is None:
            answers.append(Offer(Close(question), words.CLOSE, Role.CLOSE, Button.BACK))
    elif isinstance(question, OkPrompt) and seat in question.seats:
        answers.append(Offer(Answer(question, seat), question.label, Role.OK, Button.OK))
        if isinstance(question, ShowHand):
            answers.append(Offer(Answer(question, NO), "", Role.CLOSE, Button.BACK))
        elif seat == conversation.owner:
            answers.append(Offer(Close(question), "", Role.CLOSE, Button.BACK))
        place = Place.LIST if conversation.owner else Place.GO
    if question and answers:
        due = not conversation.owner and (not isinstance(question, Pick) or seat == question.seat)
        seconds = _seconds(flow, conversation)
        yield Matter(place, question.title, question.lines, tuple(answers), due, seconds)


def _asleep(flow: Flow, seat: int) -> Iterator[Matter]:
    were_playing = (prompts.were_playing(flow.evening),)
    answers = [Offer(Wish.WAKE, words.WAKE, Role.OPTION, Button.OK)]
    if flow.new_night:
        answers.insert(0, Offer(Wish.NEW_NIGHT, words.NEW_TABLE, Role.OPTION, Button.OK))
    elif flow.in_doubt or flow.left_alone(seat):
        answers.append(Offer(Wish.CLEAR_THE_TABLE, words.NEW_TABLE, Role.OPTION))
    yield Matter(Place.LIST, words.ASLEEP, were_playing, tuple(answers))


def _free_seat(flow: Flow, seat: int, *, on_phone: bool) -> Iterator[Matter]:
    if on_phone:
        yield _go(Wish.COME_BACK, words.COME_BACK)
    elif not flow.school_play.engaged:
        yield _go(Wish.SIT, "")
    elif flow.evening.between_games and not flow.held_up:
        yield _go(Wish.START, "")
    if not (on_phone or flow.held_up or seat in flow.evening.seated):
        yield _minor(Offer(Wish.MENU, words.MENU, Role.MENU, Button.MENU))


def _play(flow: Flow, seat: int, *, on_phone: bool) -> Iterator[Matter]:
    evening, own = flow.evening, flow.evening.seated[seat]
    if showdown := flow.showdown:
        # Keys give one hand at a time. A phone has room for each that it speaks for.
        for player in flow.keyed_from(seat) if on_phone else [flow.speaks_for(seat)]:
            yield from _hand(flow, showdown, player, own=player == own)
    elif round_ := evening.round:
        if on_phone and flow.may_seal(own):
            hands = range(round_.house.coins + 1)
            picks = (Offer(SealHand(flow.turn, own, n), str(n), Role.NUMBER) for n in hands)
            yield Matter(Place.HAND, words.PICK_A_HAND, (words.IN_SECRET,), (*picks,), due=True)
        elif flow.to_seal:
            yield Matter(Place.GO, words.waiting_for(screen_words.names(evening, flow.to_seal)))
        elif (player := flow.speaks_for(seat)) == round_.caller:
            yield _call(flow, round_, player, own=player == own)
        if own in flow.pad_watch.uncleared:
            yield Matter(Place.GO, lines=(words.CLEAR_YOUR_PAD,))
    elif flow.phase is Phase.BETWEEN_GAMES:
        if not flow.school_play.engaged and not flow.questions.at(seat):
            yield Matter(Place.LIST, offers=_lobby(flow) if on_phone else rules_to_click(flow))
            if on_phone and not evening.people[own].name:
                yield Matter(Place.LIST, offers=(Offer(Wish.MY_NAME, words.MY_NAME, Role.WORDS),))
        yield _between_games(flow)


def rules_to_click(flow: Flow) -> tuple[Offer, ...]:
    """They take the place of the last round's numbers only where somebody has just a mouse."""
    state, game = flow.state, flow.evening.game
    if not (state.people and flow.evening.between_games) or flow.school_play.engaged:
        return ()
    if (
        game
        and game.verdicts
        and controls.LAPTOP not in (state.controls([s]) for s in state.people)
    ):
        return ()
    return tuple(
        Offer(ChangeRule("preset", preset), rule_words.PRESETS[preset], Role.RULE, number)
        for number, preset in enumerate(PRESETS, 1)
    )


def _lobby(flow: Flow) -> tuple[Offer, ...]:
    in_force = rule_words.in_the_lobby(flow.evening.house).items()
    return tuple(Offer(ChangeRule(setting), label, Role.RULE) for setting, label in in_force)


def _between_games(flow: Flow) -> Matter:
    school, due = flow.school_play.school, flow.school_play.handout
    if losers := not (school or due) and flow.evening.match_losers:
        over = screen_words.match_over(losers, flow.evening)
        return replace(_go(Wish.START, words.NEW_MATCH), title=over)
    if not (school or due):
        return _go(Wish.START, words.PLAY_AGAIN if flow.evening.game else words.START)
    news = school_words.what_next(school, flow.school_play.names) if flow.evening.game else ""
    return replace(_go(Wish.START, school_words.go_on(school)), title=news)


def _call(flow: Flow, round_: Round, player: Player, *, own: bool) -> Matter:
    fists_out = round_.coins_fixed or player in flow.sealed
    title = words.CALL_BLIND if round_.blind else words.YOUR_CALL if fists_out else words.FISTS_OUT
    numbers = (
        Offer(MakeCall(flow.turn, player, n), str(n), Role.NUMBER, n)
        if n in round_.open_calls
        else Offer(None, str(n), Role.TAKEN)
        for n in range(round_.full_house + 1)
    )
    title = title if own else words.call_for(flow.state.name(player))
    return Matter(Place.CALL, title, offers=tuple(numbers), due=True)


def _hand(flow: Flow, showdown: Showdown, player: Player, *, own: bool) -> Iterator[Matter]:
    """It says whether a hand is in, and never what it is."""
    if not showdown.may_key(player):
        return
    hands = range(showdown.round.house.coins + 1)
    numbers = tuple(Offer(KeyHand(showdown, player, n), str(n), Role.NUMBER, n) for n in hands)
    doubt, title = showdown.asked.get(player), words.HAND_IS_IN
    lines: tuple[str, ...] = ()
    if not own:
        title = words.hand_for(flow.state.name(player))
    elif doubt:
        title = words.YOUR_HAND
        advice = screen_words.ask({player: doubt}, flow.evening, controls.PHONE)
        lines = () if flow.pads.fault else (advice,)
    elif player in showdown.being_counted:
        title = words.BEING_COUNTED
    elif player in showdown.awaited:
        title, lines = words.SHOW_OR_TAP, (screen_words.OPEN_HINT,)
    elif player not in showdown.due and not showdown.is_keyed(player):
        title = words.NOT_YOUR_TURN_TO_SHOW
    yield Matter(Place.HAND if own else Place.LIST, title, lines, numbers, due=doubt is not None)


def _at_any_time(flow: Flow, seat: int) -> Iterator[Matter]:
    walker = flow.walked_off
    may_ask = not (flow.is_due(seat) or flow.questions.agreeing)
    # Whoever holds OK for the menu must not find that they have ended the game.
    if walker and may_ask and not seating.cost_of(flow.evening, seating.stepping_away(walker)):
        label = words.play_on_without(flow.state.name(walker))
        yield Matter(Place.LIST, offers=(Offer(Excuse(walker), label, Role.OK, Button.MENU),))
    if Fixing(flow, seat).callers:
        yield _minor(Offer(Wish.FIX, words.FIX, Role.FIX, Button.BACK))
    if not flow.held_up:
        yield _minor(Offer(Wish.MENU, words.MENU, Role.MENU, Button.MENU))


def _go(wish: Wish, label: str) -> Matter:
    return Matter(Place.GO, offers=(Offer(wish, label, Role.OK, Button.OK),))


def _minor(offer: Offer) -> Matter:
    return Matter(Place.MINOR, offers=(offer,))


def _seconds(flow: Flow, conversation: Conversation) -> int:
    return math.ceil(conversation.seconds_left(flow.state.now))
