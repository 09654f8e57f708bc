"""What the screen says to a player."""

import re
from collections.abc import Iterable, Mapping

from spoof_table.rules.evening import Evening
from spoof_table.rules.game import Game, How
from spoof_table.rules.house import BumShouts, Forfeit
from spoof_table.rules.round import Player, Round
from spoof_table.rules.verdict import Hand, Verdict
from spoof_table.values.health import Health
from spoof_table.values.records import Doubt
from spoof_table.words.controls import KEYPAD, Controls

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


SCAN = "Scan to join"
NO_PAGE = "This table's page cannot be reached: it is on no network"
WELCOME = "Anyone for Spoof?"
BOARD = ("The league", "Games", "Lost", "Fair share")
SIT_DOWN, SIT_HERE = "Press OK to take a seat", "OK to sit"
SCAN_OR_CLICK, FREE_SEAT = "Scan the code, or click here to type names", "Scan, or click"
WHO_IS_PLAYING = "Who is playing?"
TYPE_A_NAME = "Type each name, then Enter. Enter again when all are in"
READY = "Ready when you are"
# These are finished by `told`, from what the players play with.
WAKE, NEW_NIGHT = "{go} to carry on", "{go} for a new table"
WAITING_FOR_COMPANY = "bring a friend, or {menu} to add a house player"
START = "{go} to start. Friends can sit down until the first call. For the rules, {menu}"
AGAIN, REPLAY = "{go} to play again. Wrong count? {fix}", "{go} to replay it"
CALL_HINT, FIX_HINT, WRONG = "{pick}.", "wrong count or call? {fix}", "wrong? {fix}"
FINISH_WITHOUT = "{go} to finish it without them"
ANSWERS = ("yes: {yes}", "no: {no}")
THINKING = "The house player is thinking…"
OPEN_HANDS = "Open your hands!"
OPEN_HINT = "One coin to a square. No coins? Show your palm"
COUNTED, COUNTING, CLEAR_PAD = "counted: put away", "counting: hold still", "clear your pad"
SPREAD = "One coin to a square"
AWAY, COME_BACK, SITTING_OUT = "stepped away", "OK to come back", "sitting out"
IN_THE_MENU, FIXING = "in the menu", "fixing"
KEY_HANDS = "Open up! How many coins?"
FISTS_OPEN = "Open your fists!"
ADDING_UP = "Adding up…"
COME_AND_JOIN_US = "Come and join us!"
IN_THE_SLOT = "in the slot"
PLAYING_FOR = "Playing for"
FIRST, OUT, LOSER, NEXT_GAME = "1st call", "SAFE", "LOSER", "next game"
FORFEITED = "forfeited"
HELD, CALLED, KEYED, SEALED, KEYING = "held", "called", "keyed", "sealed", "keying…"
PICK_HANDS, ON_YOUR_PHONES = "Hide your coins", "In secret, on your phone. You need no real ones"
IN_THE_DEMO, PICKING, READY_FIST = (
    "Choose the coins in your fist, on the right",
    "choosing…",
    "ready",
)
DRY_LEG, HEADS, TAILS = "dry leg", "Heads", "Tails"
HOUSE = "house player"
KEEPING_PICTURES = "Pictures of corrected hands are being kept."
KEYBOARD = "keyboard"
OUT_OF_TOUCH = "Out of touch with the organiser. Play on: results are sent later."
SLOW_DISK = "the disk is not answering"
NO_PICTURE = "No picture from the camera"
HEALTH = {Health.GOOD: "Good", Health.NOTE: "Note", Health.BAD: "FAULT"}
TEAMS = ("team A", "team B")

ADVICE = {
    Doubt.UNSURE: "lay your coins apart, one to a square",
    Doubt.CLOSED: "open your hand, palm up",
    Doubt.BARE: "show your hand on the pad",
    Doubt.LEFT_OVER: "the pad was not clear. Clear it and show again",
    Doubt.CHANGED: "your coins have gone, so {give} the number that you held",
    Doubt.NO_CAMERA: "{give} the number of coins you hold{then}",
    Doubt.MOVING: "hold still",
    Doubt.COVERED: "move the glass or arm off your pad",
    Doubt.NEIGHBOUR: "that is not your hand. Show your own",
    Doubt.DARK: "it is too dark. Put a light on",
    Doubt.FLICKER: "the light flickers. Try another lamp",
    Doubt.GLARE: "there is glare on your pad. Shade it",
}
_WITH_ONE_COIN = ADVICE | {Doubt.UNSURE: "lay your coin in a square"}
ADVICE_IN_BRIEF = {
    Doubt.UNSURE: "one to a square",
    Doubt.CLOSED: "open your hand",
    Doubt.BARE: "show your hand",
    Doubt.LEFT_OVER: CLEAR_PAD,
    Doubt.CHANGED: "{give} the number",
    Doubt.NO_CAMERA: "{give} the number",
    Doubt.MOVING: "hold still",
    Doubt.COVERED: "move the glass or arm",
    Doubt.NEIGHBOUR: "that is not your hand",
    Doubt.DARK: "too dark",
    Doubt.FLICKER: "the light flickers",
    Doubt.GLARE: "glare on your pad",
}


def told(instruction: str, controls: Controls) -> str:
    """It must be one of ours, with nobody's name in it."""
    said = instruction.format_map(vars(controls))
    return re.sub(r"(?:^|(?<=[.?] ))[a-z]", lambda letter: letter[0].upper(), said)


def in_brief(doubt: Doubt, controls: Controls = KEYPAD) -> str:
    return ADVICE_IN_BRIEF[doubt].format(give=controls.give)


def name(evening: Evening, player: Player) -> str:
    return evening.people[player].name or f"Seat {evening.seat_of[player]}"


def stranger_at(seat: int) -> str:
    return f"Seat {seat}" if seat > 0 else "A newcomer"


def how_it_came(hand: Hand) -> str:
    """Only the camera knows what was held."""
    return SEALED if hand.sealed else KEYED if hand.keyed else HELD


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
    if not round_.coins_fixed and not (evening.game and evening.game.sealed):
        return f"Fists out, then {caller} calls"
    return f"{caller} to call"


def show_next(who: str) -> str:
    return f"{who}, show your hand"


def hangs_on(who: str) -> str:
    return f"It all hangs on {who}…"


def last_hand(round_: Round, so_far: int, evening: Evening) -> str:
    """Who is still hoping, and for what."""
    hopes = sorted((call - so_far, player) for player, call in round_.called.items())
    alive = [f"{name(evening, p)} needs {n}" for n, p in hopes if 0 <= n <= round_.house.coins]
    return f"Last hand: {', '.join(alive[:4]) or 'nobody can be right'}"


def ask(asked: Mapping[Player, Doubt], evening: Evening, controls: Controls = KEYPAD) -> str:
    """Where seats need different things, each is told briefly."""
    doubts = [*dict.fromkeys(asked.values())]
    in_full = _WITH_ONE_COIN if evening.house.coins == 1 else ADVICE
    advice = in_full if len(doubts) == 1 else ADVICE_IN_BRIEF
    said = ". ".join(
        f"{names(evening, (p for p in asked if asked[p] is doubt))}: "
        + advice[doubt].format_map(vars(controls))
        for doubt in doubts
    )
    if doubts[-1] in (Doubt.CHANGED, Doubt.NO_CAMERA):
        return said
    return f"{said}{', or' if len(doubts) == 1 else '. Or'} {controls.give} the number"


def clear_pads(evening: Evening, players: Iterable[Player]) -> str:
    return f"{names(evening, players)}, {CLEAR_PAD}"


def last_game(game: Game, evening: Evening) -> str:
    return f"Last game: {ending(game, evening)}."


def waiting_for(evening: Evening, players: Iterable[Player]) -> str:
    return f"The match waits for {names(evening, players)}."


def keys_tried(keys: Iterable[int | str]) -> str:
    return (
        " ".join(sorted("OK" if key == "ok" else str(key).title() for key in keys)) or "no key yet"
    )


def standing_in(neighbour: str, who: str, controls: Controls) -> str:
    return f"{neighbour}, {controls.give} it for {who}"


def not_saving(cause: str) -> str:
    return f"Scores are not being saved: {cause}."


def last_good_settings(mistake: str) -> str:
    return f"{mistake}. Using the last good settings."


def tally(losses: int, lives: int | None) -> str:
    if lives is not None:
        return f"{lives or 'no'} {'life' if lives == 1 else 'lives'}"
    return f"lost {losses}" if losses else ""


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


def who_loses(game: Game, evening: Evening) -> str:
    assert game.ending
    return f"{names(evening, game.ending.pays)} lose{'s' * (len(game.ending.pays) == 1)}!"


def out_and_safe(who: str) -> str:
    return f"{who} is out, and safe!"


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
    if game.ending.how is How.LEFT:
        return f"{name(evening, game.ending.loser)} has gone, so nobody pays"
    if not pays:
        return f"{name(evening, game.ending.loser)} has a dry leg, so that game is void"
    loser = who = name(evening, game.ending.loser)
    if game.fixture:
        return f"{loser} comes last"
    if team := game.house.scoring.teams:
        who = _capital(TEAMS[game.players.index(game.ending.loser) % 2])
    if game.ending.how is How.CONCEDED:
        return f"{loser} concedes" + (f", so {who} pays" if team else "")
    if game.house.forfeit == Forfeit.ROUND:
        return f"{who} buys " + ("the round" if game.forfeits == 1 else f"{game.forfeits} rounds")
    return f"{who} loses"


def match_over(losers: tuple[Player, ...], evening: Evening) -> str:
    house = evening.match.house
    return f"Match over: {names(evening, losers)} {house.scoring.the_losers(house.limit)}"


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return _capital(text) + ("" if text[-1:] in ".!?" else ".")
