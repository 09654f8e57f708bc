"""Random play under random rules, with corrections, take-backs and leavers."""

from collections import Counter
from contextlib import suppress
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from spoof_table.rules import events, moves
from spoof_table.rules.evening import Evening
from spoof_table.rules.house import Format, House, RuleError
from spoof_table.rules.play import play, replay
from spoof_table.rules.verdict import Hand
from spoof_table.words import commentary
from tests.support.strategies import schools

seeds = st.integers(0, 2**32)


def onward(evening, dice):
    """A move that must be accepted, whatever state the evening is in."""
    game, round_ = evening.game, evening.round
    if game.bowing_out:
        return moves.BowOut(game.may_send_back(game.bowing_out) and dice.random() < 0.3)
    if round_.caller:
        middling = sorted(round_.open_calls, key=lambda call: abs(2 * call - round_.full_house))
        return moves.Call(round_.caller, dice.choice(middling[:4]))
    return moves.Open({p: Hand(dice.randint(0, game.house.coins)) for p in round_.players})


def mischief(evening, dice):
    """A move that may well be refused."""
    player, seat = dice.choice([*evening.people]), dice.randint(1, 12)
    return dice.choice(
        [
            *[moves.Fix(player, dice.randint(0, 4))] * 5,
            *[moves.TakeBack(player)] * 2,
            moves.Call(player, dice.randint(-1, 37)),
            moves.Leave(player, concedes=dice.random() < 0.3),
            moves.Sit(dice.choice([player, evening.newcomer]), seat, moves.Person()),
            moves.Swap(player, seat),
            moves.BowOut(sent_back=True),
        ]
    )


def an_evening(house, players, seed, *, mischievous, games=3):
    """Yields each move, its events and the evening after it."""
    dice, evening = Random(seed), Evening()

    def make(move):
        nonlocal evening
        evening, happened = play(evening, move)
        return move, happened, evening

    yield make(moves.NewTable(house))
    for player in range(1, players + 1):
        yield make(moves.Sit(player, player, moves.Person()))
    for _ in range(5000):
        if mischievous and dice.random() < 0.25:
            with suppress(RuleError):
                yield make(mischief(evening, dice))
        elif not evening.between_games:
            yield make(onward(evening, dice))
        else:
            try:
                house.check(len(evening.contenders))
            except RuleError:
                assert len(evening.present) < 2 or house.format is Format.TEAMS
                return
            if (games := games - 1) < 0:
                return
            yield make(moves.Start(dice.choice(evening.contenders)))
    raise AssertionError("the games never ended")


@settings(max_examples=150)
@given(schools(), seeds)
def test_it_is_never_stuck_has_one_result_and_replays_to_the_same_state(school, seed):
    stored = []
    for move, happened, evening in an_evening(*school, seed, mischievous=True):
        stored.append(move)
        assert sum(isinstance(event, events.Out) for event in happened) <= 1
        assert all(line for event in happened for line in commentary.say(event, evening))
        if not (game := evening.game):
            continue
        assert [bool(game.round), bool(game.ending), bool(game.bowing_out)].count(True) == 1
        if game.round:
            assert game.round.open_calls or not game.round.caller
            assert len(game.round.players) >= 2
            assert set(game.round.players) <= evening.present
        if game.ending:
            assert game.ending.pays in ((), game.side(game.ending.loser))
            assert game.ending.loser not in game.exits
    assert replay(stored) == evening


@given(st.integers(2, 12), seeds)
def test_everyone_but_one_goes_out_and_the_tally_counts_the_losers(players, seed):
    losers = Counter()
    for _, happened, evening in an_evening(House(), players, seed, mischievous=False):
        for over in (event for event in happened if isinstance(event, events.GameOver)):
            (loser,) = over.game.ending.pays
            assert sorted([*over.game.exits, loser]) == list(range(1, players + 1))
            losers[loser] += 1
            assert evening.match.losses == losers
    assert losers.total() == 3


@given(schools(), seeds)
def test_a_fix_comes_to_the_same_as_counting_right_the_first_time(school, seed):
    dice, before = Random(seed), None
    for move, _, evening in an_evening(*school, seed, mischievous=False, games=2):
        if isinstance(move, moves.Open):
            player, coins = dice.choice([*move.hands]), dice.randint(0, 3)
            fixed, _ = play(evening, moves.Fix(player, coins))
            right, _ = play(before, moves.Open(move.hands | {player: Hand(coins, keyed=True)}))
            assert fixed == right
        before = evening
