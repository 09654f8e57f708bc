"""How often a house player loses, against simple opponents. Seeded, so it repeats exactly."""

import argparse
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from random import Random

from spoof_table.rules.game import Game
from spoof_table.rules.good_play import choose_call, pick_coins
from spoof_table.rules.house import House
from spoof_table.rules.round import Player, Round
from spoof_table.rules.verdict import Hand
from training.measuring.rates import Rate

Calling = Callable[[Round, int, Random], int]


@dataclass(frozen=True)
class Style:
    call: Calling
    coins: Callable[[Round, Random], int] = pick_coins


def nearest(aim: Callable[[Round, int], float]) -> Calling:
    def call(round_: Round, held: int, dice: Random) -> int:
        target = aim(round_, held)
        return min(round_.open_calls, key=lambda free: (abs(free - target), dice.random()))

    return call


HOUSE = Style(choose_call)
AVERAGE = nearest(lambda round_, held: held + (round_.full_house - round_.house.coins) / 2)
RIVALS = {
    "own coins plus the average": Style(AVERAGE),
    "always the middle": Style(nearest(lambda round_, _: round_.full_house / 2)),
    "any free number": Style(lambda round_, _, dice: dice.choice(round_.open_calls)),
    "always an empty fist": Style(AVERAGE, lambda *_: 0),
    "always a full fist": Style(AVERAGE, lambda round_, _: round_.house.coins),
    "another house player": HOUSE,
}


def loser(styles: Mapping[Player, Style], dice: Random) -> Player:
    game = Game(House(), tuple(styles), starter=1)
    while round_ := game.round:
        held = {player: styles[player].coins(round_, dice) for player in round_.players}
        while player := round_.caller:
            call = styles[player].call(round_, held[player], dice)
            round_ = replace(round_, calls=(*round_.calls, call))
        hands = {player: Hand(coins) for player, coins in held.items()}
        game = replace(game, calls=round_.calls).reveal(hands)
    assert game.ending
    return game.ending.loser


def house_losses(rival: Style, players: int, games: int, dice: Random) -> Rate:
    def lost(seat: int) -> bool:
        return loser(dict.fromkeys(range(1, players + 1), rival) | {seat: HOUSE}, dice) == seat

    return Rate.among(lost(game % players + 1) for game in range(games))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    print("| Players | The others | House player loses | Of its fair share |\n|---|---|---|---|")
    for players, name in ((6, next(iter(RIVALS))), *((2, name) for name in RIVALS)):
        lost = house_losses(RIVALS[name], players, args.games, Random(args.seed))
        print(f"| {players} | {name} | {lost} | {lost.hits / lost.of * players:.2f} |")


if __name__ == "__main__":
    main()
