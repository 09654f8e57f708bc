"""The questions that the table puts to players, and why a key did nothing."""

from collections.abc import Iterable, Mapping
from enum import Enum

from spoof_table.rules.evening import Evening
from spoof_table.rules.round import Player
from spoof_table.rules.starter import Toss
from spoof_table.rules.verdict import Hand
from spoof_table.values.records import Claim, Disputed
from spoof_table.words.controls import Controls
from spoof_table.words.screen import how_it_came, listed, name, names


class Item(Enum):
    """The menu, in order. An item keeps its number whether or not the others are on offer."""

    MY_NAME = "Pick my name"
    STEP_AWAY = "Step away"
    RULES = "House rules"
    HOW_TO_PLAY = "How to play"
    HOUSE_PLAYER = "Add a house player"
    GONE = "Someone has gone"
    SWAP = "Swap seats"
    PHONE = "Use your phone"
    DEAD_KEYPAD = "A keypad is dead"
    GO_HOME = "Leave for the night"
    CONCEDE = "Concede the game"
    NEW_TABLE = "New table"
    RESEAT = "Renumber the keypads"
    CAMERA = "Camera set-up"
    SERVICE = "Check the table"
    VOLUME = "Volume"
    HOTSPOT = "Start the hotspot"
    SHUT_DOWN = "Shut down"
    SELF_TEST = "Test my table"
    AGAIN = "Start this round again"

    @property
    def number(self) -> int:
        return [*Item].index(self) + 1


MENU = "Menu"
PICK_RULES = "Pick the rules"
EACH_RULE = "Change one rule…"
MORE = "More names…"
BUSY = "the table is in the middle of something; try again in a moment"
SERVICE_HINT = "Press every key: its seat's lamp should light. Hold OK to finish"
PICK_HINT, ANSWER_HINT, CLOSE_HINT = "{pick}{close}", "{pick}", "{go}"
SELF_TEST_HINT = "Press OK when you are showing it. Back ends the test, and gives its score"
YOUNGEST, I_AM_YOUNGEST = "Who is the youngest?", "I am the youngest"
BOW = "I take my leave"
DEAD_MEANS = "The next player clockwise then calls for them"
WHO_HAS_GONE = "Who has gone?"
WHICH_SEAT = "Move to which seat?"
WHOSE_KEYPAD, WHOSE_PHONE = "Whose keypad is dead?", "Whose phone is dead?"
DEAD_PHONE = "A phone is dead"
START_HOTSPOT = "Start the table's own Wi-Fi?"
HOTSPOT_MEANS = "Phones must then join it, until the table is next switched on"
HOTSPOT_STARTING = "Starting the hotspot. Its codes are in the menu, under Use your phone."
SHUT_DOWN = "Shut the table down?"
SHUT_DOWN_MEANS = "It carries on from here when it is next switched on"
GOOD_NIGHT = "Good night. Switch off at the wall once the screen is dark."
NOT_SAVED_YET = "some moves are not saved, so shut down from the landlord's page"
RESEAT = "Have each keypad ask for its seat again?"

FIX_WHOSE = "Fix whose count?"
FIX_A_CALL = "Fix a call"
FIX_WHOSE_CALL = "Fix whose call?"
FIX_WHICH_CALL = "Which call?"
AGAIN = "Start this round again?"
FIXING_FIRST = "Wait: somebody is making a fix"
NOTHING_TO_FIX = "there is nothing to fix just now"
NO_CHANGE = "that is what the table has already"
TOO_LATE_TO_FIX = "too late: that can no longer be fixed"
BACK_ONCE = "nothing more to undo. To fix a count or a call, wait, then press Back once"

PICK_FIRST = "pick a number first, then OK"
HOLD_TO_AGREE = "to agree, hold OK down. Back says no"
HOLD_AGAIN = "that question has only just come up. To agree, hold OK again"
ONE_AT_A_TIME = "one request at a time: the last has not been answered"
NOBODY_TO_AGREE = "that needs another player's agreement, and nobody here has a say"
NO_SAY = "that seat has no say in this"
NOTHING_TO_AGREE_TO = "there is nothing to agree to just now"
CANNOT_SEAL = "a hand is sealed once, before the calls, and only where there is no camera"
TOO_MANY_TO_SEAL = "that is more coins than a hand holds"
ONE_MOMENT = "one moment: then press OK to play again"
NOT_YET = "one moment: the table is waiting for something else first"
HOUSE_IS_PLAYING = "a house player has that seat until the game is over"

CARRY_ON = "It has been quiet for a while"
SWITCHED_ON = "The table has started again"
CARRY_ON_OPTIONS = {1: "Carry on", 2: "New table"}
NEW_TABLE = "Clear the table?"
NEW_TABLE_LOSES = "That ends this match, and clears the names and the tally."
OR_ELSE_CLEARED = "Unless somebody says no, the names and the tally will be cleared."
OR_ELSE_VOID = "If nobody answers, the game will be void."
MATCH_IS_UNDER_WAY = "A match for lives is under way."
HOUSE_JOINS = "Add a house player?"
NEW_MATCH = "That starts a new match, with a clean slate."
GAME_IS_VOID = "The game will be void, and nobody pays."
PLACED_LAST = "That takes the last place in this game."
MATCH_ENDS = "That ends the match."
CONCEDE = "Concede, and lose this game?"
GO_HOME = "Leave for the night, and give up your seat?"
STEP_AWAY = "Step away now?"
SURE = {1: "No, play on", 2: "Yes"}
BACK_OR_NEW = {1: "Yes, I am back", 2: "No, I am somebody else"}
WHOSE_GAMES = {1: "Yes, they are mine", 2: "No, I have just sat down"}
UNEVEN = "The teams are uneven"
ADD_HOUSE = "Add a house player"
WAIT_A_GAME = "Sit this game out"


def volume(level: int, *, now: bool) -> str:
    return ("|" * level or "Silent") + " (now)" * now


def preset(title: str, *, now: bool) -> str:
    return f"{title} rules" + " (in force)" * now


def yes_among(options: Mapping[int, str]) -> int | None:
    """The answer that agrees, if the question has one."""
    agreeing = (CARRY_ON_OPTIONS[1], SURE[2], WHOSE_GAMES[1])
    return next((number for number, option in options.items() if option in agreeing), None)


def no_longer(item: Item) -> str:
    return f"“{item.value}” is no longer on offer"


def change_rules(what: str, was: str, to: str) -> str:
    return f"{what}: change from {was} to {to}?"


def asked_by(who: str) -> str:
    return f"{who} asks."


def not_agreed(question: str, said_no: str | None) -> str:
    return f"{said_no} said no: {question}" if said_no else f"nobody agreed in time: {question}"


def to_agree(jury: list[str], needed: int) -> str:
    if needed > 1:
        return f"It takes {needed} more of you"
    return f"It takes {' or '.join(jury) or 'another player'}"


def empty(seat: int) -> str:
    return f"Seat {seat}, empty"


def swap(who: str, other: str) -> str:
    return f"{other}, swap seats with {who}?"


def is_dead(who: str, *, phone: bool) -> str:
    return f"Is {who}'s {'phone' if phone else 'keypad'} dead?"


def joins(who: str) -> str:
    return f"May {who} join?"


def give_up_seat(who: str) -> str:
    return f"Give {who}'s seat to somebody else?"


def back_at(seat: int, who: str) -> str:
    return f"Is that {who}, back at seat {seat}?"


def not_on_offer(number: int) -> str:
    return f"There is no {number} to pick. Try again"


def on_keypad(who: str, hint: str) -> str:
    return f"{who}: {hint[:1].lower()}{hint[1:]}"


def ok_means(option: str) -> str:
    return f"OK: {option}. Or pick a number, then OK"


def were_playing(evening: Evening) -> str:
    players = sorted((*evening.present, *evening.away), key=evening.seat_of.__getitem__)
    return f"Playing last: {names(evening, players)}"


def is_that_you(who: str) -> str:
    return f"Is that you, {who}?"


def whose_games(seat: int, who: str) -> str:
    return f"{who}, were seat {seat}'s games yours?"


def name_in_use(who: str) -> str:
    return f"somebody at the table is already called {who}"


def not_your_seat(seat: int) -> str:
    return f"seat {seat} is not one that you can take"


def still_playing(who: str) -> str:
    return f"{who} is still in this game; try again when it is over"


def is_back(who: str) -> str:
    return f"{who} is still here"


def sits_out(who: str) -> str:
    return f"{who} sits out"


def finish_without(evening: Evening, players: Iterable[Player]) -> str:
    return f"Finish the match without {names(evening, players)}?"


def nominate(loser: str) -> str:
    return f"{loser}, who calls first?"


def counted(who: str, hand: Hand | None) -> str:
    return f"{who} {how_it_came(hand)} {hand.coins}" if hand else who


def called(when: str, *calls: int) -> str:
    return f"{when} called {listed(map(str, calls))}"


def which_call(this_round: int, last_round: int) -> dict[int, str]:
    return {1: f"This round's {this_round}", 2: f"Last round's {last_round}"}


def fix_how_many(who: str) -> str:
    return f"How many did {who} hold?"


def fix_agreed(who: str, was: Hand | None, coins: int) -> str:
    return f"{who} held {coins}, not {was.coins}?" if was else f"{who} held {coins}?"


def fix_what_call(who: str) -> str:
    return f"What did {who} call?"


def fix_call_agreed(who: str, was: int, call: int) -> str:
    return f"{who} called {call}, not {was}?"


def disputed(dispute: Disputed, evening: Evening) -> tuple[str, str]:
    """The question, and why it is asked."""
    who, keyer = name(evening, dispute.player), evening.seated.get(dispute.seat, dispute.player)
    coins, counted = dispute.claimed, dispute.counted
    if dispute.why is Claim.LATE_COIN:
        why = f"{who} laid a coin late, after {counted} had been counted."
    elif dispute.why is Claim.FEWER:
        why = f"{who} laid {coins}, but the camera saw {counted}."
    else:
        seen = "could not count it" if counted is None else f"saw {counted}"
        why = f"{name(evening, keyer)} keyed {coins}, but the camera {seen}."
    return f"Did {who} hold {coins}?", why


def excuse(who: str) -> str:
    return f"Excuse {who}?"


def concedes(who: str) -> str:
    return f"{who} concedes?"


def walked_off(who: str, cost: str, controls: Controls) -> str:
    if cost:
        return (
            f"Has {who} gone? To excuse them, {controls.menu} and pick “{Item.GONE.value}”. {cost}"
        )
    return f"Has {who} gone? To play on, and keep their seat, {controls.menu}."


def take_leave(who: str) -> str:
    return f"{who}, take your leave"


def send_back(who: str) -> str:
    return f"Send {who} back in?"


def toss(tossed: Toss, evening: Evening) -> tuple[str, str]:
    left = tossed.left
    if len(left) == 1:
        outcome = f"{name(evening, left[0])} calls first"
    else:
        outcome = "All alike: go again" if len(left) == len(tossed.heads) else "Heads go again"
    return "Match that!" if tossed.match_that else "Odd one out", outcome


def idle_ok(player: Player, awaited: list[Player], evening: Evening) -> str:
    """Why an OK with no number before it did nothing."""
    who, round_ = name(evening, player), evening.round
    if player in awaited:
        return f"{who}, {PICK_FIRST}"
    if round_ and round_.caller:
        return f"no need, {who}: it is {name(evening, round_.caller)}'s call"
    return f"no need, {who}: " + (
        f"we are waiting for {names(evening, awaited)}" if awaited else "the total is on its way"
    )


def call_keyed_again(who: str, call: int) -> str:
    return f"{who}, your call of {call} is in, and is not your hand"


def keyed_for_the_last_round(who: str) -> str:
    return f"{who}, that round is over. Fists out, and then key your call"
