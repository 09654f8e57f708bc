"""Filmed hands, through the real watcher and the real referee."""

from dataclasses import replace
from itertools import islice

import numpy as np

from benchmarks.films import evidence
from benchmarks.films.collage import Collage
from benchmarks.films.game import Game
from benchmarks.films.parts import Between, Mishap, Part, Way
from benchmarks.films.props import Purse
from benchmarks.films.report import Finished, report
from spoof_vision.reading import Reading, State
from spoof_vision.watching.watcher import Watcher


def filmed(network, seed, kind=Collage, seats=6, frames_a_second=5):
    film = kind(np.random.default_rng(seed), seats, Watcher(network), Purse())
    return Game(seed, film, frames_a_second, seats)


def test_a_filmed_game_reaches_its_loser_with_every_total_right(network):
    game = filmed(network, seed=3)
    rounds = list(game.rounds())
    assert game.loser
    assert [evidence.describe(r, p) for r in rounds for p in r.parts if p.wrong] == []
    parts = [part for played in rounds for part in played.parts]
    assert all(part.counts for part in parts)
    assert sum(part.by_camera for part in parts) >= len(parts) * 30 / 32


class Jostled(Collage):
    """Brisk players, whose pads slide, under a camera that is knocked or a light that changes."""

    def cast(self, dice, seats):
        everybodys = (Mishap.KNOCK, Mishap.NEW_LIGHT)[dice.integers(2)]
        parts = []
        for seat in seats:
            held, slid = int(dice.integers(4)), [Mishap.SLID] * (dice.random() < 0.2)
            way = Way.SQUARES if held else Way.PALM
            parts.append(Part(seat, held, way, 0.4, Between.BUSY, {everybodys, *slid}))
        return parts


def test_slid_pads_a_knocked_camera_and_changes_of_light_spoil_no_count(network):
    games = (filmed(network, seed, Jostled, seats=8, frames_a_second=15) for seed in range(4))
    parts = [part for game in games for part in next(game.rounds()).parts]
    assert all(part.counts == [part.held] for part in parts)
    assert len(parts) == 32
    assert sum(part.by_camera for part in parts) >= 30  # and the rest are keyed


class SeesThree(Collage):
    """Its camera says that every hand has three coins, and that pads are bare until then."""

    def watch(self, now, keen):
        reading = Reading(State.COINS, 3) if keen else Reading(State.BARE)
        return [replace(seen, reading=reading) for seen in super().watch(now, keen)]


def test_a_camera_that_miscounts_is_found_out_and_its_round_is_saved(network, tmp_path):
    (played,) = islice(filmed(network, 1, SeesThree).rounds(), 1)
    short = [part for part in played.parts if part.held < 3]
    assert short
    assert all(part.wrong and not part.by_camera for part in short)
    lines = list(report([Finished([played], "Ann")]))
    assert lines[0].startswith("Games with every total right: 0/1")
    assert lines[1].startswith(f"Hands taken wrongly: {len(short)}/6")
    evidence.save(played, short[0], tmp_path)
    assert sorted(file.suffix for file in tmp_path.iterdir()) == [".png", ".txt"]
    assert "TOTAL 18" in next(tmp_path.glob("*.txt")).read_text()


def test_a_round_is_the_same_when_it_is_played_again(network):
    first, second = (next(filmed(network, 3, seats=3).rounds()) for _ in range(2))
    assert (first.parts, first.reveal.notes) == (second.parts, second.reveal.notes)
