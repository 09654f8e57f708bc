"""Referees filmed six-player games to their losers, and compares each total with what was held."""

import argparse
from collections.abc import Callable
from itertools import count, islice
from pathlib import Path

import cv2
import numpy as np

from benchmarks.films import evidence
from benchmarks.films.collage import Collage
from benchmarks.films.film import Film
from benchmarks.films.game import SEATS, Game
from benchmarks.films.parts import Way
from benchmarks.films.props import Purse
from benchmarks.films.report import Finished, report
from benchmarks.films.traced import Traced
from spoof_vision.counting.network import WEIGHTS, Network
from spoof_vision.watching.watcher import Watcher
from training.collage.stills import load_shards

_FRAME_RATES = (5, 15)  # which games take in turn
_GAMES_A_SEED = 1000
_SLOW_S = 2.5  # from the last hand leaving its pad to the total


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.films", description=__doc__)
    parser.add_argument("--hands", type=int, default=2000, help="the last game is finished")
    parser.add_argument("--seed", type=int, default=1)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--photos", type=Path, metavar="FOLDER", help="to cut coins' faces from")
    source.add_argument("--traced", type=Path, metavar="FOLDER", help="such as WORK/laid")
    parser.add_argument("--weights", type=Path, default=WEIGHTS)
    parser.add_argument("--failures", type=Path, metavar="FOLDER", help="for pictures and traces")
    parser.add_argument("--replay", type=_round, metavar="GAME.ROUND", help="and save every seat")
    args = parser.parse_args()
    if args.replay and not args.failures:
        parser.error("--replay needs --failures, to save the round in")
    cv2.setNumThreads(1)
    network = Network(args.weights)
    try:
        film_of = _films(args.photos, args.traced, lambda: Watcher(network))
    except (OSError, ValueError) as error:
        parser.error(str(error))

    def game_of(seed: int) -> Game:
        return Game(seed, film_of(seed), _FRAME_RATES[seed % len(_FRAME_RATES)])

    if args.replay:
        seed, number = args.replay
        # The rounds before it are played too, since the watcher remembers them.
        if not (played := next(islice(game_of(seed).rounds(), number - 1, None), None)):
            parser.error(f"game {seed} is over before round {number}")
        for part in played.parts:
            print(evidence.describe(played, part))
            evidence.save(played, part, args.failures)
        return
    games: list[Finished] = []
    for seed in count(args.seed * _GAMES_A_SEED):
        games.append(_play(game_of(seed), args.failures))
        if sum(len(game.parts) for game in games) >= args.hands:
            break
    print(f"\n{'Path-traced films' if args.traced else 'Collages'}", *report(games), sep="\n")


def _round(seed: str) -> tuple[int, int]:
    game, number = map(int, seed.split("."))
    if game < 0 or number < 1:
        raise ValueError(seed)
    return game, number


def _films(
    photos: Path | None, traced: Path | None, new_watcher: Callable[[], Watcher]
) -> Callable[[int], Film]:
    if not traced:
        purse = Purse(photos)
        return lambda seed: Collage(np.random.default_rng(seed), SEATS, new_watcher(), purse)
    if not (layings := load_shards(traced)):
        raise ValueError(f"there are no films in {traced}")
    return lambda _: Traced(layings, new_watcher)


def _play(game: Game, failures: Path | None) -> Finished:
    """Names each hand that the camera should have taken and did not, and each slow total."""
    rounds = []
    for played in game.rounds():
        for part in played.parts:
            needlessly = part.asked and part.way is not Way.HEAP
            if needlessly or not (part.by_camera or part.late):
                print(evidence.describe(played, part), flush=True)
                if failures:
                    evidence.save(played, part, failures)
        wait_s = played.reveal.wait_s or 0
        if wait_s > _SLOW_S and not any(part.asked for part in played.parts):
            print(f"{played.seed}: the total took {wait_s:.1f} s, with nobody asked", flush=True)
        played.shots.clear()
        rounds.append(played)
    return Finished(rounds, game.loser)


if __name__ == "__main__":
    main()
