"""What a phone says to its player."""

YOUR_CALL = "Your call"
FISTS_OUT = "Fists out, then your call"
CALL_BLIND = "Your call, blind: no coins yet"
YOUR_HAND = "How many coins did you hold?"
SHOW_OR_TAP = "Show your hand, or tap what you held"
BEING_COUNTED = "Leave your coins on the squares until they are counted"
HAND_IS_IN = "Your hand is in. Tap only to change it"
NOT_YOUR_TURN_TO_SHOW = "Keep your fist closed until it is your turn"
CLEAR_YOUR_PAD = "Something is lying on your pad. Clear it before the hands open"
ASKING_THE_OTHERS = "Waiting for the table to agree"

OK, AGREE, DISAGREE, BACK, CLOSE = "OK", "OK, I agree", "No", "Back", "Close"
START, PLAY_AGAIN = "OK, start the game", "OK, play again"
WAKE, COME_BACK, FINISH = "Wake the table", "OK, I am back", "Finish"
TAKE_BACK, WITHDRAW, FIX, MENU = "Take my call back", "Withdraw it", "Fix a mistake", "Menu"

PICK_A_SEAT = "Pick your seat"
NO_SEAT = "Every seat is taken"
ASLEEP = "The table is asleep"
FREE = "Free"

TOO_LATE = "too late: the table has moved on"
SEAT_IS_TAKEN = "that seat has just been taken"
ALREADY_SEATED = "this phone already has a seat"


def call_for(who: str) -> str:
    return f"Call for {who}"


def hand_for(who: str) -> str:
    return f"How many coins did {who} hold?"


def held(who: str, coins: int) -> str:
    return f"OK, {who} held {coins}"


def play_on_without(who: str) -> str:
    return f"OK, play on without {who}"


def in_place_of(house_player: str) -> str:
    return f"In place of {house_player}"


def i_am(who: str) -> str:
    return f"I am {who}"


def use_a_phone(seat: int, who: str) -> str:
    return f"{who}: to play from a phone, press OK at seat {seat}. Back if it is not you"


def hand_over(who: str) -> str:
    return f"Is that {who} on a new phone?"
