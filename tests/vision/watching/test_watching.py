"""Whole frames of a drawn table, one after another."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from spoof_vision.draw.coins import COIN_PX
from spoof_vision.draw.overhead import Lens, Overhead
from spoof_vision.draw.punter import Punter
from spoof_vision.pads.design import COIN_PLACES_MM, OUTLINE_MM, PAD_MM
from spoof_vision.pads.finder import PadFinder
from spoof_vision.reading import State
from spoof_vision.set_up.inspect_pads import inspect_pads
from spoof_vision.watching.watcher import Watcher
from training.collage import clutter
from training.collage.degrade import tint

SEAT = 3  # in a corner, where the lens bends most


@pytest.fixture(scope="module")
def punter():
    return Punter(np.random.default_rng(4), SEAT, 3)


def _said(sighting):
    reading = sighting.reading
    taken = reading.complete() and f"{reading.coins} {'at rest' if sighting.rested else 'laid'}"
    return reading.hindrance or taken or reading.state


class Scene:
    def __init__(self, network, punter):
        self.dice, self.punter, self.now = np.random.default_rng(1), punter, 0.0
        self.table, self.watcher = Overhead(self.dice, 8), Watcher(network)
        self.showing = punter.showing(self.dice, 2)
        self.watch(self.table.frame(), frames=6, keen=())

    def hand(self, reach=1, opened=1, also=(), **changes):
        things = self.punter.things(replace(self.showing, **changes), reach, opened)
        return self.table.frame([*also, *things])

    def laid(self, coins=2):
        places = np.subtract(COIN_PLACES_MM, PAD_MM / 2)[:coins]
        return [replace(c, at=tuple(at)) for c, at in zip(self.showing.coins, places, strict=False)]

    def story(self, frame, frames=10):
        """What the referee is told, in words."""
        return [_said(sighting) for sighting in self.watch(frame, frames)]

    def watch(self, frame, frames=10, keen=(SEAT,)):
        seen = []
        for _ in range(frames):
            self.now += 1 / 15
            seen += self.watcher.watch(frame, self.now, keen)
        return seen

    def counts(self, frame, frames=10):
        steady = (s.reading for s in self.watch(frame, frames) if s.steady and not s.rested)
        return [(r.state, r.coins) if r.sure else "unsure" for r in steady]

    def error_px(self, finder, seat):
        truth = self.table.lens.project(self.table.spots[seat].on_table(OUTLINE_MM - PAD_MM / 2))
        return np.abs(finder.places[seat].outline - truth).max()


@pytest.fixture
def scene(network, punter):
    return Scene(network, punter)


TWO = [(State.COINS, 2)]


def test_every_pad_is_found_through_a_tilted_wide_lens(scene):
    assert all(scene.error_px(scene.watcher.finder, seat) < 3 for seat in range(1, 9))


def test_a_pad_is_remembered_under_a_sleeve_and_moves_with_a_knocked_camera(scene):
    finder = scene.watcher.finder
    for lens in (Lens(), Lens(tilt=(0.0, 0.02, 0.03))):
        scene.table.lens = lens
        frame = scene.table.frame()
        x, y = finder.places[2].outline.mean(0).astype(int)
        frame[max(y - 200, 0) : y + 220, x - 220 : x + 220] = 40
        finder.search(frame)
        assert scene.error_px(finder, 2) < 12


def test_one_stray_marker_is_not_a_pad(scene):
    x, y = scene.watcher.finder.places[6].outline[0].astype(int)
    finder = PadFinder()
    finder.search(scene.table.frame()[y - 30 : y + 80, x - 30 : x + 80])
    assert not finder.places


def test_a_still_hand_is_settled_within_300_ms_and_then_costs_no_passes(scene, network):
    assert scene.counts(scene.hand(), frames=5) == TWO  # the last is 267 ms after the first
    before = network.passes
    assert scene.counts(scene.hand()) == []
    assert network.passes == before


def test_a_moving_hand_is_waited_for(scene):
    for step in range(12):
        assert scene.counts(scene.hand(at=(step % 2 * 12, 0)), frames=1) == []


def test_a_change_of_count_is_read_again(scene):
    scene.counts(scene.hand())
    assert scene.counts(scene.hand(coins=scene.showing.coins[:1])) == [(State.COINS, 1)]


def test_a_light_or_the_tables_own_lamp_is_not_a_hand_moving(scene):
    frame = scene.hand()
    scene.counts(frame, frames=30)
    x, y = np.meshgrid(np.arange(2304) - 1850, np.arange(1296) - 150)
    lamp = 1 + np.exp(-(x**2 + y**2) / 300**2)[..., None] * (0, 0.15, 0.3)
    for relit in (tint(frame, (0.5, 0.6, 0.7)), (frame * lamp).clip(0, 255).astype(np.uint8)):
        assert scene.watch(relit) == []


def test_a_pad_that_slides_under_a_hand_is_followed(scene):
    spot = scene.table.spots[SEAT]
    scene.table.spots[SEAT] = replace(
        spot, x=spot.x + 90, y=spot.y + 30, heading=spot.heading + 0.3
    )
    scene.now += 1
    assert {*scene.counts(scene.hand())} == {*TWO}
    assert scene.error_px(scene.watcher.finder, SEAT) < 10


def test_a_raised_hand_is_followed_off_its_pad(scene):
    assert scene.counts(scene.hand(at=(-25, 10), above_mm=60)) == TWO


def test_coins_beside_the_pad_are_ignored(scene):
    spares = [replace(coin, at=(110, 35 * n)) for n, coin in enumerate(scene.showing.coins)]
    assert scene.counts(scene.hand(also=spares, above_mm=10)) == TWO


def test_a_neighbours_sleeve_is_never_a_count(scene):
    assert scene.counts(scene.hand(at=(-170, 0), turn=-np.pi / 2)) in (
        ["unsure"],
        [(State.FIST, 0)],
    )


def test_between_reveals_it_notices_a_cleared_pad_but_counts_nothing(scene):
    scene.counts(scene.hand())
    assert not any(s.steady for s in scene.watch(scene.hand(coins=()), keen=()))
    cleared = [s for s in scene.watch(scene.table.frame(), keen=()) if s.seat == SEAT]
    assert {s.reading.state for s in cleared} == {State.BARE}


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (lambda frame: frame, ""),
        (lambda frame: cv2.GaussianBlur(frame, (0, 0), 1.8), "Blurred"),
        (lambda frame: frame // 5, "Too dark"),
        (lambda frame: cv2.resize(frame, (1280, 720), interpolation=cv2.INTER_AREA), "Too small"),
        (lambda frame: cv2.circle(frame, (1125, 985), 40, (255, 255, 255), -1), "Glare"),
        (lambda frame: frame[:1050], "Partly out of view"),
        (lambda frame: frame[:800], "Not found"),
    ],
)
def test_the_set_up_view_says_what_to_change(scene, spoil, advice):
    (pad,) = inspect_pads(spoil(scene.table.frame()), [6]).pads
    assert pad.advice.partition(":")[0] == advice


def test_movement_is_told_once_and_rest_only_when_it_has_been_watched(scene):
    one = scene.table.frame(scene.laid(1))
    assert scene.story(one, frames=23) == ["moving", "1 laid"]  # the last is 1.47 s after the first
    assert scene.story(one, frames=5) == ["1 at rest"]
    reaching = [
        scene.hand(opened=0, at=(0, 90 - 9 * step), also=scene.laid(1)) for step in range(9)
    ]
    assert [said for frame in reaching for said in scene.story(frame, frames=1)] == ["moving"]
    assert scene.story(scene.table.frame(scene.laid(2)), frames=30) == ["2 laid", "2 at rest"]


def test_a_hand_that_creeps_in_is_moving(scene):
    scene.story(scene.table.frame(scene.laid(1)), frames=25)
    creeping = (scene.hand(opened=0, at=(0, 170 - step), also=scene.laid(1)) for step in range(60))
    assert "moving" in [said for frame in creeping for said in scene.story(frame, frames=1)]


def test_darkness_is_told_and_does_not_count_as_rest(scene):
    frame = scene.table.frame(scene.laid())
    scene.story(frame)
    assert scene.story(tint(frame, 0.03), frames=45) == ["dark"]
    assert scene.story(frame) == ["moving", "2 laid"]


def test_coins_that_were_laid_before_the_reveal_are_at_rest_when_it_begins(scene):
    frame = scene.table.frame(scene.laid())
    scene.watch(frame, frames=30, keen=())
    assert scene.story(frame, frames=1) == ["2 at rest"]


def test_a_reflection_is_forgiven_only_if_it_was_there_before_the_reveal(network, punter):
    def lit(frame):
        (at,) = scene.watcher.finder.places[SEAT].to_frame(np.array([COIN_PLACES_MM[2]], float))
        spot = cv2.circle(np.zeros_like(frame), at.astype(int).tolist(), 17, (110,) * 3, -1)
        return cv2.add(frame, cv2.GaussianBlur(spot, (0, 0), 2))

    for keen, said in (((), "2 laid"), ((SEAT,), "glare")):
        scene = Scene(network, punter)
        scene.watch(lit(scene.table.frame()), keen=keen)
        assert scene.story(lit(scene.table.frame(scene.laid()))) == ["moving", said]


def test_a_small_button_does_not_make_the_pads_seem_too_large(scene):
    (coin,) = scene.laid(1)
    button = replace(coin, sprite=clutter.button(scene.dice), mm_per_px=14 / COIN_PX)
    assert scene.story(scene.table.frame([button])) == ["moving", "1 laid"]
    assert not scene.watcher.flaws


def test_a_passing_shadow_does_not_put_off_a_pads_rest(scene):
    frame = scene.table.frame(scene.laid())
    told = scene.story(frame, frames=5)
    left, right = np.sort(scene.watcher.finder.places[SEAT].outline[:, 0])[[0, -1]].astype(int)
    for edge in np.linspace(left, right, 24).astype(int):
        shaded = frame.copy()
        shaded[:, :edge] = shaded[:, :edge] * 0.55
        told += scene.story(shaded, frames=1)
    assert told == ["moving", "2 laid", "2 at rest"]
