"""The table's set pieces: starting a game, fixing a count, an exit, and a long silence."""

from collections.abc import Callable, Collection, Generator

from spoof_table.rules import moves
from spoof_table.rules.evening import Evening
from spoof_table.rules.house import FirstStarter, Forfeit, House, NextStarter
from spoof_table.rules.round import Player
from spoof_table.rules.starter import first_out, odd_one_out, replay_starter
from spoof_table.table.conversation import Dialogue, Pause, Pick, Vote
from spoof_table.table.state import TableState
from spoof_table.values.records import Idle
from spoof_table.words import screen as words

FIX_S = 10.0
BOW_S = 10.0
SEND_BACK_S = 5.0
TOSS_S = 1.8
CLAIM_S = 20.0


def start_game(state: TableState, proposer: Player) -> Dialogue:
    house = state.evening.house
    house.check(len(state.evening.contenders))
    first = replay_starter(state.evening) or (yield from _starter(state, proposer))
    dare = state.dice.choice(state.dares) if house.forfeit == Forfeit.DARE else ""
    state.play(moves.Start(first, dare, proposer, state.fixture))


def _starter(state: TableState, proposer: Player) -> Generator[Pick | Vote | Pause, int, Player]:
    evening = state.evening
    players, seat_of = evening.contenders, evening.seat_of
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
                title, outcome = words.toss(toss, evening)
                yield Pause(title, coins, lines=(outcome,), patience_s=TOSS_S)
                first = toss.left[0]
        case FirstStarter.YOUNGEST:
            seat = yield Vote(words.YOUNGEST, state.voters())
            first = evening.seated.get(seat, first)
        case NextStarter.LOSER_NOMINATES:
            assert evening.game
            assert evening.game.ending
            loser = evening.game.ending.loser
            first = evening.next_contender(loser)
            if state.is_house(loser):
                first = state.dice.choice(players)
            elif loser in evening.present:
                title, keypad = words.nominate(state.name(loser)), state.stand_in(seat_of[loser])
                seats = by_seat(state, evening.present)
                seat = yield Pick(title, keypad, seats, fallback=seat_of[first])
                first = evening.next_contender(evening.seated[seat])
    return first


def fix_count(
    state: TableState,
    seat: int,
    players: Collection[Player],
    house: House,
    fix: Callable[[Player, int], None],
) -> Dialogue:
    numbered = fix_numbers(state.evening, players)
    names = {number: state.name(player) for number, player in sorted(numbered.items())}
    player = numbered[(yield Pick(words.FIX_WHOSE, seat, names, runs_on=True, patience_s=FIX_S))]
    name, counts = state.name(player), dict.fromkeys(range(house.coins + 1), "")
    coins = yield Pick(words.fix_how_many(name), seat, counts, patience_s=FIX_S)
    if (yield Vote(words.fix_agreed(name, coins), state.voters(seat), patience_s=FIX_S)):
        fix(player, coins)


def fix_numbers(evening: Evening, players: Collection[Player]) -> dict[int, Player]:
    """Each by their seat, bar one who has gone and whose seat another of them now has."""
    numbered: dict[int, Player] = {}
    for player in sorted(players, key=lambda player: player not in evening.present):
        seat = evening.seat_of[player]
        numbered[max(evening.seat_of.values()) + player if seat in numbered else seat] = player
    return numbered


def gentlemans_exit(state: TableState, player: Player) -> Dialogue:
    evening, name = state.evening, state.name(player)
    assert evening.game
    seat = evening.seat_of[player]
    own_keypad = state.voters() & {state.stand_in(seat)}
    farewell = (state.dice.choice(words.FAREWELLS),)
    polite = yield Vote(words.take_leave(name), own_keypad, lines=farewell, patience_s=BOW_S)
    jury, majority = state.voters(seat), max(2, (len(evening.present) - 1) // 2 + 1)
    sent_back = False
    if not polite and evening.game.may_send_back(player) and len(jury) >= majority:
        title = words.send_back(name, majority)
        sent_back = bool((yield Vote(title, jury, majority, patience_s=SEND_BACK_S)))
    state.play(moves.BowOut(sent_back))


def claim_seat(state: TableState, seat: int, name: str) -> Dialogue:
    if (yield Vote(words.is_it_you(seat, name), frozenset({seat}), patience_s=CLAIM_S)):
        state.put_name(seat, name)


def carry_on(state: TableState, seat: int, house: House, woken: Callable[[], None]) -> Dialogue:
    carrying_on, new_table = words.CARRY_ON_OPTIONS
    state.remark(Idle())
    choice = yield Pick(words.CARRY_ON, seat, words.CARRY_ON_OPTIONS, bare_ok=carrying_on)
    woken()
    if choice == new_table:
        state.play(moves.NewTable(house))


def by_seat(state: TableState, players: Collection[Player]) -> dict[int, str]:
    return dict(sorted((state.evening.seat_of[player], state.name(player)) for player in players))
