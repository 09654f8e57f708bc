"""Sitting down, giving a name, stepping away and going home."""

from spoof_table.referee.dialogues.conversation import Agreement, Asking, Dialogue, Pick, Vote
from spoof_table.referee.state import TableState
from spoof_table.rules import moves
from spoof_table.rules.evening import Evening
from spoof_table.rules.house import Format, RuleError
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
    agreed = move.concedes or cost or in_play(state.evening, move.player)
    if not agreed or (yield from excuse(state, seat, move)):
        state.play(move)


def excuse(state: TableState, seat: int, move: moves.Leave) -> Asking[bool]:
    """Another seat must agree. It is not carried if more has come to hang on it meanwhile."""
    who, cost = state.name(move.player), cost_of(state.evening, move)
    title = prompts.concedes(who) if move.concedes else prompts.excuse(who)
    others = state.voters(seat, state.evening.seat_of[move.player])
    state.remark(Prompt(f"{title} {cost}".strip()))
    carried = yield Agreement(title, others, lines=(cost,) if cost else ())
    return bool(carried) and cost_of(state.evening, move) in (cost, "")


def take_seat(state: TableState, seat: int) -> Dialogue:
    """For OK at a seat that is empty, or that a house player has."""
    player = state.evening.kept_seats.get(seat)
    if player:
        title = prompts.is_that_you(state.name(player))
        state.remark(Prompt(title))
        answer = yield Pick(title, seat, prompts.BACK_OR_NEW, bare_ok=1, patience_s=CLAIM_S)
        player = player if answer == 1 else None
    if not player and not (yield from _is_new(state, seat)):
        return
    if (sitter := state.evening.seated.get(seat)) and state.is_house(sitter):
        if not state.evening.between_games:
            raise RuleError(prompts.HOUSE_IS_PLAYING)
        # A house player's lives end with it, which may be the end of the match.
        move = moves.Leave(sitter)
        if cost := cost_of(state.evening, move):
            title = prompts.excuse(state.name(sitter))
            if not (
                yield Agreement(
                    title, state.voters() or frozenset({seat}), keyed=True, lines=(cost,)
                )
            ):
                return
        state.play(move)
    person = state.evening.people[player] if player else moves.Person()
    state.play(moves.Sit(player or state.evening.newcomer, seat, person))


def check_name(state: TableState, seat: int, name: str) -> None:
    evening = state.evening
    sitter = evening.seated.get(seat)
    if seat not in state.seats or (sitter and state.is_house(sitter)):
        raise RuleError(prompts.not_your_seat(seat))
    if folded(name) in (folded(state.name(player)) for player in evening.present - {sitter}):
        raise RuleError(prompts.name_in_use(name))
    earlier = _called(evening, name)
    if sitter and earlier != sitter and (earlier or evening.people[sitter].name):
        _check_free_to_go(state, sitter)


def claim_seat(state: TableState, seat: int, name: str) -> Dialogue:
    """For a name that comes from a phone, which the seat must own to."""
    sitter = state.evening.seated.get(seat)
    other = state.evening.people[sitter].name if sitter else ""
    title = prompts.is_it_you(seat, name, other if folded(other) != folded(name) else "")
    if (yield Vote(title, frozenset({seat}), wary=True, patience_s=CLAIM_S)):
        yield from put_name(state, seat, name)


def put_name(state: TableState, seat: int, name: str) -> Dialogue:
    """Only a nameless seat's games can take a name, and only a name that is new tonight."""
    check_name(state, seat, name)
    sitter, earlier = state.evening.seated.get(seat), _called(state.evening, name)
    if sitter and sitter == earlier:
        return
    owner = sitter or state.evening.kept_seats.get(seat)
    if owner and not earlier and not state.evening.people[owner].name:
        theirs = owner not in state.have_played
        if not theirs:
            title = prompts.whose_games(seat, name)
            theirs = (yield Pick(title, seat, prompts.WHOSE_GAMES, patience_s=CLAIM_S)) == 1
        if theirs:
            _check_unchanged(state, seat, name, sitter, earlier)
            state.play(
                moves.Name(owner, name) if sitter else moves.Sit(owner, seat, moves.Person(name))
            )
            return
    if not earlier and not (yield from _is_new(state, seat, sitter)):
        return
    _check_unchanged(state, seat, name, sitter, earlier)
    if sitter:
        _check_free_to_go(state, sitter)
        state.play(moves.Leave(sitter, voids=True, keeps_seat=sitter in state.have_played))
    person = state.evening.people[earlier] if earlier else moves.Person(name)
    state.play(moves.Sit(earlier or state.evening.newcomer, seat, person))


def _is_new(state: TableState, seat: int, sitter: Player | None = None) -> Asking[bool]:
    """Only the others can tell a newcomer from a nameless player who wants fresh lives."""
    evening, match = state.evening, state.evening.coming_match
    gone = (p for p in match.losses if p not in evening.present or p == sitter)
    if match.house.format is not Format.LIVES or all(evening.people[p].name for p in gone):
        return True
    state.remark(Prompt(prompts.really_new(seat)))
    return bool((yield Agreement(prompts.really_new(seat), state.voters(seat))))


def _called(evening: Evening, name: str) -> Player | None:
    player = evening.named(name)
    return None if player and evening.people[player].house_player else player


def _check_free_to_go(state: TableState, sitter: Player) -> None:
    if in_play(state.evening, sitter):
        raise RuleError(prompts.still_playing(state.name(sitter)))


def _check_unchanged(
    state: TableState, seat: int, name: str, sitter: Player | None, earlier: Player | None
) -> None:
    """Other seats have gone on while this one was being asked."""
    check_name(state, seat, name)
    if (state.evening.seated.get(seat), _called(state.evening, name)) != (sitter, earlier):
        raise RuleError(prompts.BUSY)
