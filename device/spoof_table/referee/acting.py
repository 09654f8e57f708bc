"""Where a key, a tap or a line of a script becomes a move: `act` does what a seat intends."""

from typing import assert_never

from spoof_table.referee.dialogues import seating
from spoof_table.referee.dialogues.absences import (
    carry_on,
    clear_after_a_restart,
    clear_the_table,
    play_on_without,
)
from spoof_table.referee.dialogues.conversation import Topic
from spoof_table.referee.dialogues.fixing import Fixing
from spoof_table.referee.dialogues.menu import Menu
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
from spoof_table.referee.offers import offers
from spoof_table.rules import moves
from spoof_table.rules.house import RuleError
from spoof_table.words import phones as words


def act(flow: Flow, seat: int, intent: Intent, *, on_phone: bool = False, typed: str = "") -> None:
    """Raises `RuleError` if that is not on offer."""
    if all(offer.intent != intent for offer in offers(flow, seat, on_phone=on_phone)):
        raise RuleError(words.TOO_LATE)
    state, now = flow.state, flow.state.now
    flow.hear_from(seat)
    if not isinstance(intent, SealHand):  # the others are still looking at the last total
        flow.moment_timer.cut_short(now)
    with flow.acting():
        match intent:
            case MakeCall(_, player, number):
                state.play(moves.Call(player, number))
                flow.catch_up()
                flow.turn.called_by = (seat, None if flow.showdown else player)
            case KeyHand(showdown, player, coins):
                showdown.key(player, coins, now, seat)
            case SealHand(_, player, coins) if flow.hands_are_drawn:
                flow.house_players.fists[player] = coins
            case SealHand(_, player, coins):
                state.play(moves.Seal(player, coins))
            case Answer(question, number):
                flow.questions.asking(question).answer(number, now)
            case Vote(question, voter, yes):
                flow.questions.asking(question).vote(voter, now, yes=yes)
            case Close(question):
                flow.questions.asking(question).withdraw(now)
            case Excuse(player):
                flow.ask(Topic.MENU, play_on_without(flow, seat, player), seat, on_phone=on_phone)
            case ChangeRule(setting, value):
                dialogue = Menu(flow, seat, on_phone=on_phone).change(setting, value or typed)
                flow.ask(Topic.MENU, dialogue, seat, on_phone=on_phone)
            case Wish.MY_NAME:
                naming = seating.put_name(state, seat, typed)
                flow.ask(Topic.SEAT, naming, seat, on_phone=on_phone)
            case Wish():
                _grant(flow, seat, intent, on_phone=on_phone)
            case _:
                assert_never(intent)


def _grant(flow: Flow, seat: int, wish: Wish, *, on_phone: bool) -> None:
    state, evening = flow.state, flow.evening
    match wish:
        case Wish.SIT:
            flow.ask(Topic.SEAT, seating.take_seat(state, seat), seat)
        case Wish.COME_BACK:
            flow.ask(Topic.SEAT, seating.sit(state, seat, evening.kept_seats[seat]), seat)
        case Wish.START:
            flow.propose(evening.seated.get(seat) or min(evening.people))
        case Wish.TAKE_BACK:
            state.play(moves.TakeBack(flow.turn.called_by[1] or 0))
        case Wish.FIX:
            flow.ask(Topic.FIX, Fixing(flow, seat).dialogue(), seat, on_phone=on_phone)
        case Wish.MENU:
            menu = Menu(flow, seat, on_phone=on_phone)
            flow.ask(Topic.MENU, menu.dialogue(), seat, on_phone=on_phone)
        case Wish.WAKE if flow.in_doubt and not on_phone:
            flow.questions.close(*Topic)
            flow.ask(Topic.CARRY_ON, carry_on(flow, seat))
        case Wish.WAKE:
            flow.wake()
        case Wish.NEW_NIGHT:
            flow.new_table()
        case Wish.CLEAR_THE_TABLE if flow.in_doubt:
            flow.ask(Topic.CARRY_ON, clear_after_a_restart(flow, seat))
        case Wish.CLEAR_THE_TABLE:
            flow.ask(Topic.MENU, clear_the_table(flow, seat), seat, on_phone=on_phone)
