"""Sitting down, giving a name, stepping away and going home."""

from spoof_table.referee.dialogues.agreeing import agreed, jury_for
from spoof_table.referee.dialogues.conversation import Asking, Dialogue, Pick
from spoof_table.referee.state import TableState
from spoof_table.rules import moves
from spoof_table.rules.evening import Evening
from spoof_table.rules.house import RuleError
from spoof_table.rules.play import play
from spoof_table.rules.round import Player
from spoof_table.text.spelling import folded
from spoof_table.values.records import Prompt
from spoof_table.words import prompts

CLAIM_S = 20.0


def stepping_away(player: Player) -> moves.Leave:
    return moves.Leave(player, voids=True, keeps_seat=True)


def in_play(evening: Evening, player: Player) -> bool:
    game = evening.game
    return game is not None and game.begun and not game.ending and player in game.still_in


def cost_of(evening: Evening, move: moves.Leave) -> str:
    """What would be lost by this, in words. Empty if the games can simply go on."""
    game = evening.game
    if game and not game.ending and move.player in game.still_in and not move.concedes:
        if game.fixture:
            return prompts.PLACED_LAST
        if play(evening, move)[0].between_games:
            return prompts.GAME_IS_VOID
    return prompts.MATCH_ENDS if ends_the_match(evening, move) else ""


def ends_the_match(evening: Evening, move: moves.Leave) -> bool:
    return bool(play(evening, move)[0].match_losers and not evening.match_losers)


def leave(state: TableState, seat: int, move: moves.Leave, sure: str = "") -> Dialogue:
    """At the player's own wish. `sure` is a question to put even if it would cost nothing."""
    cost = cost_of(state.evening, move)
    if sure or cost:
        lines = (cost,) if cost else ()
        if (yield Pick(sure or prompts.STEP_AWAY, seat, prompts.SURE, lines=lines)) == 1:
            return
    weighty = move.concedes or cost_of(state.evening, move) or in_play(state.evening, move.player)
    if not weighty or (yield from excuse(state, seat, move)):
        state.play(move)


def excuse(state: TableState, seat: int, move: moves.Leave) -> Asking[bool]:
    """It falls if more comes to hang on it than was put to the table."""
    who, cost = state.name(move.player), cost_of(state.evening, move)
    playing = in_play(state.evening, move.player)

    def still_so() -> bool:
        evening = state.evening
        here = move.player in evening.present.union(evening.away)
        able = not move.concedes or (evening.round and move.player in evening.round.players)
        same = playing or not in_play(evening, move.player) or move.concedes
        return bool(here and able and same) and cost_of(evening, move) in (cost, "")

    title = prompts.concedes(who) if move.concedes else prompts.excuse(who)
    return (yield from agreed(state, seat, title, cost, matters=still_so))


def take_seat(state: TableState, seat: int) -> Dialogue:
    """For OK at a seat that is empty, or kept, or that a house player has."""
    if player := state.evening.kept_seats.get(seat):
        title = prompts.is_that_you(state.name(player))
        state.remark(Prompt(title))
        if (yield Pick(title, seat, prompts.BACK_OR_NEW, bare_ok=1, patience_s=CLAIM_S)) != 1:
            title, player = prompts.give_up_seat(state.name(player)), None
            if not (yield from agreed(state, seat, title, _joins_a_match(state))):
                return
    elif not (yield from welcome(state, seat, prompts.joins(state.name_at(seat)))):
        return
    yield from sit(state, seat, player)


def sit_by_name(state: TableState, seat: int, name: str) -> Asking[bool]:
    """At a seat that is empty, or that a house player has. The name may be blank."""
    earlier = _called(state.evening, name) if name else None
    if name:
        _check_unchanged(state, name, earlier)
    if not (yield from _may_be(state, seat, name or state.name_at(seat), earlier)):
        return False
    if name:
        _check_unchanged(state, name, earlier)
    yield from sit(state, seat, earlier, name)
    return seat in state.people


def sit(state: TableState, seat: int, player: Player | None, name: str = "") -> Dialogue:
    """As that player, or else as a newcomer."""
    if (sitter := state.evening.seated.get(seat)) and state.is_house(sitter):
        if not state.evening.between_games:
            raise RuleError(prompts.HOUSE_IS_PLAYING)
        # A house player's lives end with it, which may be the end of the match.
        move = moves.Leave(sitter)
        if cost_of(state.evening, move) and not (yield from excuse(state, seat, move)):
            return
        state.play(move)
    person = state.evening.people[player] if player else moves.Person(name)
    state.play(moves.Sit(player or state.evening.newcomer, seat, person))


def welcome(state: TableState, seat: int, title: str) -> Asking[bool]:
    """Only the others can tell a newcomer from a player who wants fresh lives."""
    why = _joins_a_match(state)
    return not why or (yield from agreed(state, seat, title, why))


def put_name(state: TableState, seat: int, name: str) -> Dialogue:
    """Only a nameless seat's games can take a name, and only a name that is new tonight."""
    sitter, earlier = state.people[seat], _called(state.evening, name)
    if sitter == earlier:
        return
    _check_unchanged(state, name, earlier)
    if earlier or state.evening.people[sitter].name:
        _check_free_to_go(state, sitter)
    theirs = not earlier and not state.evening.people[sitter].name
    if theirs and sitter in state.have_played:
        title = prompts.whose_games(seat, name)
        theirs = (yield Pick(title, seat, prompts.WHOSE_GAMES, patience_s=CLAIM_S)) == 1
    if not theirs and not (yield from _may_be(state, seat, name, earlier)):
        return
    _check_unchanged(state, name, earlier)
    if state.evening.seated.get(seat) != sitter:
        raise RuleError(prompts.BUSY)
    if theirs:
        state.play(moves.Name(sitter, name))
        return
    _check_free_to_go(state, sitter)
    state.play(moves.Leave(sitter, voids=True, keeps_seat=sitter in state.have_played))
    yield from sit(state, seat, earlier, name)
    for phone in [phone for phone, player in state.phones.players.items() if player == sitter]:
        state.phones.give(phone, state.people[seat])


def _may_be(state: TableState, seat: int, name: str, earlier: Player | None) -> Asking[bool]:
    """The name of somebody who is at the bar is in play, and so is a seat in a match for lives."""
    if earlier not in state.evening.away:
        return (yield from welcome(state, seat, prompts.joins(name)))
    title = prompts.back_at(seat, name)
    return (yield from agreed(state, seat, title, jury=jury_for(state, seat)))


def _joins_a_match(state: TableState) -> str:
    evening, match = state.evening, state.evening.coming_match
    under_way = match.losses or (evening.game and evening.game.begun and not evening.game.ending)
    return prompts.MATCH_IS_UNDER_WAY if under_way and match.house.scoring.knocks_out else ""


def _called(evening: Evening, name: str) -> Player | None:
    player = evening.named(name)
    return None if player and evening.people[player].house_player else player


def _check_free_to_go(state: TableState, sitter: Player) -> None:
    if in_play(state.evening, sitter):
        raise RuleError(prompts.still_playing(state.name(sitter)))


def _check_unchanged(state: TableState, name: str, earlier: Player | None) -> None:
    """Other seats have gone on while this one was being asked."""
    in_use = folded(name) in (folded(state.name(player)) for player in state.evening.present)
    if in_use or _called(state.evening, name) != earlier:
        raise RuleError(prompts.name_in_use(name))
