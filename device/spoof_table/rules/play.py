"""The one way an evening changes: `play` takes a move, and gives the new evening and its events."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeAlias, assert_never

from spoof_table.rules import events, moves
from spoof_table.rules.evening import Evening, LastGame
from spoof_table.rules.events import Event
from spoof_table.rules.game import Game, How
from spoof_table.rules.house import MAX_PLAYERS, RuleError
from spoof_table.rules.moves import Move
from spoof_table.rules.round import Refusal

Outcome: TypeAlias = tuple[Evening, list[Event]]


class RefusedCallError(RuleError):
    """A call that cannot be made, and why."""

    def __init__(self, why: Refusal) -> None:
        super().__init__(why)
        self.why = why


def replay(stored: Iterable[Move]) -> Evening:
    evening = Evening()
    for move in stored:
        evening, _ = play(evening, move)
    return evening


def play(evening: Evening, move: Move) -> Outcome:
    """Raises `RuleError`, with the reason, for a move that is not allowed."""
    match move:
        case moves.Sit():
            return _sit(evening, move)
        case moves.Name():
            return _name(evening, move)
        case moves.Leave():
            return _leave(evening, move)
        case moves.Swap():
            return _swap(evening, move)
        case moves.Agree(house):
            _require(evening.between_games, "the rules can only change between games")
            return replace(evening, house=house), [move]
        case moves.Start():
            return _start(evening, move)
        case moves.Seal():
            return _seal(evening, move)
        case moves.Replay():
            return _replay(evening, move)
        case moves.Call():
            return _call(evening, move)
        case moves.TakeBack():
            return _take_back(evening, move)
        case moves.Open():
            return _open(evening, move)
        case moves.Fix():
            return _fix(evening, move)
        case moves.FixCall():
            return _fix_call(evening, move)
        case moves.Reopen():
            return _reopen(evening)
        case moves.BowOut():
            return _bow_out(evening, move)
        case moves.Abandon():
            _require(evening.game is not None, "there is no game on the table")
            return replace(evening, game=None, last_game=None), [move]
        case moves.Chalk():
            return _chalk(evening, move)
        case moves.NewTable(house):
            return Evening(house), [move]
        case _:
            assert_never(move)


def _sit(evening: Evening, move: moves.Sit) -> Outcome:
    _require(1 <= move.seat <= MAX_PLAYERS, f"there is no seat {move.seat}")
    _require(move.seat not in evening.seated, f"seat {move.seat} is taken")
    _require(move.player not in evening.present, "that player is already sitting down")
    evening = replace(
        evening,
        people={**evening.people, move.player: move.person},
        seat_of={**evening.seat_of, move.player: move.seat},
        present=evening.present | {move.player},
        away=tuple(player for player in evening.away if player != move.player),
    )
    evening, dealt = _deal_again(evening)
    return evening, [move, *dealt]


def _name(evening: Evening, move: moves.Name) -> Outcome:
    _require(move.player in evening.people, "that player has not been at the table")
    person = replace(evening.people[move.player], name=move.name)
    return replace(evening, people={**evening.people, move.player: person}), [move]


def _swap(evening: Evening, move: moves.Swap) -> Outcome:
    _require(move.player in evening.present, "that player is not at the table")
    _require(1 <= move.seat <= MAX_PLAYERS, f"there is no seat {move.seat}")
    _require(evening.between_games, "seats can only be swapped between games")
    seat_of = {**evening.seat_of, move.player: move.seat}
    for others in (evening.seated, evening.kept_seats):
        if other := others.get(move.seat):
            seat_of[other] = evening.seat_of[move.player]
    return replace(evening, seat_of=seat_of), [move]


def _leave(before: Evening, move: moves.Leave) -> Outcome:
    player, game = move.player, before.game
    from_afar = player in before.away and (move.leaves_match or not move.keeps_seat)
    _require(player in before.present or from_afar, "that player is not at the table")
    playing = game is not None and not game.ending and player in game.still_in
    _require(playing or not move.concedes, "only a player who is still in can concede")
    evening = _got_up(before, move)
    if not game or game.ending or from_afar:
        return evening, [move, *_match_ends(before, evening)]
    if not (game.begun or move.concedes or game.fixture):
        evening, dealt = _deal_again(evening)
        void = [events.LeaverVoids(player)] if playing else []
        return evening, [move, *void, *dealt, *_match_ends(before, evening)]
    if player not in game.players or player in game.gone:
        return evening, [move]
    evening = replace(evening, game=game.without(player, concedes=move.concedes, voids=move.voids))
    if playing:
        return evening, [move, events.LeaverVoids(player), *_what_next(evening)]
    return evening, [move, *(_what_next(evening) if player == game.bowing_out else [])]


def _got_up(evening: Evening, move: moves.Leave) -> Evening:
    player, match = move.player, evening.match_before
    away = tuple(other for other in evening.away if other != player)
    if move.keeps_seat:
        away = evening.away if player in evening.away else (*away, player)
        if move.leaves_match:
            match = replace(
                match,
                stepped_away=match.stepped_away - {player},
                withdrawn=match.withdrawn | {player},
            )
        elif not evening.game or player in evening.game.players:
            match = replace(match, stepped_away=match.stepped_away | {player})
    return replace(evening, present=evening.present - {player}, away=away, match_before=match)


def _match_ends(before: Evening, after: Evening) -> Iterator[Event]:
    if after.match_losers and not before.match_losers:
        yield events.MatchOver(after.match_losers)


def _deal_again(evening: Evening) -> Outcome:
    """Until the first call, a game takes in whoever is at the table."""
    game = evening.game
    if not game or game.begun or game.fixture or game.players == evening.contenders:
        return evening, []
    try:
        game.house.check(len(evening.contenders))
    except RuleError:
        # An odd player waits for a partner; a game that has lost someone it needs is off.
        intact = evening.present.issuperset(game.players)
        return evening if intact else replace(evening, game=None, last_game=None), []
    sealed = game.sealed if evening.present.issuperset(game.players) else {}  # a leaver voids them
    starter = evening.next_contender(game.starter)
    game = replace(game, players=evening.contenders, starter=starter, sealed=sealed)
    evening = replace(evening, game=game)
    return evening, list(_what_next(evening))


def _start(evening: Evening, move: moves.Start) -> Outcome:
    _require(evening.between_games, "a game is already under way")
    house, match = evening.house, evening.coming_match
    players = tuple(player for player in evening.contenders if player != move.sitting_out)
    house.check(len(players))
    _require(move.first in players, "the first caller is not in this game")
    dry_leg = match.dry_leg if house.dry_leg else frozenset()
    game = Game(house, players, move.first, move.dare, dry_leg, move.fixture)
    last_game = LastGame(evening.game, evening.match_before) if evening.game else None
    evening = replace(evening, match_before=match, game=game, last_game=last_game)
    return evening, [events.GameOpens(game), *_what_next(evening)]


def _seal(evening: Evening, move: moves.Seal) -> Outcome:
    game, round_ = evening.game, evening.round
    if not game or not round_ or round_.coins_fixed or move.player not in round_.players:
        raise RuleError("a hand is sealed before the calls")
    _require(move.player not in game.sealed, "a sealed hand cannot change")
    _require(0 <= move.coins <= game.house.coins, f"a hand holds 0 to {game.house.coins}")
    game = replace(game, sealed={**game.sealed, move.player: move.coins})
    return replace(evening, game=game), [events.Sealed(move.player)]


def _replay(evening: Evening, move: moves.Replay) -> Outcome:
    if not evening.game or not evening.round:
        raise RuleError("no round is being played")
    evening = replace(evening, game=replace(evening.game, calls=(), sealed={}))
    return evening, [move, *_what_next(evening)]


def _call(evening: Evening, move: moves.Call) -> Outcome:
    game, round_ = evening.game, evening.round
    if not game or not round_ or move.player != round_.caller:
        raise RefusedCallError(Refusal.TURN)
    if why := round_.refusal(move.call):
        raise RefusedCallError(why)
    game = replace(game, calls=(*game.calls, move.call))
    return replace(evening, game=game), [move]


def _take_back(evening: Evening, move: moves.TakeBack) -> Outcome:
    game, round_ = evening.game, evening.round
    if not game or not round_ or not round_.caller or [*round_.called][-1:] != [move.player]:
        raise RuleError("that call stands")
    return replace(evening, game=replace(game, calls=game.calls[:-1])), [move]


def _open(evening: Evening, move: moves.Open) -> Outcome:
    game, round_ = evening.game, evening.round
    if not game or not round_ or round_.caller:
        raise RuleError("hands open after the last call")
    _require(set(move.hands) == set(round_.players), "every hand must be counted")
    _require(all(hand.coins >= 0 for hand in move.hands.values()), "a hand holds 0 coins or more")
    evening = replace(evening, game=game.reveal(move.hands), last_game=None)
    return evening, list(_announce(evening))


def _fix(evening: Evening, move: moves.Fix) -> Outcome:
    game = evening.game
    in_time = game and game.verdicts and (game.fixable or move.late)
    if not game or not in_time or move.player not in game.verdicts[-1].hands:
        raise RuleError("there is no such count to fix now")
    _require(move.coins >= 0, "a hand holds 0 coins or more")
    evening = _revised(evening, game.fix(move.player, move.coins), voids=move.voids)
    return evening, [move, *_announce(evening)]


def _fix_call(evening: Evening, move: moves.FixCall) -> Outcome:
    game = evening.game
    round_ = game.verdicts[-1].round if game and game.verdicts and move.judged else evening.round
    if not game or not round_ or (move.judged and not game.verdicts):
        raise RefusedCallError(Refusal.TURN)
    if why := round_.refusal_to_fix(move.player, move.call):
        raise RefusedCallError(why)
    if not move.judged:
        calls = round_.with_call(move.player, move.call).calls
        return replace(evening, game=replace(game, calls=calls)), [move]
    evening = _revised(evening, game.fix_call(move.player, move.call), voids=True)
    return evening, [move, *_announce(evening)]


def _revised(evening: Evening, game: Game, *, voids: bool) -> Evening:
    """A finished game that comes back to life does so without those who have since got up."""
    for player in game.players:
        over = game.ending and game.ending.how is not How.LEFT
        if not over and player not in evening.present and player not in game.gone:
            game = game.without(player, voids=voids)
    return replace(evening, game=game)


def _reopen(evening: Evening) -> Outcome:
    last = evening.last_game
    if not last or not evening.game or evening.game.gone:
        raise RuleError("the last game can no longer be fixed")
    stepped_away = last.match_before.stepped_away | evening.match_before.stepped_away
    match = replace(last.match_before, stepped_away=stepped_away)
    return replace(evening, game=last.game, match_before=match, last_game=None), []


def _chalk(evening: Evening, move: moves.Chalk) -> Outcome:
    game = None if move.puts_away else evening.game
    match = evening.match_before if game or move.for_this_game else evening.coming_match
    match = replace(match, stepped_away=match.stepped_away | move.in_the_match)
    slate = replace(match, losses=+Counter(move.losses), dry_leg=move.dry_leg)
    evening = replace(evening, match_before=slate, game=game, last_game=None)
    if not (move.for_this_game and game and not game.ending):
        return evening, []
    dry_leg = move.dry_leg if game.house.dry_leg else frozenset()
    return _deal_again(replace(evening, game=replace(game, dry_leg=dry_leg)))


def _bow_out(evening: Evening, move: moves.BowOut) -> Outcome:
    game = evening.game
    if not game or not (player := game.bowing_out):
        raise RuleError("nobody is making an exit")
    _require(not move.sent_back or game.may_send_back(player), "nobody is sent back twice")
    evening = replace(evening, game=game.bow_out(sent_back=move.sent_back))
    return evening, [*([events.SentBack(player)] if move.sent_back else []), *_what_next(evening)]


def _announce(evening: Evening) -> Iterator[Event]:
    assert evening.game
    verdict = evening.game.verdicts[-1]
    yield events.Total(verdict)
    if verdict.void_by:
        yield events.BumShoutVoids(verdict.void_by, verdict)
    if verdict.out:
        yield events.Out(verdict.out, verdict)
        if verdict.out not in evening.game.exits:
            yield events.SentBack(verdict.out)
    if (ending := evening.game.ending) and ending.how is How.LEFT:
        yield events.LeaverVoids(ending.loser)
    yield from _what_next(evening)


def _what_next(evening: Evening) -> Iterator[Event]:
    assert evening.game
    if round_ := evening.round:
        yield events.RoundOpens(round_)
        yield from (moves.Call(*standing) for standing in round_.called.items())
    elif evening.game.ending:
        yield events.GameOver(evening.game)
        if evening.match_losers:
            yield events.MatchOver(evening.match_losers)


def _require(condition: bool, reason: str) -> None:
    if not condition:
        raise RuleError(reason)
