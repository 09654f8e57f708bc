"""The phases that a table can be in. `keys.py` says what each key does in each of them."""

from enum import Enum, auto


class Phase(Enum):
    """What the table is doing. It is worked out afresh from the state, and never stored."""

    ASLEEP = auto()  # people are seated, but nobody has pressed a key for a long time
    BETWEEN_GAMES = auto()
    LAST_WORD = auto()  # a game has just ended, and its loser stays on the screen for a moment
    CALLING = auto()
    REVEALING = auto()  # from the last call to the total
    ASKING = auto()  # a question holds up play, such as a toss or an exit
