"""What the screen says at the big moments, and in the night's recap."""

from collections.abc import Sequence

from spoof_table.rules.evening import Evening
from spoof_table.rules.game import Game, How
from spoof_table.rules.house import Forfeit
from spoof_table.rules.round import Player
from spoof_table.rules.verdict import Verdict
from spoof_table.words import screen as words

TOTAL, SO_FAR, EMPTY = "Total", "So far", "no coins"
SPOT_ON, ONE_OFF, SAME_CALL, BUM_SHOUT = "spot on!", "one off!", "shared", "bum shout"
LAST_TWO, VERSUS = "The last two", "vs"
FIRST_DUEL, FIRST_DUEL_TONIGHT = "Their first duel", "Their first duel tonight"
GAME_OVER = "Game over"
THE_NIGHT, SAVE_IT = "How the night went", "Scan to join, or to save it"
NO_NIGHT_YET = "there is nothing to look back on until somebody has lost a game"
BOUGHT_MOST, LOST_MOST = "Bought most", "Lost most"
BEST_CALL, LONGEST_DUEL = "Best call", "Longest duel"
_MOST_NAMED = 3


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"


def outcome(verdict: Verdict, game: Game, evening: Evening) -> str:
    if verdict.bum_shouters:
        shouter = verdict.forfeited_by or verdict.bum_shouters[0]
        return f"Bum shout by {words.name(evening, shouter)}!"
    if verdict.out and verdict.out in game.exits:
        return words.out_and_safe(words.name(evening, verdict.out))
    return words.result(verdict, game, evening)


def capped(shown: int, coins: int) -> str:
    return f"{shown} count as {coins}"


def needs(coins: int) -> str:
    return f"needs {coins}"


def last_round(verdict: Verdict, evening: Evening) -> str:
    """Enough to notice a wrong count by."""
    hands = ", ".join(f"{words.name(evening, p)} {h.coins}" for p, h in verdict.hands.items())
    if len(verdict.hands) > _MOST_NAMED:
        hands = " + ".join(str(hand.coins) for hand in verdict.hands.values())
    return f"Last hands: {hands}, which makes {verdict.total}"


def score(one: int, other: int) -> str:
    return f"{one} \N{EN DASH} {other}"


def last_duels(count: int) -> str:
    return "in their last duel" if count == 1 else f"in their last {count} duels"


def who_pays(game: Game, evening: Evening) -> str:
    assert game.ending
    return words.names(evening, game.ending.pays)


def owes(game: Game) -> str:
    assert game.ending
    s = "s" * (len(game.ending.pays) == 1)
    if game.fixture:
        return "comes last"
    if game.house.forfeit == Forfeit.ROUND:
        return f"buy{s} " + ("the round" if game.forfeits == 1 else f"{game.forfeits} rounds")
    if game.house.forfeit == Forfeit.POINT:
        return f"lose{s} " + ("a point" if game.forfeits == 1 else f"{game.forfeits} points")
    return f"owe{s}: {words.stake(game.house.forfeit, game.dare, game.forfeits)}"


def for_whom(game: Game, others: Sequence[Player], evening: Evening) -> str:
    if game.fixture:
        return f"of {len(game.players)}"
    if not others:
        return ""
    them = words.name(evening, others[0]) if len(others) == 1 else f"{len(others)} others"
    return f"for {them}" if game.house.forfeit == Forfeit.ROUND else f"to {them}"


def how_it_ended(game: Game, evening: Evening) -> str:
    """The headline over a loser."""
    assert game.ending
    loser = words.name(evening, game.ending.loser)
    if losers := evening.match_losers:
        return words.match_over(losers, evening)
    if game.ending.how is How.CONCEDED:
        return f"{loser} concedes"
    if game.ending.how is How.BUM_SHOUT:
        return f"Bum shout by {loser}!"
    if game.house.scoring.teams:
        return f"{GAME_OVER} for {words.TEAMS[game.players.index(game.ending.loser) % 2]}"
    return GAME_OVER


def lost_running(who: str, games: int, *, tonight: bool) -> str:
    return f"{who} has now lost {games} games running{' tonight' * tonight}"


def run_ends(who: str, games: int, *, tonight: bool) -> str:
    return f"{who} had gone {games} games without losing{' tonight' * tonight}"


def lost_again_to(who: str, rival: str, duels: int) -> str:
    return f"{who} has lost the last {duels} duels with {rival}"


def bought_tonight(who: str, rounds: int) -> str:
    return f"{who} has bought {rounds} rounds tonight"


def lost_tonight(who: str, losses: int, games: int) -> str:
    if games == 1:
        return f"It was {who}'s first game tonight"
    return f"{who} has lost {losses} of {games} games tonight"


def first_loser(who: str) -> str:
    return f"{who} is the night's first loser"


def first_game(who: str) -> str:
    return f"No beginner's luck: it was {who}'s first game here"


def lasted(rounds: int) -> str:
    return f"The game lasted {counted(rounds, 'round')}" if rounds else ""


def the_night(games: int, players: int) -> str:
    return f"{counted(games, 'game')}, {counted(players, 'player')}"


def signed(date: str) -> str:
    return f"Spoof, {date}"


def some_of(names: Sequence[str]) -> str:
    if len(names) <= _MOST_NAMED:
        return words.listed(names)
    return words.listed([*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} more"])


def how_many(number: int, thing: str, people: int) -> str:
    return counted(number, thing) + " each" * (people > 1)


def against_odds(call: int, hands: int, odds: float) -> str:
    return f"Called {call} from {hands} hands, a 1 in {round(odds):,} chance"


def beat(winner: str, loser: str) -> str:
    return f"{winner} beat {loser}"
