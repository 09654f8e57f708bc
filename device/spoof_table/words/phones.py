"""What a phone says to its player."""

YOUR_CALL = "Your call"
FISTS_OUT = "Fists out, then your call"
CALL_BLIND = "Your call, blind: no coins yet"
PICK_A_HAND = "Pick the coins in your fist"
IN_SECRET = "This is your fist, so you need no real coins"
YOUR_HAND = "How many coins did you hold?"
SHOW_OR_TAP = "Show your hand, or tap what you held"
BEING_COUNTED = "Leave your coins on the squares until they are counted"
HAND_IS_IN = "Your hand is in. Tap only to change it"
NOT_YOUR_TURN_TO_SHOW = "Keep your fist closed until it is your turn"
CLEAR_YOUR_PAD = "Something is lying on your pad. Clear it before the hands open"
MY_NAME = "Your name, for the league"
NOT_YOURS_TO_SAY = "The players that it concerns will answer."
ASKING_THE_OTHERS = "Waiting for the table to agree"

YES, NO, WITHDRAW, CLOSE = "Yes", "No", "Withdraw", "Close"
START, PLAY_AGAIN = "Start the game", "Play again"
NEW_MATCH, OWN_WORDS = "Start a new match", "Our own words"
WAKE, NEW_TABLE, COME_BACK = "Carry on", "New table", "I am back"
TAKE_BACK, FIX, MENU = "Take my call back", "Fix a mistake", "Menu"
TAKE_MY_SEAT_BACK = "That is my seat: give it back"

PICK_A_SEAT = "Pick your seat"
TABLE_IS_FULL = "The table is full"
TABLE_WAS_CLEARED = "The table was cleared, so everybody sits down afresh."
SEAT_WAS_TAKEN = "Somebody else has your seat now."
SEAT_WAS_GIVEN_UP = "You left the table, or the others agreed that you had."
ASLEEP = "The table is asleep"
FREE = "Free"

TOO_LATE = "too late: the table has moved on"
SEAT_IS_TAKEN = "that seat has just been taken"
ALREADY_SEATED = "this phone already has a seat"


def call_for(who: str) -> str:
    return f"Call for {who}"


def hand_for(who: str) -> str:
    return f"How many coins did {who} hold?"


def waiting_for(who: str) -> str:
    return f"Waiting for {who} to pick a hand"


def play_on_without(who: str) -> str:
    return f"Play on without {who}"


def in_place_of(house_player: str) -> str:
    return f"In place of {house_player}"


def i_am(who: str) -> str:
    return f"I am {who}"


def sealed_elsewhere(who: str) -> str:
    return f"{who}'s hand was sealed on the other phone, and stays secret"


def not_me(who: str) -> str:
    return f"I am not {who}"


def on_a_new_phone(who: str) -> str:
    return f"{who} is now on a new phone."


def on_a_phone(who: str) -> str:
    return f"{who} is on a phone."


def taken_over(who: str) -> str:
    return f"Another phone is now playing as {who}"


def has_their_seat_back(who: str) -> str:
    return f"{who}'s own phone has the seat back."


def hand_over(who: str) -> str:
    return f"Is that {who} on a new phone?"
