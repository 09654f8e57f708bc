"""Six-player games, refereed to their losers through the real counter.

The hands are filmed reveals from `training.render`, which go through the real watcher frame by
frame, or real photographs. A player who is asked spreads their coins if they were filmed, and
keys the number if that fails. What each hand holds comes from its label, never from the table.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from random import Random
from typing import Protocol

import cv2
import numpy as np

from spoof_table.rules import events
from spoof_table.rules.good_play import choose_call
from spoof_table.rules.round import Round
from spoof_table.script.runner import Script
from spoof_table.values.records import Asked, Record
from spoof_table.view.build import view_of
from spoof_vision.arrays import Picture
from spoof_vision.counter import read_crop
from spoof_vision.network import WEIGHTS, Network
from spoof_vision.pad import CROP_PX, artwork
from spoof_vision.reading import MOST_THAT_COUNT, Reading, Sighting, State
from spoof_vision.watcher import Watcher
from training import degrade, samples
from training.film import FRAMES_A_SECOND
from training.gallery import save_gallery
from training.photos import labelled
from training.rates import Rate
from training.samples import Sample
from training.stills import FilmedReveal, load_shards

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay")
_SPREADS_AFTER_S, _KEYS_AFTER_S = 1.0, 6.0  # from being asked


class ShownHand(Protocol):
    """One hand, as the camera comes to see it."""

    truth: Sample

    def seen(self, frame: int, *, spread: bool) -> Sequence[Sighting]: ...


class Filmed:
    """A reveal under a watcher of its own, which has seen the bare pad."""

    def __init__(self, network: Network, reveal: FilmedReveal) -> None:
        rest = reveal.opening[-1]
        state, least = State.COINS if rest.coins else State.PALM, min(rest.showing, default=1.0)
        self.truth = Sample(
            "", rest.kind, rest.picture, state, len(rest.coins), (), least, rest.tone
        )
        self._reveal, self._network = reveal, network
        self._dice = np.random.default_rng(0)

    def seen(self, frame: int, *, spread: bool) -> Sequence[Sighting]:
        reveal = self._reveal
        if not frame:
            self._watcher = Watcher(self._network)
            self._watcher.finder.search(self._bare_pad())
        still = reveal.spread if spread else reveal.opening[min(frame, len(reveal.opening) - 1)]
        picture = degrade.filmed(self._dice, still.picture)
        return self._watcher.watch(picture, frame / FRAMES_A_SECOND, [reveal.seat])

    def _bare_pad(self) -> Picture:
        pad = cv2.resize(
            artwork(self._reveal.seat, 2), (CROP_PX,) * 2, interpolation=cv2.INTER_AREA
        )
        spare = (len(self.truth.crop) - CROP_PX) // 2
        return np.pad(pad, [(spare,), (spare,), (0,)], constant_values=120)


@dataclass
class Photographed:
    """One still picture, whose coins cannot be spread."""

    network: Network
    truth: Sample

    def seen(self, frame: int, *, spread: bool) -> Sequence[Sighting]:
        crop = self.truth.crop
        return [] if frame else [Sighting(0, read_crop(self.network, crop), still=crop)]


@dataclass
class Outcome:
    """What the table made of one hand."""

    truth: Sample
    counted: int = 0
    asked_at: float | None = None
    keyed: bool = False
    first: Sighting | None = None  # the first steady one

    @property
    def held(self) -> int:
        return min(self.truth.coins, MOST_THAT_COUNT)

    @property
    def wrong(self) -> bool:
        return self.counted != self.held


class Evening:
    """A table of six, which plays until the hands run out."""

    def __init__(self, hands: Sequence[ShownHand], seed: int = 1) -> None:
        self.outcomes: list[Outcome] = []
        self.games: list[tuple[str, bool]] = []  # the loser, and whether every hand was right
        self._hands, self._dice = [*hands], Random(seed)
        self._dice.shuffle(self._hands)
        self._records: list[Record] = []
        self._script = Script([self._records.append], Path())
        self._script.play(f"players {' '.join(NAMES)}")
        self._script.play(f"start {NAMES[0]}")

    def play(self) -> None:
        referee, began = self._script.referee, 0
        while True:
            while round_ := referee.evening.round:
                if len(self._hands) < len(round_.players):
                    return
                self._round(round_)
            game = referee.evening.game
            assert game
            right = not any(outcome.wrong for outcome in self.outcomes[began:])
            self.games.append((NAMES[game.still_in[0] - 1], right))
            began = len(self.outcomes)
            self._script.play("again")

    def _round(self, round_: Round) -> None:
        script = self._script
        hands = {player: self._hands.pop() for player in round_.players}
        outcomes = {player: Outcome(hand.truth) for player, hand in hands.items()}
        while (calling := script.referee.evening.round) and (caller := calling.caller):
            call = choose_call(calling, outcomes[caller].held, self._dice)
            script.play(f"call {NAMES[caller - 1]} {call}")
        self._records.clear()
        for frame in count():
            for player, outcome in outcomes.items():
                self._show(player, hands[player], outcome, frame)
            script.clock.advance(1 / FRAMES_A_SECOND)
            for happening in self._happenings():
                if isinstance(happening, Asked):
                    outcome = outcomes[happening.player]
                    outcome.asked_at = outcome.asked_at or script.clock()
                elif isinstance(happening, events.Total):
                    for player, hand in happening.verdict.hands.items():
                        outcomes[player].counted = hand.coins
                    self.outcomes += outcomes.values()
                    return

    def _show(self, player: int, hand: ShownHand, outcome: Outcome, frame: int) -> None:
        script = self._script
        waited = script.clock() - outcome.asked_at if outcome.asked_at else 0
        for sighting in hand.seen(frame, spread=waited > _SPREADS_AFTER_S):
            outcome.first = outcome.first or (sighting if sighting.steady else None)
            script.loop.post(replace(sighting, seat=player))
        if waited > _KEYS_AFTER_S and not outcome.keyed and self._asking(player):
            outcome.keyed = True
            script.play(f"hand {NAMES[player - 1]} {outcome.held}")

    def _asking(self, seat: int) -> bool:
        return view_of(self._script.referee).seats[seat - 1].asked

    def _happenings(self) -> Iterator[object]:
        while self._records:
            yield from self._records.pop(0).happenings


def _report(outcomes: Sequence[Outcome]) -> None:
    groups = defaultdict(list, {"All": [*outcomes]})
    for outcome in sorted(outcomes, key=lambda outcome: outcome.truth.tone or 0):
        if outcome.truth.tone is not None:
            groups[f"Skin tone {outcome.truth.tone + 1}"].append(outcome)
    groups["A coin all but hidden at rest"] = [o for o in outcomes if o.truth.hides_a_coin]
    print("| | Asked about | Keyed | Counted wrongly |\n|---|---|---|---|")
    for title, group in groups.items():
        shares = zip(*((o.asked_at, o.keyed, o.wrong) for o in group), strict=True)
        print(f"| {title} |", *(f"{Rate.among(share)} |" for share in shares))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--reveals", type=Path, metavar="FOLDER", help="such as WORK/reveals")
    source.add_argument("--photos", type=Path, metavar="FOLDER", help="with its labels.jsonl")
    parser.add_argument("--weights", type=Path, default=WEIGHTS)
    parser.add_argument("--failures", type=Path, metavar="PNG", help="miscounted or asked about")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    network = Network(args.weights)
    hands: list[ShownHand]
    if args.reveals:
        hands = [Filmed(network, reveal) for reveal in load_shards(args.reveals)]
    else:
        crops = samples.as_taken(labelled(args.photos))
        hands = [Photographed(network, c) for c in crops if c.state in (State.COINS, State.PALM)]
    evening = Evening(hands)
    evening.play()
    _report(evening.outcomes)
    print("\nLosers:", *(loser for loser, _ in evening.games))
    print("Games with every hand right:", Rate.among(right for _, right in evening.games))
    if args.failures:
        misses = sorted(
            (o for o in evening.outcomes if o.wrong or o.asked_at), key=lambda o: -o.wrong
        )
        nothing = Sighting(
            0, Reading(State.BARE, sure=False), still=np.zeros((CROP_PX, CROP_PX, 3))
        )
        seen = [(o.truth, o.first or nothing) for o in misses]
        save_gallery(
            [(replace(t, crop=np.asarray(s.still)), s.reading) for t, s in seen], args.failures
        )


if __name__ == "__main__":
    main()
