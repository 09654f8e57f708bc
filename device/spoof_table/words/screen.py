"""What the screen says to a player."""

from collections.abc import Iterable, Mapping
from enum import StrEnum

from spoof_table.rules.evening import Evening
from spoof_table.rules.game import Game, How
from spoof_table.rules.house import BumShouts, Forfeit, Format
from spoof_table.rules.round import Player, Round
from spoof_table.rules.starter import Toss
from spoof_table.rules.verdict import Verdict
from spoof_table.values.health import Health
from spoof_table.values.records import Doubt

HOUSE_NAMES = (
    *("Bishop", "Duchess", "Major", "Nurse", "Skipper", "Squire"),
    *("Colonel", "Doc", "Judge", "Matron", "Parson", "Sarge"),
)
DARES = (
    "Speak like a pirate until the next game ends",
    "Give a weather forecast for this table",
    "Sing the next thing you need to say",
    "Pay everyone at the table a compliment",
    "Do your best impression of a kettle",
    "Make a ten-second speech accepting the wooden spoon",
    "Commentate on the next round like a horse race",
    "Address everyone as Your Grace for one game",
    "Tell the worst joke you know",
    "Make up a two-line poem about a coin",
    "Mime a film until somebody guesses it",
    "Say the alphabet backwards from M",
)
FAREWELLS = (
    "“Thank you all. It has been a pleasure.”",
    "“Pure luck, I assure you. Do carry on.”",
    "“You are too kind. I shall watch with interest.”",
)


class Item(StrEnum):
    HOW_TO_PLAY = "How to play"
    RULES = "House rules"
    LEAVE = "Leave the table"
    CONCEDE = "Concede and leave"
    SWAP = "Swap seats"
    HOUSE_PLAYER = "Add a house player"
    GONE_HOME = "Someone has gone"
    CAMERA = "Camera set-up"
    MY_NAME = "Pick my name"
    PHONE = "Use your phone"
    SERVICE = "Check the table"
    RESEAT = "Renumber the keypads"
    DEAD_KEYPAD = "A keypad is dead"


MENU = "Menu"
PICK_RULES = "Pick the rules"
FULL = "every seat is taken"
EMPTY = "Empty"
MORE = "More names…"
BUSY = "the table is in the middle of something; try again in a moment"
ASLEEP = "the table is asleep; press any key on it first"
SCAN = "Scan to add your name"
NO_PAGE = "This table's page cannot be reached: it is on no network"
SERVICE_HINT = "Press every key: its seat's lamp should light. Hold OK to finish"
WELCOME = "Anyone for Spoof?"
SIT_DOWN = "Press OK to take a seat"
WAKE = "Press any key"
BOARD = ("The league", "Games", "Lost", "Fair share")
SIT_HERE = "OK to sit"
WAITING_FOR_COMPANY = "Bring a friend, or hold OK to add a house player"
START = "Press OK to start"
START_HINT = "Friends can sit down until the first call. Hold OK for the menu, or pick rules below"
AGAIN = "Press OK to play again. Wrong count? Press Back"
REPLAY = "Press OK to replay it"
THINKING = "The house player is thinking…"
CALL_HINT = "Pick a number, then OK."
FIX_HINT = "Wrong count? Press Back"
PICK_HINT = "Pick a number, then OK. Back, or hold Down, to close"
ANSWER_HINT = "Pick a number, then OK"
CLOSE_HINT = "Press OK"
OPEN_HANDS = "Open your hands!"
OPEN_HINT = "Coins on your pad, or an open hand on it"
KEY_HANDS = "Open up, and key your coins"
ADDING_UP = "Adding up…"
YOUNGEST = "Youngest player, press OK"
FIX_WHOSE = "Fix a count: which seat?"
NOTHING_TO_FIX = "there is no count to fix just now"
CALL_STANDS = "too late: that call stands"
CONCEDE = "Press OK to concede the game"
WHO_HAS_GONE = "Who has gone?"
WHICH_SEAT = "Move to which seat?"
WHOSE_KEYPAD = "Whose keypad is dead?"
CARRY_ON = "It has been quiet for a while"
CARRY_ON_OPTIONS = {1: "Carry on", 2: "New table"}
COME_AND_JOIN_US = "Come and join us!"
IN_THE_SLOT = "in the slot"
PLAYING_FOR = "Playing for"
FIRST, OUT, LOSER, NEXT_GAME = "1st call", "OUT", "LOSER", "next game"
FORFEITED = "forfeited"
HELD, CALLED, KEYED = "held", "called", "keyed"
DRY_LEG, NO_LIVES, HEADS, TAILS = "dry leg", "no lives", "Heads", "Tails"
HOUSE = "house player"
KEEPING_PICTURES = "Pictures of corrected hands are being kept."
KEYBOARD = "keyboard"
SET_ASIDE = "The old scores were damaged, and have been set aside."
OUT_OF_TOUCH = "Out of touch with the organiser. Play on: results are sent later."
SLOW_DISK = "the disk is not answering"
NO_PICTURE = "No picture from the camera"
HEALTH = {Health.GOOD: "Good", Health.NOTE: "Note", Health.BAD: "FAULT"}
RESEAT = "Press OK, and each keypad will ask for its seat again"
TEAMS = ("team A", "team B")

_ADVICE = {
    Doubt.UNSURE: "spread your coins out, or key the number",
    Doubt.CLOSED: "open your hand palm up, or key the number",
    Doubt.BARE: "show your hand on your pad, or key the number",
    Doubt.LEFT_OVER: "your pad was not cleared, so key your number",
    Doubt.NO_CAMERA: "key the number of coins you hold, then OK",
}


def name(evening: Evening, player: Player) -> str:
    return evening.people[player].name or f"Seat {evening.seat_of[player]}"


def names(evening: Evening, players: Iterable[Player]) -> str:
    return listed(name(evening, player) for player in players)


def listed(things: Iterable[str]) -> str:
    *most, last = things
    return f"{', '.join(most)} and {last}" if most else last


def shout(call: int, round_: Round) -> str:
    return {0: "SPOOF", round_.full_house: "FULL HOUSE"}.get(call, str(call))


def whose_call(round_: Round, evening: Evening) -> str:
    assert round_.caller
    caller = name(evening, round_.caller)
    if round_.blind:
        return f"{caller} calls blind: no coins yet"
    if not round_.coins_fixed:
        return f"Fists out, then {caller} calls"
    return f"{caller} to call"


def show_next(who: str) -> str:
    return f"{who}, show your hand"


def last_hand(round_: Round, so_far: int, evening: Evening) -> str:
    """Who is still hoping, and for what."""
    hopes = sorted((call - so_far, player) for player, call in round_.called.items())
    alive = [f"{name(evening, p)} needs {n}" for n, p in hopes if 0 <= n <= round_.house.coins]
    return f"Last hand: {', '.join(alive[:4]) or 'nobody can be right'}"


def ask(asked: Mapping[Player, Doubt], evening: Evening) -> str:
    doubts = set(asked.values())
    return f"{names(evening, asked)}: {_ADVICE[doubts.pop() if len(doubts) == 1 else Doubt.BARE]}"


def walked_off(player: Player, needed: int, evening: Evening) -> str:
    then = " ".join(leaving_loses(player, evening)) or "We then play on without them."
    return f"Has {name(evening, player)} gone? {needed} more of you, press OK. {then}"


def leaving_loses(player: Player, evening: Evening) -> tuple[str, ...]:
    """A warning, if excusing this player would end the game."""
    game = evening.game
    ends = game and game.begun and not game.ending and game.without(player).ending
    return (f"That leaves {names(evening, ends.pays)} to pay.",) if ends and ends.pays else ()


def preset(title: str, *, now: bool) -> str:
    return f"{title} rules" + " (in force)" * now


def not_on_offer(number: int) -> str:
    return f"There is no {number} to pick. Try again"


def on_keypad(who: str, hint: str) -> str:
    return f"{who}: {hint[:1].lower()}{hint[1:]}"


def standing_in(neighbour: str, who: str) -> str:
    return f"{neighbour}, key it for {who}"


def is_it_you(seat: int, who: str) -> str:
    return f"Seat {seat}: are you {who}? Press OK, or Back if not"


def name_in_use(who: str) -> str:
    return f"there is already a {who} at the table"


def not_your_seat(seat: int) -> str:
    return f"seat {seat} is not one that you can take"


def keys_tried(keys: Iterable[int | str]) -> str:
    return (
        " ".join(sorted("OK" if key == "ok" else str(key).title() for key in keys)) or "no key yet"
    )


def not_saving(cause: str) -> str:
    return f"Scores are not being saved: {cause}."


def last_good_settings(mistake: str) -> str:
    return f"{mistake}. Using the last good settings."


def first_pin(pin: str) -> str:
    return f"The landlord's first PIN is {pin}"


def nominate(loser: str) -> str:
    return f"{loser}, who calls first?"


def fix_how_many(who: str) -> str:
    return f"How many did {who} hold?"


def fix_agreed(who: str, coins: int) -> str:
    return f"{who} held {coins}? Another seat, press OK"


def excuse(who: str) -> str:
    return f"Excuse {who}? Another seat, press OK"


def take_leave(who: str) -> str:
    return f"{who}, take your leave and press OK"


def send_back(who: str, majority: int) -> str:
    return f"Send {who} back in? {majority} of you, press OK"


def tally(losses: int, lives: int | None) -> str:
    if lives is not None:
        return f"{lives} {'life' if lives == 1 else 'lives'}"
    return f"lost {losses}" if losses else ""


def toss(tossed: Toss, evening: Evening) -> tuple[str, str]:
    left = tossed.left
    if len(left) == 1:
        outcome = f"{name(evening, left[0])} calls first"
    else:
        outcome = "All alike: go again" if len(left) == len(tossed.heads) else "Heads go again"
    return "Match that!" if tossed.match_that else "Odd one out", outcome


def stake(forfeit: str, dare: str = "", forfeits: int = 1) -> str:
    usual = {Forfeit.ROUND: "a round at the bar", Forfeit.POINT: "a point", Forfeit.DARE: "a dare"}
    stake = dare or next((text for kind, text in usual.items() if kind == forfeit), forfeit)
    return stake if forfeits == 1 else f"{stake} × {forfeits}"


def result(verdict: Verdict, game: Game, evening: Evening) -> str:
    if verdict.bum_shouters:
        return bum_shout(verdict, evening)
    total = shout(verdict.total, verdict.round)
    if verdict.out:
        overturned = len(game.verdicts) - 1 in game.sent_back
        return f"{name(evening, verdict.out)} " + ("is back in" if overturned else "is out!")
    if hits := [p for p, call in verdict.round.called.items() if call == verdict.total]:
        return f"{names(evening, hits)} each called {total}, so nobody is out"
    return f"Nobody called {total}"


def bum_shout(verdict: Verdict, evening: Evening) -> str:
    player = verdict.forfeited_by or verdict.bum_shouters[0]
    held, call = verdict.hands[player].coins, verdict.round.called[player]
    fair = verdict.round.possible_totals(held)
    friendly = verdict.round.house.bum_shouts is BumShouts.REPLAY
    kind = "Second bum shout" if friendly and verdict.forfeited_by else "Bum shout"
    who = name(evening, player)
    return f"{kind}: {who} held {held}, so the call had to be {fair[0]} to {fair[-1]}, not {call}."


def ending(game: Game, evening: Evening) -> str:
    assert game.ending
    pays = game.ending.pays
    if not pays:
        return f"{name(evening, game.ending.loser)} has a dry leg, so that game is void"
    loser = who = name(evening, game.ending.loser)
    if game.fixture:
        return f"{loser} comes last"
    if len(pays) > 1:
        who = _capital(TEAMS[game.players.index(game.ending.loser) % 2])
    if game.ending.how is How.CONCEDED:
        return f"{loser} concedes" + (f", so {who} pays" if len(pays) > 1 else "")
    if game.house.forfeit == Forfeit.ROUND:
        return f"{who} buys " + ("the round" if game.forfeits == 1 else f"{game.forfeits} rounds")
    return f"{who} loses"


def match_over(losers: tuple[Player, ...], evening: Evening) -> str:
    house = evening.match.house
    if house.format is Format.LIVES:
        return f"Match over: {names(evening, losers)} ran out of lives"
    return f"Match over: {names(evening, losers)} lost {house.losses} game" + "s" * (
        house.losses > 1
    )


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return _capital(text) + ("" if text[-1:] in ".!?" else ".")
