"""What the landlord is told about the records: damage to them, and what a change has done."""

from collections.abc import Iterator, Sequence

from spoof_table.rules.evening import Evening
from spoof_table.words.screen import listed, name, names

_MOST_LISTED = 8

RULES_NEXT_GAME = "saved: those rules start with the next game"
RULES_NEXT_MATCH = (
    "saved: those rules would wipe the match under way, so they wait until it is over"
)
RULES_AFTER_THE_CHAMPIONSHIP = "saved: those rules start when the championship leaves this table"
MATCH_STAYS_CLOSED = (
    "The table has moved on from the match that it was in, so the tally is the same."
)
TALLY_STARTS_AFRESH = ", and tonight's tally starts afresh with them"

REPAIRED = "The journal was damaged, and has been repaired."
ON_SCREEN = "Some records were damaged. The landlord's page says which."
NOTHING_KNOWN_LOST = "Nothing is known to be missing."
WAS_MISSING = "The journal's file had gone from the data folder, and has been put back."
NOTHING_READ = "None of it could be read, so the table has gone back to its last automatic backup."
NOTHING_READ_OR_BACKED_UP = "None of it could be read, and the league has started afresh."
PART_UNREACHABLE = "Part of it could not be read, so some games or names may be missing."
MOVES_LOST = "Some moves were lost, so a game may not replay to its end. Its result stands."
NAMELESS_GAMES = "Some games may have lost the name of a player, and count for a nameless seat."
MERGE_LOST = "One merge of two names can no longer be undone."
TABLE_LOST = "The seats and the game on the table were lost."
CHECK_THE_TABLE = "Some of the latest moves were lost. Check the seats and any game under way."
CHECK_THE_CHOICES = "One of your settings was damaged. Check the rules, dares and volume."
CHECK_THE_SEASONS = "The list of seasons was damaged. Check it on the League page."
HELD_TOO_LONG = "The disk refused moves for so long that the earliest had to be let go."
CANNOT_BE_REPLAYED = "Moves were lost from {}, which cannot be replayed."
RESULTS_LOST = "Some or all of the result may have been lost from {}."
CHECK_THE_GAMES = "The date of {} may be wrong, and a void may have been forgotten."
CHECK_THE_NAME = "One name was damaged, and is now '{}'. Rename or merge it if that is wrong."

LOST = "{} were lost."
FROM_THE_BACKUP = "{} are as they were in the last automatic backup. Later changes were lost."
CHOICES = "Your rules, dares and volume"
WAITING_RULES = "The rules that were waiting for the next game"
SCHOOL = "This table's championship games"
CHAMPIONSHIP = "A championship's results"
SOME_GAMES = "Some games"


def too_few_seats(seats: int) -> str:
    return f"teams need an even number of players, 4 or more, and this table has {seats} seats"


def what_follows(before: Evening, after: Evening, *, voided: bool) -> Iterator[str]:
    """For the match, when a game has been voided or counts again."""
    was, now = before.match, after.match
    reopened = before.match_losers and not after.match_losers
    if voided and (reopened or now.losses - was.losses):
        yield "The match is open again, with its tally."
    elif after.match_losers and not before.match_losers:
        yield f"That ends the match: {names(after, after.match_losers)} lost it."
    playing = after.game.players if after.game and not after.between_games else ()
    for player in after.seated.values():
        if was.lives(player) == 0 and now.lives(player):
            when = "this game" if player in playing else "the next game"
            yield f"{name(after, player)} has a life back, and plays in {when}."


def writes_lost(count: int) -> str:
    latest = f"{count} moves or changes that were" if count > 1 else "move or change that was"
    return f"The last {latest} saved could not be read."


def games(numbers: Sequence[int]) -> str:
    if len(numbers) > _MOST_LISTED:
        return f"{len(numbers)} games between {numbers[0]} and {numbers[-1]}"
    return f"game{'s' * (len(numbers) > 1)} {listed(map(str, numbers))}"
