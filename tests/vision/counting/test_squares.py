"""One pad's crop, with coins on its squares and all that could hide another."""

import cv2
import numpy as np
import pytest

from spoof_vision.counting.arms import comes_from_aside
from spoof_vision.counting.counter import read_crop, read_pad
from spoof_vision.counting.laid import Blemishes, Laid
from spoof_vision.counting.squares import Sweep
from spoof_vision.draw.coins import COIN_PX
from spoof_vision.draw.hands import SKIN_TONES, Pose, draw_hand
from spoof_vision.draw.sprite import turned
from spoof_vision.pads.design import artwork
from spoof_vision.reading import Hindrance, State
from tests.support.pictures import pad_with, with_coins
from training.collage import clutter
from training.collage.degrade import tint
from training.squares.prints import printed

TOP, LEFT, RIGHT = (128, 83), (78, 161), (178, 161)


def laid(*places, pad=None):
    return with_coins(pad_with(0) if pad is None else pad, places, 36)


def with_hand(crop, at, curl=0.05, roll=np.pi, turn=0.0):
    hand = draw_hand(np.random.default_rng(2), Pose(curl, roll), SKIN_TONES[2])
    hand.paste(crop, at, turned(turn), shadow=(4, 4), darkness=0.4)
    return crop


def with_lamp(crop, at, radius=17):
    spot = cv2.circle(np.zeros_like(crop), at, radius, (110,) * 3, cv2.FILLED)
    return cv2.add(crop, cv2.GaussianBlur(spot, (0, 0), 1.5))


def taken(reading):
    return reading.coins if reading.complete() else None


@pytest.mark.parametrize("places", [[TOP], [LEFT], [RIGHT, TOP], [LEFT, RIGHT, TOP]])
def test_coins_on_the_squares_are_taken_with_no_pass_of_the_large_network(network, places):
    before = network.passes
    reading = read_crop(network, laid(*places))
    assert (taken(reading), network.passes) == (len(places), before)
    for ring in reading.rings:
        assert np.hypot(*np.subtract(places, (ring.x, ring.y)).T).min() < 3


@pytest.mark.parametrize("seed", range(12))
def test_every_edition_and_print_of_the_pad_is_read(network, seed):
    art = printed(np.random.default_rng(seed))
    plain = np.ptp(art[70:150, 130:210, 1]) == 0
    pad = cv2.resize(art, (256, 256), interpolation=cv2.INTER_AREA)
    reading = read_crop(network, laid(TOP, RIGHT, pad=pad))
    assert (reading.coins, reading.complete()) == (2, not plain)


def test_a_plain_pad_still_gives_a_sure_guess_and_takes_three(network):
    def plain(*places):
        pad = cv2.resize(artwork(4, 2, plain=True), (256, 256), interpolation=cv2.INTER_AREA)
        return read_crop(network, laid(*places, pad=pad))

    for two in (plain((60, 90), (200, 100)), plain(TOP, LEFT)):
        assert (two.coins, two.sure, two.complete()) == (2, True, False)
    assert taken(plain((60, 90), (200, 100), (128, 130))) == 3


def test_buttons_are_coins(network):
    dice, crop = np.random.default_rng(3), pad_with(0)
    for at in (TOP, LEFT):
        clutter.button(dice).paste(crop, at, turned(1, 30 / COIN_PX), shadow=(2, 2), darkness=0.4)
    assert taken(read_crop(network, crop)) == 2


@pytest.mark.parametrize("throw", [(4.5, 0), (-3, 3), (0, -4.5)])
def test_a_hard_shadow_is_not_a_coin(network, throw):
    crop = pad_with(0)
    shade = np.zeros(crop.shape[:2], np.uint8)
    for at in (TOP, LEFT):
        cv2.circle(shade, np.add(at, throw).astype(int).tolist(), 18, 255, cv2.FILLED)
    crop[shade > 0] //= 3
    assert taken(read_crop(network, laid(TOP, LEFT, pad=crop))) == 2


@pytest.mark.parametrize(
    "places",
    [[(128, 130)], [TOP, (215, 90)], [TOP, (134, 88)], [(66, 150), (92, 174)], [TOP, (128, 232)]],
    ids=["between squares", "one astray", "stacked", "two in one square", "one on the words"],
)
def test_fewer_than_three_are_only_a_guess_unless_each_is_alone_in_a_square(network, places):
    reading = read_crop(network, laid(*places))
    assert (reading.coins, reading.complete()) == (len(places), False)


@pytest.mark.parametrize("square", [TOP, LEFT, RIGHT])
@pytest.mark.parametrize("sliver", [(4, 0), (-3, 3)])
def test_a_stack_that_shows_a_sliver_is_not_taken_for_one_coin(network, square, sliver):
    assert taken(read_crop(network, laid(square, np.add(square, sliver)))) is None


def test_a_hand_may_rest_over_the_near_edge_but_not_over_a_square(network):
    assert taken(read_crop(network, with_hand(laid(TOP), (100, 390)))) == 1
    over = read_crop(network, with_hand(laid(TOP, LEFT), (70, 290)))
    assert (over.hindrance, taken(over)) == (Hindrance.COVERED, None)


def test_a_glass_may_hide_a_coin_unless_three_show(network):
    def with_glass(crop, at):
        return read_crop(network, cv2.circle(crop, at, 52, (30, 70, 130), cv2.FILLED))

    assert with_glass(laid(TOP), (190, 170)).hindrance is Hindrance.COVERED
    assert not with_glass(laid(), (190, 170)).sure
    assert taken(with_glass(laid(TOP, LEFT, RIGHT), (230, 70))) == 3


@pytest.mark.parametrize("at", [(150, 128), RIGHT])
def test_a_lamps_reflection_is_doubted_unless_it_was_on_the_bare_pad(network, at):
    crop = laid(LEFT, pad=with_lamp(pad_with(0), at))
    assert not read_crop(network, crop).complete()
    bare = read_pad(network, lambda _: with_lamp(pad_with(0), at))
    assert taken(read_pad(network, lambda _: crop, bare.blemishes).reading) == 1


@pytest.mark.parametrize("turn", [np.pi / 2, -np.pi / 2, np.pi])
def test_a_palm_from_another_side_is_a_neighbours_except_on_the_shared_pad(network, turn):
    own = read_crop(network, with_hand(pad_with(0), (128, 135), roll=0, turn=turn / 6))
    assert (own.state, taken(own)) == (State.PALM, 0)
    crop = with_hand(pad_with(0), (128, 128), roll=0, turn=turn)
    assert read_crop(network, crop).hindrance is Hindrance.NEIGHBOUR
    assert taken(read_pad(network, lambda _: crop, shared=True).reading) == 0


def test_a_dim_pad_is_read_and_a_dark_one_is_named(network):
    assert taken(read_pad(network, lambda _: tint(laid(TOP), 0.25)).reading) == 1
    assert read_pad(network, lambda _: tint(laid(TOP), 0.05)).reading.hindrance is Hindrance.DARK


def test_a_coin_that_is_laid_on_a_known_reflection_is_counted(network):
    bare = read_pad(network, lambda _: with_lamp(pad_with(0), RIGHT))
    crop = laid(LEFT, RIGHT, pad=with_lamp(pad_with(0), RIGHT))
    assert read_pad(network, lambda _: crop, bare.blemishes).reading.coins == 2


def test_a_peanut_in_a_square_is_not_a_coin(network):
    dice = np.random.default_rng(5)
    for _ in range(12):
        crop = laid(TOP)
        nut = clutter.snack(dice)
        nut.paste(crop, LEFT, turned(1, 26 / COIN_PX), shadow=(2, 2), darkness=0.4)
        assert taken(read_crop(network, crop)) in (None, 1)


def test_a_spot_that_is_as_it_was_on_the_bare_pad_is_never_a_coin(network):
    crop = laid(TOP, LEFT)
    seen = Laid.of(network.squares, crop, network.squares.sweep(crop))
    glare = np.ones_like(seen.glare)
    assert len(seen.without(Blemishes(laid(TOP), glare, ())).coins) == 1
    assert len(seen.without(Blemishes(laid(), glare, ())).coins) == 2


@pytest.mark.parametrize(("rows", "aside"), [(slice(8, 20), True), (slice(8, 32), False)])
def test_an_arm_that_crosses_only_a_side_is_a_neighbours_wherever_it_points(rows, aside):
    cover = np.zeros((32, 32))
    cover[rows, 10:] = 1
    assert comes_from_aside(Sweep(1, {}, cover, cover * 0, heading=(0, -1))) == aside


@pytest.mark.parametrize("radius", [14, 17, 20])
def test_a_reflection_in_the_last_square_does_not_fill_the_hand(network, radius):
    crop = laid(TOP, LEFT, pad=with_lamp(pad_with(0), RIGHT, radius))
    assert taken(read_crop(network, crop)) in (None, 2)
