"""What the screen says to a player."""

from collections.abc import Iterable, Mapping

from spoof_table.rules.evening import Evening
from spoof_table.rules.game import Game, How
from spoof_table.rules.house import BumShouts, Forfeit
from spoof_table.rules.round import Player, Round
from spoof_table.rules.verdict import Hand, Verdict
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


SCAN = "Scan to join"
NO_PAGE = "This table's page cannot be reached: it is on no network"
WELCOME = "Anyone for Spoof?"
SIT_DOWN = "Press OK to take a seat"
WAKE = "Press any key"
BOARD = ("The league", "Games", "Lost", "Fair share")
SIT_HERE = "OK to sit"
WAITING_FOR_COMPANY = "Bring a friend, or hold OK to add a house player"
START = "Press OK to start"
START_HINT = "Friends can sit down until the first call. Hold OK for the menu, which has the rules"
AGAIN = "Press OK to play again. Wrong count? Press Back"
REPLAY = "Press OK to replay it"
THINKING = "The house player is thinking…"
CALL_HINT = "Pick a number, then OK."
FIX_HINT = "Wrong count or call? Press Back"
OPEN_HANDS = "Open your hands!"
OPEN_HINT = "One coin to a square. No coins? Show your palm"
COUNTED, COUNTING, CLEAR_PAD = "counted: put away", "counting: hold still", "clear your pad"
SPREAD = "Lay them apart, one to a square"
AWAY, COME_BACK, SITTING_OUT = "stepped away", "OK to come back", "sitting out"
IN_THE_MENU, FIXING = "in the menu", "fixing"
KEY_HANDS = "Open up, and key your coins"
ADDING_UP = "Adding up…"
COME_AND_JOIN_US = "Come and join us!"
IN_THE_SLOT = "in the slot"
PLAYING_FOR = "Playing for"
FIRST, OUT, LOSER, NEXT_GAME = "1st call", "SAFE", "LOSER", "next game"
FORFEITED = "forfeited"
HELD, CALLED, KEYED, SEALED, KEYING = "held", "called", "keyed", "sealed", "keying…"
PICK_HANDS, ON_YOUR_PHONES = "Pick your coins", "In secret, on your phone"
TO_PRESS, TO_TAP = ("Yes: hold OK", "No: Back"), ("Tap Yes", "Tap No")
NEW_NIGHT = "Press OK for a new table"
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
    Doubt.CHANGED: "your coins have gone, so key the number that you held",
    Doubt.NO_CAMERA: "key the number of coins you hold, then OK",
    Doubt.MOVING: "hold still",
    Doubt.COVERED: "move the glass or arm off your pad",
    Doubt.NEIGHBOUR: "that is not your hand. Show your own",
    Doubt.DARK: "it is too dark. Put a light on",
    Doubt.FLICKER: "the light flickers. Try another lamp",
    Doubt.GLARE: "there is glare on your pad. Shade it",
}
ADVICE_IN_BRIEF = {
    Doubt.UNSURE: "one to a square",
    Doubt.CLOSED: "open your hand",
    Doubt.BARE: "show your hand",
    Doubt.LEFT_OVER: CLEAR_PAD,
    Doubt.CHANGED: "key the number",
    Doubt.NO_CAMERA: "key the number",
    Doubt.MOVING: "hold still",
    Doubt.COVERED: "move the glass or arm",
    Doubt.NEIGHBOUR: "that is not your hand",
    Doubt.DARK: "too dark",
    Doubt.FLICKER: "the light flickers",
    Doubt.GLARE: "glare on your pad",
}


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
    """Where seats need different things, each is told briefly."""
    doubts = [*dict.fromkeys(asked.values())]
    advice = ADVICE if len(doubts) == 1 else ADVICE_IN_BRIEF
    said = ". ".join(
        f"{names(evening, (p for p in asked if asked[p] is doubt))}: {advice[doubt]}"
        for doubt in doubts
    )
    if doubts[-1] in (Doubt.CHANGED, Doubt.NO_CAMERA):
        return said
    return f"{said}, or key the number" if len(doubts) == 1 else f"{said}. Or key the number"


def clear_pads(evening: Evening, players: Iterable[Player]) -> str:
    return f"{names(evening, players)}, {CLEAR_PAD}"


def last_game(game: Game, evening: Evening) -> str:
    return f"Last game: {ending(game, evening)}. Wrong? Press Back"


def waiting_for(evening: Evening, players: Iterable[Player]) -> str:
    return f"The match waits for {names(evening, players)}. Press OK to finish it without them"


def keys_tried(keys: Iterable[int | str]) -> str:
    return (
        " ".join(sorted("OK" if key == "ok" else str(key).title() for key in keys)) or "no key yet"
    )


def standing_in(neighbour: str, who: str) -> str:
    return f"{neighbour}, key it for {who}"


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
