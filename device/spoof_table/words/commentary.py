"""Tells each happening in a sentence or two."""

from collections.abc import Iterator

from spoof_table.rules import events, moves
from spoof_table.rules.evening import Evening
from spoof_table.rules.game import How
from spoof_table.rules.house import Forfeit
from spoof_table.rules.round import Refusal, Round
from spoof_table.rules.starter import Toss
from spoof_table.values.records import (
    Announcement,
    Asked,
    Disputed,
    FistMoved,
    Happening,
    Idle,
    Objection,
    Prompt,
    Refused,
    Resumed,
    ShowNext,
    Uncleared,
)
from spoof_table.words import prompts
from spoof_table.words import rules as rule_words
from spoof_table.words import screen as words

_CANNOT_FIX = {
    Refusal.TAKEN: "somebody else has it",
    Refusal.RANGE: "there are not so many coins",
    Refusal.LIMIT: "the two-player limit forbids it",
}


def notice(happening: Happening, evening: Evening) -> str | None:
    """The few happenings that the screen would not otherwise show."""
    late = isinstance(happening, moves.Sit) and not evening.between_games
    noticed = Refused | FistMoved | Objection | Announcement | moves.TakeBack | moves.Leave
    fixed = moves.Fix | moves.FixCall | moves.Replay
    if isinstance(happening, moves.Agree | moves.Abandon | Resumed) and evening.present:
        return " ".join(say(happening, evening))
    if late or isinstance(happening, noticed | fixed | events.LeaverVoids | events.SentBack):
        return " ".join(say(happening, evening))
    return None


def say(happening: Happening, evening: Evening) -> Iterator[str]:
    """The commentary."""
    who = words.name(evening, happening.player) if hasattr(happening, "player") else ""
    round_, game = evening.round, evening.game
    match happening:
        case moves.Sit(player, seat, person):
            waits = game and not game.ending and player not in game.still_in
            where = f" at seat {seat}" if person.name else ""
            yield f"{who} sits down{where}" + (", and joins the next game." if waits else ".")
        case moves.Leave(concedes=False, leaves_match=True):
            yield f"{who} leaves the match."
        case moves.Leave(concedes=False, keeps_seat=True):
            yield f"{who} steps away."
        case moves.Leave(concedes=concedes):
            yield f"{who} {'concedes and leaves' if concedes else 'leaves'}."
        case moves.Swap(_, seat):
            yield f"{who} moves to seat {seat}."
        case moves.Agree(house):
            stake = f", playing for {words.stake(house.forfeit)}" * (house.forfeit != Forfeit.ROUND)
            yield f"Agreed: {rule_words.title(house)}{stake}."
        case moves.Name(player, given) if given:
            yield f"Seat {evening.seat_of[player]} is {who}."
        case moves.Abandon():
            yield "The landlord has voided that game."
        case Resumed():
            calls = (
                f"{words.name(evening, p)} {c}"
                for p, c in (round_.called if round_ else {}).items()
            )
            so_far = f" Calls so far: {', '.join(calls)}." if round_ and round_.calls else ""
            yield f"Carrying on from where we were.{so_far}"
        case Idle():
            choices = " or ".join(prompts.CARRY_ON_OPTIONS.values()).capitalize()
            yield f"{prompts.were_playing(evening)}. {choices}?"
        case Prompt(question) | Announcement(question):
            yield words.sentence(question)
        case events.GameOpens(opened):
            yield f"{rule_words.title(opened.house)}. {' '.join(rule_words.in_force(opened.house))}"
            yield f"{words.PLAYING_FOR}: {words.stake(opened.house.forfeit, opened.dare)}."
        case events.RoundOpens(opened):
            yield f"{words.whose_call(Round(opened.house, opened.players), evening)}."
        case moves.Call(_, call) if round_:
            yield f"{who} calls {words.shout(call, round_)}."
        case events.Sealed():
            yield f"{who} has sealed a hand."
        case moves.Replay():
            yield "That round is void, and starts again."
        case moves.TakeBack():
            yield f"{who} takes that call back."
        case moves.Fix(_, coins):
            yield f"Fixed: {who} held {coins}."
        case moves.FixCall(_, call):
            yield f"Fixed: {who} called {call}."
        case events.Total(verdict) if game:
            hands = ", ".join(
                f"{words.name(evening, p)} {h.coins}" for p, h in verdict.hands.items()
            )
            yield f"{hands}: that makes {verdict.total}."
            yield words.sentence(words.result(verdict, game, evening))
        case events.Out(player) if game and len(game.exits) > 1 and player in game.exits:
            yield words.COME_AND_JOIN_US
        case events.SentBack():
            yield f"{who} left without a word, and is sent back in."
        case events.BumShoutVoids():
            yield "That round is void."
        case events.LeaverVoids() if game and game.ending and game.ending.how is How.CONCEDED:
            yield f"{who} has conceded, so that round is not played out."
        case events.LeaverVoids() if game and game.ending and not game.ending.pays:
            yield f"{who} has left, so that game is void."
        case events.LeaverVoids():
            yield f"{who} has left, so that {'round is void' if game else 'game is off'}."
        case events.GameOver(over):
            yield f"{words.ending(over, evening)}."
        case events.MatchOver(losers):
            yield f"{words.match_over(losers, evening)}."
        case Refused():
            yield _refusal(happening, who, evening)
        case Asked(player, why):
            yield f"{words.ask({player: why}, evening)}."
        case Disputed():
            yield from map(words.sentence, prompts.disputed(happening, evening))
        case Uncleared(player):
            yield f"{words.clear_pads(evening, [player])}."
        case ShowNext():
            yield f"{words.show_next(who)}."
        case FistMoved():
            yield f"Steady fists! {who}'s has left its pad."
        case Objection(reason):
            yield words.sentence(reason)
        case Toss():
            sides = (
                f"{words.name(evening, p)} {words.HEADS if h else words.TAILS}"
                for p, h in happening.heads.items()
            )
            title, outcome = prompts.toss(happening, evening)
            yield f"{title.rstrip('!')}: {', '.join(sides)}. {outcome}."


def _refusal(refused: Refused, who: str, evening: Evening) -> str:
    round_, number = evening.round, refused.number
    if refused.fixing and refused.why is Refusal.TURN:
        return f"There is nothing of {who}'s to fix now: it is too late, or too soon."
    if refused.fixing:
        return f"{who}'s call cannot be fixed to {number}: {_CANNOT_FIX[refused.why]}."
    if evening.game and (bowing := evening.game.bowing_out):
        return f"Not now, {who}: {words.name(evening, bowing)} is making an exit."
    if not round_:
        return f"Not now, {who}: no round is being played."
    match refused.why:
        case Refusal.TAKEN:
            taker = next(p for p, call in round_.called.items() if call == number)
            taken = f"{words.name(evening, taker)} has {words.shout(number, round_)}"
            return f"{taken}, so call again, {who}."
        case Refusal.RANGE if round_.caller:
            return f"The total is 0 to {round_.full_house}, so call again, {who}."
        case Refusal.RANGE:
            return f"A hand holds 0 to {round_.house.coins}. Key your own coins, {who}."
        case Refusal.LIMIT:
            span = "1" if round_.full_house == 2 else f"1 to {round_.full_house - 1}"
            return f"With two left, the first call must be {span}, {who}."
    if not round_.caller:
        return f"Not now, {who}: the calls are all in."
    if round_.caller == refused.player:
        return f"Not now, {who}: the table is waiting for something else first."
    return f"Not now, {who}: it is {words.name(evening, round_.caller)}'s call."
