"""The dialogues for starting a game, and for an exit from one."""

from collections.abc import Collection

from spoof_table.referee.dialogues.agreeing import jury_for
from spoof_table.referee.dialogues.conversation import (
    Agreement,
    Asking,
    Dialogue,
    OkPrompt,
    Pause,
    Pick,
)
from spoof_table.referee.state import TableState
from spoof_table.rules import moves
from spoof_table.rules.evening import Evening
from spoof_table.rules.game import BOW_S
from spoof_table.rules.house import (
    MIN_PLAYERS,
    FirstStarter,
    Forfeit,
    NextStarter,
    RuleError,
)
from spoof_table.rules.round import Player, clockwise_from
from spoof_table.rules.starter import first_out, odd_one_out, replay_starter
from spoof_table.values.records import Prompt
from spoof_table.words import prompts
from spoof_table.words import screen as words

SEND_BACK_S = 5.0
TOSS_S = 1.8
FEWEST_FOR_TEAMS = 4
_ADD_HOUSE, _WAIT = 0, 1


def needs_a_line_up(evening: Evening) -> bool:
    """Whether the next game cannot start with just those who are here."""
    players = len(evening.contenders)
    if evening.house.scoring.teams:
        return players >= MIN_PLAYERS and (players < FEWEST_FOR_TEAMS or players % 2 == 1)
    return bool(match_waits_for(evening))


def match_waits_for(evening: Evening) -> list[Player]:
    """Those who have stepped away with lives, if no game can be played without them."""
    match = evening.coming_match
    stalled = len(evening.contenders) < min(MIN_PLAYERS, len(evening.present))
    return [p for p in evening.away if stalled and p in match.stepped_away and match.lives(p)]


def start_game(state: TableState, proposer: Player) -> Dialogue:
    if missing := match_waits_for(state.evening):
        yield from _finish_the_match(state, missing)
        return
    sitting_out = (yield from _even_up(state, proposer)) if needs_a_line_up(state.evening) else None
    evening = state.evening
    if not evening.between_games:  # a starter is worked out from how the last game ended
        raise RuleError("a game is already under way")
    players = tuple(player for player in evening.contenders if player != sitting_out)
    evening.house.check(len(players))
    first = replay_starter(evening) or (yield from _starter(state, proposer, players))
    first = next(p for p in clockwise_from(first, evening.contenders) if p in players)
    dare = state.dice.choice(state.dares) if evening.house.forfeit == Forfeit.DARE else ""
    state.play(moves.Start(first, dare, proposer, state.fixture, sitting_out))


def _finish_the_match(state: TableState, missing: list[Player]) -> Dialogue:
    title, jury = prompts.finish_without(state.evening, missing), jury_for(state, None)
    if (yield Agreement(title, jury, needed=min(2, len(jury)))):
        for player in missing:
            state.play(moves.Leave(player, keeps_seat=True, leaves_match=True))


def _even_up(state: TableState, proposer: Player) -> Asking[Player | None]:
    """Who sits this game out, if anybody."""
    evening, players = state.evening, state.evening.contenders
    short = max(FEWEST_FOR_TEAMS - len(players), 1)
    options = {_ADD_HOUSE: prompts.ADD_HOUSE} if len(state.empty_seats) >= short else {}
    usual = _ADD_HOUSE
    if len(players) > FEWEST_FOR_TEAMS:
        options |= {seat: prompts.sits_out(who) for seat, who in by_seat(state, players).items()}
        usual = evening.seat_of[_next_to_sit_out(state)]
    if not options:
        return None
    state.remark(Prompt(f"{prompts.UNEVEN}. {prompts.ok_means(options[usual])}"))
    seat = state.stand_in(evening.seat_of[proposer])
    choice = yield Pick(prompts.UNEVEN, seat, options, bare_ok=usual, others=state.keypads)
    if choice != _ADD_HOUSE:
        return evening.seated[choice]
    for empty in state.empty_seats[:short]:
        state.seat_house_player(empty)
    return None


def needs_a_partner(state: TableState, player: Player) -> bool:
    """Whether they came in time for this game, and are left out only to keep its teams even."""
    game = state.evening.game
    if not game or game.begun or game.ending or game.fixture or state.is_house(player):
        return False
    left_out = set(state.evening.contenders).difference(game.players)
    return left_out == {player} and bool(state.empty_seats)


def offer_a_partner(state: TableState, player: Player) -> Dialogue:
    """The game need not wait for the answer: with none, they join the next."""
    options = {_ADD_HOUSE: prompts.ADD_HOUSE, _WAIT: prompts.WAIT_A_GAME}
    state.remark(Prompt(f"{prompts.UNEVEN}. {prompts.ok_means(options[_WAIT])}"))
    choice = yield Pick(prompts.UNEVEN, state.evening.seat_of[player], options, bare_ok=_WAIT)
    if choice == _ADD_HOUSE:
        state.seat_house_player(state.empty_seats[0])


def _next_to_sit_out(state: TableState) -> Player:
    """A house player; or the latest to arrive, and after that each in turn."""
    players, last = state.evening.contenders, state.last_start
    if house_player := next(filter(state.is_house, players), None):
        return house_player
    if last and last.sitting_out in players:
        return clockwise_from(last.sitting_out, players)[1]
    played = state.evening.game.players if state.evening.game else ()
    return max(players, key=lambda player: (player not in played, player))


def _starter(state: TableState, proposer: Player, players: tuple[Player, ...]) -> Asking[Player]:
    evening, seat_of = state.evening, state.evening.seat_of
    first: Player = evening.next_contender(proposer)
    match evening.house.later_starter if evening.game else evening.house.first_starter:
        case FirstStarter.RANDOM | NextStarter.RANDOM:
            first = state.dice.choice(players)
        case NextStarter.FIRST_OUT:
            first = first_out(evening)
        case FirstStarter.ODD_ONE_OUT:
            for toss in odd_one_out(players, state.dice):
                state.remark(toss)
                coins = {seat_of[player]: head for player, head in toss.heads.items()}
                title, outcome = prompts.toss(toss, evening)
                yield Pause(title, coins, lines=(outcome,), patience_s=TOSS_S)
                first = toss.left[0]
        case FirstStarter.YOUNGEST if state.keypads:
            seat = yield OkPrompt(prompts.YOUNGEST, state.keypads, prompts.I_AM_YOUNGEST)
            first = evening.seated.get(seat, first)
        case NextStarter.LOSER_NOMINATES:
            assert evening.game
            assert evening.game.ending
            loser = evening.game.ending.loser
            first = evening.next_contender(loser)
            if state.is_house(loser):
                first = state.dice.choice(players)
            elif loser in evening.present:
                title, keypad = prompts.nominate(state.name(loser)), state.stand_in(seat_of[loser])
                seats = by_seat(state, evening.present)
                seat = yield Pick(title, keypad, seats, fallback=seat_of[first])
                first = evening.seated[seat]
    return evening.next_contender(first)


def gentlemans_exit(state: TableState, player: Player) -> Dialogue:
    evening, name = state.evening, state.name(player)
    assert evening.game
    seat = evening.seat_of[player]
    farewell, keypad = (state.dice.choice(words.FAREWELLS),), frozenset({state.stand_in(seat)})
    bow = OkPrompt(prompts.take_leave(name), keypad, prompts.BOW, lines=farewell, patience_s=BOW_S)
    polite = state.is_house(player) or (yield bow)
    jury, majority = jury_for(state, seat), max(2, (len(evening.present) - 1) // 2 + 1)
    sent_back = False
    if not polite and evening.game.may_send_back(player) and len(jury) >= majority:
        title = prompts.send_back(name)
        sent_back = bool((yield Agreement(title, jury, needed=majority, patience_s=SEND_BACK_S)))
    state.play(moves.BowOut(sent_back))


def by_seat(state: TableState, players: Collection[Player]) -> dict[int, str]:
    return dict(sorted((state.evening.seat_of[player], state.name(player)) for player in players))
