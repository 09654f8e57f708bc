"""The questions that the table puts to players, and why a key did nothing."""

from collections.abc import Iterable, Mapping
from enum import Enum

from spoof_table.rules.evening import Evening
from spoof_table.rules.round import Player
from spoof_table.rules.starter import Toss
from spoof_table.values.records import Claim, Disputed
from spoof_table.words.screen import listed, name, names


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

    @property
    def number(self) -> int:
        return [*Item].index(self) + 1


MENU = "Menu"
PICK_RULES = "Pick the rules"
EACH_RULE = "Change one rule…"
EMPTY = "Empty"
MORE = "More names…"
BUSY = "the table is in the middle of something; try again in a moment"
ASLEEP = "the table is asleep; press any key on it first"
SERVICE_HINT = "Press every key: its seat's lamp should light. Hold OK to finish"
PICK_HINT = "Pick a number, then OK. Back, or hold Down, to close"
ANSWER_HINT = "Pick a number, then OK"
SELF_TEST_HINT = "Press OK when you are showing it. Back ends the test, and gives its score"
CLOSE_HINT = "Press OK"
AGREE_HINT = "Another seat: press OK to agree"
YOUNGEST = "Youngest player, press OK"
WHO_HAS_GONE = "Who has gone?"
WHICH_SEAT = "Move to which seat?"
WHOSE_KEYPAD = "Whose keypad is dead?"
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
NOTHING_TO_FIX = "there is nothing to fix just now"
TOO_LATE_TO_FIX = "too late: that can no longer be fixed"
BACK_ONCE = "nothing more to undo. To fix a count or a call, wait, then press Back once"

PICK_FIRST = "pick a number first, then OK"
STOP_MASHING = "too many OKs. To agree, wait 3 seconds, then press OK once"
KEY_TO_AGREE = "to agree, press 1 (or Up twice), then OK. To drop it, press Back"
ANOTHER_SEAT = "another seat must agree to that. To drop it, press Back"
ONE_MOMENT = "one moment: then press OK to play again"
NOT_YET = "one moment: the table is waiting for something else first"
HOUSE_IS_PLAYING = "a house player has that seat until the game is over"

CARRY_ON = "It has been quiet for a while"
SWITCHED_ON = "The table has been switched off"
CARRY_ON_OPTIONS = {1: "Carry on", 2: "New table"}
NEW_TABLE = "Clear the table?"
NEW_TABLE_LOSES = "That ends this match, and clears the names and the tally."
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


def change_rules(to: str) -> str:
    return f"Change to {to}?"


def not_on_offer(number: int) -> str:
    return f"There is no {number} to pick. Try again"


def on_keypad(who: str, hint: str) -> str:
    return f"{who}: {hint[:1].lower()}{hint[1:]}"


def ok_means(option: str) -> str:
    return f"OK: {option}. Or pick a number, then OK"


def were_playing(evening: Evening) -> str:
    players = sorted((*evening.present, *evening.away), key=evening.seat_of.__getitem__)
    return f"Playing last: {names(evening, players)}"


def is_it_you(seat: int, who: str, instead_of: str) -> str:
    taking_over = f", in {instead_of}'s place" if instead_of else ""
    return f"Seat {seat}: are you {who}{taking_over}? Press OK, or Back if not"


def is_that_you(who: str) -> str:
    return f"Is that you, {who}?"


def whose_games(seat: int, who: str) -> str:
    return f"{who}, were seat {seat}'s games yours?"


def really_new(seat: int) -> str:
    return f"Is seat {seat} new to this match, with full lives?"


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


def keyed_agreement(needed: int) -> str:
    who = "Another seat" if needed == 1 else f"{needed} of you"
    return f"{who}: press 1 (or Up twice), then OK, to agree. Back to drop it"


def nominate(loser: str) -> str:
    return f"{loser}, who calls first?"


def held(who: str, coins: int | None) -> str:
    return who if coins is None else f"{who} held {coins}"


def called(when: str, *calls: int) -> str:
    return f"{when} called {listed(map(str, calls))}"


def which_call(this_round: int, last_round: int) -> dict[int, str]:
    return {1: f"This round's {this_round}", 2: f"Last round's {last_round}"}


def fix_how_many(who: str) -> str:
    return f"How many did {who} hold?"


def fix_agreed(who: str, coins: int) -> str:
    return f"{who} held {coins}?"


def fix_what_call(who: str) -> str:
    return f"What did {who} call?"


def fix_call_agreed(who: str, call: int) -> str:
    return f"{who} called {call}?"


def fixing_first(who: str) -> str:
    return f"Wait: {who} is making a fix"


def disputed(dispute: Disputed, evening: Evening) -> tuple[str, str]:
    """The question, and how to answer it."""
    who, keyer = name(evening, dispute.player), evening.seated.get(dispute.seat, dispute.player)
    coins, counted = dispute.claimed, dispute.counted
    if dispute.why is Claim.LATE_COIN:
        question = f"{who} laid a coin late. Is it {coins}, not {counted}?"
    elif dispute.why is Claim.FEWER:
        question = f"{who} laid {coins}, but {counted} were seen"
    elif counted is None:
        question = f"{who} keyed {coins}, but the camera could not count it"
    else:
        question = f"{who} keyed {coins}, but {counted} was counted"
    return (
        question,
        f"Another seat: OK if it is {coins}. {name(evening, keyer)}: Back to withdraw it",
    )


def excuse(who: str) -> str:
    return f"Excuse {who}?"


def concedes(who: str) -> str:
    return f"{who} concedes?"


def walked_off(who: str, needed: int) -> str:
    return f"Has {who} gone? {needed} more of you, press OK, and we play on and keep their seat."


def walked_off_for_good(who: str, cost: str) -> str:
    return f"Has {who} gone? To excuse them, hold OK and pick {Item.GONE.number}. {cost}"


def take_leave(who: str) -> str:
    return f"{who}, take your leave and press OK"


def send_back(who: str, majority: int) -> str:
    return f"Send {who} back in? {majority} of you, press OK"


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
